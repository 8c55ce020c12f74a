/* Decides what each column of a table is for: trees, targets, names, or nothing. */
#pragma once

#include "datafile/survey.h"

#define ESP_MAX_TREE_COLUMNS 64

typedef struct
{
  GArray *uses; /* EspColumnUse, for each column */

  guint n_trees; /* 0 for a time series */
  guint trees[ESP_MAX_TREE_COLUMNS];
  const EspNotation *notations[ESP_MAX_TREE_COLUMNS];
  gboolean in_dialect; /* the one column of trees is read in the reading's dialect instead */

  guint n_targets;
  guint target;                       /* the first of them, or ESP_NONE */
  const EspNotation *target_notation; /* (nullable): the targets are trees */
  guint time;                         /* a series' column of times, or ESP_NONE */
} EspColumns;

/* Follows the user's options, recognises the rest, and shows the columns in the reading's report. */
gboolean esp_columns_assign (EspColumns *self, const EspSurvey *survey, GError **error);
void esp_columns_clear (EspColumns *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspColumns, esp_columns_clear)
