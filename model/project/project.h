/* The project file: a zip of JSON and NumPy arrays. docs/project-file.md specifies it. */
#pragma once

#include "notation/json.h"
#include "project/run-entry.h"

#define ESP_PROJECT_VERSION 1
#define ESP_PROJECT_EXTENSION ".espalier"
#define ESP_MAX_PROJECT_BYTES ((gsize) 16 << 30)

/* A plain bundle of references. */
typedef struct
{
  EspData data;
  EspSettings *chosen;       /* what the user has set; the rest is chosen from the data */
  EspSnapshot *snapshot;     /* (nullable): the run, which belongs to this data */
  EspSettings *view;         /* how the window was left; free keys */
  EspComparison *comparison; /* (nullable): of the last comparison on this data */
  EspFolds *folds;           /* (nullable): the last cross-validation on this data */
  json_t *lab; /* (nullable), never changed in place: the Lab's results, by the names of the benches */

  /* The list of runs; see run-list.h. */
  GPtrArray *entries;            /* EspRunEntry, by rising number */
  guint open[ESP_N_ENTRY_KINDS]; /* the numbers of the entries for @snapshot, @folds and @comparison; or 0 */
  guint last_number;
} EspProject;

/* Without data, and with empty settings. A copy has settings of its own, and shares the rest. */
EspProject *esp_project_new (void);
EspProject *esp_project_copy (const EspProject *self);
void esp_project_free (EspProject *self);

/* Each takes references of its own. NULL removes the result. */
void esp_project_set_comparison (EspProject *self, const EspComparison *comparison);
void esp_project_set_cross_validation (EspProject *self, const EspFolds *folds);
void esp_project_set_lab (EspProject *self, json_t *lab);

/* Writes beside @path and renames, so that a failure leaves an older file whole. */
gboolean esp_project_save (const EspProject *self, const char *path, GError **error);
GBytes *esp_project_to_bytes (const EspProject *self, GError **error);

/* A project may hold only the Lab's settings and results. The first function refuses such a one, for callers
 * that need trees. */
EspProject *esp_project_load (const char *path, GError **error);
EspProject *esp_project_load_bytes (const char *name, GBytes *bytes, GError **error);

/* TRUE if @path has the extension or the content of a project. */
gboolean esp_project_is_at (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspProject, esp_project_free)
