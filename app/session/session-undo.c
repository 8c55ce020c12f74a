/* Undo and redo. Each step keeps a copy of the project, which is cheap because its parts are shared. */
#include "project/packed.h"
#include "session/session-private.h"
#include "session/view-keys.h"
#include "session/view-state.h"

#define MAX_UNDO_STEPS 200
#define MAX_UNDO_BYTES ((gsize) 256 << 20)

typedef struct
{
  EspProject *project;
  EspSnapshot *to_carry_over; /* (nullable): see the session's member of that name */
  EspChange change;           /* what lies between this state and the present one */
} Step;

static Step *
step_new (EspSession *self, EspChange change)
{
  Step *step = g_new (Step, 1);

  *step = (Step){ esp_project_copy (self->project),
                  self->to_carry_over != NULL ? esp_snapshot_ref (self->to_carry_over) : NULL, change };
  return step;
}

static void
step_free (gpointer data)
{
  Step *step = data;

  g_clear_pointer (&step->project, esp_project_free);
  g_clear_pointer (&step->to_carry_over, esp_snapshot_unref);
  g_free (step);
}

void
esp_session_clear_undo (EspSession *self)
{
  g_queue_clear_full (&self->undo, step_free);
  g_queue_clear_full (&self->redo, step_free);
}

gboolean
esp_session_can_undo (EspSession *self)
{
  return self->undo.length > 0;
}

gboolean
esp_session_can_redo (EspSession *self)
{
  return self->redo.length > 0;
}

/* A run holds up to four arrays of the size of its weights: the latest, the best, and two of the optimizer.
 * @run: (nullable) */
static gsize
count_run_bytes (const EspSnapshot *run)
{
  return run != NULL ? 4 * sizeof (float) * run->weights->count : 0;
}

/* Estimates the memory that @state holds and does not share with @next. */
static gsize
count_bytes (const EspProject *state, const EspProject *next)
{
  const EspComparison *comparison = state->comparison != next->comparison ? state->comparison : NULL;
  gsize bytes = count_run_bytes (state->snapshot);

  for (guint i = 0; comparison != NULL && i < comparison->variants->chosen->len; i++)
    bytes += count_run_bytes (comparison->runs[i].snapshot);

  for (guint i = 0; i < state->entries->len; i++)
    {
      const EspRunEntry *entry = g_ptr_array_index (state->entries, i),
                        *later = esp_project_find_entry (next, entry->number);

      if (entry->packed != NULL && (later == NULL || later->packed != entry->packed))
        bytes += entry->packed->n_bytes;
    }
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    if (state->data.sets[set] != NULL && state->data.sets[set] != next->data.sets[set])
      bytes += sizeof (EspNode) * state->data.sets[set]->nodes->len;
  return bytes;
}

/* Drops the oldest steps once there are too many, or they hold too much memory. The latest always stays. */
static void
limit_undo (EspSession *self)
{
  const EspProject *next = self->project;
  gsize bytes = 0;
  guint kept = 0;

  for (const GList *link = self->undo.head; link != NULL && bytes <= MAX_UNDO_BYTES && kept < MAX_UNDO_STEPS;
       link = link->next)
    {
      const Step *step = link->data;

      bytes += count_bytes (step->project, next);
      next = step->project;
      kept++;
    }
  while (self->undo.length > kept)
    step_free (g_queue_pop_tail (&self->undo));
}

void
esp_session_push_undo (EspSession *self, EspChange change)
{
  esp_session_update_entry (self, ESP_ENTRY_RUN);
  g_queue_clear_full (&self->redo, step_free);
  g_queue_push_head (&self->undo, step_new (self, change));
  limit_undo (self);
  esp_session_count_edit (self);
}

/* Undo leaves the view as it is, except for the keys that describe the data. */
static void
keep_view (EspProject *restored, const EspProject *present)
{
  g_autoptr (EspSettings) old = restored->view;

  restored->view = esp_settings_copy (present->view);
  for (const EspViewKey *key = esp_view_keys; key->setting.key != NULL; key++)
    if (key->type == ESP_KEY_DATA)
      esp_view_state_set (restored->view, key->setting.key, esp_view_state_get (old, key->setting.key));
}

/* Results can arrive between two undo steps, so undoing a step must keep the results that this step did not
 * replace. Those that it did replace stay in the list of runs. */
static void
keep_results (EspProject *restored, EspProject *present, EspChange change)
{
  const guint last_known = restored->last_number;

  if ((change & ESP_CHANGE_COMPARISON) == 0)
    {
      esp_project_set_comparison (restored, present->comparison);
      restored->open[ESP_ENTRY_COMPARISON] = present->open[ESP_ENTRY_COMPARISON];
    }
  if ((change & ESP_CHANGE_CROSS_VALIDATION) == 0)
    {
      esp_project_set_cross_validation (restored, present->folds);
      restored->open[ESP_ENTRY_FOLDS] = present->open[ESP_ENTRY_FOLDS];
    }
  for (EspEntryKind kind = 0; kind < ESP_N_ENTRY_KINDS; kind++)
    if (present->open[kind] != 0 && present->open[kind] != restored->open[kind])
      esp_project_close_entry (present, kind);
  for (guint i = 0; i < present->entries->len; i++)
    {
      const EspRunEntry *entry = g_ptr_array_index (present->entries, i);
      const EspRunEntry *earlier = esp_project_find_entry (restored, entry->number);
      const gboolean is_deleted =
          (change & ESP_CHANGE_LIST) != 0 && earlier == NULL && entry->number <= last_known;

      /* An open entry that is still packed has to stay so, since its run is built from it. */
      if (!is_deleted
          && !(earlier != NULL && earlier->packed != NULL && entry->packed == NULL
               && restored->open[entry->kind] == entry->number))
        esp_project_put_entry (restored, esp_run_entry_copy (entry));
    }
  restored->last_number = MAX (restored->last_number, present->last_number);
}

static void
restore (EspSession *self, GQueue *from, GQueue *to)
{
  Step *step = g_queue_pop_head (from);

  if (step == NULL)
    return;
  esp_session_update_entry (self, ESP_ENTRY_RUN);
  g_queue_push_head (to, step_new (self, step->change));

  g_autoptr (EspProject) present = self->project;
  const gboolean same_data = esp_data_is_same (&present->data, &step->project->data);
  self->project = g_steal_pointer (&step->project);
  g_clear_pointer (&self->to_carry_over, esp_snapshot_unref);
  self->to_carry_over = g_steal_pointer (&step->to_carry_over);
  keep_view (self->project, present);
  if (present->lab != NULL)
    esp_project_set_lab (self->project, present->lab);

  if (same_data)
    keep_results (self->project, present, step->change);
  esp_project_update_entry (self->project, ESP_ENTRY_RUN, NULL);
  step_free (step);

  self->wants_to_run = FALSE;
  esp_session_renew (self, !same_data);
  g_signal_emit_by_name (self, "results-changed");
  g_signal_emit_by_name (self, "list-changed");
  esp_session_count_edit (self);
}

void
esp_session_undo (EspSession *self)
{
  restore (self, &self->undo, &self->redo);
}

void
esp_session_redo (EspSession *self)
{
  restore (self, &self->redo, &self->undo);
}
