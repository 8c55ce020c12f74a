#include "shell/recovery.h"

#include <glib/gi18n.h>

#include "controls.h"
#include "shell/locker.h"
#include "worker.h"

#define TICK_MS 500

/* Between two copies it waits for the longer of these. */
#define LEAST_GAP (5 * (gint64) G_USEC_PER_SEC)
#define GAP_IN_DURATIONS 20

typedef struct
{
  EspWindow *window;
  EspWorker *writer, *reader;
  guint ticker;
  EspLocker *locker;  /* (nullable): this window's */
  EspLocker *offered; /* (nullable): one that was left behind */
  guint64 revision;   /* of the copy */
  gint64 next;
  gboolean outdated; /* the copy is of a project that has been closed */
  gboolean has_complained;
} Recovery;

typedef struct
{
  const EspLocker *locker;
  EspProject *project;
  char *title, *path;
  gint64 start;
  GError *error;
} Copy;

static void
copy_free (gpointer data)
{
  Copy *job = data;

  g_clear_pointer (&job->project, esp_project_free);
  g_clear_error (&job->error);
  g_free (job->title);
  g_free (job->path);
  g_free (job);
}

static void
store (gpointer data, EspProgress *progress)
{
  Copy *job = data;

  esp_locker_store (job->locker, job->project, job->title, job->path, &job->error);
}

static void
schedule (Recovery *self, gint64 start, const GError *error)
{
  const gint64 now = g_get_monotonic_time ();

  self->next = now + MAX (LEAST_GAP, GAP_IN_DURATIONS * (now - start));
  if (error != NULL && !self->has_complained)
    {
      g_autofree char *text = g_strdup_printf (_ ("Autosave has failed: %s"), error->message);

      esp_show_toast (GTK_WIDGET (self->window), text);
    }
  self->has_complained = error != NULL;
  self->revision = error != NULL ? 0 : self->revision;
}

static void
on_stored (gpointer data, gpointer owner)
{
  schedule (owner, ((const Copy *) data)->start, ((const Copy *) data)->error);
}

static gboolean
on_tick (gpointer data)
{
  static const EspJobKind kind = { store, on_stored, copy_free };
  Recovery *self = data;
  EspSession *session = esp_window_get_session (self->window);
  const gint64 now = g_get_monotonic_time ();
  g_autoptr (GError) error = NULL;

  if (esp_worker_is_busy (self->writer))
    return G_SOURCE_CONTINUE;
  if (!esp_session_is_modified (session) || self->outdated)
    {
      g_clear_pointer (&self->locker, esp_locker_discard);
      self->outdated = FALSE;
      self->next = 0;
    }
  if (!esp_session_is_modified (session) || esp_session_get_revision (session) == self->revision
      || now < self->next)
    return G_SOURCE_CONTINUE;

  self->revision = esp_session_get_revision (session);
  if (self->locker == NULL && (self->locker = esp_locker_new (&error)) == NULL)
    schedule (self, now, error);
  else
    esp_worker_submit (self->writer, &kind,
                       g_memdup2 (&(Copy){ self->locker, esp_session_copy_project (session),
                                           g_strdup (esp_session_get_title (session)),
                                           g_strdup (esp_session_get_path (session)), now },
                                  sizeof (Copy)));
  return G_SOURCE_CONTINUE;
}

/* A window closes only once its work is saved or given up. */
static void
on_destroy (Recovery *self)
{
  g_source_remove (self->ticker);
  esp_worker_free (self->writer);
  esp_worker_free (self->reader);
  g_clear_pointer (&self->locker, esp_locker_discard);
  g_clear_pointer (&self->offered, esp_locker_free);
  g_signal_handlers_disconnect_by_data (self->window, self);
  g_object_set_data (G_OBJECT (self->window), "recovery", NULL);
  g_free (self);
}

static void
on_session_opened (EspWindow *window)
{
  Recovery *self = g_object_get_data (G_OBJECT (window), "recovery");

  self->outdated = TRUE;
}

static Recovery *
watch (EspWindow *window)
{
  Recovery *self = g_new0 (Recovery, 1);

  *self = (Recovery){ window, esp_worker_new (self), esp_worker_new (self),
                      g_timeout_add (TICK_MS, on_tick, self) };
  g_object_set_data (G_OBJECT (window), "recovery", self);
  g_signal_connect_object (esp_window_get_session (window), "opened", G_CALLBACK (on_session_opened), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (window, "destroy", G_CALLBACK (on_destroy), self);
  return self;
}

static void offer (Recovery *self);

static void
load (gpointer data, EspProgress *progress)
{
  Copy *job = data;

  job->project = esp_project_load (job->locker->file, &job->error);
}

/* The window takes the locker over, so the work is at no time without a copy. */
static void
on_loaded (gpointer data, gpointer owner)
{
  const Copy *job = data;
  Recovery *self = owner, *heir = self;

  if (job->project == NULL)
    {
      esp_show_error (GTK_WIDGET (self->window), _ ("The Work Cannot Be Recovered"), job->error->message);
      g_clear_pointer (&self->offered, esp_locker_free);
      return;
    }
  if (esp_session_has_data (esp_window_get_session (self->window)))
    {
      heir = watch (esp_window_new (gtk_window_get_application (GTK_WINDOW (self->window))));
      gtk_window_set_default_size (GTK_WINDOW (heir->window),
                                   gtk_widget_get_width (GTK_WIDGET (self->window)),
                                   gtk_widget_get_height (GTK_WIDGET (self->window)));
      gtk_window_present (GTK_WINDOW (heir->window));
    }
  heir->locker = g_steal_pointer (&self->offered);
  esp_session_open (esp_window_get_session (heir->window), job->project, heir->locker->title,
                    heir->locker->path, ESP_OPEN_UNSAVED);
  heir->outdated = FALSE;
  offer (heir);
}

static void
on_answer (EspWindow *window, const char *answer)
{
  static const EspJobKind kind = { load, on_loaded, copy_free };
  Recovery *self = g_object_get_data (G_OBJECT (window), "recovery");

  if (self == NULL)
    return;
  if (g_str_equal (answer, "recover"))
    esp_worker_submit (self->reader, &kind, g_memdup2 (&(Copy){ self->offered }, sizeof (Copy)));
  else if (g_str_equal (answer, "discard"))
    {
      g_clear_pointer (&self->offered, esp_locker_discard);
      offer (self);
    }
  else
    g_clear_pointer (&self->offered, esp_locker_free);
}

static void
offer (Recovery *self)
{
  self->offered = esp_locker_find_left ();
  if (self->offered == NULL)
    return;

  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (self->offered->time);
  g_autofree char *when = g_date_time_format (time, "%x %R");
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self->window), _ ("Recover Your Work?"), NULL));
  adw_message_dialog_format_body (dialog,
                                  _ ("Espalier ended before “%s” was saved. There is a copy from %s."),
                                  self->offered->title, when);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Later"), "discard", _ ("_Discard"), "recover",
                                    _ ("_Recover"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "recover", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "recover");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_answer), self->window, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
esp_recovery_watch (EspWindow *window)
{
  offer (watch (window));
}
