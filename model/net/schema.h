/* What a network knows of its data: the symbols, the classes, and how numbers are scaled. */
#pragma once

#include "net/settings.h"
#include "tree/reshape.h"

/* A network sees (x - mean) / scale. */
typedef struct
{
  double mean, scale;
} EspScaling;

/* A running mean and variance, by Welford's method. It starts as all zeros. */
typedef struct
{
  double count, mean, squares;
} EspSpreadSums;

void esp_spread_sums_add (EspSpreadSums *self, double x);
EspScaling esp_spread_sums_get_scaling (const EspSpreadSums *self);

/* Which symbols a network sees in the text of a label. */
typedef enum
{
  ESP_LABELS_AS_WRITTEN,
  ESP_LABELS_IN_LOWER_CASE,
  ESP_LABELS_OF_ATOMS, /* several symbols, whose vectors are added; see molecule/atom-label.h */
} EspLabelReading;

/* The labels of one side, input or output. */
typedef struct
{
  EspLabelReading reading;
  guint n_parts; /* symbols in each label */
  EspNames *symbols;
  guint n_rows;        /* the symbols, and one more that stands for every unknown symbol */
  guint *value_counts; /* [n_rows]: how many values come with each */
  guint n_values;
  EspScaling *scalings; /* [n_values] */
  guint fan_out;        /* k, at least 1 */
  guint max_height, max_size;
} EspAlphabet;

/* Shapes are taken from all trees, so that the held-out ones fit too; labels only from those of @indices. */
void esp_alphabet_init (EspAlphabet *self, EspLabelReading reading, const EspDataset *data,
                        const guint *indices, guint count);

typedef struct EspTarget EspTarget;

typedef struct EspSchema EspSchema;

struct EspSchema
{
  /* What happens to a tree before the network sees it. With an @atom_depth above 0 it is a molecule, and
   * becomes the trees of its atoms (molecule/atom-trees.h); h then reads the sum of their codes. */
  EspReshape reshapes[2];
  guint atom_depth;
  gboolean knows_only_chains; /* no node in the training file has two children */
  EspAlphabet input;

  const EspTarget *target;
  gboolean every_node; /* h answers at every node, not only at the root */
  EspNames *classes;
  EspScaling scaling;
  EspAlphabet output;

  /* With several targets, a schema for each of them, which has a target, classes and a scaling but no
   * alphabets. */
  EspSchema *columns;
  guint n_columns;

  /* For one of several targets: the name of its column, and where its outputs begin among all of h's. */
  char *column_name;
  guint first_output, n_all_outputs;
};

/* Fills all but the reshapes and the atom_depth from the trees @indices of @data, which is reshaped already.
 */
gboolean esp_schema_init (EspSchema *self, const EspSettings *settings, const EspDataset *data,
                          const guint *indices, guint count, GError **error);
void esp_schema_clear (EspSchema *self);

/* Returns: (transfer full): @data as the network sees it. */
EspDataset *esp_schema_reshape (const EspSchema *self, const EspDataset *data, GError **error);

/* Returns: (transfer full): a data set whose tree i is @data's target i. */
EspDataset *esp_schema_parse_targets (const EspDataset *data, GError **error);

/* Returns: (transfer full): the n_parts symbols that the network sees in @label. */
char **esp_alphabet_split_label (const EspAlphabet *self, const char *label);

const char *esp_alphabet_get_symbol (const EspAlphabet *self, guint row);
