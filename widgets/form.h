/* A row for each setting, made from its description. A value is checked before it is passed on.
 *
 * Signals: changed (const char *key, const char *value), when the user has set a value; the value is NULL
 * if the field was emptied, which asks for the default. */
#pragma once

#include <adwaita.h>

#include "net/settings.h"

#define ESP_TYPE_FORM (esp_form_get_type ())
G_DECLARE_FINAL_TYPE (EspForm, esp_form, ESP, FORM, AdwBin)

GtkWidget *esp_form_new (void);

/* @settings: the EspSetting to show, which outlive the form. Rows that stay keep their widgets and the focus.
 */
void esp_form_show (EspForm *self, const GPtrArray *settings, const EspSettings *values);

/* Returns: (nullable): the entry, drop-down list or switch of a setting. */
GtkWidget *esp_form_get_field (EspForm *self, const char *key);
