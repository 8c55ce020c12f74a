/* Trees of a data set, translated into one network's numbering. */
#pragma once

#include "net/schema.h"

typedef struct
{
  const EspAlphabet *alphabet;
  EspDataset *dataset;
  guint *rows; /* the alphabet's row for each of the data set's symbols */
} EspBound;

/* A class that the network does not know: it can only be answered wrongly. */
#define ESP_UNKNOWN_CLASS (-1.0f)

typedef struct
{
  EspBound input;
  EspDataset *given; /* (nullable): the trees before they were reshaped, by whose heights figures are kept */
  EspBound output;   /* for tree targets: tree i is target i */
  float *targets;    /* for each of the data set's targets: its class, its scaled number, or NAN */
  guint *indices;    /* the trees that belong to this set */
  guint count;
} EspExamples;

/* @data is reshaped already, and @schema must outlive the result. @indices: (nullable): all trees. */
EspExamples *esp_examples_new (const EspSchema *schema, const EspDataset *data, const guint *indices,
                               guint count, GError **error);
void esp_examples_free (EspExamples *self);

static inline EspTree
esp_examples_get_tree (const EspExamples *self, guint index)
{
  return esp_dataset_get_tree (self->input.dataset, index);
}

/* The nodes of the largest tree in its data set, targets included. */
guint esp_examples_get_largest (const EspExamples *self);

/* The number of the root's target in the data set, or ESP_NONE. */
guint esp_examples_get_target (const EspExamples *self, guint index);

/* Returns: (nullable): a sentence that counts the symbols which the network has not seen. */
char *esp_examples_describe_unknown (const EspExamples *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspExamples, esp_examples_free)
