/* A project's list of runs. The project's own run, its cross-validation and its comparison each have an entry
 * that is called open. All other entries are closed, and are packed for as long as there is room. */
#pragma once

#include "project/project.h"

/* Past the first limit, the oldest entry is removed. Past the second, the oldest loses what is packed, and
 * keeps its settings and scores. Entries with a star come last in both. */
#define ESP_MAX_ENTRIES 100u
#define ESP_MAX_PACKED_MEGABYTES 100u

/* Both return NULL if there is no such entry. */
const EspRunEntry *esp_project_find_entry (const EspProject *self, guint number);
const EspRunEntry *esp_project_get_open_entry (const EspProject *self, EspEntryKind kind);

/* Takes over @entry. It replaces the entry with the same number; with the number 0 it is new, and gets the
 * next. Returns: its number. */
guint esp_project_put_entry (EspProject *self, EspRunEntry *entry);
void esp_project_remove_entry (EspProject *self, guint number);

/* Brings the open entry up to date, and makes one if there is none. A run gets none until it has learned
 * something. @report: (nullable): of the project's run. Returns: TRUE if the list has changed. */
gboolean esp_project_update_entry (EspProject *self, EspEntryKind kind, const EspReport *report);

/* Call it before the project's run, cross-validation or comparison is replaced by another. */
void esp_project_close_entry (EspProject *self, EspEntryKind kind);

/* Adds a closed entry for a run on the project's data. Returns: its number. */
guint esp_project_add_run (EspProject *self, const EspSnapshot *run, const EspSettings *chosen,
                           const EspReport *report, const char *note);

/* Marks all entries as being of earlier trees. Only those of runs stay packed, since a network may still fit.
 */
void esp_project_outdate_entries (EspProject *self);

gsize esp_project_count_packed_bytes (const EspProject *self);
