/* Asks for the format and the file, and writes it in the background. */
#include "authoring/publish-dialog.h"

#include <glib/gi18n.h>

#include "authoring/capture.h"
#include "base/system.h"
#include "chooser.h"
#include "controls.h"
#include "handout/publish.h"
#include "worker.h"

#define KEY "publishing"
#define PULSE_MILLISECONDS 100

static const char *const extensions[] = { [ESP_PUBLISH_WEB] = ESP_WEB_EXTENSION,
                                          [ESP_PUBLISH_HANDOUT] = ".pdf",
                                          [ESP_PUBLISH_SLIDES] = ".pdf",
                                          [ESP_PUBLISH_LESSON] = ESP_LESSON_EXTENSION };

/* It has either a lesson or a project. */
typedef struct
{
  EspLesson *lesson;
  EspProject *project;
  char *title, *path;
  EspPublishing format;
  gboolean for_students;
  GError *error;
} Job;

typedef struct
{
  Job what;
  GtkWidget *formats[G_N_ELEMENTS (extensions)], *answers, *choices, *bar;
  EspWorker *worker;
  guint pulse;
} Dialog;

char *
esp_publish_suggest_name (const char *title, const char *extension)
{
  return g_strdelimit (g_strconcat (title, extension, NULL), ESP_NOT_IN_FILE_NAMES, '-');
}

char *
esp_publish_complete_path (GtkWidget *near, const char *chosen, const char *extension)
{
  g_autofree char *lowered = g_ascii_strdown (chosen, -1), *path = g_strconcat (chosen, extension, NULL);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *message =
      g_strdup_printf (_ ("“%s” exists already. To replace it, choose it by its full name."), name);

  if (g_str_has_suffix (lowered, extension))
    return g_strdup (chosen);
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);
  esp_show_error (near, _ ("The File Was Not Written"), message);
  return NULL;
}

static void
job_clear (Job *job)
{
  g_clear_pointer (&job->lesson, esp_lesson_unref);
  g_clear_pointer (&job->project, esp_project_free);
  g_clear_error (&job->error);
  g_free (job->title);
  g_free (job->path);
}

static void
job_free (gpointer job)
{
  job_clear (job);
  g_free (job);
}

static void
dialog_free (gpointer data)
{
  Dialog *self = data;

  g_clear_handle_id (&self->pulse, g_source_remove);
  esp_worker_free (self->worker);
  job_clear (&self->what);
  g_free (self);
}

static Dialog *
dialog_of (gpointer window)
{
  return g_object_get_data (window, KEY);
}

static void
work (gpointer data, EspProgress *progress)
{
  Job *job = data;
  g_autoptr (EspExhibit) exhibit =
      job->project != NULL ? esp_exhibit_new (job->project, TRUE, progress, &job->error) : NULL;

  if (job->lesson != NULL)
    esp_publish_lesson (job->lesson, job->format, job->for_students, job->path, progress, &job->error);
  else if (exhibit != NULL)
    esp_publish_exhibit (exhibit, job->title, job->path, progress, &job->error);
}

static gboolean
pulse (gpointer bar)
{
  gtk_progress_bar_pulse (bar);
  return G_SOURCE_CONTINUE;
}

static void
set_busy (Dialog *self, gboolean busy)
{
  g_clear_handle_id (&self->pulse, g_source_remove);
  self->pulse = busy ? g_timeout_add (PULSE_MILLISECONDS, pulse, self->bar) : 0;
  gtk_widget_set_sensitive (self->choices, !busy);
  gtk_widget_set_opacity (self->bar, busy);
}

static void
on_done (gpointer data, gpointer window)
{
  const Job *job = data;
  g_autofree char *name = g_filename_display_basename (job->path);
  g_autofree char *message = g_strdup_printf (_ ("Exported “%s”."), name);

  set_busy (dialog_of (window), FALSE);
  if (job->error != NULL)
    {
      esp_show_error (window, _ ("The File Was Not Written"), job->error->message);
      return;
    }
  esp_show_toast (GTK_WIDGET (gtk_window_get_transient_for (window)), message);
  gtk_window_destroy (window);
}

static void
on_chosen (gpointer window, const char *chosen)
{
  static const EspJobKind kind = { work, on_done, job_free };
  Dialog *self = dialog_of (window);
  char *path = chosen != NULL && self != NULL
                   ? esp_publish_complete_path (window, chosen, extensions[self->what.format])
                   : NULL;

  if (path == NULL)
    return;

  Job *job = g_new (Job, 1);
  *job = (Job){ self->what.lesson != NULL ? esp_lesson_ref (self->what.lesson) : NULL,
                self->what.project != NULL ? esp_project_copy (self->what.project) : NULL,
                g_strdup (self->what.title),
                path,
                self->what.format,
                self->what.for_students };
  set_busy (self, TRUE);
  esp_worker_submit (self->worker, &kind, job);
}

/* The students' copy is given another name than the original, which it must not replace. */
static void
choose_file (GtkWidget *window)
{
  Dialog *self = dialog_of (window);

  for (EspPublishing format = 0; self->what.lesson != NULL && format < G_N_ELEMENTS (extensions); format++)
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (self->formats[format])))
      self->what.format = format;
  self->what.for_students =
      self->answers != NULL && !gtk_check_button_get_active (GTK_CHECK_BUTTON (self->answers));

  g_autofree char *title =
      g_strdup_printf (self->what.for_students ? _ ("%s (for students)") : "%s", self->what.title);
  g_autofree char *name = esp_publish_suggest_name (title, extensions[self->what.format]);
  esp_choose_to_save (window, _ ("Export"), name, on_chosen);
}

static void
stop (GObject *window)
{
  g_object_set_data (window, KEY, NULL);
}

/* Takes ownership of @self, whose choices are made already. */
static void
present (GtkWidget *near, Dialog *self, const char *title)
{
  GtkWidget *button = esp_text_button_new (_ ("Export…"), _ ("Choose a file, and write it"), NULL);

  gtk_widget_add_css_class (button, "suggested-action");
  gtk_widget_set_margin_top (button, 8);
  gtk_box_append (GTK_BOX (self->choices), button);
  self->bar = esp_explain (gtk_progress_bar_new (), _ ("Progress of the export"));
  set_busy (self, FALSE);

  GtkWindow *window = esp_dialog_new (
      GTK_WINDOW (gtk_widget_get_root (near)), title,
      esp_box_new (GTK_ORIENTATION_VERTICAL, 8, "dialog-page", self->choices, self->bar, NULL));
  self->worker = esp_worker_new (window);
  g_object_set_data_full (G_OBJECT (window), KEY, self, dialog_free);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (choose_file), window);
  g_signal_connect (window, "unrealize", G_CALLBACK (stop), NULL);
  gtk_window_set_default_size (window, 440, -1);
  gtk_window_present (window);
}

/* @group: (nullable) */
static GtkWidget *
add_choice (Dialog *self, const char *title, const char *help, GtkWidget *group)
{
  GtkWidget *note = esp_label_new (help, "dim-label caption");
  GtkWidget *button =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "label", title, "tooltip-text", help, "group", group, NULL);

  g_object_set (note, "margin-start", 30, "max-width-chars", 50, NULL);
  gtk_box_append (GTK_BOX (self->choices),
                  esp_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL, button, note, NULL));
  return button;
}

void
esp_publish_dialog_show (GtkWidget *near, const EspLesson *lesson)
{
  const char *const words[][2] = {
    { _ ("Web page"), _ ("One file that works offline in any browser, on a phone too") },
    { _ ("Handout"), _ ("A PDF on A4, with any answers on its last page") },
    { _ ("Slides"), _ ("A PDF for a projector") },
    { _ ("Lesson file"), _ ("For students who have Espalier") },
  };
  Dialog *self = g_new0 (Dialog, 1);

  self->what = (Job){ .lesson = esp_lesson_ref (lesson), .title = g_strdup (lesson->title) };
  self->choices = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    self->formats[i] = add_choice (self, words[i][0], words[i][1], self->formats[0]);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (self->formats[0]), TRUE);
  if (!lesson->is_for_students)
    {
      gtk_box_append (GTK_BOX (self->choices), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
      self->answers = add_choice (
          self, _ ("Include the answers"),
          _ ("For learning on one’s own. Without them it is the students’ copy, for homework"), NULL);
    }
  present (near, self, _ ("Export the Lesson"));
}

void
esp_publish_dialog_show_for_view (GtkWidget *near, EspSession *session)
{
  const char *title = esp_session_get_title (session);
  Dialog *self = g_new0 (Dialog, 1);

  self->what = (Job){ .project = esp_capture_project (session, near),
                      .title = g_strdup (title != NULL ? title : "Espalier") };
  self->choices = esp_box_new (GTK_ORIENTATION_VERTICAL, 6, NULL,
                               esp_label_new (_ ("The pictures of the workbench or the Lab become one file "
                                                 "that works offline in any browser, with "
                                                 "their steps, their read-outs and the stages of training."),
                                              NULL),
                               NULL);
  g_object_set (gtk_widget_get_first_child (self->choices), "max-width-chars", 50, NULL);
  present (near, self, _ ("Export as a Web Page"));
}
