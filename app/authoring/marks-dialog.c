/* Lets the user choose a lesson and a folder, marks in the background, and lists a row for each file. */
#include "authoring/marks-dialog.h"

#include <glib/gi18n.h>

#include "authoring/publish-dialog.h"
#include "base/file.h"
#include "chooser.h"
#include "controls.h"
#include "lessons/marks.h"
#include "lessons/player.h"
#include "worker.h"

#define KEY "marking"

/* The saved table has all rows. */
#define MAX_ROWS_SHOWN 500

typedef struct
{
  EspLesson *lesson; /* (nullable) */
  char *folder;      /* (nullable) */
  EspMarks *marks;   /* (nullable) */
  GError *error;
} Marking;

typedef struct
{
  Marking state;
  EspWorker *worker;
  GtkWidget *lesson_name, *folder_name, *table, *status, *save;
} Dialog;

static void
marking_clear (Marking *self)
{
  g_clear_pointer (&self->lesson, esp_lesson_unref);
  g_clear_pointer (&self->marks, esp_marks_free);
  g_clear_error (&self->error);
  g_free (self->folder);
}

static void
marking_free (gpointer self)
{
  marking_clear (self);
  g_free (self);
}

static void
dialog_free (gpointer data)
{
  Dialog *self = data;

  esp_worker_free (self->worker);
  marking_clear (&self->state);
  g_free (self);
}

static Dialog *
dialog_of (gpointer window)
{
  return g_object_get_data (window, KEY);
}

static void
add_cell (GtkGrid *grid, int row, int *column, const char *text, const char *style)
{
  GtkWidget *label = esp_label_new (text, style);

  g_object_set (label, "width-chars", (int) MIN (g_utf8_strlen (text, -1), 14), "max-width-chars", 44,
                "yalign", 0.0, NULL);
  gtk_grid_attach (grid, label, (*column)++, row, 1, 1);
}

static void
add_header (GtkGrid *grid, const EspLesson *lesson)
{
  int column = 0;

  add_cell (grid, 0, &column, _ ("File"), "heading");
  add_cell (grid, 0, &column, _ ("Name"), "heading");
  add_cell (grid, 0, &column, _ ("Score"), "heading");
  for (guint step = 0; step < lesson->steps->len; step++)
    {
      g_autofree char *title = g_strdup_printf (_ ("Step %u"), step + 1);

      if (esp_lesson_get_step (lesson, step)->ask != ESP_ASK_NOTHING)
        add_cell (grid, 0, &column, title, "heading");
    }
  add_cell (grid, 0, &column, _ ("Problem"), "heading");
}

static void
add_row (GtkGrid *grid, int place, const EspLesson *lesson, const EspMarksRow *row)
{
  g_autofree char *file = g_path_get_basename (row->file);
  g_autofree char *score = g_strdup_printf (_ ("%u of %u"), row->score, esp_lesson_count_exercises (lesson));
  int column = 0;

  add_cell (grid, place, &column, file, NULL);
  add_cell (grid, place, &column, row->name, NULL);
  add_cell (grid, place, &column, row->is_marked ? score : "", "numeric");
  for (guint step = 0; step < lesson->steps->len; step++)
    {
      const EspMark mark = row->marks[step];

      if (esp_lesson_get_step (lesson, step)->ask != ESP_ASK_NOTHING)
        add_cell (grid, place, &column,
                  mark == ESP_MARK_MISSING ? "–"
                  : mark == ESP_MARK_RIGHT ? "✓"
                                           : "✗",
                  mark == ESP_MARK_MISSING ? "dim-label"
                  : mark == ESP_MARK_RIGHT ? "success"
                                           : "error");
    }
  add_cell (grid, place, &column, row->problem->str, row->is_marked ? NULL : "error");
}

/* @marks: (nullable) (transfer full) */
static void
show_marks (Dialog *self, EspMarks *marks, const char *status)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 16, "row-spacing", 6, "css-classes",
                                (const char *[]){ "text", NULL }, NULL);

  g_clear_pointer (&self->state.marks, esp_marks_free);
  self->state.marks = marks;
  if (marks != NULL)
    add_header (grid, marks->lesson);
  for (guint i = 0; marks != NULL && i < MIN (marks->rows->len, MAX_ROWS_SHOWN); i++)
    add_row (grid, (int) i + 1, marks->lesson, &g_array_index (marks->rows, EspMarksRow, i));
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (self->table), GTK_WIDGET (grid));
  gtk_widget_set_sensitive (self->save, marks != NULL);
  esp_set_text (self->status, status);
}

static void
mark (gpointer data, EspProgress *progress)
{
  Marking *job = data;

  job->marks = esp_marks_new (job->lesson, (const char *[]){ job->folder, NULL }, progress, &job->error);
}

static void
on_marked (gpointer data, gpointer window)
{
  Marking *job = data;
  const guint count = job->marks != NULL ? job->marks->rows->len : 0;
  g_autofree char *status =
      count > MAX_ROWS_SHOWN ? g_strdup_printf (
          _ ("These are the first %u of %u files. The saved table has all of them."), MAX_ROWS_SHOWN, count)
                             : g_strdup_printf (ngettext ("%u file", "%u files", count), count);

  show_marks (dialog_of (window), g_steal_pointer (&job->marks),
              job->error != NULL ? job->error->message : status);
}

static void
update (Dialog *self)
{
  static const EspJobKind kind = { mark, on_marked, marking_free };
  const Marking *state = &self->state;
  const gboolean is_ready = state->lesson != NULL && state->folder != NULL;
  g_autofree char *folder = state->folder != NULL ? g_filename_display_basename (state->folder) : NULL;

  esp_set_text (self->lesson_name, state->lesson != NULL ? state->lesson->title : "");
  esp_set_text (self->folder_name, folder != NULL ? folder : "");
  show_marks (self, NULL,
              is_ready
                  ? _ ("Marking…")
                  : _ ("Choose the lesson with its answers, and the folder of files that were handed in."));
  esp_worker_cancel (self->worker);
  if (is_ready)
    esp_worker_submit (
        self->worker, &kind,
        g_memdup2 (&(Marking){ esp_lesson_ref (state->lesson), g_strdup (state->folder) }, sizeof (Marking)));
}

static void
on_lesson_chosen (gpointer window, const char *path)
{
  Dialog *self = dialog_of (window);
  g_autoptr (GError) error = NULL;
  EspLesson *lesson = path != NULL && self != NULL ? esp_player_load (path, &error) : NULL;

  if (error != NULL)
    esp_show_error (window, _ ("The Lesson Cannot Be Opened"), error->message);
  if (lesson == NULL)
    return;
  g_clear_pointer (&self->state.lesson, esp_lesson_unref);
  self->state.lesson = lesson;
  update (self);
}

static void
on_folder_chosen (gpointer window, const char *path)
{
  Dialog *self = dialog_of (window);

  if (path == NULL || self == NULL)
    return;
  g_free (self->state.folder);
  self->state.folder = g_strdup (path);
  update (self);
}

static void
on_table_chosen (gpointer window, const char *chosen)
{
  const Dialog *self = dialog_of (window);
  g_autofree char *path =
      chosen != NULL && self != NULL ? esp_publish_complete_path (window, chosen, ".csv") : NULL;
  g_autoptr (GString) csv =
      path != NULL && self->state.marks != NULL ? esp_marks_to_csv (self->state.marks) : NULL;
  g_autoptr (GError) error = NULL;

  if (csv != NULL && esp_file_replace (path, csv, &error))
    esp_set_text (self->status, _ ("The table is saved."));
  else if (error != NULL)
    esp_show_error (window, _ ("The File Was Not Written"), error->message);
}

static void
choose_lesson (GtkWidget *window)
{
  esp_choose_to_open (window, _ ("The Lesson with Its Answers"), _ ("Lessons"), ESP_LESSON_EXTENSION,
                      on_lesson_chosen);
}

static void
choose_folder (GtkWidget *window)
{
  esp_choose_folder (window, _ ("The Folder of Answers"), on_folder_chosen);
}

static void
choose_table (GtkWidget *window)
{
  g_autofree char *name = esp_publish_suggest_name (dialog_of (window)->state.lesson->title, ".csv");

  esp_choose_to_save (window, _ ("Save the Table…"), name, on_table_chosen);
}

static void
stop (GObject *window)
{
  g_object_set_data (window, KEY, NULL);
}

static GtkWidget *
make_name (void)
{
  return g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", 0.0, "hexpand", TRUE,
                       NULL);
}

void
esp_marks_dialog_show (GtkWidget *near, const EspLesson *lesson)
{
  Dialog *self = g_new0 (Dialog, 1);
  GtkWidget *lesson_button =
      esp_text_button_new (_ ("Lesson…"), _ ("Choose the lesson with its answers"), NULL);
  GtkWidget *folder_button =
      esp_text_button_new (_ ("Folder…"), _ ("Choose the folder of files that were handed in"), NULL);

  self->state.lesson = lesson != NULL && !lesson->is_for_students ? esp_lesson_ref (lesson) : NULL;
  self->lesson_name = make_name ();
  self->folder_name = make_name ();
  self->table = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vexpand", TRUE, "css-classes",
                              (const char *[]){ "sheet", NULL }, NULL);
  self->status = esp_label_new (NULL, NULL);
  self->save =
      esp_text_button_new (_ ("Save the Table…"), _ ("Save the marks as CSV, for a spreadsheet"), NULL);
  gtk_widget_set_hexpand (self->status, TRUE);

  GtkWindow *window = esp_dialog_new (
      GTK_WINDOW (gtk_widget_get_root (near)), _ ("Mark Answers"),
      esp_box_new (GTK_ORIENTATION_VERTICAL, 10, "dialog-page",
                   esp_box_new (GTK_ORIENTATION_HORIZONTAL, 8, NULL, lesson_button, self->lesson_name,
                                folder_button, self->folder_name, NULL),
                   self->table,
                   esp_box_new (GTK_ORIENTATION_HORIZONTAL, 8, NULL, self->status, self->save, NULL), NULL));
  self->worker = esp_worker_new (window);
  g_object_set_data_full (G_OBJECT (window), KEY, self, dialog_free);
  g_signal_connect_swapped (lesson_button, "clicked", G_CALLBACK (choose_lesson), window);
  g_signal_connect_swapped (folder_button, "clicked", G_CALLBACK (choose_folder), window);
  g_signal_connect_swapped (self->save, "clicked", G_CALLBACK (choose_table), window);
  g_signal_connect (window, "unrealize", G_CALLBACK (stop), NULL);
  update (self);
  gtk_window_set_default_size (window, 860, 520);
  gtk_window_present (window);
}
