/* What the command "train" says about a run. */
#pragma once

#include "train/snapshot.h"

/* Start it as { json }. */
typedef struct
{
  gboolean json;
  gint64 next_line; /* for people, a line a second is enough */
} EspTrainingLog;

/* On standard error: the model, its settings, those of @chosen that have no effect, and unseen symbols. */
void esp_training_log_begin (const EspSnapshot *start, const EspSettings *chosen);

/* An EspEpochFunc. */
void esp_training_log_epoch (const EspSnapshot *state, gpointer log);

/* The scores of the epoch that the project predicts with. */
void esp_training_log_end (const EspTrainingLog *self, const EspSnapshot *state);

/* Says that the run has been interrupted and saved at @path, and how to go on with it. */
void esp_training_log_interruption (const EspSnapshot *state, const char *path);
