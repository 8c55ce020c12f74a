/* Trees of a data set, translated into one network's numbering. */
#pragma once

#include "net/packed-trees.h"
#include "net/schema.h"
#include "net/subtrees.h"

typedef struct
{
  const EspAlphabet *alphabet;
  EspDataset *dataset;

  /* [n_parts, labels of the data set]: the alphabet's row for each symbol of each label. Where labels have
   * one symbol, as most do, that is rows[label]. */
  guint *rows;

  gboolean sums_atoms;    /* each root stands for the sum over its children, the atoms of a molecule */
  EspSubtrees *subtrees;  /* (nullable): if so many are equal that sharing their work pays */
  EspPackedTrees *packed; /* (nullable): see esp_examples_pack() */
} EspBound;

static inline guint
esp_bound_get_row (const EspBound *self, guint label, guint part)
{
  return self->rows[part > 0 ? (gsize) part * esp_names_count (self->dataset->symbols) + label : label];
}

/* A class that the network does not know: it can only be answered wrongly. */
#define ESP_UNKNOWN_CLASS (-1.0f)

typedef struct
{
  EspBound input;
  EspDataset *given; /* (nullable): the trees before they were reshaped, by whose heights scores are kept */
  EspBound output;   /* for tree targets: tree i is target i */
  float *targets;    /* for each of the data set's targets: its class, its scaled number, or NAN */
  float *cells;      /* with several targets, the same for each of their cells: [targets, columns] */
  guint *indices;    /* the trees that belong to this set */
  guint count;
  guint n_narrowed; /* trees whose nodes had to be split, since they are wider than any in training */
} EspExamples;

/* @data is reshaped already, and @schema must outlive the result. @indices: (nullable): all trees. */
EspExamples *esp_examples_new (const EspSchema *schema, const EspDataset *data, const guint *indices,
                               guint count, GError **error);
void esp_examples_free (EspExamples *self);

/* Makes it quicker to plan these trees again and again, for a network that can share rows. It does nothing if
 * their subtrees are listed, or if a label is more than one symbol. */
void esp_examples_pack (EspExamples *self);

static inline EspTree
esp_examples_get_tree (const EspExamples *self, guint index)
{
  return esp_dataset_get_tree (self->input.dataset, index);
}

/* The nodes of the largest tree in its data set, targets included. */
guint esp_examples_get_largest (const EspExamples *self);

/* The number of the root's target in the data set, or ESP_NONE. */
guint esp_examples_get_target (const EspExamples *self, guint index);

/* Returns: (nullable): sentences about what the network has not seen in training: symbols, and wider nodes.
 */
char *esp_examples_describe_unknown (const EspExamples *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspExamples, esp_examples_free)
