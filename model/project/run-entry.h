/* One entry in a project's list of runs: a run, a cross-validation or a comparison. Immutable once shared. */
#pragma once

#include "compare/comparison.h"
#include "compare/folds.h"

typedef enum
{
  ESP_ENTRY_RUN,
  ESP_ENTRY_FOLDS,
  ESP_ENTRY_COMPARISON,
  ESP_N_ENTRY_KINDS
} EspEntryKind;

/* "run", "cross-validation" and "comparison", as they are named in files. Ends with NULL. */
extern const char *const esp_entry_kind_names[ESP_N_ENTRY_KINDS + 1];

/* The most points that an entry keeps of a run's curves. */
#define ESP_MAX_CURVE_POINTS 200

typedef struct
{
  double epoch, figures[ESP_N_SETS];
} EspCurvePoint;

/* See packed.h. */
typedef struct EspPacked EspPacked;

typedef struct
{
  EspShared shared;
  guint number; /* from 1, in the order in which the entries were made */
  EspEntryKind kind;
  gint64 time; /* when it was made, in seconds since 1970 */
  char *note;
  gboolean starred;
  gboolean outdated; /* the project's trees have changed since */

  EspSettings *chosen;   /* the user's */
  EspSettings *settings; /* a value for each; in a comparison, those of its best variant */
  char *variants;        /* (nullable): in a comparison, their names */
  double size;           /* how many epochs, folds or runs */
  double seconds;        /* of training */

  EspMetric metric;
  EspSpread scores[ESP_N_SETS]; /* those of a cross-validation stand under ESP_TEST */
  EspCount count;               /* what the curve shows */
  GArray *curve;                /* EspCurvePoint; only a run has any */

  /* (nullable): all that is needed to bring it back. An entry that is open has none, since the project holds
   * the thing itself. */
  EspPacked *packed;
} EspRunEntry;

/* Without settings or scores, for the caller to fill in. */
EspRunEntry *esp_run_entry_new (EspEntryKind kind);

/* @report: (nullable): of the weights that @run predicts with. Without it, the scores are those of training.
 */
EspRunEntry *esp_run_entry_for_run (const EspSnapshot *run, const EspSettings *chosen,
                                    const EspReport *report);
EspRunEntry *esp_run_entry_for_folds (const EspFolds *folds);
EspRunEntry *esp_run_entry_for_comparison (const EspComparison *comparison);

EspRunEntry *esp_run_entry_copy (const EspRunEntry *self);
EspRunEntry *esp_run_entry_ref (const EspRunEntry *self);
void esp_run_entry_unref (EspRunEntry *self);

/* Returns: (transfer full): what it is, in a few words, such as "Folding, 40 epochs". */
char *esp_run_entry_describe (const EspRunEntry *self);

/* Returns: (transfer full): the settings in which @self differs from most of the other @entries with the same
 * model, such as "Code size 16, Rate 0.03". It may be empty. */
char *esp_run_entry_describe_differences (const EspRunEntry *self, const GPtrArray *entries);

/* Appends a row of CSV for each of the @entries. */
void esp_run_entries_write (GString *out, const GPtrArray *entries);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspRunEntry, esp_run_entry_unref)
