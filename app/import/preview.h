/* The first trees of a data set as a list, and the selected one as a picture. */
#pragma once

#include <adwaita.h>

#include "tree/dataset.h"

#define ESP_TYPE_PREVIEW (esp_preview_get_type ())
G_DECLARE_FINAL_TYPE (EspPreview, esp_preview, ESP, PREVIEW, AdwBin)

GtkWidget *esp_preview_new (void);

/* @dataset: (nullable) */
void esp_preview_show (EspPreview *self, const EspDataset *dataset);
