/* The JSON values of which project.json is made. */
#pragma once

#include "net/settings.h"
#include "notation/json.h"

#define ESP_MANIFEST "project.json"

/* Returns FALSE, with an error that says that @member is missing or wrong. */
gboolean esp_manifest_refuse (const char *member, GError **error);

/* NULL is null. A file's name need not be UTF-8, so the text is converted to valid UTF-8. */
json_t *esp_manifest_from_text (const char *text);

/* NAN is null, and the infinities are "inf" and "-inf". Anything that is not a number is read as NAN. */
json_t *esp_manifest_from_number (double number);
double esp_manifest_to_number (const json_t *json);

json_t *esp_manifest_from_names (const EspNames *names);
json_t *esp_manifest_from_settings (const EspSettings *settings);

/* Each reads a member of @object. */
gboolean esp_manifest_get_names (const json_t *object, const char *member, EspNames *names, GError **error);
gboolean esp_manifest_get_settings (const json_t *object, const char *member, EspSettings *settings,
                                    GError **error);
gboolean esp_manifest_get_whole (const json_t *object, const char *member, guint max, guint *whole,
                                 GError **error);

/* Returns: the place of @json among @words, which end with NULL; or ESP_NONE. */
guint esp_manifest_to_choice (const json_t *json, const char *const *words);
