/* The workbench's ways to look into a network: its views, editing weights, picking codes, and rewinding. */
#include "controls.h"
#include "driver.h"
#include "notation/term.h"
#include "scene/insight/insight-figures.h"
#include "scene/molecule/molecule-figure.h"
#include "scene/plot/plot.h"
#include "train/run.h"
#include "workbench/workbench.h"

#define SLIDER "Change this weight in every copy, and see what happens. Undo brings it back"

typedef struct
{
  EspWindow *window;
  EspSession *session;
  EspWorkbench *workbench;
} Bench;

static EspCanvas *
canvas_of (const Bench *self, EspPane pane)
{
  return esp_panel_get_canvas (esp_workbench_get_panel (self->workbench, pane));
}

static const EspSubject *
subject_of (const Bench *self)
{
  return esp_workbench_get_subject (self->workbench);
}

static void
await_pictures (const Bench *self)
{
  esp_drive_until (subject_of (self) != NULL
                   && subject_of (self)->weights == esp_session_get_weights (self->session));
}

/* Epoch by epoch, so that each is a checkpoint however slow the machine is. */
static Bench
train_formulas (guint n_epochs)
{
  Bench self = { esp_drive_open () };

  self.session = esp_window_get_session (self.window);
  esp_drive_press ("Boolean formulas");
  self.workbench = esp_drive_find_type (ESP_TYPE_WORKBENCH);
  esp_drive_until (esp_session_get_snapshot (self.session) != NULL);
  esp_session_command (self.session, ESP_TRAINER_RESET);
  esp_session_set_view (self.session, "pace", "0");
  for (guint epoch = 0; epoch <= n_epochs; epoch++)
    {
      esp_drive_until (esp_session_get_snapshot (self.session)->epoch == epoch
                       && esp_session_get_snapshot (self.session)->history->len > 0
                       && esp_session_get_snapshot (self.session)->status == ESP_PAUSED);
      if (epoch < n_epochs)
        esp_session_command (self.session, ESP_TRAINER_ONE_EPOCH);
    }
  await_pictures (&self);
  return self;
}

static void
show_view (const Bench *self, const char *name)
{
  esp_session_set_view (self->session, "view", name);
  esp_drive_until (g_str_equal (esp_workbench_get_view (self->workbench, ESP_PANE_NETWORK)->name, name));
  esp_drive_rest (50);
}

static gboolean
equal (const EspWeights *a, const EspWeights *b)
{
  return memcmp (a->values, b->values, a->count * sizeof (float)) == 0;
}

static gboolean
is_written (const Bench *self, const char *part)
{
  g_autoptr (GPtrArray) labels = esp_widget_find_all (GTK_WIDGET (self->window), GTK_TYPE_LABEL);

  for (guint i = 0; i < labels->len; i++)
    if (gtk_widget_get_mapped (labels->pdata[i])
        && strstr (gtk_label_get_text (labels->pdata[i]), part) != NULL)
      return TRUE;
  return FALSE;
}

static void
test_change_and_undo (void)
{
  const Bench bench = train_formulas (20);
  EspCanvas *network = canvas_of (&bench, ESP_PANE_NETWORK);
  g_autoptr (EspWeights) trained = esp_weights_ref (esp_session_get_weights (bench.session));
  const EspNet *net = subject_of (&bench)->trace->net;
  const guint root = esp_tree_root (&subject_of (&bench)->trace->tree);
  const EspRef bias = { ESP_REF_WEIGHT, root, net->answer_bank, 0,
                        esp_net_get_bank (net, net->answer_bank)->wires[0].offset };

  show_view (&bench, "weights");
  esp_drive_click_at (GTK_WIDGET (network), esp_drive_locate (network, bias), 1);

  GtkWidget *slider = esp_drive_find (SLIDER);
  esp_drive_until (is_written (&bench, "on 200 trees"));
  esp_drive_drag (slider, (EspPoint){ 0.3 * gtk_widget_get_width (slider), 2 },
                  (EspPoint){ 0.9 * gtk_widget_get_width (slider), 2 });
  g_assert_cmpfloat (esp_session_get_weights (bench.session)->values[bias.parameter], >, 1);
  esp_drive_press ("Type a value for this weight");
  esp_drive_keys ("ctrl+a");
  esp_drive_type ("90");
  esp_drive_keys ("Return");
  esp_drive_until (is_written (&bench, "% → "));
  await_pictures (&bench);
  g_assert_cmpfloat (subject_of (&bench)->weights->values[bias.parameter], ==, 90);
  g_assert_cmpfloat (esp_trace_get_answer (subject_of (&bench)->trace, root).outputs[0], >, 0.999);
  esp_drive_shoot ("weight");
  esp_drive_press ("Undo the last change of data, settings or weights");
  g_assert_true (equal (esp_session_get_weights (bench.session), trained));

  const EspRef neuron = { ESP_REF_NEURON, root, net->code_bank, 2 };
  await_pictures (&bench);
  esp_drive_click_at (GTK_WIDGET (network), esp_drive_locate (network, neuron), 1);
  esp_drive_press ("Silence This Neuron");
  await_pictures (&bench);
  for (guint node = 0; node <= root; node++)
    g_assert_cmpfloat_with_epsilon (
        esp_trace_get_bank (subject_of (&bench)->trace, node, net->code_bank).values[2], 0, 1e-6);
  esp_drive_shoot ("silenced");
  esp_drive_keys ("ctrl+z");
  g_assert_true (equal (esp_session_get_weights (bench.session), trained));
  esp_drive_close (bench.window);
}

static void
test_pick_a_code (void)
{
  const Bench bench = train_formulas (8);
  EspCanvas *network = canvas_of (&bench, ESP_PANE_NETWORK);

  esp_session_show_example (bench.session, ESP_TRAIN, 0);
  show_view (&bench, "codes");
  esp_drive_click_at (GTK_WIDGET (network), (EspPoint){ 20, 8 }, 1);
  esp_drive_keys ("Up Left Down");

  const EspRef point = esp_canvas_get_view (network).selected;
  g_autoptr (EspDataset) subtree = esp_codes_figure_get_subtree (esp_canvas_get_figure (network), point);
  const EspTree wanted = esp_dataset_get_tree (subtree, 0);
  g_autofree char *term = esp_term_to_string (&wanted);

  g_assert_null (esp_session_get_view (bench.session, "tree"));
  esp_drive_keys ("Return");
  g_assert_cmpstr (esp_session_get_view (bench.session, "tree"), ==, term);

  esp_drive_press ("The next example");
  esp_drive_until (subject_of (&bench)->tree == esp_session_get_tree (bench.session));
  for (EspPoint at = { 80, 80 }; esp_session_get_view (bench.session, "tree") == NULL;
       at = (EspPoint){ 80 + fmod (at.x + 37, 200), 80 + fmod (at.y + 11, 170) })
    {
      g_autoptr (EspDataset) under = esp_codes_figure_get_subtree (
          esp_canvas_get_figure (network),
          esp_canvas_pick (
              network, esp_transform_point (esp_transform_invert (esp_canvas_get_transform (network)), at)));

      if (under == NULL)
        continue;
      esp_drive_click_at (GTK_WIDGET (network), at, 1);

      const EspTree clicked = esp_dataset_get_tree (under, 0),
                    shown = esp_dataset_get_tree (esp_session_get_tree (bench.session), 0);
      g_assert_true (esp_tree_equal (&clicked, &shown));
    }
  esp_drive_shoot ("codes");
  esp_drive_close (bench.window);
}

static void
test_rewind (void)
{
  const Bench bench = train_formulas (30);
  GtkWidget *curve = GTK_WIDGET (canvas_of (&bench, ESP_PANE_ERROR));
  g_autoptr (EspWeights) trained = esp_weights_ref (esp_session_get_weights (bench.session));
  g_autoptr (EspWeights) start = esp_problem_draw_weights (esp_session_get_snapshot (bench.session)->problem);

  esp_drive_drag (curve, (EspPoint){ 250, 50 }, (EspPoint){ 10, 50 });
  await_pictures (&bench);
  g_assert_true (equal (subject_of (&bench)->weights, start));

  esp_drive_keys ("Right Right Right Right");
  await_pictures (&bench);
  g_assert_cmpfloat (subject_of (&bench)->checkpoint->epoch, ==, 3);
  g_assert_false (equal (subject_of (&bench)->weights, start)
                  || equal (subject_of (&bench)->weights, trained));
  esp_drive_shoot ("rewound");

  esp_drive_press ("Back to Now");
  await_pictures (&bench);
  g_assert_true (equal (subject_of (&bench)->weights, trained));

  esp_drive_click_at (curve, (EspPoint){ 10, 50 }, 1);
  g_assert_nonnull (esp_session_get_checkpoint (bench.session));
  esp_drive_press ("Batch");
  g_assert_null (esp_session_get_checkpoint (bench.session));
  esp_drive_close (bench.window);
}

/* At full speed the window sees only a few snapshots of the 30 epochs. */
static void
test_rewind_after_full_speed (void)
{
  const Bench bench = train_formulas (0);
  EspCanvas *curve = canvas_of (&bench, ESP_PANE_ERROR);
  double x = 0, epoch = 0;

  esp_session_choose (bench.session, "epochs", "30");
  esp_session_command (bench.session, ESP_TRAINER_RUN);
  esp_drive_until (esp_session_get_snapshot (bench.session)->status == ESP_FINISHED
                   && subject_of (&bench)->snapshot == esp_session_get_snapshot (bench.session));

  const EspView view = esp_canvas_get_view (curve);
  while (epoch < 12 && x < view.visible.width)
    esp_plot_pick_x (esp_canvas_get_figure (curve), &view, ++x, &epoch);
  esp_drive_click_at (GTK_WIDGET (curve), (EspPoint){ x, 50 }, 1);
  esp_drive_find ("Rewound to epoch 12");

  /* They are the weights that a run of 12 epochs ends with. */
  g_autoptr (EspSnapshot) start = esp_snapshot_new (esp_session_get_snapshot (bench.session)->problem);
  g_autoptr (EspSettings) twelve = esp_test_settings ("epochs=12");
  esp_snapshot_tune (start, twelve);

  g_autoptr (EspSnapshot) end = esp_run_to_end (start, NULL, NULL, NULL);
  g_assert_true (equal (esp_session_get_weights (bench.session), end->weights));
  esp_drive_close (bench.window);
}

static void
test_each_view_shows (void)
{
  const Bench bench = train_formulas (6);

  esp_session_set_view (bench.session, "tree", "or(and(1, not(0)), not(or(0, 1)))");
  esp_session_set_view (bench.session, "error-view", "gradient");
  for (const EspViewKind *view = esp_views; view->name != NULL; view++)
    if (view->pane == ESP_PANE_NETWORK
        && esp_view_applies (view, esp_session_get_snapshot (bench.session)->problem))
      {
        show_view (&bench, view->name);
        for (EspPane pane = 0; pane < ESP_N_PANES; pane++)
          g_assert_nonnull (esp_canvas_get_figure (canvas_of (&bench, pane)));
        esp_drive_shoot (view->name);
      }
  g_assert_cmpstr (esp_workbench_get_view (bench.workbench, ESP_PANE_TREE)->name, ==, "answers");
  esp_drive_close (bench.window);
}

static void
test_click_an_atom (void)
{
  Bench self = { esp_drive_open () };

  self.session = esp_window_get_session (self.window);
  esp_drive_press ("Molecules");
  self.workbench = esp_drive_find_type (ESP_TYPE_WORKBENCH);
  esp_drive_until (esp_session_get_snapshot (self.session) != NULL
                   && esp_session_get_snapshot (self.session)->epoch > 0);
  esp_session_command (self.session, ESP_TRAINER_PAUSE);
  esp_drive_until (!esp_session_is_running (self.session));
  await_pictures (&self);
  g_assert_cmpstr (esp_workbench_get_view (self.workbench, ESP_PANE_TREE)->name, ==, "molecule");

  /* The example shows NCCC(O)c1cc(O)c(cc1)N, whose fifth atom is the first O. */
  EspCanvas *canvas = canvas_of (&self, ESP_PANE_TREE);
  esp_drive_click_at (
      GTK_WIDGET (canvas),
      esp_drive_locate (canvas, (EspRef){ ESP_REF_ITEM, .bank = ESP_MOLECULE_ATOM, .unit = 4 }), 1);
  esp_drive_until (subject_of (&self)->trace->atom == 4);

  const EspTree *tree = &subject_of (&self)->trace->tree;
  g_assert_cmpstr (esp_tree_get_symbol (tree, esp_tree_root (tree)), ==, "OH");
  esp_drive_shoot ("molecule");
  esp_drive_close (self.window);
}

/* The outline around the lit region, if there is one. */
static EspBox
find_lit_region (EspCanvas *canvas)
{
  const EspView view = esp_canvas_get_view (canvas);
  g_autoptr (EspScene) scene = esp_figure_draw (esp_canvas_get_figure (canvas), &view);

  for (guint i = 0; i < scene->items->len; i++)
    if (g_strcmp0 (esp_scene_get_item (scene, i)->group, "drawing") == 0
        && esp_scene_get_item (scene, i)->ink.stroke == view.palette->accent)
      return esp_scene_get_item (scene, i)->box;
  return (EspBox){ 0 };
}

static void
test_light_a_region (void)
{
  Bench self = { esp_drive_open () };

  self.session = esp_window_get_session (self.window);
  esp_drive_press ("Drawings");
  self.workbench = esp_drive_find_type (ESP_TYPE_WORKBENCH);
  esp_drive_until (esp_session_get_snapshot (self.session) != NULL
                   && esp_session_get_snapshot (self.session)->epoch > 0);
  esp_session_command (self.session, ESP_TRAINER_PAUSE);
  esp_drive_until (!esp_session_is_running (self.session));
  await_pictures (&self);
  g_assert_cmpstr (esp_workbench_get_view (self.workbench, ESP_PANE_TREE)->name, ==, "drawing");

  /* The root's region is the whole picture, and the first leaf's has the share of it that its labels say. */
  EspCanvas *canvas = canvas_of (&self, ESP_PANE_TREE);
  const EspTree *tree = &subject_of (&self)->trace->tree;
  const guint nodes[] = { esp_tree_root (tree), 0 };
  double share = 1, widths[2];

  for (guint node = 0; node != nodes[0]; node = tree->nodes[node].parent)
    share *= esp_tree_get_values (tree, node)[2];
  for (guint i = 0; i < 2; i++)
    {
      esp_drive_click_at (GTK_WIDGET (canvas), esp_drive_locate (canvas, (EspRef){ ESP_REF_NODE, nodes[i] }),
                          1);
      esp_drive_until (esp_ref_is_at_node (esp_canvas_get_view (canvas).selected, nodes[i]));
      await_pictures (&self);
      widths[i] = find_lit_region (canvas).width;
    }
  g_assert_cmpfloat_with_epsilon (widths[1] / widths[0], share, 0.01);
  esp_drive_shoot ("drawing");
  esp_drive_close (self.window);
}

int
main (int argc, char **argv)
{
  esp_drive_init (&argc, &argv);
  g_test_add_func ("/insight/each-view-shows", test_each_view_shows);
  g_test_add_func ("/insight/change-and-undo", test_change_and_undo);
  g_test_add_func ("/insight/pick-a-code", test_pick_a_code);
  g_test_add_func ("/insight/rewind", test_rewind);
  g_test_add_func ("/insight/rewind-after-full-speed", test_rewind_after_full_speed);
  g_test_add_func ("/insight/click-an-atom", test_click_an_atom);
  g_test_add_func ("/insight/light-a-region", test_light_a_region);
  return g_test_run ();
}
