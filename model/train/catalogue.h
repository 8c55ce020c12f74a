/* The list of all settings of a run: those of its family, and those that all families share. */
#pragma once

#include "net/layer-settings.h"

extern const EspSetting esp_setting_optimizer, esp_setting_binarise, esp_setting_split;

/* Returns: (transfer container): the EspSetting that go with the model of @settings, in the order to show;
 * for NULL, those of all families, each key once. */
GPtrArray *esp_catalogue_list (const EspSettings *settings);

/* Returns: (nullable) */
const EspSetting *esp_catalogue_find (const EspSettings *settings, const char *key);

/* Checks what the user has @chosen, and fills in the rest for @data. Keys of other families are dropped.
 * Returns: (transfer full): a value for every setting of the model. */
EspSettings *esp_catalogue_resolve (const EspSettings *chosen, const EspDataset *data, GError **error);
