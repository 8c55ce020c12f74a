/* Looks for crashes. One test gives every answer to every dialog. The other is a seeded random walk through
 * the pages, their controls and the dialogs, while a network trains. Any warning ends the test, freed memory
 * is overwritten, and the sanitizers watch for leaks and races.
 *
 * ESP_WALK=SEED,STEPS takes another walk, and --verbose prints its actions. */
#include "authoring/lesson-editor.h"
#include "base/text.h"
#include "controls-user.h"
#include "controls.h"
#include "dialogs.h"
#include "gallery/examples.h"
#include "lab/bench.h"
#include "lessons/player.h"
#include "scene/export/export.h"
#include "session/view-state.h"
#include "train/catalogue.h"
#include "tree/edit.h"
#include "worker.h"

/* A dialog is closed after about this many actions, if none of them has closed it. */
#define ACTIONS_IN_A_DIALOG 8

/* The smallest screen on which every state of the window must fit. */
#define SCREEN_WIDTH 1366
#define SCREEN_HEIGHT 768

typedef struct
{
  GRand *random;
  EspWindow *window; /* a weak pointer, since the walk may close it */
  EspSession *session;
  GHashTable *uses; /* of the controls */
  guint next_dialog;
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
  esp_session_set_view (self->session, esp_view_key_of_pane (view->pane), view->name);
  esp_session_set_view (self->session, "page", "workbench");
}

static void
turn_page (Walk *self)
{
  esp_session_set_view (self->session, "page",
                        PICK (self, "gallery", "workbench", "data", "data", "results", "compare", "lab"));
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
  guint count = 0;

  while (esp_benches[count] != NULL)
    count++;

  const EspBench *bench = esp_benches[below (self, count)];
  g_autofree char *key = g_strconcat (bench->name, ".source", NULL);
  esp_session_set_view (self->session, "lab", bench->name);
  esp_session_set_view (self->session, key, below (self, 2) == 0 ? "own" : NULL);
  esp_session_set_view (self->session, "page", "lab");
}

/* States in which there is no network, or one that has failed, or nothing to list. */
static void
break_something (Walk *self)
{
  static const char *const cases[][2] = {
    { "f(a)\ng(b, c)\n", "model=folding" },
    { "f(a)\tyes\ng(b)\tyes\n", "" },
    { "a\t1.5\n", "" },
    { "f(a)\tyes\ng(b)\tno\n", "hold-valid=5" },
    { "f(a, b)\t1.5\ng(b)\t-2.5\n", "activation=identity optimizer=sgd rate=1e30" },
    { "f(a, b, c)\tyes\ng(b)\tno\n", "model=recurrent" },
  };
  const guint i = below (self, G_N_ELEMENTS (cases));
  g_autoptr (EspProject) project = esp_project_new ();

  project->data.sets[ESP_TRAIN] = esp_test_read (cases[i][0]);
  g_assert_true (esp_setup_read_pairs (cases[i][1], project->chosen, NULL));
  esp_view_state_set (project->view, "page",
                      PICK (self, "workbench", "workbench", "data", "results", "compare", "lab"));
  esp_view_state_set (project->view, "select", "1");
  esp_session_open (self->session, project, "broken", NULL, ESP_OPEN_TRAIN | ESP_OPEN_UNDOABLE);
}

static void
change_files (Walk *self)
{
  EspData data = *esp_session_get_data (self->session);
  const EspSet set = ESP_VALID + below (self, 2);
  const EspDataset *train = data.sets[ESP_TRAIN];
  g_autoptr (EspDataset) some = esp_edit_splice (train, 0, train->n_trees / 2, NULL);

  data.sets[set] = data.sets[set] == NULL ? some : NULL;
  esp_session_set_data (self->session, &data);
}

/* While a pop-up holds the mouse and the keyboard, a user can neither open a dialog nor close the window. */
static void
close_popovers (EspWindow *window)
{
  g_autoptr (GPtrArray) popovers = esp_widget_find_all (GTK_WIDGET (window), GTK_TYPE_POPOVER);
  gboolean was_open = FALSE;

  for (guint i = 0; i < popovers->len; i++)
    {
      was_open |= gtk_widget_get_mapped (popovers->pdata[i]);
      gtk_popover_popdown (popovers->pdata[i]);
    }
  if (!was_open)
    return;
  gdk_display_sync (gdk_display_get_default ());
  esp_drive_rest (50);
}

/* In the order of the table, so that every walk of some length opens them all. */
static void
open_dialog (Walk *self)
{
  if (esp_dialog_cases[self->next_dialog].provoke == NULL)
    self->next_dialog = 0;
  close_popovers (self->window);
  esp_dialogs_open (&esp_dialog_cases[self->next_dialog++], self->window);
}

static void
export_figure (Walk *self)
{
  EspPanel *panel = esp_window_get_panel (self->window);
  g_autofree char *path = esp_test_file (PICK (self, "figure.svg", "figure.pdf", "figure.tex"), NULL);
  g_autoptr (GError) error = NULL;

  if (panel != NULL)
    esp_export (esp_canvas_get_figure (esp_panel_get_canvas (panel)), NULL, path, NULL, &error);

  /* A large picture may be too much for TeX. */
  if (!g_error_matches (error, ESP_ERROR, ESP_ERROR_LIMIT) || !g_str_has_suffix (path, ".tex"))
    g_assert_no_error (error);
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

/* Closes all main windows but @kept, which is (nullable). Their dialogs go with them. */
static void
close_windows (EspWindow *kept)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      gpointer window = g_list_model_get_item (windows, i);

      g_object_unref (window);
      if (ESP_IS_WINDOW (window) && window != kept)
        {
          close_popovers (window);
          esp_drive_close (window);
          i = G_MAXUINT; /* the list has changed, so start again */
        }
    }
}

/* The gallery is left at once, since drawing its cards trains a network for each. */
static void
open_window (Walk *self)
{
  g_clear_weak_pointer (&self->window);
  close_windows (NULL);
  g_set_weak_pointer (&self->window, esp_window_new (GTK_APPLICATION (g_application_get_default ())));
  self->session = esp_window_get_session (self->window);
  esp_session_set_view (self->session, "page", PICK (self, "workbench", "data", "results", "compare", "lab"));
  gtk_window_set_default_size (GTK_WINDOW (self->window), 1024, 740);
  gtk_window_present (GTK_WINDOW (self->window));
  esp_drive_until (gtk_widget_get_width (GTK_WIDGET (self->window)) > 0);
}

static void
use_a_control (Walk *self)
{
  esp_user_use_a_control (GTK_WINDOW (self->window), self->random, self->uses);
}

/* The About window is only closed, since its links would start a browser. */
static void
act_in_dialog (Walk *self, GtkWindow *dialog)
{
  if (GTK_IS_FILE_CHOOSER (dialog))
    esp_dialogs_answer_chooser (dialog, below (self, 3) == 0);
  else if (ADW_IS_ABOUT_WINDOW (dialog) || below (self, ACTIONS_IN_A_DIALOG) == 0)
    gtk_window_close (dialog);
  else
    esp_user_use_a_control (dialog, self->random, self->uses);
}

/* Each move is drawn in proportion to its weight. */
static void
act_in_window (Walk *self)
{
#define MOVE(function, weight)                                                                               \
  {                                                                                                          \
#function, function, weight                                                                              \
  }
  static const struct
  {
    const char *name;
    void (*make) (Walk *self);
    guint weight;
  } moves[] = { MOVE (use_a_control, 50),
                MOVE (open_dialog, 6),
                MOVE (turn_page, 5),
                MOVE (change_view, 8),
                MOVE (act, 6),
                MOVE (open_bench, 4),
                MOVE (open_example, 3),
                MOVE (open_lesson, 1),
                MOVE (switch_model, 3),
                MOVE (change_setting, 3),
                MOVE (break_something, 2),
                MOVE (change_files, 2),
                MOVE (edit, 1),
                MOVE (compare, 2),
                MOVE (export_figure, 1),
                MOVE (save_and_load, 2),
                MOVE (open_window, 1) };
  guint total = 0, i = 0;

  for (gsize m = 0; m < G_N_ELEMENTS (moves); m++)
    total += moves[m].weight;
  for (guint drawn = below (self, total); drawn >= moves[i].weight; i++)
    drawn -= moves[i].weight;
  g_test_message ("  %s", moves[i].name);
  moves[i].make (self);
}

static void
take_step (Walk *self)
{
  GtkWindow *dialog = esp_dialogs_get_top ();

  if (dialog != NULL)
    {
      act_in_dialog (self, dialog);
      return;
    }
  close_windows (self->window);
  if (self->window == NULL || !gtk_widget_get_visible (GTK_WIDGET (self->window)))
    open_window (self);
  else if (!esp_session_has_data (self->session))
    (below (self, 2) == 0 ? use_a_control : open_example) (self);
  else
    act_in_window (self);
}

/* Names the widgets that need much of the screen, since one of them is the cause. */
static void
assert_fits_the_screen (GtkWidget *window)
{
  g_assert_cmpint (gtk_widget_get_width (window), <=, SCREEN_WIDTH);
  if (gtk_widget_get_height (window) <= SCREEN_HEIGHT)
    return;

  g_autoptr (GPtrArray) widgets = esp_widget_find_all (window, GTK_TYPE_WIDGET);
  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *widget = widgets->pdata[i];
      int least = 0;

      if (gtk_widget_get_mapped (widget))
        gtk_widget_measure (widget, GTK_ORIENTATION_VERTICAL, -1, &least, NULL, NULL, NULL);
      if (least > SCREEN_HEIGHT / 8)
        g_test_message ("%s needs a height of %d", G_OBJECT_TYPE_NAME (widget), least);
    }
  esp_drive_shoot ("too-high");
  g_error ("the window has grown to a height of %d", gtk_widget_get_height (window));
}

static void
test_walk (void)
{
  char *rest;
  const guint32 seed =
      (guint32) g_ascii_strtoull (g_getenv ("ESP_WALK") != NULL ? g_getenv ("ESP_WALK") : "1,200", &rest, 10);
  const guint n_steps = (guint) g_ascii_strtoull (rest + 1, NULL, 10);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GHashTable) uses = esp_user_new_tally ();
  Walk self = { random, .uses = uses };

  for (guint n = below (&self, 100); n > 0; n--)
    self.next_dialog = esp_dialog_cases[self.next_dialog + 1].provoke != NULL ? self.next_dialog + 1 : 0;
  for (guint step = 0; step < n_steps; step++)
    {
      g_test_message ("step %u", step);
      take_step (&self);
      esp_drive_rest (below (&self, 30));
      if (self.window != NULL)
        assert_fits_the_screen (GTK_WIDGET (self.window));
    }
  g_test_message ("%u different controls were used", g_hash_table_size (uses));
  g_assert_cmpuint (g_hash_table_size (uses), >=, MIN (n_steps / 10, 100));
  g_clear_weak_pointer (&self.window);
  close_windows (NULL);
}

static gboolean
has_unsaved_work (const Walk *self)
{
  g_autoptr (GPtrArray) editors = esp_widget_find_all (GTK_WIDGET (self->window), ESP_TYPE_LESSON_EDITOR);

  return gtk_widget_is_visible (editors->pdata[0]) || esp_session_is_modified (self->session);
}

/* @answer: (nullable): NULL closes the dialog, as Escape does. */
static void
give_answer (Walk *self, const EspDialogCase *dialog, const char *answer)
{
  g_autoptr (EspProject) project = esp_setup_make_project (&(EspSetup){ "boolean count=10" }, NULL);

  if (self->window == NULL)
    open_window (self);
  esp_session_open (self->session, project, "formulas", NULL, 0);
  esp_dialogs_open (dialog, self->window);
  if (dialog->text != NULL)
    esp_drive_find (dialog->text);
  g_test_message ("  answers %s", answer != NULL ? answer : "by closing it");
  if (answer != NULL)
    esp_dialogs_answer (answer);
  else if (dialog->text == NULL)
    esp_drive_cancel_chooser ();
  else
    gtk_window_close (esp_dialogs_get_top ());
  esp_drive_rest (50);

  /* An answer that leaves a dialog open tests that too: the window goes while the dialog is still there. */
  if (esp_dialogs_get_top () != NULL || (self->window != NULL && has_unsaved_work (self)))
    g_clear_weak_pointer (&self->window);
  close_windows (self->window);
  esp_drive_until (esp_dialogs_get_top () == NULL);
}

static void
test_every_answer (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Walk self = { random };

  for (const EspDialogCase *dialog = esp_dialog_cases; dialog->provoke != NULL; dialog++)
    {
      for (const char *const *answer = dialog->answers; *answer != NULL; answer++)
        give_answer (&self, dialog, *answer);
      give_answer (&self, dialog, NULL);
    }
  g_clear_weak_pointer (&self.window);
  close_windows (NULL);
}

int
main (int argc, char **argv)
{
  esp_drive_init (&argc, &argv);
  g_test_add_func ("/walk/every-answer", test_every_answer);
  g_test_add_func ("/walk/random", test_walk);
  return g_test_run ();
}
