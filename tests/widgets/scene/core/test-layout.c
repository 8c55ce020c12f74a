/* Tidy trees, by their rules and against searches that try everything. */
#include "scene/tree/outline.h"
#include "scene/tree/tree-figure.h"
#include "scene/tree/words.h"
#include "trees.h"

#define N_TREES 60

typedef struct
{
  EspDataset *trees;
  GRand *random;
  EspTree tree;
  EspOutline outline;
  EspBox bounds;
  guint index;
} Trials;

static void
trials_clear (Trials *self)
{
  esp_outline_clear (&self->outline);
  esp_dataset_unref (self->trees);
  g_rand_free (self->random);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Trials, trials_clear)

static Trials
trials_begin (void)
{
  return (Trials){ esp_test_random_trees (3, N_TREES, ESP_TEST_NILS), g_rand_new_with_seed (5) };
}

/* Boxes of any size, in each direction, with and without nils and aligned leaves. */
static gboolean
trials_next (Trials *self)
{
  if (self->index == N_TREES)
    return FALSE;
  esp_outline_clear (&self->outline);
  self->tree = esp_dataset_get_tree (self->trees, self->index);
  esp_outline_init (&self->outline, &self->tree, self->index % 2 == 0 ? 0 : self->trees->fan_out, 0);
  self->outline.style = (EspLayoutStyle){ self->index % 3, 4, 10, self->index % 5 == 0 };
  for (guint i = 0; i < self->outline.count; i++)
    self->outline.places[i].box = (EspBox){ 0, 0, g_rand_double_range (self->random, 5, 90),
                                            g_rand_double_range (self->random, 5, 40) };
  self->bounds = esp_layout_arrange (self->outline.places, self->outline.count, &self->outline.style);
  self->index++;
  return TRUE;
}

static double
sideways (const EspOutline *outline, guint place)
{
  const EspPoint centre = esp_box_centre (outline->places[place].box);

  return outline->style.direction == ESP_ROOT_ON_TOP ? centre.x : centre.y;
}

static void
assert_apart_and_within (const EspOutline *outline, EspBox bounds)
{
  for (guint i = 0; i < outline->count; i++)
    {
      const EspBox box = outline->places[i].box;

      g_assert_true (esp_box_holds (esp_box_grow (bounds, 1e-6), esp_box_at (box, 0, 0))
                     && esp_box_holds (esp_box_grow (bounds, 1e-6), esp_box_at (box, 1, 1)));
      for (guint j = 0; j < i; j++)
        g_assert_false (
            esp_box_meets (esp_box_grow (box, outline->style.gap - 1e-6), outline->places[j].box));
    }
}

static void
test_tidy (void)
{
  g_auto (Trials) trials = trials_begin ();
  const EspOutline *outline = &trials.outline;

  while (trials_next (&trials))
    {
      assert_apart_and_within (outline, trials.bounds);
      for (guint parent = 0; parent < outline->count; parent++)
        {
          double first = NAN, last = -INFINITY;

          for (guint child = 0; child < parent; child++)
            if (outline->places[child].parent == parent)
              {
                g_assert_cmpfloat (sideways (outline, child), >, last);
                last = sideways (outline, child);
                first = isnan (first) ? last : first;
              }
          if (!isnan (first))
            g_assert_cmpfloat_with_epsilon (sideways (outline, parent), (first + last) / 2, 1e-6);
        }
    }
}

static void
assert_culls_nothing_in_sight (const EspOutline *outline, EspBox visible)
{
  g_autofree gboolean *visited = g_new0 (gboolean, outline->count);

  for (guint i = outline->count; esp_layout_next_visible (outline->places, &i, visible);)
    visited[i] = TRUE;
  for (guint i = 0; i + 1 < outline->count; i++)
    if (esp_box_meets (esp_box_union (outline->places[i].box, outline->places[outline->places[i].parent].box),
                       visible))
      g_assert_true (visited[i]);
}

static void
test_culling (void)
{
  g_auto (Trials) trials = trials_begin ();

  while (trials_next (&trials))
    {
      guint index = trials.outline.count;

      for (guint i = 0; i < 10; i++)
        assert_culls_nothing_in_sight (
            &trials.outline, esp_box_around (esp_box_at (trials.bounds, g_rand_double (trials.random),
                                                         g_rand_double (trials.random)),
                                             60, 40));
      g_assert_false (esp_layout_next_visible (trials.outline.places, &index, (EspBox){ 1e6, 1e6, 10, 10 }));
    }
}

/* Each arrow key leads the way that it points, and between them they reach every box. */
static void
test_moves (void)
{
  g_auto (Trials) trials = trials_begin ();
  const EspOutline *outline = &trials.outline;

  while (trials_next (&trials))
    {
      g_autofree guint *queue = g_new (guint, outline->count);
      g_autofree gboolean *reached = g_new0 (gboolean, outline->count);
      guint count = 1;

      reached[queue[0] = outline->count - 1] = TRUE;
      for (guint i = 0; i < count; i++)
        for (EspMove move = ESP_MOVE_UP; move <= ESP_MOVE_RIGHT; move++)
          {
            const guint to = esp_layout_move (outline->places, queue[i], move, outline->style.direction);
            const EspPoint a = esp_box_centre (outline->places[queue[i]].box),
                           b = esp_box_centre (outline->places[to].box);
            const double gains[] = { a.y - b.y, b.y - a.y, a.x - b.x, b.x - a.x };

            g_assert_true (to == queue[i] || gains[move] > 0);
            if (!reached[to])
              reached[queue[count++] = to] = TRUE;
          }
      g_assert_cmpuint (count, ==, outline->count);
    }
}

static void
test_nils_and_depth (void)
{
  g_autoptr (EspDataset) dataset = esp_test_read ("f(nil, g(a, b))\n");
  const EspTree tree = esp_dataset_get_tree (dataset, 0);
  const struct
  {
    guint fan_out, max_depth, count;
  } cases[] = { { 0, 0, 4 }, { 1, 0, 5 }, { 2, 0, 9 }, { 0, 2, 2 }, { 2, 2, 3 }, { 2, 1, 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      EspOutline outline = { 0 };

      esp_outline_init (&outline, &tree, cases[i].fan_out, cases[i].max_depth);
      g_assert_cmpuint (outline.count, ==, cases[i].count);
      g_assert_cmpint (outline.occupants[outline.place_of[0]].collapsed, ==, cases[i].max_depth > 0);
      esp_outline_clear (&outline);
    }
}

/* A sequence reads like text: from left to right, line by line. */
static void
test_lines (void)
{
  g_autofree char *term = esp_test_nest ("a(", "a", ")", 39);
  g_autoptr (EspDataset) dataset = esp_test_read (term);
  const EspTree tree = esp_dataset_get_tree (dataset, 0);
  EspOutline outline = { 0 };

  esp_outline_init (&outline, &tree, 0, 0);
  outline.style = (EspLayoutStyle){ ESP_ROOT_ON_RIGHT, 10, 20 };
  for (guint i = 0; i < outline.count; i++)
    outline.places[i].box = (EspBox){ 0, 0, 50 + i % 3 * 10, 40 };

  const EspBox bounds = esp_outline_wrap (&outline, 500, 20);
  g_assert_cmpfloat (bounds.width / bounds.height, <, 3);
  assert_apart_and_within (&outline, bounds);
  for (guint i = 1; i < outline.count; i++)
    {
      const EspBox before = outline.places[i - 1].box, box = outline.places[i].box;

      g_assert_true (box.y == before.y ? box.x > before.x
                                       : box.y > before.y && box.x == outline.places->box.x);
      assert_culls_nothing_in_sight (&outline, box);
    }
  esp_outline_clear (&outline);
}

/* Returns: (transfer full): a balanced binary tree over the words w0, w1 and so on. */
static EspDataset *
make_sentence (guint n_levels)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const guint n_words = 1U << n_levels;

  for (guint word = 0; word < n_words; word++)
    {
      for (int i = g_bit_nth_lsf (word | n_words, -1); i > 0; i--)
        g_string_append (text, "(1 ");
      g_string_append_printf (text, "(1 w%u)", word);
      for (int i = g_bit_nth_lsf (word + 1, -1); i > 0; i--)
        g_string_append_c (text, ')');
    }
  return esp_test_read (text->str);
}

static void
test_ends_of_a_phrase (void)
{
  g_autoptr (EspDataset) trees = make_sentence (6);
  const EspTree tree = esp_dataset_get_tree (trees, 0);
  g_autofree char *shortened = esp_words_for_leaves (&tree, esp_tree_root (&tree), 17),
                  *whole = esp_words_for_leaves (&tree, 6, 17);

  g_assert_cmpstr (shortened, ==, "w0 w1 w2 … w62 w63");
  g_assert_cmpstr (whole, ==, "w0 w1 w2 w3");
}

static void
test_huge_tree_collapses (void)
{
  g_autoptr (EspDataset) trees = make_sentence (12);
  const EspTree tree = esp_dataset_get_tree (trees, 0);
  g_autoptr (EspFigure) whole = esp_tree_figure_new (&tree, NULL, &(EspTreeStyle){ 0 });
  g_autoptr (EspFigure) fitted = esp_figure_fit (whole, &(EspRoom){ 600, 400, .must_fit = TRUE });

  g_assert_cmpfloat (fitted->bounds.width, <=, 600);
  g_assert_cmpfloat (fitted->bounds.height, <=, 400);

  /* Sixteen phrases fit one below the other, and they hang from fifteen nodes. */
  g_assert_cmpuint (tree.n_nodes - fitted->n_collapsed, >=, 31);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/tidy", test_tidy);
  g_test_add_func ("/culling", test_culling);
  g_test_add_func ("/moves", test_moves);
  g_test_add_func ("/nils-and-depth", test_nils_and_depth);
  g_test_add_func ("/lines", test_lines);
  g_test_add_func ("/ends-of-a-phrase", test_ends_of_a_phrase);
  g_test_add_func ("/huge-tree-collapses", test_huge_tree_collapses);
  return g_test_run ();
}
