/* Reads GloVe and word2vec text line by line, and keeps only the words that the trees use. */
#include "datafile/vectors.h"

#include <archive.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/system.h"
#include "base/text.h"
#include "tree/builder.h"

/* Room for the longest vector, at thirty characters a number. */
#define MAX_LINE ((gsize) 32 * ESP_MAX_VALUES)

/* Published files have a few broken lines, such as one whose word is a space. Many mean that the file is
 * wrong. */
#define MAX_MALFORMED 100

#define BLANKS " \t"

typedef struct
{
  EspNames *wanted;
  EspBuilder *builder;
  guint dim; /* 0 before the first vector */
  guint line;
  guint n_malformed;
} Reader;

static guint
count_fields (const char *text)
{
  guint count = 0;

  for (text += strspn (text, BLANKS); *text != '\0'; text += strspn (text, BLANKS), count++)
    text += strcspn (text, BLANKS);
  return count;
}

static gboolean
add_vector (Reader *self, const char *word, char *numbers, GError **error)
{
  EspLabel label = esp_builder_label (self->builder, word);
  char *rest;
  double value;

  for (const char *field = strtok_r (numbers, BLANKS, &rest); field != NULL;
       field = strtok_r (NULL, BLANKS, &rest))
    {
      if (!esp_parse_number (field, &value) || fabs (value) > G_MAXFLOAT)
        {
          g_autofree char *shown = esp_shorten (field, 24);

          return esp_fail (error, ESP_ERROR_INPUT, _ ("expected a number, but found “%s”"), shown);
        }
      if (!esp_builder_add_value (self->builder, &label, value, error))
        return FALSE;
    }
  return esp_builder_push (self->builder, label, 0, error)
         && esp_builder_end_tree (self->builder, NULL, error);
}

/* A few of GloVe's words have spaces in them, so the numbers are counted from the right. */
static char *
cut_word (char *line, guint n_fields)
{
  char *end = line + strcspn (line, BLANKS);

  for (guint i = 1; i < n_fields; i++)
    {
      end += strspn (end, BLANKS);
      end += strcspn (end, BLANKS);
    }
  *end = '\0';
  return end + 1;
}

static gboolean
read_line (Reader *self, char *line, GError **error)
{
  const gboolean is_text = g_utf8_validate (line, -1, NULL);

  if (!is_text && self->dim == 0 && !g_utf8_validate (line + strcspn (line, BLANKS), -1, NULL))
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("this is not UTF-8 text; binary word2vec files must be saved as text first"));

  /* word2vec cuts long words in the middle of a character. No tree can use such a word. */
  const guint n_fields = count_fields (g_strstrip (line));
  if (!is_text)
    return TRUE;
  if (n_fields == 0 || (self->dim == 0 && g_regex_match_simple ("^\\d+\\s+\\d+$", line, 0, 0)))
    return TRUE;
  if (self->dim == 0 && n_fields == 1)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("expected a word and its numbers, with spaces between them"));
  if (self->dim == 0)
    self->dim = n_fields - 1;

  /* A word with spaces does not end in a number. */
  char *numbers = n_fields > self->dim ? cut_word (line, n_fields - self->dim) : NULL;
  const char *last_part = strrchr (line, ' ');
  double number;
  if (numbers == NULL || (last_part != NULL && esp_parse_number (last_part + 1, &number)))
    {
      line[strcspn (line, BLANKS)] = '\0';
      return (esp_names_find (self->wanted, line) == ESP_NONE && ++self->n_malformed <= MAX_MALFORMED)
             || esp_fail (error, ESP_ERROR_INPUT, _ ("the first vector has length %u, but this one has %u"),
                          self->dim, n_fields - 1);
    }
  return esp_names_find (self->wanted, line) == ESP_NONE
         || esp_names_find (esp_builder_peek (self->builder)->symbols, line) != ESP_NONE
         || add_vector (self, line, numbers, error);
}

/* Reads the whole lines among the first *@length bytes of @buffer, and moves the rest to its start. */
static gboolean
read_lines (Reader *self, char *buffer, gsize *length, GError **error)
{
  char *line = buffer;

  for (char *end; (end = memchr (line, '\n', (gsize) (buffer + *length - line))) != NULL; line = end + 1)
    {
      *end = '\0';
      if (!read_line (self, line + (g_str_has_prefix (line, "\xEF\xBB\xBF") ? 3 : 0), error))
        return FALSE;
      self->line++;
    }
  *length -= (gsize) (line - buffer);
  memmove (buffer, line, *length);
  return *length < MAX_LINE
         || esp_fail (error, ESP_ERROR_LIMIT, _ ("this line is too long for a vector of at most %u numbers"),
                      ESP_MAX_VALUES);
}

/* libarchive unpacks gzip, and passes other files through as they are. */
static gboolean
read_stream (Reader *self, struct archive *stream, FILE *file, EspProgress *progress, GError **error)
{
  g_autofree char *buffer = g_malloc (MAX_LINE);
  const gsize n_bytes = esp_system_get_size (file);
  const double size = n_bytes > 0 ? (double) n_bytes : INFINITY;
  struct archive_entry *entry;
  gsize length = 0;

  archive_read_support_filter_gzip (stream);
  archive_read_support_format_raw (stream);
  archive_read_support_format_empty (stream);

  const int status = archive_read_open_FILE (stream, file) == ARCHIVE_OK
                         ? archive_read_next_header (stream, &entry)
                         : ARCHIVE_FATAL;
  la_ssize_t n_read = status == ARCHIVE_EOF ? 0 : -1;
  while (status == ARCHIVE_OK
         && (n_read = archive_read_data (stream, buffer + length, MAX_LINE - length)) > 0)
    {
      length += (gsize) n_read;
      if (!esp_progress_report (progress, (double) archive_filter_bytes (stream, -1) / size, error)
          || !read_lines (self, buffer, &length, error))
        return FALSE;
    }
  if (n_read < 0 || ferror (file))
    return esp_fail (error, ESP_ERROR_INPUT, "%s",
                     ferror (file) ? g_strerror (errno) : _ ("this gzip file is cut short or corrupt"));
  buffer[length++] = '\n';
  return read_lines (self, buffer, &length, error);
}

EspDataset *
esp_vectors_read_file (const char *path, const EspDataset *wanted, EspProgress *progress, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (EspNames) words = esp_names_new ();
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  Reader reader = { words, builder, .line = 1 };
  FILE *file = g_fopen (path, "rb");

  if (file == NULL)
    {
      esp_fail (error, ESP_ERROR_INPUT, "%s: %s", name, g_strerror (errno));
      return NULL;
    }
  for (guint i = 0; i < esp_names_count (wanted->symbols); i++)
    {
      g_autofree char *lower = g_utf8_strdown (esp_names_get (wanted->symbols, i), -1);

      esp_names_add (words, esp_names_get (wanted->symbols, i));
      esp_names_add (words, lower);
    }

  struct archive *stream = archive_read_new ();
  const gboolean complete = read_stream (&reader, stream, file, progress, error);
  archive_read_free (stream);
  (void) fclose (file);
  if (!complete)
    g_prefix_error (error, "%s:%u:1: ", name, reader.line);
  else if (esp_builder_peek (builder)->n_trees == 0)
    esp_fail (error, ESP_ERROR_INPUT, _ ("%s: none of the trees’ symbols has a vector in this file"), name);
  else
    return esp_builder_finish (builder);
  return NULL;
}

guint
esp_vectors_count_covered (const EspDataset *vectors, const EspDataset *dataset)
{
  guint count = 0;

  for (guint i = 0; i < esp_names_count (dataset->symbols); i++)
    {
      const char *symbol = esp_names_get (dataset->symbols, i);
      g_autofree char *lower = g_utf8_strdown (symbol, -1);

      count += esp_names_find (vectors->symbols, symbol) != ESP_NONE
               || esp_names_find (vectors->symbols, lower) != ESP_NONE;
    }
  return count;
}
