/* A set of texts, numbered in the order in which they were added. */
#pragma once

#include <glib.h>

/* No name, no node, no row. */
#define ESP_NONE G_MAXUINT

typedef struct EspNames EspNames;

EspNames *esp_names_new (void);
void esp_names_free (EspNames *self);

/* Returns the number of @text, which is added if it is new. */
guint esp_names_add (EspNames *self, const char *text);

/* Returns the number of @text, or ESP_NONE. */
guint esp_names_find (const EspNames *self, const char *text);

const char *esp_names_get (const EspNames *self, guint number);
guint esp_names_count (const EspNames *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspNames, esp_names_free)
