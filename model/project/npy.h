/* NumPy's .npy arrays of one or two axes, as entries of a zip file. */
#pragma once

#include "project/archive.h"

typedef enum
{
  ESP_NPY_INT32,
  ESP_NPY_FLOAT32,
  ESP_NPY_FLOAT64,
} EspNpyType;

typedef struct
{
  EspNpyType type;
  gsize rows;
  gsize columns; /* 0 for an array of one axis */
  gconstpointer data;
} EspNpy;

#define ESP_NPY_ANY_ROWS G_MAXSIZE

/* Adds the entry @folder/@name.npy. */
void esp_npy_write (const EspNpy *self, EspArchiveWriter *writer, const char *folder, const char *name);

/* The entry must have the type and shape that @self has on entry. Sets its rows, and points its data into
 * @archive. */
gboolean esp_npy_read (EspNpy *self, const EspArchive *archive, const char *folder, const char *name,
                       GError **error);
