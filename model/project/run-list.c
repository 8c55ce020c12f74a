/* Keeps the list of runs up to date, and within its limits. */
#include "project/run-list.h"

#include "project/packed.h"
#include "train/checkpoints.h"

#define MAX_PACKED_BYTES ((gsize) ESP_MAX_PACKED_MEGABYTES * 1000 * 1000)

static EspRunEntry *
get_entry (const EspProject *self, guint index)
{
  return g_ptr_array_index (self->entries, index);
}

static guint
find_index (const EspProject *self, guint number)
{
  for (guint i = 0; i < self->entries->len; i++)
    if (get_entry (self, i)->number == number)
      return i;
  return ESP_NONE;
}

const EspRunEntry *
esp_project_find_entry (const EspProject *self, guint number)
{
  const guint index = find_index (self, number);

  return index != ESP_NONE ? get_entry (self, index) : NULL;
}

const EspRunEntry *
esp_project_get_open_entry (const EspProject *self, EspEntryKind kind)
{
  return esp_project_find_entry (self, self->open[kind]);
}

gsize
esp_project_count_packed_bytes (const EspProject *self)
{
  gsize bytes = 0;

  for (guint i = 0; i < self->entries->len; i++)
    bytes += get_entry (self, i)->packed != NULL ? get_entry (self, i)->packed->n_bytes : 0;
  return bytes;
}

/* Returns: the oldest closed entry without a star, or else with one; ESP_NONE if there is none. */
static guint
find_least_wanted (const EspProject *self, gboolean packed_only)
{
  guint starred = ESP_NONE;

  for (guint i = 0; i < self->entries->len; i++)
    {
      const EspRunEntry *entry = get_entry (self, i);

      if (entry->number == self->open[entry->kind] || (packed_only && entry->packed == NULL))
        continue;
      if (!entry->starred)
        return i;
      starred = MIN (starred, i);
    }
  return starred;
}

/* Returns: the entry at @index, as a copy of its own that may be changed. */
static EspRunEntry *
make_changeable (EspProject *self, guint index)
{
  g_autoptr (EspRunEntry) old = get_entry (self, index);

  return self->entries->pdata[index] = esp_run_entry_copy (old);
}

static void
keep_limits (EspProject *self)
{
  guint index;

  while (self->entries->len > ESP_MAX_ENTRIES && (index = find_least_wanted (self, FALSE)) != ESP_NONE)
    g_ptr_array_remove_index (self->entries, index);
  while (esp_project_count_packed_bytes (self) > MAX_PACKED_BYTES
         && (index = find_least_wanted (self, TRUE)) != ESP_NONE)
    g_clear_pointer (&make_changeable (self, index)->packed, esp_packed_unref);
}

guint
esp_project_put_entry (EspProject *self, EspRunEntry *entry)
{
  const guint number = entry->number > 0 ? entry->number : self->last_number + 1;
  guint index = 0;

  if (entry->number == 0)
    entry->number = number;

  /* Something that is too large by itself must not push all the others out. */
  if (entry->packed != NULL && entry->packed->n_bytes > MAX_PACKED_BYTES)
    g_clear_pointer (&entry->packed, esp_packed_unref);
  self->last_number = MAX (self->last_number, number);
  while (index < self->entries->len && get_entry (self, index)->number < number)
    index++;
  if (index < self->entries->len && get_entry (self, index)->number == number)
    g_ptr_array_remove_index (self->entries, index);
  g_ptr_array_insert (self->entries, (int) index, entry);
  keep_limits (self);
  return number;
}

void
esp_project_remove_entry (EspProject *self, guint number)
{
  const guint index = find_index (self, number);

  if (index != ESP_NONE)
    g_ptr_array_remove_index (self->entries, index);
}

/* Returns: (nullable): NULL if there is nothing new to say. */
static EspRunEntry *
sum_up_run (const EspProject *self, const EspRunEntry *old, const EspReport *report)
{
  const EspSnapshot *run = self->snapshot;

  if (run == NULL || (run->epoch == 0 && run->position == 0 && !run->changed_by_hand))
    return NULL;

  const gboolean has_moved =
      old == NULL || old->outdated || old->size != esp_snapshot_count_epochs (run) || run->changed_by_hand;
  if (has_moved)
    return esp_run_entry_for_run (run, self->chosen, report);
  if (report == NULL)
    return NULL;

  /* A setting such as the rate may have been changed since the last step, but the run has not used it. */
  EspRunEntry *entry = esp_run_entry_for_run (run, old->chosen, report);
  esp_settings_unref (entry->settings);
  entry->settings = esp_settings_ref (old->settings);
  return entry;
}

gboolean
esp_project_update_entry (EspProject *self, EspEntryKind kind, const EspReport *report)
{
  const EspRunEntry *old = esp_project_get_open_entry (self, kind);
  EspRunEntry *entry = NULL;

  if (kind == ESP_ENTRY_RUN)
    entry = sum_up_run (self, old, report);
  else if (kind == ESP_ENTRY_FOLDS && self->folds != NULL && old == NULL)
    entry = esp_run_entry_for_folds (self->folds);
  else if (kind == ESP_ENTRY_COMPARISON && self->comparison != NULL)
    entry = esp_run_entry_for_comparison (self->comparison);
  if (entry == NULL)
    return FALSE;
  if (old != NULL)
    {
      g_free (entry->note);
      entry->note = g_strdup (old->note);
      entry->number = old->number;
      entry->time = old->time;
      entry->starred = old->starred;
    }
  self->open[kind] = old != NULL ? old->number : self->last_number + 1;
  esp_project_put_entry (self, entry);
  return TRUE;
}

/* @run: (nullable) */
static gsize
count_weight_bytes (const EspSnapshot *run)
{
  return run != NULL ? sizeof (float) * run->weights->count : 0;
}

/* Returns: (nullable): NULL if there is nothing to pack, or if it would surely be too large. */
static EspPacked *
pack (const EspProject *self, EspEntryKind kind)
{
  gsize bytes = 0;

  if (kind == ESP_ENTRY_FOLDS)
    return self->folds != NULL ? esp_pack_folds (self->folds) : NULL;
  if (kind == ESP_ENTRY_RUN)
    return self->snapshot != NULL && count_weight_bytes (self->snapshot) < MAX_PACKED_BYTES
               ? esp_pack_run (self->snapshot)
               : NULL;
  for (guint i = 0; self->comparison != NULL && i < self->comparison->variants->chosen->len; i++)
    bytes += count_weight_bytes (self->comparison->runs[i].snapshot);
  return self->comparison != NULL && bytes < MAX_PACKED_BYTES ? esp_pack_comparison (self->comparison) : NULL;
}

void
esp_project_close_entry (EspProject *self, EspEntryKind kind)
{
  esp_project_update_entry (self, kind, NULL);

  const EspRunEntry *open = esp_project_get_open_entry (self, kind);
  EspPacked *packed = open != NULL ? pack (self, kind) : NULL;

  self->open[kind] = 0;
  if (packed == NULL)
    return;

  EspRunEntry *closed = esp_run_entry_copy (open);
  esp_packed_unref (closed->packed);
  closed->packed = packed;
  esp_project_put_entry (self, closed);
}

guint
esp_project_add_run (EspProject *self, const EspSnapshot *run, const EspSettings *chosen,
                     const EspReport *report, const char *note)
{
  EspRunEntry *entry = esp_run_entry_for_run (run, chosen, report);

  g_free (entry->note);
  entry->note = g_strdup (note);
  entry->packed = count_weight_bytes (run) < MAX_PACKED_BYTES ? esp_pack_run (run) : NULL;
  return esp_project_put_entry (self, entry);
}

void
esp_project_outdate_entries (EspProject *self)
{
  for (guint i = 0; i < self->entries->len; i++)
    {
      EspRunEntry *entry = make_changeable (self, i);

      entry->outdated = TRUE;
      if (entry->kind != ESP_ENTRY_RUN)
        g_clear_pointer (&entry->packed, esp_packed_unref);
    }
}
