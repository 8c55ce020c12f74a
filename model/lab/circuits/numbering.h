/* Gives each label a whole number from 1, which takes a fixed count of digits; 0 is left for nil. */
#pragma once

#include "lab/circuits/circuit.h"

/* In the order of the choices of the setting "labels". */
typedef enum
{
  ESP_LABELS_AUTO,
  ESP_LABELS_NUMBERS,   /* as they are written, times a power of ten */
  ESP_LABELS_SYMBOLS,   /* counted in alphabetical order */
  ESP_LABELS_INTERVALS, /* labels that are numbers count as values */
} EspLabelRule;

typedef struct
{
  EspLabelRule rule; /* never auto */
  guint n_digits;
  double scale; /* for numbers */
  EspNames *symbols;
  guint n_values;

  /* (nullable): step neurons that turn the symbol's place and the values into the number. */
  EspCircuit *steps;
} EspNumbering;

/* Values are cut into @n_intervals of equal width; with 0, halfway between any two that differ. */
EspNumbering *esp_numbering_new (const EspDataset *dataset, EspLabelRule rule, guint n_intervals,
                                 GError **error);
void esp_numbering_free (EspNumbering *self);

/* Returns: (transfer full): the number of each node's label. All unknown symbols share one. */
double *esp_numbering_apply (const EspNumbering *self, const EspTree *tree);

/* Returns: (transfer full): for each node, TRUE if a different label in @tree has the same one of @numbers.
 */
gboolean *esp_numbering_find_clashes (const EspNumbering *self, const EspTree *tree, const double *numbers);

/* How many step neurons cut real values into intervals. */
guint esp_numbering_count_steps (const EspNumbering *self);

/* Returns: (transfer full): a number for each node's label, from 1 in the order of @names. New labels are
 * added to @names. */
double *esp_number_labels_as_met (const EspTree *tree, EspNames *names);

/* The first real number in the label of @node, or NAN. */
double esp_numbering_get_value (const EspNumbering *self, const EspTree *tree, guint node);

/* Returns: (transfer full): the label as one would type it. */
char *esp_label_to_text (const EspTree *tree, guint node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspNumbering, esp_numbering_free)
