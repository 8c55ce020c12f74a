/* Changes of shape that let a model take trees which it could not take as they are. */
#pragma once

#include "tree/builder.h"

typedef enum
{
  ESP_RESHAPE_NONE,
  ESP_RESHAPE_LEFT,    /* f(a, b, c) becomes f((a, b), c) */
  ESP_RESHAPE_RIGHT,   /* f(a, b, c) becomes f(a, (b, c)) */
  ESP_RESHAPE_SIBLING, /* first child to the left, next sibling to the right: f(a(nil, b(nil, c))) */
  ESP_RESHAPE_CHAIN,   /* the labels in prefix order, as a sequence; a chain stays as it is */
  ESP_RESHAPE_LOWER,   /* f(a, b) becomes (f, a, b), so that only leaves have labels */
  ESP_RESHAPE_RAISE,   /* the reverse of that */
} EspReshape;

/* Returns: (transfer full): @dataset's trees in the new shape, in the same order, with their targets. */
EspDataset *esp_reshape (const EspDataset *dataset, EspReshape reshape, GError **error);

/* The same for one tree. @reshape is not ESP_RESHAPE_NONE. */
gboolean esp_reshape_add_tree (EspBuilder *builder, const EspTree *tree, EspReshape reshape, GError **error);

gboolean esp_dataset_has_inner_labels (const EspDataset *dataset);
