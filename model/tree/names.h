/* A set of texts, numbered in the order in which they were added. */
#pragma once

#include <glib.h>

/* Stands in for the number of a name, node or row where there is none. */
#define ESP_NONE G_MAXUINT

typedef struct EspNames EspNames;

EspNames *esp_names_new (void);
void esp_names_free (EspNames *self);

/* Makes room for @count texts in all, which saves rebuilding the table as it grows. */
void esp_names_reserve (EspNames *self, guint count);

/* Returns the number of @text, which is added if it is new. */
guint esp_names_add (EspNames *self, const char *text);

/* The same for the first @length bytes of @text, which need not be terminated. */
guint esp_names_add_part (EspNames *self, const char *text, gsize length);

/* Says that @text will soon be looked up, so that its part of a large table is fetched into the cache
 * meanwhile. */
void esp_names_expect (const EspNames *self, const char *text);

/* Forgets all but the first @count texts. */
void esp_names_truncate (EspNames *self, guint count);

/* Returns the number of @text, or ESP_NONE. */
guint esp_names_find (const EspNames *self, const char *text);

const char *esp_names_get (const EspNames *self, guint number);
guint esp_names_count (const EspNames *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspNames, esp_names_free)
