/* Opening and saving, and the question that comes before unsaved work is dropped. */
#include <glib/gi18n.h>

#include "chooser.h"
#include "controls.h"
#include "import/import.h"
#include "lessons/lesson-bar.h"
#include "lessons/player.h"
#include "session/recent.h"
#include "shell/window-private.h"

typedef struct
{
  char *path;
  EspProject *project;
  guint64 revision;
  GError *error;
} Transfer;

static void
transfer_free (gpointer data)
{
  Transfer *job = data;

  g_clear_pointer (&job->project, esp_project_free);
  g_clear_error (&job->error);
  g_free (job->path);
  g_free (job);
}

static void
intent_free (EspIntent *intent)
{
  g_clear_pointer (&intent->project, esp_project_free);
  g_free (intent->title);
  g_free (intent->path);
  g_free (intent);
}

static void
drop_intent (EspWindow *self)
{
  g_clear_pointer (&self->intent, intent_free);
}

static void
destroy (gpointer window)
{
  gtk_window_destroy (window);
  g_object_unref (window);
}

static void
carry_out_intent (EspWindow *self)
{
  EspIntent *intent = g_steal_pointer (&self->intent);

  if (intent == NULL)
    return;
  if (intent->project != NULL)
    esp_session_open (self->session, intent->project, intent->title, intent->path, intent->flags);
  else
    g_idle_add_once (destroy, g_object_ref (self));
  intent_free (intent);
}

static void
write_project (gpointer data, EspProgress *progress)
{
  Transfer *job = data;

  esp_project_save (job->project, job->path, &job->error);
}

static void
on_written (gpointer data, gpointer window)
{
  const Transfer *job = data;
  EspWindow *self = window;

  if (job->error != NULL)
    {
      drop_intent (self);
      esp_show_error (window, _ ("The Project Was Not Saved"), job->error->message);
      return;
    }
  esp_recent_add (job->path);
  esp_session_mark_saved (self->session, job->path, job->revision);
  if (self->intent == NULL)
    esp_show_toast (window, _ ("Project saved."));
  carry_out_intent (self);
}

static void
save_to (gpointer window, const char *path)
{
  static const EspJobKind kind = { write_project, on_written, transfer_free };
  EspWindow *self = window;

  if (path == NULL)
    {
      drop_intent (self);
      return;
    }

  Transfer *job = g_new (Transfer, 1);
  *job = (Transfer){ g_strdup (path), esp_session_copy_project (self->session),
                     esp_session_get_revision (self->session) };
  esp_worker_submit (self->saver, &kind, job);
}

/* The extension is added only where that replaces no file, since the chooser has not asked about that one. */
static void
on_name_chosen (gpointer window, const char *path)
{
  g_autofree char *full = path != NULL ? g_strconcat (path, ESP_PROJECT_EXTENSION, NULL) : NULL;

  save_to (window, path == NULL || g_str_has_suffix (path, ESP_PROJECT_EXTENSION)
                           || g_file_test (full, G_FILE_TEST_EXISTS)
                       ? path
                       : full);
}

static void
save_as (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *title = esp_session_get_title (ESP_WINDOW (window)->session), *dot = strrchr (title, '.');
  g_autofree char *name =
      g_strdup_printf ("%.*s" ESP_PROJECT_EXTENSION,
                       (int) (dot != NULL && dot > title ? (gsize) (dot - title) : strlen (title)), title);

  esp_choose_to_save (window, _ ("Save the Project"), g_strdelimit (name, "/", '-'), on_name_chosen);
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *path = esp_session_get_path (ESP_WINDOW (window)->session);

  if (path != NULL)
    save_to (window, path);
  else
    save_as (NULL, NULL, window);
}

static void
on_answer (EspWindow *self, const char *answer)
{
  if (g_str_equal (answer, "save"))
    save (NULL, NULL, self);
  else if (g_str_equal (answer, "discard"))
    carry_out_intent (self);
  else
    drop_intent (self);
}

static void
intend (EspWindow *self, EspIntent intent)
{
  drop_intent (self);
  self->intent = g_memdup2 (&intent, sizeof intent);
  if (esp_worker_is_busy (self->saver))
    return;
  if (!esp_session_is_modified (self->session))
    {
      carry_out_intent (self);
      return;
    }

  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), _ ("Save Your Work?"), NULL));
  adw_message_dialog_format_body (dialog, _ ("“%s” has changes or training that will be lost otherwise."),
                                  esp_session_get_title (self->session));
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "discard", _ ("_Discard"), "save",
                                    _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_answer), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
esp_window_offer (EspWindow *self, const EspProject *project, const char *title, const char *path,
                  EspOpenFlags flags)
{
  intend (self, (EspIntent){ esp_project_copy (project), g_strdup (title), g_strdup (path), flags });
}

static gboolean
on_close_request (EspWindow *self)
{
  intend (self, (EspIntent){ 0 });
  return GDK_EVENT_STOP;
}

static void
read_project (gpointer data, EspProgress *progress)
{
  Transfer *job = data;

  job->project = esp_project_load (job->path, &job->error);
}

static void
on_read (gpointer data, gpointer window)
{
  const Transfer *job = data;
  g_autofree char *name = g_filename_display_basename (job->path);

  gtk_widget_set_cursor (window, NULL);
  if (job->project == NULL)
    {
      esp_show_error (window, _ ("The Project Cannot Be Opened"), job->error->message);
      return;
    }
  esp_recent_add (job->path);
  esp_window_offer (window, job->project, name, job->path, 0);
}

static void
open_lesson (EspWindow *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspLesson) lesson = esp_player_load (path, &error);

  if (lesson == NULL)
    {
      esp_show_error (GTK_WIDGET (self), _ ("The Lesson Cannot Be Opened"), error->message);
      return;
    }
  esp_recent_add (path);
  esp_lesson_begin (self, lesson);
}

void
esp_window_open_file (EspWindow *self, const char *path)
{
  static const EspJobKind kind = { read_project, on_read, transfer_free };

  if (esp_player_is_lesson (path))
    {
      open_lesson (self, path);
      return;
    }
  if (!esp_project_is_at (path))
    {
      esp_import_file (self, path);
      return;
    }
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "progress");
  esp_worker_cancel (self->loader);
  esp_worker_submit (self->loader, &kind, g_memdup2 (&(Transfer){ g_strdup (path) }, sizeof (Transfer)));
}

static void
on_file_chosen (gpointer window, const char *path)
{
  if (path != NULL)
    esp_window_open_file (window, path);
}

static void
open_any (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  esp_choose_to_open (window, _ ("Open Trees or a Project"), NULL, NULL, on_file_chosen);
}

static void
open_path (GSimpleAction *action, GVariant *path, gpointer window)
{
  esp_window_open_file (window, g_variant_get_bytestring (path));
}

static gboolean
on_drop (EspWindow *self, const GValue *value)
{
  const char *path = g_file_peek_path (g_value_get_object (value));

  on_file_chosen (self, path);
  return path != NULL;
}

void
esp_window_init_files (EspWindow *self)
{
  static const GActionEntry entries[] = {
    { "open", open_any }, { "open-path", open_path, "ay" }, { "save", save }, { "save-as", save_as }
  };
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_FILE, GDK_ACTION_COPY);

  self->loader = esp_worker_new (self);
  self->saver = esp_worker_new (self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  esp_import_add_actions (self);
  g_signal_connect (self, "close-request", G_CALLBACK (on_close_request), NULL);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

void
esp_window_clear_files (EspWindow *self)
{
  g_clear_pointer (&self->loader, esp_worker_free);
  g_clear_pointer (&self->saver, esp_worker_free);
  drop_intent (self);
}
