/* A trained network as one Python file that needs only NumPy. */
#pragma once

#include "train/snapshot.h"

#define ESP_NUMPY_EXTENSION ".py"

/* Appends the file for the weights that @run predicts with. Fails if the network gives no answers. */
gboolean esp_numpy_write (GString *out, const EspSnapshot *run, GError **error);
