/* A seeded random walk through the window's actions while it trains. Any warning ends the test, and the
 * sanitizers watch for leaks and races. ESP_WALK=SEED,STEPS takes another walk. */
#include "base/text.h"
#include "controls.h"
#include "driver.h"
#include "gallery/examples.h"
#include "lessons/player.h"
#include "scene/export/export.h"
#include "session/view-state.h"
#include "shell/page.h"
#include "timeline.h"
#include "train/catalogue.h"
#include "tree/edit.h"

typedef struct
{
  GRand *random;
  EspWindow *window;
  EspSession *session;
} Walk;

static guint
below (const Walk *self, guint count)
{
  return (guint) g_rand_int_range (self->random, 0, (int) count);
}

static const char *
pick (const Walk *self, const char *const *words)
{
  return words[below (self, g_strv_length ((char **) words))];
}

#define PICK(self, ...) pick (self, (const char *const[]){ __VA_ARGS__, NULL })

static void
open_example (Walk *self)
{
  guint count = 0;

  while (esp_gallery_examples[count].title != NULL)
    count++;

  const EspExample *example = &esp_gallery_examples[below (self, count)];
  g_autofree char *task = g_strconcat (example->setup.task, " count=60", NULL);
  g_autoptr (EspProject) project =
      esp_setup_make_project (&(EspSetup){ task, example->setup.settings, example->setup.show }, NULL);
  esp_session_open (self->session, project, example->title, NULL, ESP_OPEN_TRAIN);
}

static void
open_lesson (Walk *self)
{
  g_autoptr (GPtrArray) lessons = esp_player_list_lessons ();
  const EspLesson *lesson = lessons->pdata[below (self, lessons->len)];

  g_assert_true (esp_player_go (self->session, lesson, below (self, lesson->steps->len), NULL));
}

static void
switch_model (Walk *self)
{
  const EspChoice *models = esp_catalogue_find (NULL, "model")->choices;
  guint count = 0;

  while (models[count].name != NULL)
    count++;
  esp_session_choose (self->session, "model", models[below (self, count)].name);
}

static void
change_setting (Walk *self)
{
  g_auto (GStrv) pair = g_strsplit (
      PICK (self, "dim=1", "dim=2", "dim=40", "rate=1e30", "rate=0.1", "hidden=3,2", "head-hidden=4",
            "epochs=0", "epochs=3", "batch=1", "threads=2", "activation=identity", "hold-valid=0",
            "hold-test=0.3", "binarise=left", "target-kind=number", "optimizer=rprop", "embed=3"),
      "=", 2);

  esp_session_choose (self->session, pair[0], pair[1]);
}

static void
act (Walk *self)
{
  g_action_group_activate_action (G_ACTION_GROUP (self->window),
                                  PICK (self, "undo", "undo", "redo", "train", "train", "one-batch",
                                        "one-epoch", "reset", "reseed", "play", "present"),
                                  NULL);
}

static void
edit (Walk *self)
{
  g_auto (EspData) data = { 0 };

  esp_data_copy (&data, esp_session_get_data (self->session));

  g_autoptr (EspDataset) old = data.sets[ESP_TRAIN];
  data.sets[ESP_TRAIN] =
      esp_edit_splice (old, below (self, old->n_trees), 1, esp_session_get_tree (self->session));
  esp_session_set_data (self->session, &data);
}

static void
change_view (Walk *self)
{
  g_auto (GStrv) pair = g_strsplit (
      PICK (self, "tree=x(y, nil, z{1})", "tree=a", "tree=f(g(a), b)", "index=7", "index=1e9", "step=1.5",
            "step=0", "select=1,1", "select=99", "nils=yes", "depth=2", "orientation=across", "log=yes",
            "noise=2", "blend=0.5", "other=b", "hinton=yes", "color-by=height", "pace=0"),
      "=", 2);
  guint count = 0;

  while (esp_views[count].name != NULL)
    count++;

  const EspViewKind *view = &esp_views[below (self, count)];
  esp_session_set_view (self->session, pair[0], pair[1]);
  esp_session_set_view (self->session, esp_view_state_keys[view->pane], view->name);
  esp_session_set_view (self->session, "page", "workbench");
}

static void
turn_page (Walk *self)
{
  esp_session_set_view (self->session, "page",
                        PICK (self, "gallery", "workbench", "data", "data", "compare", "lab"));
}

static void
compare (Walk *self)
{
  esp_session_set_view (self->session, "compare-epochs", PICK (self, "1", "3", "1000"));
  esp_session_set_view (self->session, "compare-vary", PICK (self, "model", "seed", "dim"));
  esp_session_set_view (self->session, "page", "compare");
  esp_drive_rest (30);

  GtkWidget *button = esp_drive_look ("Start or cancel the runs of the comparison");
  if (button != NULL)
    g_signal_emit_by_name (button, "clicked");
}

static void
open_bench (Walk *self)
{
  const char *name = PICK (self, "real-code", "interpolate", "vector-code", "decode", "automaton", "shatter");
  g_autofree char *key = g_strconcat (name, ".source", NULL);

  esp_session_set_view (self->session, "lab", name);
  esp_session_set_view (self->session, key, below (self, 2) == 0 ? "own" : NULL);
  esp_session_set_view (self->session, "page", "lab");
}

static void
use_a_canvas (Walk *self)
{
  g_autoptr (GPtrArray) canvases = esp_widget_find_all (GTK_WIDGET (self->window), ESP_TYPE_CANVAS);

  for (guint i = 0; i < canvases->len; i++)
    {
      EspCanvas *canvas = canvases->pdata[i];
      const EspBox room = esp_canvas_get_view (canvas).visible;

      if (gtk_widget_get_ancestor (GTK_WIDGET (canvas), ESP_TYPE_PANEL) == NULL
          || !gtk_widget_get_mapped (GTK_WIDGET (canvas)) || below (self, 2) == 0)
        continue;
      esp_canvas_set_selected (
          canvas, esp_canvas_pick (canvas, esp_box_at (room, g_rand_double_range (self->random, 0.3, 0.7),
                                                       g_rand_double (self->random))));
      g_signal_emit_by_name (canvas, "selected");
      esp_canvas_zoom (canvas, g_rand_double_range (self->random, 0.2, 5));
    }
}

static void
export_figure (Walk *self)
{
  EspPanel *panel = esp_window_get_panel (self->window);
  g_autofree char *path = esp_test_file (PICK (self, "figure.svg", "figure.pdf", "figure.tex"), NULL);

  if (panel != NULL)
    g_assert_true (esp_export (esp_canvas_get_figure (esp_panel_get_canvas (panel)), NULL, path, NULL, NULL));
}

static void
save_and_load (Walk *self)
{
  g_autoptr (EspProject) project = esp_session_copy_project (self->session);
  g_autofree char *path = esp_test_file ("walk.espalier", NULL);
  g_autoptr (GError) error = NULL;

  esp_project_save (project, path, &error);
  g_assert_no_error (error);

  g_autoptr (EspProject) loaded = esp_project_load (path, &error);
  g_assert_no_error (error);
  esp_session_open (self->session, loaded, "walk", path, ESP_OPEN_TRAIN);
}

static void
reopen (Walk *self)
{
  if (self->window != NULL)
    esp_drive_close (self->window);
  self->window = esp_drive_open ();
  self->session = esp_window_get_session (self->window);
  open_example (self);
}

static void
test_walk (void)
{
  void (*const moves[]) (Walk *) = {
    open_example, open_lesson,  switch_model,  switch_model,  change_setting, change_setting, act,
    act,          act,          edit,          change_view,   change_view,    change_view,    turn_page,
    use_a_canvas, use_a_canvas, export_figure, save_and_load, compare,        open_bench
  };
  char *rest;
  const guint32 seed =
      (guint32) g_ascii_strtoull (g_getenv ("ESP_WALK") != NULL ? g_getenv ("ESP_WALK") : "1,200", &rest, 10);
  const guint n_steps = (guint) g_ascii_strtoull (rest + 1, NULL, 10);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  Walk self = { random };

  for (guint step = 0; step < n_steps; step++)
    {
      (step % 70 == 0 ? reopen : moves[below (&self, G_N_ELEMENTS (moves))]) (&self);
      esp_drive_rest (below (&self, 50));
      g_assert_nonnull (esp_session_get_tree (self.session));
    }
  esp_drive_close (self.window);
}

int
main (int argc, char **argv)
{
  esp_drive_init (&argc, &argv);
  g_test_add_func ("/walk", test_walk);
  return g_test_run ();
}
