/* A comparison at one moment, with its figures taken over each entrant's seeds. Immutable. */
#pragma once

#include "learn/comparison.h"
#include "learn/lineup.h"

typedef struct
{
  EspShared shared;
  EspLineup *lineup;
  EspContender *runs; /* in the order of the lineup's */
  gboolean begun;
} EspStandings;

/* Over the seeds that have a figure. The mean is NAN if there is none, and the deviation if there is one. */
typedef struct
{
  double mean, deviation;
} EspSpread;

/* Where a figure is taken. */
typedef struct
{
  EspSet set;
  EspCount count; /* ESP_N_COUNTS for the loss */
} EspGauge;

/* @comparison: (nullable): of the lineup's runs; without it, none has begun. */
EspStandings *esp_standings_new (const EspLineup *lineup, EspComparison *comparison);
EspStandings *esp_standings_ref (const EspStandings *self);
void esp_standings_unref (EspStandings *self);

const EspContender *esp_standings_get_run (const EspStandings *self, guint entrant, guint seed);

/* Returns: (nullable): the problem of any run of @entrant; for ESP_NONE, of any run at all. */
const EspProblem *esp_standings_get_problem (const EspStandings *self, guint entrant);

guint esp_standings_count_ended (const EspStandings *self);

/* From 0 to 1. */
double esp_standings_get_progress (const EspStandings *self);

/* The seed of the run that does best on validation, or else in training; ESP_NONE if none has begun. */
guint esp_standings_find_best (const EspStandings *self, guint entrant);

/* Returns: (transfer full) (nullable): why a run of @entrant was refused, or diverged. */
char *esp_standings_describe_trouble (const EspStandings *self, guint entrant);

/* Of the weights that each run predicts with: over all trees, and over those from one height to another. */
EspSpread esp_standings_get_figure (const EspStandings *self, guint entrant, EspGauge gauge);
EspSpread esp_standings_get_by_height (const EspStandings *self, guint entrant, EspGauge gauge,
                                       guint first_bin, guint n_bins);
EspSpread esp_standings_get_seconds (const EspStandings *self, guint entrant);

/* On how many trees such a figure rests, in the run that has most. */
guint esp_standings_count_trees (const EspStandings *self, EspGauge gauge, guint first_bin, guint n_bins);

/* TRUE if any run has such a figure. */
gboolean esp_standings_has_figure (const EspStandings *self, EspGauge gauge);

/* While a coder learns alone, h has no figures, and the loss is not that of the targets: those are NAN.
 * Sets @seconds to the mean time of that epoch. */
EspSpread esp_standings_get_at_epoch (const EspStandings *self, guint entrant, EspGauge gauge, guint epoch,
                                      double *seconds);

/* The length of the longest history among the entrant's runs. */
guint esp_standings_count_epochs (const EspStandings *self, guint entrant);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspStandings, esp_standings_unref)
