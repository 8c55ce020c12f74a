/* What the views say, what a pointer finds in them, and where the keys lead. */
#include <string.h>

#include "base/text.h"
#include "scene/compare/model-colors.h"
#include "scene/core/marks.h"
#include "scene/insight/insight-figures.h"
#include "scene/network/account.h"
#include "scene/tree/tree-figure.h"
#include "scene/views.h"
#include "support.h"
#include "tasks/task.h"
#include "train/run.h"

#define FORMULA "not(and(1, or(0, 1)))"
#define GRID 40

typedef struct
{
  const char *name, *task, *settings;
} Case;

static const Case cases[] = {
  { "folding", "boolean", "dim=2" },
  { "one-neuron", "boolean", "dim=1" },
  { "hybrid", "fuzzy", "dim=2 hidden=3 embed=2 head-hidden=3" },
  { "recurrent", "parity", "model=recurrent dim=3 gradient=rtrl" },
  { "series", "wave", "model=recurrent dim=3" },
  { "drawings", "drawings", "dim=2" },
  { "raam", "grammar", "model=raam dim=5" },
  { "lraam", "random", "model=lraam dim=4" },
  { "hrr", "complete", "model=hrr dim=12" },
  { "tensor", "boolean", "model=tensor" },
  { "tree-lstm", "boolean", "model=tree-lstm dim=3" },
  { "child-sum", "listops", "model=tree-lstm dim=3 children=sum" },
  { "tree-to-tree", "mirror", "dim=3 decoder-dim=3" },
  { "vector-to-tree", "number", "dim=3 decoder-dim=3" },
};

static EspSnapshot *
train (const char *task_name, const char *settings)
{
  const EspTask *task = esp_task_find (task_name, NULL);
  EspRequest request = task->defaults;

  request.count = 40;
  request.max_height = CLAMP (4, request.min_height, request.max_height);

  g_autoptr (EspDataset) data = esp_task_generate (task, &request, NULL);
  g_autofree char *all = g_strconcat (settings, " epochs=4 threads=1", NULL);
  g_autoptr (EspProblem) problem = esp_test_problem (data, all);
  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);
  return esp_run_to_end (start, NULL, NULL, NULL);
}

/* @term: (nullable): else the largest training tree. */
static EspSubject *
subject_of (const EspSnapshot *snapshot, const char *term, const EspWeights *weights)
{
  const EspDataset *data = snapshot->problem->data.sets[ESP_TRAIN];
  EspTree tree = esp_dataset_get_tree (data, 0);

  for (guint i = 1; tree.n_nodes < data->max_size; i++)
    tree = esp_dataset_get_tree (data, i);

  g_autoptr (EspDataset) one =
      term != NULL ? esp_test_read (term) : esp_tree_extract (&tree, esp_tree_root (&tree));
  return esp_subject_new (one, snapshot, weights, NULL);
}

static EspFigure *
build (const EspSubject *subject, const char *name)
{
  EspFigure *figure = esp_view_build (esp_view_find (name, NULL), subject, &(EspViewOptions){ 0 }, NULL);

  g_assert_nonnull (figure);
  return figure;
}

static EspScene *
draw_at (const EspFigure *figure, double time, double scale, EspRef selected)
{
  return esp_figure_draw (figure, &(EspView){ &esp_palette_light, MIN (time, figure->n_steps), scale,
                                              figure->bounds, selected, selected });
}

static const EspItem *
find_text (const EspScene *scene, const char *part)
{
  for (guint i = 0; i < scene->items->len; i++)
    if (esp_scene_get_item (scene, i)->kind == ESP_ITEM_TEXT
        && strstr (esp_scene_get_item (scene, i)->text, part) != NULL)
      return esp_scene_get_item (scene, i);
  return NULL;
}

static void
assert_described (const EspFigure *figure, EspRef ref)
{
  g_autofree char *text = esp_figure_describe (figure, ref);

  g_assert_true (ref.kind == ESP_REF_NONE || (text != NULL && *text != 0));
}

static void
assert_sound (const EspFigure *figure, double time, double scale, EspRef selected)
{
  g_autoptr (EspScene) scene = draw_at (figure, time, figure->elastic ? 1 : scale, selected);
  const EspBox bounds = esp_scene_get_bounds (scene);

  g_assert_cmpuint (scene->items->len, >, 0);
  for (guint i = 0; i < scene->items->len; i++)
    {
      const EspBox box = esp_scene_get_item (scene, i)->box;

      g_assert_true (isfinite (box.x + box.y) && box.width >= 0 && box.height >= 0);
    }
  for (guint i = 0; i < GRID * GRID; i += 7)
    assert_described (figure, esp_scene_pick (scene,
                                              esp_box_at (bounds, i % GRID / (GRID - 1.0),
                                                          floor ((double) i / GRID) / (GRID - 1.0)),
                                              1));
}

static void
check_view (const EspSubject *subject, const EspViewKind *view, GRand *random)
{
  g_autoptr (EspFigure) figure = build (subject, view->name);
  EspRef at = { 0 };

  g_test_message ("%s", view->name);
  for (guint step = 0; figure->n_steps > 0 && step <= figure->n_steps; step++)
    {
      g_autofree char *caption = esp_figure_caption (figure, step);

      g_assert_true (caption != NULL && *caption != 0 && strchr (caption, '\n') == NULL);
    }
  for (guint i = 0; i < 12; i++)
    {
      for (guint press = 0; press < 5 && figure->kind->move != NULL; press++)
        {
          at = figure->kind->move (figure, at, g_rand_int_range (random, ESP_MOVE_UP, ESP_MOVE_OUT + 1));
          assert_described (figure, at);
        }
      assert_sound (figure, figure->n_steps * (i % 2 == 0 ? 1 : g_rand_double (random)), 0.04 * pow (1.6, i),
                    at);
    }
}

/* Every view, at any step and zoom; also with weights that are all zero, and with some that are no numbers.
 */
static void
test_every_view (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (EspSnapshot) snapshot = train (self->task, self->settings);
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint round = 0; round < 3; round++)
    {
      g_autoptr (EspWeights) weights =
          round == 1 ? esp_weights_new (snapshot->weights->count) : esp_weights_copy (snapshot->weights);

      if (round == 2)
        weights->values[0] = weights->values[weights->count / 2] =
            snapshot->problem->net->context != ESP_NO_WEIGHT ? NAN : 1e30F;

      g_autoptr (EspSubject) subject = subject_of (snapshot, NULL, weights);
      for (const EspViewKind *view = esp_views; view->name != NULL; view++)
        if (esp_view_applies (view, snapshot->problem))
          check_view (subject, view, random);
    }
}

static void
assert_caption (const EspFigure *figure, guint step, const char *part)
{
  g_autofree char *caption = esp_figure_caption (figure, step);

  g_test_message ("%s", caption);
  g_assert_nonnull (strstr (caption, part));
}

static void
test_captions (void)
{
  g_autoptr (EspSnapshot) snapshot = train ("boolean", "dim=3");
  g_autoptr (EspSubject) subject = subject_of (snapshot, FORMULA, NULL);
  g_autoptr (EspFigure) forward = build (subject, "unfolded");
  g_autoptr (EspFigure) backward = build (subject, "backward");
  const char *const labels[] = { "“1”", "“0”", "“1”", "“or”", "“and”", "“not”" };

  g_assert_cmpuint (forward->n_steps, ==, 7);
  g_assert_cmpuint (backward->n_steps, ==, 7);
  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    {
      assert_caption (forward, i + 1, labels[i]);
      assert_caption (backward, 7 - i, labels[i]);
    }
  assert_caption (forward, 4, "codes of 2 children");
  assert_caption (forward, 7, "h reads the root’s code");
  assert_caption (backward, 1, "no target");
}

static void
test_node_hits (void)
{
  g_autoptr (EspSnapshot) snapshot = train ("boolean", "dim=3");
  g_autoptr (EspSubject) subject = subject_of (snapshot, FORMULA, NULL);

  for (const char *const *name = (const char *const[]){ "tree", "answers", "unfolded", "backward", NULL };
       *name != NULL; name++)
    {
      g_autoptr (EspFigure) figure = build (subject, *name);
      g_autoptr (EspScene) scene = draw_at (figure, INFINITY, 1, (EspRef){ 0 });
      const EspRef ref = esp_scene_pick (scene, esp_box_centre (find_text (scene, "and")->box), 0);
      g_autofree char *text = esp_figure_describe (figure, ref);
      const EspRef left = figure->kind->move (figure, ref, ESP_MOVE_DOWN);

      g_assert_true (esp_ref_equal (ref, (EspRef){ ESP_REF_NODE, 4 }));
      g_assert_true (g_str_has_prefix (text, "and(1, or(0, 1))"));
      g_assert_cmpuint (left.node, ==, 0);
      g_assert_cmpuint (figure->kind->move (figure, left, ESP_MOVE_RIGHT).node, ==, 3);
      g_assert_cmpuint (figure->kind->move (figure, ref, ESP_MOVE_UP).node, ==, 5);
    }
}

/* Each weight has one cell, which shows its number close up and stands for it under the pointer. */
static void
test_weight_hits (gconstpointer settings)
{
  g_autoptr (EspSnapshot) snapshot = train ("boolean", settings);
  g_autoptr (EspSubject) subject = subject_of (snapshot, "and(1, unheard)", NULL);
  g_autoptr (EspFigure) figure = build (subject, "weights");
  g_autoptr (EspScene) scene = draw_at (figure, 0, 10, (EspRef){ 0 });
  guint n_numbers = 0;

  for (gsize parameter = 0; parameter < subject->weights->count; parameter++)
    {
      EspBox cell;

      g_assert_true (
          figure->kind->locate (figure, (EspRef){ ESP_REF_WEIGHT, .parameter = parameter }, &cell));
      g_assert_cmpuint (esp_scene_pick (scene, esp_box_centre (cell), 0).parameter, ==, parameter);
      for (guint i = 0; i < scene->items->len; i++)
        if (esp_scene_get_item (scene, i)->kind == ESP_ITEM_TEXT
            && esp_box_holds (cell, esp_scene_get_item (scene, i)->at))
          {
            g_assert_cmpstr (esp_scene_get_item (scene, i)->text, ==,
                             esp_numeral_fixed (subject->weights->values[parameter], 2).text);
            n_numbers++;
          }
    }
  g_assert_cmpuint (n_numbers, ==, subject->weights->count);
}

static guint
count_marked_edges (const EspFigure *figure, EspRef selected)
{
  g_autoptr (EspScene) scene = draw_at (figure, INFINITY, 3, selected);
  guint count = 0;

  for (guint i = 0; i < scene->items->len; i++)
    count += g_str_equal (esp_scene_get_item (scene, i)->group, "weights")
             && esp_scene_get_item (scene, i)->ink.stroke == esp_palette_light.accent;
  return count;
}

static void
test_shared_weight (void)
{
  g_autoptr (EspSnapshot) snapshot = train ("boolean", "dim=2");
  g_autoptr (EspSubject) subject = subject_of (snapshot, FORMULA, NULL);
  g_autoptr (EspFigure) figure = build (subject, "unfolded");
  const EspBank *bank = esp_net_get_bank (subject->trace->net, 0);

  g_assert_cmpuint (count_marked_edges (figure, (EspRef){ 0 }), ==, 0);
  g_assert_cmpuint (
      count_marked_edges (figure,
                          (EspRef){ ESP_REF_WEIGHT, .parameter = bank->wires[bank->n_wires - 1].offset }),
      ==, 6);
}

/* The subtree behind a point, made the subject, ends its path on that point. */
static void
test_code_to_subtree (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (EspSnapshot) snapshot = train (self->task, self->settings);
  g_autoptr (EspSubject) subject = subject_of (snapshot, NULL, NULL);
  g_autoptr (EspFigure) figure = build (subject, "codes");
  g_autoptr (EspScene) scene = draw_at (figure, 0, 1, (EspRef){ 0 });
  guint n_points = 0;

  g_assert_null (esp_codes_figure_get_subtree (figure, (EspRef){ ESP_REF_POINT, .unit = 100000 }));
  for (guint i = 0; i < scene->items->len; i += 3)
    {
      const EspPoint at = esp_box_centre (esp_scene_get_item (scene, i)->box);
      const EspRef ref = esp_scene_pick (scene, at, 0);
      g_autoptr (EspDataset) subtree = esp_codes_figure_get_subtree (figure, ref);

      if (subtree == NULL)
        continue;

      g_autoptr (EspSubject) chosen = esp_subject_new (subtree, snapshot, NULL, NULL);
      g_autoptr (EspFigure) after = build (chosen, "codes");
      g_autoptr (EspScene) drawn = draw_at (after, INFINITY, 1, ref);
      const EspItem *ring = NULL;
      for (guint j = 0; j < drawn->items->len; j++)
        ring = esp_scene_get_item (drawn, j)->ink.stroke == esp_palette_light.ink
                   ? esp_scene_get_item (drawn, j)
                   : ring;
      g_assert_nonnull (ring);
      g_assert_true (esp_ref_equal (esp_scene_pick (drawn, esp_box_centre (ring->box), 0),
                                    (EspRef){ ESP_REF_NODE, esp_tree_root (&chosen->trace->tree) }));
      n_points++;
    }
  g_assert_cmpuint (n_points, >, 5);
}

static void
test_shares_add_up (void)
{
  g_autoptr (EspSnapshot) snapshot = train ("boolean", "dim=3");
  g_autoptr (EspSubject) subject = subject_of (snapshot, FORMULA, NULL);
  g_autoptr (EspFigure) figure = build (subject, "backward");
  const EspRef weight = figure->kind->move (figure, (EspRef){ 0 }, ESP_MOVE_IN);
  g_autoptr (EspScene) first = draw_at (figure, 1, 1, weight);
  g_autoptr (EspScene) later = draw_at (figure, 3.5, 1, weight);
  g_autoptr (EspScene) last = draw_at (figure, 7, 1, weight);
  g_autofree char *text = esp_figure_describe (figure, weight);
  const char *gradient = strrchr (text, ' ') + 1,
             *sum = strrchr (find_text (last, "6 of 6 shares")->text, ' ') + 1;

  g_assert_nonnull (find_text (first, "0 of 6 shares add up to 0"));
  g_assert_nonnull (find_text (later, "2 of 6 shares"));
  g_assert_cmpint (g_str_has_prefix (gradient, "−"), ==, g_str_has_prefix (sum, "−"));
  g_assert_cmpfloat_with_epsilon (g_ascii_strtod (strpbrk (sum, "0123456789"), NULL)
                                      / g_ascii_strtod (strpbrk (gradient, "0123456789"), NULL),
                                  1, 0.06);
}

static void
test_endless_decoder (void)
{
  g_autoptr (EspSnapshot) snapshot = train ("complete", "model=hrr dim=12");
  g_autoptr (EspSubject) subject = subject_of (snapshot, NULL, NULL);
  g_autoptr (EspFigure) decoding = build (subject, "decoding");
  g_autoptr (EspFigure) round_trip = build (subject, "round-trip");

  g_assert_false (subject->decoding->stopped);
  g_assert_cmpuint (decoding->n_steps, ==, round_trip->n_steps);
  g_assert_cmpuint (decoding->n_steps, <=, subject->wanted.n_nodes + 11);
  assert_caption (decoding, decoding->n_steps - 1, "label");
  assert_caption (decoding, decoding->n_steps, "did not stop");
}

static void
test_parts_are_named (void)
{
  const struct
  {
    const char *settings, *view, *names[5];
  } families[] = { { "model=tree-lstm dim=4", "cell", { "input", "forget", "memory", "tanh" } },
                   { "model=hrr dim=64", "cell", { "role", "⊛", "products add up", "Clean-up" } },
                   { "model=tensor", "cell", { "role", "⊗" } },
                   { "model=tensor", "unfolded", { "dim 18" } },
                   { "model=lraam dim=4", "cell", { "comes back", "went in" } },
                   { "model=lraam dim=40", "folded", { "f", "g", "weights" } },
                   { "dim=3", "unfolded", { "the code of “not”", "label", "child 1", "an empty place" } },
                   { "dim=3", "backward", { "One weight" } } };

  for (gsize i = 0; i < G_N_ELEMENTS (families); i++)
    {
      g_autoptr (EspSnapshot) snapshot = train ("boolean", families[i].settings);
      g_autoptr (EspSubject) subject = subject_of (snapshot, FORMULA, NULL);
      g_autoptr (EspFigure) figure = build (subject, families[i].view);
      g_autoptr (EspScene) scene = draw_at (figure, INFINITY, 1, (EspRef){ 0 });

      for (const char *const *name = families[i].names; *name != NULL; name++)
        if (find_text (scene, *name) == NULL)
          g_test_fail_printf ("%s, %s: no “%s”", families[i].settings, families[i].view, *name);
    }
}

static guint
count_lit_texts (const EspFigure *figure, EspRef hovered, const char *group)
{
  g_autoptr (EspScene) scene = esp_figure_draw (
      figure, &(EspView){ &esp_palette_light, figure->n_steps, 1, figure->bounds, .hovered = hovered });
  guint count = 0;

  for (guint i = 0; i < scene->items->len; i++)
    {
      const EspItem *item = esp_scene_get_item (scene, i);

      count += item->kind == ESP_ITEM_TEXT && item->type.color == esp_palette_light.accent
               && g_str_equal (item->group, group);
    }
  return count;
}

/* The symbol s stands in both equations of a folding network, and once in its diagram. */
static void
test_cell_links (void)
{
  g_autoptr (EspSnapshot) snapshot = train ("boolean", "dim=3");
  g_autoptr (EspSubject) subject = subject_of (snapshot, FORMULA, NULL);
  g_autoptr (EspFigure) figure = build (subject, "cell");
  g_autoptr (EspScene) scene = draw_at (figure, INFINITY, 1, (EspRef){ 0 });
  const EspRef sum = esp_scene_pick (scene, esp_box_centre (find_text (scene, "weighted sum")->box), 0);
  const EspItem *name = find_text (scene, "code");

  g_assert_cmpuint (count_lit_texts (figure, (EspRef){ 0 }, "equations"), ==, 0);
  g_assert_cmpuint (count_lit_texts (figure, sum, "equations"), ==, 2);
  g_assert_cmpuint (count_lit_texts (figure, sum, "parts"), ==, 1);

  /* Left of its caption lies the code's last neuron. The inspector works out the same sum as the remark. */
  const EspRef neuron = esp_scene_pick (scene, (EspPoint){ name->box.x - 30, name->at.y }, 0);
  g_assert_true (esp_ref_equal (neuron, (EspRef){ ESP_REF_NEURON, 5, subject->trace->net->code_bank, 2 }));
  g_assert_cmpuint (count_lit_texts (figure, neuron, "equations"), ==, 1);

  g_auto (EspAccount) account = esp_account_for (subject, neuron);
  g_autoptr (EspScene) chosen = draw_at (figure, INFINITY, 1, neuron);
  g_assert_true (g_str_has_suffix (find_text (chosen, "entry 3")->text, account.result));
}

static void
test_class_colors (void)
{
  g_autoptr (EspNames) grades = esp_names_new (), shuffled = esp_names_new (), kinds = esp_names_new ();
  EspColor colors[5];

  for (guint i = 0; i < 5; i++)
    {
      esp_names_add (grades, esp_numeral_exact (i).text);
      esp_names_add (shuffled, esp_numeral_exact (i * 3 % 5).text);
      esp_names_add (kinds, (const char *[]){ "cat", "dog", "eel", "fox", "gnu" }[i]);
    }
  for (guint i = 0; i < 5; i++)
    {
      colors[i] = esp_palette_class (&esp_palette_light, esp_class_get_hue (grades, i));
      g_assert_cmpuint (esp_class_get_hue (shuffled, i), ==, esp_class_get_hue (grades, i * 3 % 5));
      g_assert_cmpuint (esp_class_get_hue (kinds, i), ==, i);
    }
  g_assert_cmpuint (colors[0], ==, esp_palette_light.negative);
  g_assert_cmpuint (colors[4], ==, esp_palette_light.positive);
  g_assert_cmpfloat_with_epsilon (esp_color_get (colors[2], 0), esp_color_get (colors[2], 2), 0.03);
}

static void
test_renaming (void)
{
  const char *const lists[][3] = { { "bad, good", "1", "good" },  { "1 = good", "1", "good" },
                                   { "0=bad", "1", "1" },         { "bad; good, or so", "1", "good, or so" },
                                   { "x, y, 1=one", "1", "one" }, { "bad,", "1", "1" } };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      g_autofree char *name = esp_wording_rename (lists[i][0], lists[i][1], 1);

      g_assert_cmpstr (name, ==, lists[i][2]);
    }
}

static void
assert_has_part (const char *text, const char *part)
{
  g_test_message ("%s", text);
  g_assert_nonnull (strstr (text, part));
}

static void
test_class_names (void)
{
  g_autoptr (EspSnapshot) snapshot = train ("boolean", "dim=2");
  g_autoptr (EspSubject) subject = subject_of (snapshot, "0\t" FORMULA, NULL);
  const EspRef root = { ESP_REF_NODE, esp_tree_root (&subject->trace->tree) };

  esp_subject_name_classes (subject, "truth value no, truth value yes");

  g_auto (EspAccount) account = esp_account_for (subject, root);
  assert_has_part (account.result, "truth value");
  assert_has_part (account.lead, "Target: truth value no");
  assert_has_part (account.lines[0].source, "truth value");
  for (const char *const *name = (const char *const[]){ "unfolded", "folded", "cell", "backward", NULL };
       *name != NULL; name++)
    {
      g_autoptr (EspFigure) figure = build (subject, *name);
      g_autofree char *hover = esp_figure_describe (figure, root);

      assert_caption (figure, g_str_equal (*name, "backward") ? 1 : figure->n_steps, "truth value");
      assert_has_part (hover, "Answer: truth value");
    }
}

static EspColor
get_badge_color (const EspDataset *tree)
{
  const EspTree first = esp_dataset_get_tree (tree, 0);
  g_autoptr (EspFigure) figure = esp_tree_figure_new_with_targets (&first, &(EspTreeStyle){ 0 });
  g_autoptr (EspScene) scene = draw_at (figure, 0, 1, (EspRef){ 0 });
  const EspItem *text = find_text (scene, "2");

  g_assert (text != NULL);
  return text[-1].ink.fill;
}

/* The first tree has only three of the five classes, and has them out of order. */
static void
test_classes_of_one_tree (void)
{
  g_autoptr (EspDataset) trees = esp_test_read ("(4 (2 a) (3 b))\n(0 (1 c) (2 d))\n");
  const EspTree first = esp_dataset_get_tree (trees, 0);
  g_autoptr (EspDataset) alone = esp_tree_extract (&first, esp_tree_root (&first));
  g_autofree char *name = esp_wording_rename_class ("awful, bad, neutral, good, great", alone->targets, "3");

  g_assert_cmphex (get_badge_color (trees), !=, esp_palette_light.negative);
  g_assert_cmphex (get_badge_color (alone), ==, get_badge_color (trees));
  g_assert_cmpstr (name, ==, "good");
}

/* A family has the same colour in any company, and no two models in one plot share a colour. */
static void
test_model_colors (void)
{
  g_autoptr (EspSettings) folding = esp_settings_new (), lstm = esp_settings_new (),
                          hrr = esp_settings_new ();
  guint few[2], many[ESP_N_CLASS_COLORS];

  esp_settings_set (lstm, "model", "tree-lstm");
  esp_settings_set (hrr, "model", "hrr");
  esp_models_choose_colors ((const EspSettings *[]){ hrr, lstm }, 2, few);
  esp_models_choose_colors (
      (const EspSettings *[]){ folding, folding, NULL, folding, lstm, folding, lstm, hrr },
      G_N_ELEMENTS (many), many);
  g_assert_cmpuint (few[0], ==, many[7]);
  g_assert_cmpuint (few[1], ==, many[4]);
  for (guint i = 0; i < G_N_ELEMENTS (many); i++)
    for (guint j = 0; j < i; j++)
      g_assert_cmpuint (many[i] % ESP_N_CLASS_COLORS, !=, many[j] % ESP_N_CLASS_COLORS);
}

/* Pango says where each character lands. Without the marks, the two labels would change places. */
static void
test_right_to_left (void)
{
  g_autofree char *text = esp_type_isolate ("אב(גד, 12)");
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoLayout) layout = pango_layout_new (context);
  int last = -1;

  g_object_unref (context);
  pango_layout_set_text (layout, text, -1);
  for (const char *const *part = (const char *const[]){ "א", "(", "ג", ",", "1", ")", NULL }; *part != NULL;
       part++)
    {
      PangoRectangle place;

      pango_layout_index_to_pos (layout, (int) (strstr (text, *part) - text), &place);
      g_assert_cmpint (place.x + place.width / 2, >, last);
      last = place.x + place.width / 2;
    }
}

static EspScene *
draw_bare (const char *text)
{
  g_autoptr (EspDataset) tree = esp_test_read (text);
  g_autoptr (EspSubject) subject = esp_subject_new (tree, NULL, NULL, NULL);
  g_autoptr (EspFigure) figure = build (subject, "tree");

  return draw_at (figure, 0, 1, (EspRef){ 0 });
}

static void
test_looks (void)
{
  g_autoptr (EspScene) parse = draw_bare ("(S (NP (DT the) (NN cat)) (VP (VBD sat)) (. !))");
  g_assert_cmpfloat (find_text (parse, "the")->at.y, ==, find_text (parse, "!")->at.y);

  g_autoptr (EspScene) species = draw_bare ("((ape:1,bat:2):1,cow:5);");
  const double ape = find_text (species, "ape")->box.x, bat = find_text (species, "bat")->box.x;
  g_assert_cmpfloat_with_epsilon (find_text (species, "cow")->box.x - ape, 3 * (bat - ape), 1e-6);
  g_assert_cmpfloat (bat, >, ape + 10);
}

static void
test_collapsed_clade (void)
{
  g_autoptr (EspDataset) trees = esp_test_read ("((ape:1,bat:2):1,cow:5);");
  const EspTree tree = esp_dataset_get_tree (trees, 0);
  g_autoptr (EspFigure) figure = esp_tree_figure_new (&tree, NULL, &(EspTreeStyle){ .max_depth = 2 });
  g_autoptr (EspScene) scene = draw_at (figure, 0, 1, (EspRef){ 0 });

  g_assert_cmpstr (find_text (scene, "ape")->text, ==, "ape, bat");
}

/* The pane of a 1366 by 768 window is too low for a row of them. */
static void
test_similar_molecules (void)
{
  g_autoptr (EspDataset) trees = esp_test_read ("smiles,value\nCCO,-0.25\nCCCO,1\nCCCCO,2\nCC(C)O,3\n");
  g_autoptr (EspProblem) problem = esp_test_problem (trees, "dim=4 epochs=1 threads=1");
  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem),
                          trained = esp_run_to_end (start, NULL, NULL, NULL);
  const EspTree first = esp_dataset_get_tree (trees, 0);
  g_autoptr (EspDataset) one = esp_tree_extract (&first, esp_tree_root (&first));
  g_autoptr (EspSubject) subject = esp_subject_new (one, trained, NULL, NULL);
  g_autoptr (EspFigure) figure = build (subject, "molecule");
  g_autoptr (EspScene) scene =
      esp_figure_draw (figure, &(EspView){ &esp_palette_light, 0, 1, { 0, 0, 448, 240 } });

  for (const char *const *text =
           (const char *const[]){ "target −0.25", "target 1", "target 2", "target 3", NULL };
       *text != NULL; text++)
    g_assert_nonnull (find_text (scene, *text));
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/every-view/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_every_view);
    }
  g_test_add_func ("/captions", test_captions);
  g_test_add_func ("/node-hits", test_node_hits);
  g_test_add_data_func ("/weight-hits/folding", "dim=3 hidden=2 embed=2", test_weight_hits);
  g_test_add_data_func ("/weight-hits/tree-lstm", "model=tree-lstm dim=2", test_weight_hits);
  g_test_add_data_func ("/weight-hits/lraam", "model=lraam dim=3 head-hidden=2", test_weight_hits);
  g_test_add_func ("/shared-weight", test_shared_weight);
  g_test_add_data_func ("/code-to-subtree/folding", &cases[0], test_code_to_subtree);
  g_test_add_data_func ("/code-to-subtree/recurrent", &cases[3], test_code_to_subtree);
  g_test_add_func ("/shares-add-up", test_shares_add_up);
  g_test_add_func ("/endless-decoder", test_endless_decoder);
  g_test_add_func ("/parts-are-named", test_parts_are_named);
  g_test_add_func ("/cell-links", test_cell_links);
  g_test_add_func ("/class-colors", test_class_colors);
  g_test_add_func ("/renaming", test_renaming);
  g_test_add_func ("/class-names", test_class_names);
  g_test_add_func ("/classes-of-one-tree", test_classes_of_one_tree);
  g_test_add_func ("/model-colors", test_model_colors);
  g_test_add_func ("/right-to-left", test_right_to_left);
  g_test_add_func ("/looks", test_looks);
  g_test_add_func ("/collapsed-clade", test_collapsed_clade);
  g_test_add_func ("/similar-molecules", test_similar_molecules);
  return g_test_run ();
}
