/* The session's list of runs: what enters it, and how an entry is restored, changed or deleted. */
#include <glib/gi18n.h>

#include "project/packed.h"
#include "session/session-private.h"

const GPtrArray *
esp_session_get_entries (EspSession *self)
{
  return self->project->entries;
}

gboolean
esp_session_is_entry_open (EspSession *self, const EspRunEntry *entry)
{
  return self->project->open[entry->kind] == entry->number;
}

gsize
esp_session_count_packed_bytes (EspSession *self)
{
  return esp_project_count_packed_bytes (self->project);
}

void
esp_session_update_entry (EspSession *self, EspEntryKind kind)
{
  if (kind == ESP_ENTRY_RUN && self->resetting)
    return;
  if (esp_project_update_entry (self->project, kind, esp_session_get_final_report (self)))
    g_signal_emit_by_name (self, "list-changed");
}

void
esp_session_close_entry (EspSession *self, EspEntryKind kind)
{
  if (kind == ESP_ENTRY_RUN && self->resetting)
    return;
  esp_project_close_entry (self->project, kind);
  g_signal_emit_by_name (self, "list-changed");
}

void
esp_session_annotate_entry (EspSession *self, guint number, const char *note, gboolean starred)
{
  const EspRunEntry *old = esp_project_find_entry (self->project, number);

  if (old == NULL || (g_str_equal (old->note, note) && old->starred == starred))
    return;

  EspRunEntry *entry = esp_run_entry_copy (old);
  g_free (entry->note);
  entry->note = g_strdup (note);
  entry->starred = starred;
  esp_project_put_entry (self->project, entry);
  esp_session_count_edit (self);
  g_signal_emit_by_name (self, "list-changed");
}

static EspChange
get_change (EspEntryKind kind)
{
  return kind == ESP_ENTRY_FOLDS        ? ESP_CHANGE_CROSS_VALIDATION
         : kind == ESP_ENTRY_COMPARISON ? ESP_CHANGE_COMPARISON
                                        : ESP_CHANGE_PLAIN;
}

/* The run that comes next is built from the open entry if that is packed, and else from the settings. */
static void
drop_run (EspSession *self)
{
  g_clear_pointer (&self->project->snapshot, esp_snapshot_unref);
  g_clear_pointer (&self->to_carry_over, esp_snapshot_unref);
  self->wants_to_run = FALSE;
  esp_session_renew (self, FALSE);
}

void
esp_session_delete_entry (EspSession *self, guint number)
{
  const EspRunEntry *entry = esp_project_find_entry (self->project, number);

  if (entry == NULL)
    return;

  const EspEntryKind kind = entry->kind;
  const gboolean is_open = esp_session_is_entry_open (self, entry);
  esp_session_push_undo (self, ESP_CHANGE_LIST | (is_open ? get_change (kind) : 0));
  esp_project_remove_entry (self->project, number);
  if (is_open)
    self->project->open[kind] = 0;
  if (is_open && kind == ESP_ENTRY_RUN)
    drop_run (self);
  if (is_open && kind == ESP_ENTRY_FOLDS)
    esp_project_set_cross_validation (self->project, NULL);
  if (is_open && kind == ESP_ENTRY_COMPARISON)
    esp_project_set_comparison (self->project, NULL);
  g_signal_emit_by_name (self, "results-changed");
  g_signal_emit_by_name (self, "list-changed");
}

/* Closing the open entry may push @entry out of the list, so this puts it back. */
static void
open_entry (EspSession *self, const EspRunEntry *entry, gboolean stays_packed)
{
  EspRunEntry *open = esp_run_entry_copy (entry);

  if (!stays_packed)
    g_clear_pointer (&open->packed, esp_packed_unref);
  self->project->open[entry->kind] = entry->number;
  esp_project_put_entry (self->project, open);
}

static void
restore_run (EspSession *self, const EspRunEntry *entry)
{
  esp_session_push_undo (self, ESP_CHANGE_PLAIN);
  esp_session_close_entry (self, ESP_ENTRY_RUN);
  esp_settings_unref (self->project->chosen);
  self->project->chosen = esp_settings_copy (entry->chosen);
  if (entry->kind == ESP_ENTRY_RUN && entry->packed != NULL)
    open_entry (self, entry, TRUE);
  else
    g_signal_emit_by_name (self, "notice", _ ("Only its settings were kept. Press Train to use them."));
  drop_run (self);
}

typedef struct
{
  EspRunEntry *entry;
  EspData data;
  EspFolds *folds;
  EspComparison *comparison;
  GError *error;
} Unpacking;

static void
unpack (gpointer data, EspProgress *progress)
{
  Unpacking *job = data;

  if (job->entry->kind == ESP_ENTRY_FOLDS)
    job->folds = esp_unpack_folds (job->entry->packed, &job->data, &job->error);
  else
    job->comparison = esp_unpack_comparison (job->entry->packed, &job->data, &job->error);
}

static void
on_unpacked (gpointer data, gpointer owner)
{
  const Unpacking *job = data;
  EspSession *self = owner;
  const EspRunEntry *present = esp_project_find_entry (self->project, job->entry->number);

  if (job->error != NULL)
    g_signal_emit_by_name (self, "notice", job->error->message);
  if (job->error != NULL || present == NULL)
    return;

  g_autoptr (EspRunEntry) entry = esp_run_entry_ref (present);
  esp_session_push_undo (self, get_change (entry->kind));
  esp_session_close_entry (self, entry->kind);
  if (job->folds != NULL)
    esp_project_set_cross_validation (self->project, job->folds);
  else
    esp_project_set_comparison (self->project, job->comparison);
  open_entry (self, entry, FALSE);
  g_signal_emit_by_name (self, "results-changed");
  g_signal_emit_by_name (self, "list-changed");
}

static void
unpacking_free (gpointer data)
{
  Unpacking *job = data;

  esp_run_entry_unref (job->entry);
  esp_data_clear (&job->data);
  g_clear_pointer (&job->folds, esp_folds_unref);
  g_clear_pointer (&job->comparison, esp_comparison_unref);
  g_clear_error (&job->error);
  g_free (job);
}

void
esp_session_restore_entry (EspSession *self, guint number)
{
  static const EspJobKind kind = { unpack, on_unpacked, unpacking_free };
  const EspRunEntry *found = esp_project_find_entry (self->project, number);

  if (found == NULL || esp_session_is_entry_open (self, found))
    return;

  g_autoptr (EspRunEntry) entry = esp_run_entry_ref (found);
  if (entry->kind == ESP_ENTRY_RUN || entry->packed == NULL)
    {
      restore_run (self, entry);
      g_signal_emit_by_name (self, "list-changed");
      return;
    }

  Unpacking *job = g_new0 (Unpacking, 1);
  job->entry = g_steal_pointer (&entry);
  esp_data_copy (&job->data, &self->project->data);
  esp_worker_submit (self->unpacker, &kind, job);
}
