/* Saving the project, and the questions that protect work: before unsaved work is dropped, and before a file
 * that was changed elsewhere is replaced. */
#include <glib/gi18n.h>

#include "base/system.h"
#include "chooser.h"
#include "controls.h"
#include "session/recent.h"
#include "shell/window-private.h"

typedef struct
{
  char *path;
  EspProject *project;
  guint64 revision, n_edits; /* of the session when the project was copied */
  gboolean replaces;         /* the user has agreed to replace whatever is at the path */
  char *stamp;               /* (nullable): what the file should have before the save, and has after it */

  gboolean changed_elsewhere;
  GError *error;
} Saving;

static void save_to (EspWindow *self, const char *path, gboolean replaces);
static void save_as (GSimpleAction *action, GVariant *parameter, gpointer window);
static void ask_about_unsaved_work (EspWindow *self);

char *
esp_read_file_stamp (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, "unix::inode,standard::size,etag::value", G_FILE_QUERY_INFO_NONE, NULL, NULL);

  /* The tag holds the time of the last change, as finely as the system records it. */
  return info != NULL ? g_strdup_printf ("%" G_GUINT64_FORMAT " %" G_GOFFSET_FORMAT " %s",
                                         g_file_info_get_attribute_uint64 (info, "unix::inode"),
                                         g_file_info_get_size (info), g_file_info_get_etag (info))
                      : NULL;
}

static void
intent_free (EspIntent *intent)
{
  g_clear_pointer (&intent->project, esp_project_free);
  g_free (intent->title);
  g_free (intent->path);
  g_free (intent->stamp);
  g_free (intent);
}

static void
drop_intent (EspWindow *self)
{
  g_clear_pointer (&self->intent, intent_free);
}

static void
destroy_window (gpointer window)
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
    {
      g_free (self->stamp);
      self->stamp = g_steal_pointer (&intent->stamp);
      esp_session_open (self->session, intent->project, intent->title, intent->path, intent->flags);
    }
  else
    g_timeout_add_once (0, destroy_window, g_object_ref (self));
  intent_free (intent);
}

static void
saving_free (gpointer data)
{
  Saving *job = data;

  esp_project_free (job->project);
  g_clear_error (&job->error);
  g_free (job->path);
  g_free (job->stamp);
  g_free (job);
}

static void
write_project (gpointer data, EspProgress *progress)
{
  Saving *job = data;
  g_autofree char *found = esp_read_file_stamp (job->path);

  job->changed_elsewhere = !job->replaces && found != NULL && g_strcmp0 (found, job->stamp) != 0;
  if (job->changed_elsewhere || !esp_project_save (job->project, job->path, &job->error))
    return;
  g_free (job->stamp);
  job->stamp = esp_read_file_stamp (job->path);
}

static void
on_conflict_answered (gpointer window, const char *answer)
{
  EspWindow *self = window;

  self->asking = FALSE;
  if (g_str_equal (answer, "replace"))
    save_to (self, esp_session_get_path (self->session), TRUE);
  else if (g_str_equal (answer, "save-as"))
    save_as (NULL, NULL, self);
  else
    drop_intent (self);
}

static void
ask_about_conflict (EspWindow *self, const char *path)
{
  const EspResponse responses[] = { { "cancel", _ ("_Cancel") },
                                    { "replace", _ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE },
                                    { "save-as", _ ("Save _As…"), ADW_RESPONSE_SUGGESTED },
                                    { NULL } };
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *body = g_strdup_printf (_ ("Another window or program has changed “%s” since it was "
                                              "opened here. If you replace the file, those "
                                              "changes will be lost."),
                                           name);

  self->asking = TRUE;
  esp_ask (self, _ ("The File Has Changed"), body, responses, on_conflict_answered);
}

/* After a save, carries out what was waiting for it, unless there is new work to ask about. Someone who chose
 * Save in order to leave is not asked again merely because training went on during the save. */
static void
go_on_after_save (EspWindow *self, const Saving *job)
{
  const gboolean edited = esp_session_count_edits (self->session) != job->n_edits;

  if (self->intent == NULL)
    esp_show_toast (GTK_WIDGET (self), _ ("Project saved."));
  else if (self->intent->chose_to_save ? edited : esp_session_is_modified (self->session))
    ask_about_unsaved_work (self);
  else
    carry_out_intent (self);
}

static void
on_written (gpointer data, gpointer window)
{
  Saving *job = data;
  EspWindow *self = window;
  g_autofree char *next_save = g_steal_pointer (&self->next_save);
  const gboolean saved = job->error == NULL && !job->changed_elsewhere;

  if (saved)
    {
      g_free (self->stamp);
      self->stamp = g_steal_pointer (&job->stamp);
      esp_recent_add (job->path);
      esp_session_mark_saved (self->session, job->path, job->revision);
    }
  else if (job->error != NULL)
    {
      drop_intent (self);
      esp_show_error (window, _ ("The Project Was Not Saved"), job->error->message);
    }

  /* A plain Save goes to the project's path, which the save that just ended may have changed. */
  const char *path = esp_session_get_path (self->session);
  if (next_save != NULL && (self->next_save_replaces || path != NULL))
    save_to (self, self->next_save_replaces ? next_save : path, self->next_save_replaces);
  else if (job->changed_elsewhere && g_strcmp0 (path, job->path) == 0)
    ask_about_conflict (self, path);
  else if (job->changed_elsewhere)
    {
      drop_intent (self);
      esp_show_error (window, _ ("The Project Was Not Saved"),
                      _ ("Another window or program has changed its file."));
    }
  else if (saved)
    go_on_after_save (self, job);
}

static void
save_to (EspWindow *self, const char *path, gboolean replaces)
{
  static const EspJobKind kind = { write_project, on_written, saving_free, .must_finish = TRUE };

  /* The running save will change the file's stamp, so this one has to wait for the new stamp. */
  if (esp_worker_is_busy (self->saver))
    {
      if (replaces || self->next_save == NULL)
        {
          g_free (self->next_save);
          self->next_save = g_strdup (path);
          self->next_save_replaces = replaces;
        }
      return;
    }

  Saving *job = g_new (Saving, 1);
  *job = (Saving){ .path = g_strdup (path),
                   .project = esp_session_copy_project (self->session),
                   .revision = esp_session_get_revision (self->session),
                   .n_edits = esp_session_count_edits (self->session),
                   .replaces = replaces,
                   .stamp = g_strdup (self->stamp) };
  esp_worker_submit (self->saver, &kind, job);
}

/* The chooser has asked about replacing @path, but not about @path with an extension. So the extension is
 * added only if no file has that name. */
static void
on_name_chosen (gpointer window, const char *path)
{
  if (path == NULL)
    {
      drop_intent (window);
      return;
    }

  g_autofree char *extended = g_strconcat (path, ESP_PROJECT_EXTENSION, NULL);
  const gboolean extend =
      !g_str_has_suffix (path, ESP_PROJECT_EXTENSION) && !g_file_test (extended, G_FILE_TEST_EXISTS);
  save_to (window, extend ? extended : path, TRUE);
}

static void
save_as (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *title = esp_session_get_title (ESP_WINDOW (window)->session), *dot = strrchr (title, '.');
  const gsize stem_length = dot != NULL && dot > title ? (gsize) (dot - title) : strlen (title);
  g_autofree char *name = g_strdup_printf ("%.*s" ESP_PROJECT_EXTENSION, (int) stem_length, title);

  esp_choose_to_save (window, _ ("Save the Project"), g_strdelimit (name, ESP_NOT_IN_FILE_NAMES, '-'),
                      on_name_chosen);
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *path = esp_session_get_path (ESP_WINDOW (window)->session);

  if (path != NULL)
    save_to (window, path, FALSE);
  else
    save_as (NULL, NULL, window);
}

static void
on_unsaved_work_answered (gpointer window, const char *answer)
{
  EspWindow *self = window;

  self->asking = FALSE;
  if (g_str_equal (answer, "save"))
    {
      if (self->intent != NULL)
        self->intent->chose_to_save = TRUE;
      save (NULL, NULL, self);
    }
  else if (g_str_equal (answer, "discard"))
    carry_out_intent (self);
  else
    drop_intent (self);
}

static void
ask_about_unsaved_work (EspWindow *self)
{
  const EspResponse responses[] = { { "cancel", _ ("_Cancel") },
                                    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                                    { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED },
                                    { NULL } };
  g_autofree char *body =
      g_strdup_printf (_ ("“%s” has changes or results that will be lost if you do not save."),
                       esp_session_get_title (self->session));

  self->asking = TRUE;
  esp_ask (self, _ ("Save Your Work?"), body, responses, on_unsaved_work_answered);
}

/* Takes ownership of the members of @intent. If a save or a question is under way, its end decides. */
static void
set_intent (EspWindow *self, EspIntent intent)
{
  drop_intent (self);
  self->intent = g_memdup2 (&intent, sizeof intent);
  if (esp_worker_is_busy (self->saver) || self->asking)
    return;
  if (esp_session_is_modified (self->session))
    ask_about_unsaved_work (self);
  else
    carry_out_intent (self);
}

void
esp_window_offer (EspWindow *self, const EspProject *project, const char *title, const char *path,
                  const char *stamp, EspOpenFlags flags)
{
  set_intent (self, (EspIntent){ esp_project_copy (project), g_strdup (title), g_strdup (path),
                                 g_strdup (stamp), flags });
}

static void
on_offered (EspWindow *self, const EspProject *project, const char *title, EspOpenFlags flags)
{
  esp_window_offer (self, project, title, NULL, NULL, flags);
}

static gboolean
on_close_request (EspWindow *self)
{
  set_intent (self, (EspIntent){ 0 });
  return GDK_EVENT_STOP;
}

void
esp_window_init_saving (EspWindow *self)
{
  static const GActionEntry entries[] = { { "save", save }, { "save-as", save_as } };

  self->saver = esp_worker_new (self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect (self, "close-request", G_CALLBACK (on_close_request), NULL);
  g_signal_connect_swapped (self->session, "offered", G_CALLBACK (on_offered), self);
}

void
esp_window_clear_saving (EspWindow *self)
{
  g_clear_pointer (&self->saver, esp_worker_free);
  g_clear_pointer (&self->next_save, g_free);
  g_clear_pointer (&self->stamp, g_free);
  drop_intent (self);
}
