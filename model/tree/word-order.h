/* The word order of a dependency tree as a text, which can be kept beside the tree's term. */
#pragma once

#include "tree/dataset.h"

/* Returns: (transfer full) (nullable): the place of each node in the sentence, in post-order, such as
 * "1,3,2"; NULL if @tree has no word order. */
char *esp_word_order_write (const EspTree *tree);

/* Returns: (transfer full) (nullable): a copy of @tree whose nodes have those places; NULL if @order is NULL
 * or does not give each node a place of its own. */
EspDataset *esp_word_order_apply (const EspTree *tree, const char *order);
