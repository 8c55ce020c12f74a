/* Reads the commands of a NEXUS file that concern trees: TAXLABELS, TRANSLATE and TREE. */
#include "datafile/formats.h"

#include <glib/gi18n.h>

#include "notation/newick.h"

typedef struct
{
  EspReading *reading;
  EspCursor cursor;
  GHashTable *taxa;       /* a taxon's number -> its name, for trees without a translate table */
  GHashTable *translated; /* a token -> its name. Names keep their quotes. */
  guint name_column;
} Nexus;

/* Returns: (transfer full): the next word as it is written. It is empty at a punctuation mark. */
static char *
take_word (EspCursor *cursor)
{
  esp_newick_skip (cursor);

  const char *start = cursor->at;
  while (esp_cursor_take (cursor, "'") && esp_cursor_skip_past (cursor, "'"))
    continue;
  if (cursor->at == start)
    while (cursor->at < cursor->end && !g_ascii_isspace (*cursor->at)
           && !esp_cursor_sees_one_of (cursor, ";,=["))
      cursor->at++;

  char *word = g_strndup (start, (gsize) (cursor->at - start));
  esp_newick_skip (cursor);
  return word;
}

static char *
unquote (const char *word)
{
  GString *name = g_string_new (word);

  if (*word == '\'')
    esp_newick_read_name (&(EspCursor){ word, word + strlen (word) }, name, NULL);
  return g_string_free (name, FALSE);
}

/* Moves past the semicolon that ends a command. Quotation marks and comments may hide others. */
static void
skip_command (EspCursor *cursor)
{
  while (cursor->at < cursor->end && !esp_cursor_take (cursor, ";"))
    {
      const char *before = cursor->at;

      g_free (take_word (cursor));
      if (cursor->at == before)
        cursor->at = *before == '[' ? cursor->end : before + 1;
    }
}

static void
read_taxa (Nexus *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  gboolean are_numbers = FALSE;

  for (char *name; *(name = take_word (&self->cursor)) != '\0' || (g_free (name), FALSE);)
    {
      are_numbers |= name[strspn (name, "0123456789")] == '\0';
      g_ptr_array_add (names, name);
    }
  g_hash_table_remove_all (self->taxa);
  for (guint i = 0; i < names->len && !are_numbers; i++)
    g_hash_table_insert (self->taxa, g_strdup_printf ("%u", i + 1), g_strdup (g_ptr_array_index (names, i)));
}

static gboolean
read_translations (Nexus *self, GError **error)
{
  do
    {
      g_autofree char *token = take_word (&self->cursor);
      g_autofree char *name = take_word (&self->cursor);

      if (*token == '\0')
        break;
      if (*name == '\0')
        return esp_cursor_expected (&self->cursor, _ ("a taxon’s name"), error);
      g_hash_table_insert (self->translated, unquote (token), g_steal_pointer (&name));
    }
  while (esp_cursor_take (&self->cursor, ","));
  return esp_cursor_sees (&self->cursor, ";") || esp_cursor_expected (&self->cursor, _ ("“,” or “;”"), error);
}

/* TREE [*] name = newick; */
static gboolean
read_tree (Nexus *self, const char *start, GError **error)
{
  EspReading *reading = self->reading;
  EspCursor *cursor = &self->cursor;
  g_autoptr (GError) cause = NULL;

  esp_cursor_take (cursor, "*");

  g_autofree char *word = take_word (cursor), *name = unquote (word);
  EspCursor whole = *cursor;
  skip_command (&whole);

  EspCursor tree = { cursor->at, whole.at, reading->builder, &reading->file };
  cursor->at = whole.at;
  reading->file.translations = g_hash_table_size (self->translated) > 0 ? self->translated : self->taxa;

  const gboolean fine = (esp_cursor_take (&tree, "=") || esp_cursor_expected (&tree, _ ("“=”"), &cause))
                        && esp_newick_read (&tree, &cause)
                        && esp_reading_end_tree (reading, start, tree.end, &cause);
  reading->file.translations = NULL;
  if (!fine)
    return esp_reading_reject (
        reading, &(EspRejection){ { reading->source, start, tree.end }, tree.at, .cause = cause }, error);
  esp_reading_set_cell (reading, self->name_column, name);
  return TRUE;
}

static gboolean
read_command (Nexus *self, GError **error)
{
  const char *start = self->cursor.at;
  g_autofree char *command = take_word (&self->cursor);

  if (esp_is_listed (command, " #nexus "))
    return TRUE;
  if (esp_is_listed (command, " tree utree "))
    return read_tree (self, start, error);
  if (esp_is_listed (command, " begin "))
    g_hash_table_remove_all (self->translated);
  if (esp_is_listed (command, " taxlabels "))
    read_taxa (self);
  if (esp_is_listed (command, " translate ") && !read_translations (self, error))
    return esp_source_locate (self->reading->source, self->cursor.at, error);
  skip_command (&self->cursor);
  return TRUE;
}

gboolean
esp_nexus_read (EspReading *reading, GError **error)
{
  g_autoptr (GHashTable) taxa = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) translated = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Nexus nexus = { reading,
                  { reading->source->text, reading->source->end },
                  taxa,
                  translated,
                  esp_reading_add_name_column (reading) };
  const guint n_before = reading->places->len + reading->report->bad_rows->len;

  while (nexus.cursor.at < nexus.cursor.end && !esp_reading_has_enough (reading))
    if (!esp_reading_advance (reading, nexus.cursor.at, error) || !read_command (&nexus, error))
      return FALSE;
  if (reading->places->len + reading->report->bad_rows->len > n_before)
    return TRUE;
  esp_fail (error, ESP_ERROR_INPUT, _ ("this NEXUS file has no TREE command, so it holds no tree"));
  return esp_source_locate (reading->source, reading->source->text, error);
}
