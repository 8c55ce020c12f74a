/* Autosaves unsaved work into a locker, and offers the lockers that earlier processes left behind. */
#include "shell/recovery.h"
#include "base/file.h"

#include <glib/gi18n.h>

#include "controls.h"
#include "shell/locker.h"
#include "shell/window-private.h"

#define TICK_MS 500

/* The pause between two autosaves is at least LEAST_GAP, and at least this many times as long as the last one
 * took. */
#define LEAST_GAP (5 * (gint64) G_USEC_PER_SEC)
#define GAP_IN_DURATIONS 20

typedef struct
{
  EspWindow *window;
  EspWorker *writer, *reader;
  guint ticker;
  EspLocker *locker;  /* (nullable): this window's */
  EspLocker *offered; /* (nullable): one that was left behind */
  guint64 revision;   /* of the session when it was last autosaved */
  gint64 next;
  gboolean outdated; /* the copy is of a project that has been closed */
  gboolean has_complained;
} Recovery;

typedef struct
{
  const EspLocker *locker;
  EspProject *project;
  char *title, *path, *stamp;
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
  g_free (job->stamp);
  g_free (job);
}

static void
store (gpointer data, EspProgress *progress)
{
  Copy *job = data;

  esp_locker_store (job->locker, job->project, job->title, job->path, job->stamp, &job->error);
}

static void
discard (gpointer locker, EspProgress *progress)
{
  esp_locker_discard (locker);
}

/* The writer does it, so that it comes after any autosave that is still running. */
static void
discard_locker (Recovery *self)
{
  static const EspJobKind kind = { discard, .must_finish = TRUE };

  if (self->locker != NULL)
    esp_worker_submit (self->writer, &kind, g_steal_pointer (&self->locker));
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
  static const EspJobKind kind = { store, on_stored, copy_free, .must_finish = TRUE };
  Recovery *self = data;
  EspSession *session = esp_window_get_session (self->window);
  const gint64 now = g_get_monotonic_time ();
  g_autoptr (GError) error = NULL;

  if (esp_worker_is_busy (self->writer))
    return G_SOURCE_CONTINUE;
  if (!esp_session_is_modified (session) || self->outdated)
    {
      discard_locker (self);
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
    esp_worker_submit (
        self->writer, &kind,
        g_memdup2 (&(Copy){ self->locker, esp_session_copy_project (session),
                            g_strdup (esp_session_get_title (session)),
                            g_strdup (esp_session_get_path (session)), g_strdup (self->window->stamp), now },
                   sizeof (Copy)));
  return G_SOURCE_CONTINUE;
}

/* A window closes only after its work has been saved or discarded, so the copy is no longer needed. */
static void
on_destroy (Recovery *self)
{
  g_source_remove (self->ticker);
  discard_locker (self);
  esp_worker_free (self->writer);
  esp_worker_free (self->reader);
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
  g_autoptr (GBytes) bytes = esp_file_read (job->path, ESP_MAX_PROJECT_BYTES, &job->error);

  if (bytes != NULL)
    job->project = esp_project_load_bytes (job->path, bytes, &job->error);
}

/* Returns: (nullable): the recovery of the window that has @path open. */
static Recovery *
find_by_file (GtkApplication *application, const char *path)
{
  for (const GList *link = gtk_application_get_windows (application); link != NULL; link = link->next)
    if (ESP_IS_WINDOW (link->data) && esp_window_has_file (link->data, path))
      return g_object_get_data (link->data, "recovery");
  return NULL;
}

/* Returns: @self if its window is empty, or else the recovery of a new window. */
static Recovery *
find_empty (Recovery *self)
{
  GtkWidget *window = GTK_WIDGET (self->window);

  if (!esp_session_has_data (self->window->session) && !esp_session_is_modified (self->window->session)
      && self->window->loading == NULL)
    return self;

  Recovery *other = watch (esp_window_new (gtk_window_get_application (GTK_WINDOW (window))));
  gtk_window_set_default_size (GTK_WINDOW (other->window), gtk_widget_get_width (window),
                               gtk_widget_get_height (window));
  return other;
}

/* The recovered work replaces the saved version in a window that shows the same file, so that no outdated
 * window stays open. If that window has unsaved work of its own, the recovered work opens without a file. */
static void
on_loaded (gpointer data, gpointer owner)
{
  const Copy *job = data;
  Recovery *self = owner;

  if (job->project == NULL)
    {
      esp_show_error (GTK_WIDGET (self->window), _ ("The Work Cannot Be Recovered"), job->error->message);
      g_clear_pointer (&self->offered, esp_locker_free);
      return;
    }

  EspLocker *locker = g_steal_pointer (&self->offered);
  Recovery *holder = locker->path != NULL
                         ? find_by_file (gtk_window_get_application (GTK_WINDOW (self->window)), locker->path)
                         : NULL;
  const gboolean file_is_taken = holder != NULL && esp_session_is_modified (holder->window->session);
  Recovery *target = holder != NULL && !file_is_taken ? holder : find_empty (self);
  EspWindow *window = target->window;

  /* The window takes the locker over, so that the work always has a copy on disk. */
  discard_locker (target);
  target->locker = locker;
  esp_window_cancel_loading (window);
  esp_session_open (window->session, job->project, locker->title, file_is_taken ? NULL : locker->path,
                    ESP_OPEN_UNSAVED | (esp_session_has_data (window->session) ? ESP_OPEN_UNDOABLE : 0));
  g_free (window->stamp);
  window->stamp = g_strdup (locker->stamp);
  target->outdated = FALSE;
  gtk_window_present (GTK_WINDOW (window));
  offer (target->offered == NULL ? target : self);
}

static void
on_answer (gpointer window, const char *answer)
{
  static const EspJobKind kind = { load, on_loaded, copy_free };
  Recovery *self = g_object_get_data (G_OBJECT (window), "recovery");

  if (self == NULL)
    return;
  if (g_str_equal (answer, "recover"))
    esp_worker_submit (self->reader, &kind,
                       g_memdup2 (&(Copy){ .path = g_strdup (self->offered->file) }, sizeof (Copy)));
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
  g_autofree char *body = g_strdup_printf (
      _ ("Espalier ended before “%s” was saved. There is a copy from %s."), self->offered->title, when);
  const EspResponse responses[] = { { "later", _ ("_Later") },
                                    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                                    { "recover", _ ("_Recover"), ADW_RESPONSE_SUGGESTED },
                                    { NULL } };
  esp_ask (self->window, _ ("Recover Your Work?"), body, responses, on_answer);
}

void
esp_recovery_watch (EspWindow *window)
{
  offer (watch (window));
}
