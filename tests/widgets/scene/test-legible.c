/* Every view of every family can be read, on seeded trees of up to 60 nodes: in a column, on a slide and in
 * the window. With "-m thorough" it tries twenty times as many trees. */
#include <string.h>

#include "scene/export/sheet.h"
#include "scene/tree/words.h"
#include "scene/views.h"
#include "support.h"
#include "tasks/task.h"
#include "train/run.h"

#define MAX_NODES 60
#define WHOLE_ON_A_SLIDE 15

typedef enum
{
  TERMS,
  SENTENCES,
  CHAINS,
  PARSES
} Shape;

typedef struct
{
  const char *name, *settings;
  Shape shape;
  guint fan_out;
} Case;

static const Case cases[] = {
  { "folding", "model=folding dim=3", TERMS, 2 },
  { "wide", "model=folding dim=32 hidden=9 head-hidden=5", TERMS, 5 },
  { "summed", "model=folding dim=8 children=sum", PARSES, 4 },
  { "recurrent", "model=recurrent dim=16", CHAINS, 1 },
  { "reservoir", "model=reservoir dim=40", TERMS, 3 },
  { "tree-lstm", "model=tree-lstm dim=32", SENTENCES, 2 },
  { "child-sum", "model=tree-lstm dim=6 children=sum", TERMS, 4 },
  { "raam", "model=raam dim=12", SENTENCES, 2 },
  { "pollack", "model=pollack dim=10", SENTENCES, 2 },
  { "lraam", "model=lraam dim=4", TERMS, 2 },
  { "hrr", "model=hrr dim=128", TERMS, 2 },
  { "tensor", "model=tensor", TERMS, 2 },
};

static const char *const words[] = {
  "a",       "of",       "the",          "film", "never", "lovely",
  "neither", "charming", "performances", "x",    "42",    "Weltanschauung"
};
static const char *const tags[] = { "S", "NP", "VP", "PP", "ADJP", "SBAR" };

static const char *
draw_from (GRand *random, const char *const *list, gsize count)
{
  return list[g_rand_int_range (random, 0, (int) count)];
}

static char *
grow_leaf (const Case *self, GRand *random)
{
  const char *word = draw_from (random, words, G_N_ELEMENTS (words));

  return self->shape == PARSES
             ? g_strdup_printf ("(%s %s)", draw_from (random, tags, G_N_ELEMENTS (tags)), word)
             : g_strdup (word);
}

/* Replaces @count parts from @first on by one that has them as its children. */
static void
join (const Case *self, GRand *random, GPtrArray *parts, guint first, guint count)
{
  GString *text = g_string_new (NULL);

  if (self->shape == PARSES)
    g_string_printf (text, "(%s ", draw_from (random, tags, G_N_ELEMENTS (tags)));
  else
    g_string_printf (text, "%s(",
                     self->shape == SENTENCES ? "" : draw_from (random, words, G_N_ELEMENTS (words)));
  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "%s%s",
                            i == 0                  ? ""
                            : self->shape == PARSES ? " "
                                                    : ", ",
                            (const char *) parts->pdata[first + i]);
  g_ptr_array_remove_range (parts, first, count);
  g_ptr_array_insert (parts, (int) first, g_string_free (g_string_append_c (text, ')'), FALSE));
}

/* A tree of at most @n_nodes. Every third one leans to the right, as sentences do, and so is very high. */
static char *
grow (const Case *self, GRand *random, guint n_nodes)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);
  const guint n_leaves = self->shape == CHAINS ? 1 : MAX ((n_nodes + 1) / (self->shape == PARSES ? 3 : 2), 1);

  /* The codes of a tensor product double with every level. */
  const gboolean level = strstr (self->settings, "tensor") != NULL,
                 leans = !level && g_rand_int_range (random, 0, 3) == 0;

  while (parts->len < n_leaves)
    g_ptr_array_add (parts, grow_leaf (self, random));
  for (guint i = 1; self->shape == CHAINS && i < n_nodes; i++)
    join (self, random, parts, 0, 1);
  for (guint next = 0; parts->len > 1; next++)
    {
      const guint most = MIN (self->fan_out, parts->len),
                  count = (guint) g_rand_int_range (random, 2, (int) most + 1);

      next = next + count > parts->len ? 0 : next;
      join (self, random, parts,
            level   ? next
            : leans ? parts->len - count
                    : (guint) g_rand_int_range (random, 0, (int) (parts->len - count + 1)),
            count);
    }
  return g_strdup (parts->pdata[0]);
}

/* Reports only the first fault of each picture. */
static void
fail (const char *what, const char *fault, const char *text)
{
  static guint last;

  if (g_str_hash (what) != last)
    g_test_message ("%s: %s '%s'", what, fault, text);
  last = g_str_hash (what);
  g_test_fail ();
}

/* From the top of capitals to the baseline, and a little less than the text's width. */
static EspBox
letters_of (const EspItem *item)
{
  const double height = 0.8 * item->type.size;
  const EspPoint centre = esp_box_centre (item->box);

  return item->type.upward ? esp_box_around (centre, height, item->box.height - 0.5)
                           : esp_box_around (centre, item->box.width - 0.5, height);
}

static gboolean
crosses (const EspScene *scene, const EspItem *line, EspBox box)
{
  const EspPoint *points = esp_scene_get_points (scene, line);
  const guint n_chords = line->kind == ESP_ITEM_CURVE ? 6 : 1, stride = line->kind == ESP_ITEM_CURVE      ? 3
                                                                        : line->kind == ESP_ITEM_SEGMENTS ? 2
                                                                                                          : 1;

  for (guint i = 0; i + 1 < line->count; i += stride)
    for (guint chord = 0; chord < n_chords; chord++)
      {
        EspPoint from = n_chords > 1 ? esp_curve_at (points + i, (double) chord / n_chords) : points[i];
        EspPoint to = n_chords > 1 ? esp_curve_at (points + i, (chord + 1.0) / n_chords) : points[i + 1];

        if (esp_box_cut_line (box, &from, &to))
          return TRUE;
      }
  return FALSE;
}

static gboolean
covers (const EspItem *item, EspBox box)
{
  return item->kind == ESP_ITEM_BOX && (item->ink.fill & 0xff) == 0xff
         && esp_box_holds (item->box, esp_box_at (box, 0, 0))
         && esp_box_holds (item->box, esp_box_at (box, 1, 1));
}

static void
check_text (const EspScene *scene, guint index, const char *what)
{
  const EspItem *text = esp_scene_get_item (scene, index);
  const EspBox box = letters_of (text);
  gboolean is_covered = FALSE;

  /* From the front to the back, since an opaque box under the text hides the lines behind it. */
  for (guint i = scene->items->len; i-- > 0;)
    {
      const EspItem *other = esp_scene_get_item (scene, i);
      const gboolean is_line =
          other->kind == ESP_ITEM_LINES || other->kind == ESP_ITEM_SEGMENTS || other->kind == ESP_ITEM_CURVE;

      if (i == index || !esp_box_meets (other->box, box))
        continue;
      is_covered |= i < index && covers (other, box);
      if (other->kind == ESP_ITEM_TEXT && esp_box_meets (letters_of (other), box))
        fail (what, "another text overlaps", text->text);
      else if (is_line && !is_covered && crosses (scene, other, box))
        fail (what, "a line runs through", text->text);
    }
}

static void
check_scene (const EspScene *scene, EspTransform transform, EspBox page, double least_type, const char *what)
{
  for (guint i = 0; i < scene->items->len; i++)
    {
      const EspItem *item = esp_scene_get_item (scene, i);
      const EspBox box =
          esp_transform_box (transform, item->kind == ESP_ITEM_TEXT ? letters_of (item) : item->box);

      if (!esp_box_holds (page, esp_box_at (box, 0, 0)) || !esp_box_holds (page, esp_box_at (box, 1, 1)))
        fail (what, "off the page is", item->kind == ESP_ITEM_TEXT ? item->text : item->group);
      if (item->kind != ESP_ITEM_TEXT)
        continue;
      if (item->type.size * transform.scale < 0.999 * least_type)
        fail (what, "below the floor is", item->text);
      check_text (scene, i, what);
    }
}

/* Each leaf's label must be written out as often as the tree has it. */
static void
check_leaves (const EspScene *scene, const EspTree *tree, const char *what)
{
  g_autofree gboolean *used = g_new0 (gboolean, scene->items->len);

  for (guint node = 0; node < tree->n_nodes; node++)
    {
      /* A phylogeny shows its values as lengths, and a dependency tree shows the word whatever the label is.
       */
      const gboolean by_name =
          g_strcmp0 (tree->dataset->notation, "newick") == 0 || esp_tree_has_word_order (tree);
      g_autofree char *label = by_name ? esp_words_for_name (tree, node) : esp_words_for_label (tree, node);
      guint i = 0;

      if (tree->nodes[node].size > 1 || *label == 0)
        continue;
      while (i < scene->items->len
             && (used[i] || esp_scene_get_item (scene, i)->kind != ESP_ITEM_TEXT
                 || !g_str_equal (esp_scene_get_item (scene, i)->text, label)))
        i++;
      if (i == scene->items->len)
        {
          fail (what, "missing is the leaf", label);
          return;
        }
      used[i] = TRUE;
    }
}

static gboolean
has_text (const EspScene *scene, const char *part)
{
  for (guint i = 0; i < scene->items->len; i++)
    if (esp_scene_get_item (scene, i)->kind == ESP_ITEM_TEXT
        && strstr (esp_scene_get_item (scene, i)->text, part) != NULL)
      return TRUE;
  return FALSE;
}

/* @tree: (nullable): the tree that the figure draws. */
static void
check_on_paper (const EspFigure *figure, const EspTree *tree, const char *preset, const char *what)
{
  const gboolean is_slide = g_str_equal (preset, "slide");
  EspExportOptions options = { 0 };
  g_autofree char *where = g_strconcat (what, ", ", preset, NULL);

  esp_export_options_take_preset (&options, &esp_export_presets[is_slide ? 2 : 0]);

  g_autoptr (EspSheet) sheet = esp_sheet_new (figure, &options, NULL);
  g_autoptr (EspScene) scene = esp_sheet_draw (sheet, 0);
  check_scene (scene, sheet->transform, (EspBox){ 0, 0, sheet->width, sheet->height }, is_slide ? 12 : 6,
               where);
  g_assert_cmpfloat_with_epsilon (sheet->smallest_type,
                                  sheet->transform.scale * esp_scene_get_smallest_text (scene), 1e-9);
  if (sheet->figure->n_collapsed > 0 && !has_text (scene, "collapsed"))
    fail (where, "nothing says", "collapsed");
  if (tree != NULL && (!is_slide || tree->n_nodes <= WHOLE_ON_A_SLIDE || sheet->figure->n_collapsed == 0))
    check_leaves (scene, tree, where);
}

/* The camera never goes below a scale of 1, so there the figure's units are pixels. */
static void
check_on_screen (const EspFigure *figure, const EspTree *tree, const char *what)
{
  g_autoptr (EspFigure) fitted = esp_figure_fit (figure, &(EspRoom){ 780, 520 });
  EspView view = esp_figure_get_whole_view (fitted, &esp_palette_light);
  g_autofree char *where = g_strconcat (what, ", screen", NULL);

  g_assert_true (figure->elastic || figure->kind->fit != NULL);
  view.visible = figure->elastic ? (EspBox){ 0, 0, 780, 520 } : view.visible;

  g_autoptr (EspScene) scene = esp_figure_draw (fitted, &view);
  check_scene (scene, (EspTransform){ 1 }, esp_box_grow (view.visible, 8), ESP_SMALL_TYPE_SIZE, where);
  if (tree != NULL)
    check_leaves (scene, tree, where);
}

/* A view that does not grow with the tree needs no camera, even in a presentation that has a lesson and
 * plots. */
static void
check_presented (const EspFigure *figure, const char *what)
{
  const EspRoom room = { 610, 370 };
  g_autoptr (EspFigure) fitted = esp_figure_fit (figure, &room);
  g_autoptr (EspScene) scene =
      esp_figure_draw (fitted, &(EspView){ &esp_palette_light, fitted->n_steps, 1, fitted->bounds });
  g_autofree char *where = g_strconcat (what, ", presented", NULL);

  check_scene (scene, (EspTransform){ 1 },
               esp_box_grow ((EspBox){ fitted->bounds.x, fitted->bounds.y, room.width, room.height }, 8),
               ESP_SMALL_TYPE_SIZE, where);
}

static void
check_view (const EspViewKind *view, const EspSubject *subject, const char *name)
{
  g_autoptr (EspFigure) figure = esp_view_build (view, subject, &(EspViewOptions){ 0 }, NULL);
  const EspTree seen =
      subject->trace != NULL ? subject->trace->tree : esp_dataset_get_tree (subject->tree, 0);

  /* The Drawing view shows a leaf's values as a shape, not as text. */
  const gboolean draws_tree = (view->draws_tree || view->pane == ESP_PANE_TREE) && !figure->elastic
                              && !g_str_equal (view->name, "drawing");
  g_autofree char *what = g_strdup_printf ("%s, %u nodes, %s", name, seen.n_nodes, view->name);

  check_on_paper (figure, draws_tree ? &seen : NULL, "column", what);
  check_on_paper (figure, draws_tree ? &seen : NULL, "slide", what);
  check_on_screen (figure, draws_tree ? &seen : NULL, what);
  if (g_strv_contains ((const char *const[]){ "cell", "folded", "weights", NULL }, view->name))
    check_presented (figure, what);
}

static EspSubject *
subject_of (const EspDataset *data, guint index, const EspSnapshot *snapshot)
{
  const EspTree tree = esp_dataset_get_tree (data, index);
  g_autoptr (EspDataset) one = esp_tree_extract (&tree, esp_tree_root (&tree));

  return esp_subject_new (one, snapshot, NULL, NULL);
}

static void
check_network (const EspDataset *trees, const char *pairs)
{
  g_autofree char *settings = g_strconcat (pairs, " epochs=2 threads=1", NULL);
  g_autoptr (EspProblem) problem = esp_test_problem (trees, settings);
  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);
  g_autoptr (EspSnapshot) snapshot = esp_run_to_end (start, NULL, NULL, NULL);

  for (guint i = 0; i < trees->n_trees; i++)
    {
      g_autoptr (EspSubject) subject = subject_of (trees, i, snapshot);
      g_autofree char *name = g_strdup_printf ("tree %u", i + 1);

      for (const EspViewKind *view = esp_views; view->name != NULL; view++)
        if (esp_view_applies (view, problem) && (i == 0 || view->pane <= ESP_PANE_NETWORK))
          check_view (view, subject, name);
    }
}

static void
test_family (gconstpointer data)
{
  const Case *self = data;
  const guint sizes[] = { 5, WHOLE_ON_A_SLIDE, 33, MAX_NODES },
              count = G_N_ELEMENTS (sizes) * (g_test_thorough () ? 20 : 1);
  g_autoptr (GRand) random = g_rand_new_with_seed ((guint) (self - cases));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *tree = grow (self, random, sizes[i % G_N_ELEMENTS (sizes)]);

      g_string_append_printf (text, "%s\t%s\n", i % 2 == 0 ? "yes" : "no", tree);
    }

  g_autoptr (EspDataset) trees = esp_test_read (text->str);
  check_network (trees, self->settings);
}

/* The views that only some kinds of data have. */
static void
test_task (gconstpointer name)
{
  const EspTask *task = esp_task_find (name, NULL);
  EspRequest request = task->defaults;

  request.count = g_test_thorough () ? 60 : 14;

  g_autoptr (EspDataset) trees = esp_task_generate (task, &request, NULL);
  check_network (trees, "dim=6");
}

static void
test_molecules (void)
{
  g_autoptr (EspDataset) trees =
      esp_test_read ("smiles,value\nCC(=O)Oc1ccccc1C(=O)O,1.2\nCCO,-0.3\nCN1CCCC1c1cccnc1,0.7\n"
                     "CC1CC2C3CCC4=CC(=O)C=CC4(C)C3(F)C(O)CC2(C)C1(O)C(=O)CO,2.5\n");

  check_network (trees, "dim=6");
}

static void
test_treebank (void)
{
  g_autofree char *path = esp_test_shared ("data/sst/dev.txt");
  guint count = 0;

  if (path == NULL)
    return;

  g_autoptr (EspDataset) trees = esp_read_file (path, &(EspReadOptions){ 0 }, NULL, NULL, NULL);
  g_autoptr (EspProblem) problem = esp_test_problem (trees, "model=tree-lstm dim=32 threads=1");
  g_autoptr (EspSnapshot) snapshot = esp_snapshot_new (problem);
  for (guint i = 0; i < trees->n_trees; i++)
    if (esp_dataset_get_tree (trees, i).n_nodes == 2 * 25 - 1)
      {
        g_autoptr (EspSubject) subject = subject_of (trees, i, snapshot);
        g_autoptr (EspFigure) figure =
            esp_view_build (esp_view_find ("unfolded", NULL), subject, &(EspViewOptions){ 0 }, NULL);
        g_autofree char *what = g_strdup_printf ("sentence %u", i + 1);

        check_on_paper (figure, &subject->trace->tree, "column", what);
        count++;
      }
  g_assert_cmpuint (count, >, 20);
}

/* The first trees of a real file, each in the style of its field. */
static void
test_file (gconstpointer name)
{
  g_autofree char *path = esp_test_shared (name);

  if (path == NULL)
    return;

  g_autoptr (EspDataset) trees =
      esp_read_file (path, &(EspReadOptions){ .target_optional = TRUE }, NULL, NULL, NULL);
  for (guint i = 0; i < MIN (trees->n_trees, g_test_thorough () ? 1000 : 20); i++)
    {
      g_autoptr (EspSubject) subject = subject_of (trees, i, NULL);
      g_autofree char *what = g_strdup_printf ("tree %u", i + 1);

      if (subject->tree->max_size <= MAX_NODES)
        check_view (esp_view_find ("tree", NULL), subject, what);
    }
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/legible/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_family);
    }
  g_test_add_data_func ("/legible/series", "wave", test_task);
  g_test_add_data_func ("/legible/tree-to-tree", "mirror", test_task);
  g_test_add_data_func ("/legible/drawings", "drawings", test_task);
  g_test_add_func ("/legible/molecules", test_molecules);
  g_test_add_func ("/legible/treebank", test_treebank);
  g_test_add_data_func ("/legible/dependencies", "data/conllu/en_pud-ud-test.conllu", test_file);
  g_test_add_data_func ("/legible/parses", "data/penn/GUM_news_flag.ptb", test_file);
  g_test_add_data_func ("/legible/phylogenies", "data/newick/horses.tree", test_file);
  return g_test_run ();
}
