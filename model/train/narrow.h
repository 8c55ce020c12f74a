/* Makes trees fit a network that was built for fewer children. */
#pragma once

#include "tree/dataset.h"

/* Splits each node with more than @fan_out children into several with the same label: for a fan-out of 2,
 * f(a, b, c) becomes f(a, f(b, c)). For a fan-out of 1, a tree becomes the chain of its labels.
 * Returns: (transfer full): the trees, of which @n_changed have changed. */
EspDataset *esp_narrow (const EspDataset *dataset, guint fan_out, guint *n_changed, GError **error);
