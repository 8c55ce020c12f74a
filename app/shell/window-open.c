/* Opening projects, lessons and data files: from the file chooser, by dropping them, or by pasting. */
#include <glib/gi18n.h>
#include <stdlib.h>

#include "base/file.h"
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
  char *stamp;
  GError *error;
} Loading;

static void
loading_free (gpointer data)
{
  Loading *job = data;

  g_clear_pointer (&job->project, esp_project_free);
  g_clear_error (&job->error);
  g_free (job->path);
  g_free (job->stamp);
  g_free (job);
}

static void
read_project (gpointer data, EspProgress *progress)
{
  Loading *job = data;
  g_autofree char *name = g_filename_display_name (job->path);

  /* The stamp is read first, so that a change during the reading counts as a later change. */
  job->stamp = esp_read_file_stamp (job->path);

  g_autoptr (GBytes) bytes = esp_file_read (job->path, ESP_MAX_PROJECT_BYTES, &job->error);
  if (bytes != NULL && !esp_progress_is_cancelled (progress))
    job->project = esp_project_load_bytes (name, bytes, &job->error);
}

void
esp_window_cancel_loading (EspWindow *self)
{
  esp_worker_cancel (self->loader);
  g_clear_pointer (&self->loading, g_free);
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
}

static void
on_read (gpointer data, gpointer window)
{
  const Loading *job = data;
  g_autofree char *name = g_filename_display_basename (job->path);

  esp_window_cancel_loading (window);
  if (job->project == NULL)
    {
      esp_show_error (window, _ ("The Project Cannot Be Opened"), job->error->message);
      return;
    }
  esp_recent_add (job->path);
  esp_window_offer (window, job->project, name, job->path, job->stamp, 0);
}

static void
open_project (EspWindow *self, const char *path)
{
  static const EspJobKind kind = { read_project, on_read, loading_free };

  esp_window_cancel_loading (self);
  self->loading = g_strdup (path);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "progress");
  esp_worker_submit (self->loader, &kind, g_memdup2 (&(Loading){ g_strdup (path) }, sizeof (Loading)));
}

gboolean
esp_window_has_file (EspWindow *self, const char *path)
{
  return esp_file_is_same (self->loading, path)
         || esp_file_is_same (esp_session_get_path (self->session), path);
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
  esp_lesson_begin (GTK_WIDGET (self), self->session, lesson);
}

void
esp_window_open_file (EspWindow *self, const char *path)
{
  if (esp_player_is_lesson (path))
    open_lesson (self, path);
  else if (esp_project_is_at (path))
    open_project (self, path);
  else
    esp_import_file (GTK_WIDGET (self), self->session, path);
}

void
esp_window_open_file_at_once (EspWindow *self, const char *path)
{
  if (esp_player_is_lesson (path) || esp_project_is_at (path))
    esp_window_open_file (self, path);
  else
    esp_import_file_at_once (GTK_WIDGET (self), self->session, path);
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
open_folder (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  esp_choose_folder (window, _ ("Open a Folder of Trees"), on_file_chosen);
}

static void
open_path (GSimpleAction *action, GVariant *path, gpointer window)
{
  esp_window_open_file (window, g_variant_get_bytestring (path));
}

/* Several files are one data set. */
static gboolean
on_drop (EspWindow *self, const GValue *value)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  GSList one = { G_VALUE_HOLDS (value, G_TYPE_FILE) ? g_value_get_object (value) : NULL };

  for (const GSList *file = one.data != NULL ? &one : g_value_get_boxed (value); file != NULL;
       file = file->next)
    if (g_file_peek_path (file->data) != NULL)
      g_ptr_array_add (paths, (gpointer) g_file_peek_path (file->data));
  g_ptr_array_add (paths, NULL);
  if (paths->len > 2)
    esp_import_files (GTK_WIDGET (self), self->session, (const char *const *) paths->pdata);
  else
    on_file_chosen (self, g_ptr_array_index (paths, 0));
  return paths->len > 1;
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer window)
{
  g_autoptr (EspWindow) self = window;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  const char *text = value != NULL && G_VALUE_HOLDS_STRING (value) ? g_value_get_string (value) : NULL;

  if (self->session == NULL || !gtk_widget_get_visible (window))
    return;

  const gboolean on_data_page = g_strcmp0 (esp_session_get_view (self->session, "page"), "data") == 0;
  if (value != NULL && G_VALUE_HOLDS (value, GDK_TYPE_FILE_LIST) && on_drop (self, value))
    return;
  if (text != NULL && *text != '\0')
    esp_import_text (window, self->session, text, on_data_page ? ESP_USE_MORE : ESP_USE_PROJECT);
  else
    esp_show_toast (window, _ ("There is no text to paste. Copy some trees, or cells of a spreadsheet."));
}

static void
paste (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (window);
  const gboolean has_files =
      gdk_content_formats_contain_mime_type (gdk_clipboard_get_formats (clipboard), "text/uri-list");

  gdk_clipboard_read_value_async (clipboard, has_files ? GDK_TYPE_FILE_LIST : G_TYPE_STRING,
                                  G_PRIORITY_DEFAULT, NULL, on_pasted, g_object_ref (window));
}

void
esp_window_init_opening (EspWindow *self)
{
  static const GActionEntry entries[] = {
    { "open", open_any }, { "open-folder", open_folder }, { "open-path", open_path, "ay" }, { "paste", paste }
  };
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY);

  gtk_drop_target_set_gtypes (target, (GType[]){ GDK_TYPE_FILE_LIST, G_TYPE_FILE }, 2);
  self->loader = esp_worker_new (self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

void
esp_window_clear_opening (EspWindow *self)
{
  g_clear_pointer (&self->loader, esp_worker_free);
  g_clear_pointer (&self->loading, g_free);
}
