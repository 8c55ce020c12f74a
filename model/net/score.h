/* Sums over examples, and the scores that are computed from them. */
#pragma once

#include <glib.h>

#define ESP_HEIGHT_BINS 24

/* What is counted for each tree. */
typedef enum
{
  ESP_COUNT_RIGHT,     /* 1 for the right class at the root, or the exact output tree */
  ESP_COUNT_SQUARES,   /* the squared error at the root, in the targets' units */
  ESP_COUNT_RECOVERED, /* 1 if the tree comes back whole from its code */
  ESP_COUNT_DISTANCE,  /* D of the output tree, or else of the tree that comes back */
  ESP_N_COUNTS,
} EspCount;

typedef struct
{
  double sum, count;
} EspMean;

typedef struct
{
  EspMean loss;
  EspMean by_height[ESP_N_COUNTS][ESP_HEIGHT_BINS];
} EspTally;

/* Each is NAN where it does not apply. */
typedef struct
{
  double loss;
  double figures[ESP_N_COUNTS]; /* accuracy, RMSE, share recovered, mean D */
} EspScore;

/* "accuracy", "rmse", "recovered" and "distance", as they are named in files and scripts. */
extern const char *const esp_count_names[ESP_N_COUNTS];

/* Returns: the figure's name for people. */
const char *esp_count_get_title (EspCount count);

/* Returns: (transfer full): a score for people: a share as a percentage; a dash for NAN. */
char *esp_count_format (EspCount count, double figure);

/* How many heights share a bin, if trees reach @max_height. The last bin takes all that is higher. */
guint esp_height_bin_width (guint max_height);

void esp_tally_count (EspTally *self, EspCount count, guint bin, double value);
void esp_tally_add (EspTally *self, const EspTally *other);
double esp_tally_get_figure (const EspTally *self, EspCount count, guint first_bin, guint n_bins);
EspScore esp_tally_get_score (const EspTally *self);
