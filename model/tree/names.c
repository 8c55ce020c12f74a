#include "tree/names.h"

struct EspNames
{
  GStringChunk *storage;
  GPtrArray *texts;
  GHashTable *numbers; /* text -> number + 1 */
};

EspNames *
esp_names_new (void)
{
  EspNames *self = g_new (EspNames, 1);

  self->storage = g_string_chunk_new (1024);
  self->texts = g_ptr_array_new ();
  self->numbers = g_hash_table_new (g_str_hash, g_str_equal);
  return self;
}

void
esp_names_free (EspNames *self)
{
  g_hash_table_unref (self->numbers);
  g_ptr_array_unref (self->texts);
  g_string_chunk_free (self->storage);
  g_free (self);
}

guint
esp_names_add (EspNames *self, const char *text)
{
  const guint known = esp_names_find (self, text);

  if (known != ESP_NONE)
    return known;

  char *copy = g_string_chunk_insert (self->storage, text);
  g_ptr_array_add (self->texts, copy);
  g_hash_table_insert (self->numbers, copy, GUINT_TO_POINTER (self->texts->len));
  return self->texts->len - 1;
}

guint
esp_names_find (const EspNames *self, const char *text)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->numbers, text)) - 1;
}

const char *
esp_names_get (const EspNames *self, guint number)
{
  g_return_val_if_fail (number < self->texts->len, "");
  return g_ptr_array_index (self->texts, number);
}

guint
esp_names_count (const EspNames *self)
{
  return self->texts->len;
}
