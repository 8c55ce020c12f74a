/* Unpacks a file if it is compressed, and decodes its bytes as text. */
#include "datafile/source.h"

#include <archive.h>
#include <glib/gi18n.h>
#include <string.h>

#include "base/file.h"
#include "datafile/foreign.h"

static gboolean
begins_with (GBytes *bytes, const char *mark)
{
  return g_bytes_get_size (bytes) >= strlen (mark)
         && memcmp (g_bytes_get_data (bytes, NULL), mark, strlen (mark)) == 0;
}

/* Drops a byte-order mark, and ends every line with a line feed alone. */
static void
adopt (EspSource *self, char *text, gsize length)
{
  const char *in = text + (g_str_has_prefix (text, "\xEF\xBB\xBF") ? 3 : 0), *end = text + length;
  char *out = text;

  for (const char *stop; in < end; in = stop + 1)
    {
      stop = memchr (in, '\r', (gsize) (end - in));
      stop = stop != NULL ? stop : end;
      if (out != in)
        memmove (out, in, (gsize) (stop - in));
      out += stop - in;
      if (stop < end && stop[1] != '\n')
        *out++ = '\n';
    }
  *out = '\0';
  self->text = text;
  self->end = out;
}

/* Returns: (transfer full): the encoding that a byte-order mark or an XML declaration names, or else UTF-8.
 */
static char *
find_declared_encoding (GBytes *bytes)
{
  g_autoptr (GRegex) declaration = NULL;
  g_autoptr (GMatchInfo) match = NULL;

  if (begins_with (bytes, "\xFF\xFE") || begins_with (bytes, "\xFE\xFF"))
    return g_strdup ("UTF-16");
  if (!begins_with (bytes, "<?xml"))
    return g_strdup ("UTF-8");

  /* A declaration that can be read as ASCII is wrong if it says UTF-16. */
  declaration = g_regex_new ("^[^>]*encoding=[\"'](?!(?i)utf)([-\\w]+)", G_REGEX_RAW, 0, NULL);
  return g_regex_match_full (declaration, g_bytes_get_data (bytes, NULL),
                             (gssize) MIN (g_bytes_get_size (bytes), 200), 0, 0, &match, NULL)
             ? g_match_info_fetch (match, 1)
             : g_strdup ("UTF-8");
}

static GBytes *
unpack (const char *name, GBytes *packed, GError **error)
{
  struct archive *gzip = archive_read_new ();
  struct archive_entry *entry;
  g_autoptr (GString) bytes = g_string_new (NULL);
  char block[1 << 16];
  la_ssize_t n_read = -1;

  archive_read_support_filter_gzip (gzip);
  archive_read_support_format_raw (gzip);
  if (archive_read_open_memory (gzip, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed))
          == ARCHIVE_OK
      && archive_read_next_header (gzip, &entry) == ARCHIVE_OK)
    while ((n_read = archive_read_data (gzip, block, sizeof block)) > 0
           && bytes->len + (gsize) n_read <= ESP_MAX_FILE_BYTES)
      g_string_append_len (bytes, block, n_read);
  archive_read_free (gzip);
  if (n_read == 0)
    return g_string_free_to_bytes (g_steal_pointer (&bytes));
  if (n_read > 0)
    esp_fail (error, ESP_ERROR_LIMIT, _ ("%s: the file unpacks to more than 1 GiB, which is the limit"),
              name);
  else
    esp_fail (error, ESP_ERROR_INPUT, _ ("%s: this gzip file is empty, cut short or corrupt"), name);
  return NULL;
}

/* Takes @owned. */
static EspSource *
decode (const char *name, GBytes *owned, const char *encoding, GError **error)
{
  g_autoptr (GBytes) bytes = owned;
  g_autoptr (EspSource) self = g_new0 (EspSource, 1);
  g_autoptr (GError) failure = NULL;
  gsize size, n_read = 0, length = 0;
  const char *data = g_bytes_get_data (bytes, &size);
  const char *valid_end;

  self->name = g_strdup (name);
  if (begins_with (bytes, "PK\3\4") || begins_with (bytes, "\xD0\xCF\x11\xE0"))
    {
      esp_fail (
          error, ESP_ERROR_INPUT,
          _ ("%s: this is a workbook or an archive, not text; in the spreadsheet, save the sheet as CSV"),
          name);
      return NULL;
    }
  if (!esp_foreign_check_bytes (bytes, error))
    {
      g_prefix_error (error, "%s:1:1: ", name);
      return NULL;
    }

  g_autofree char *declared = find_declared_encoding (bytes);
  encoding = encoding != NULL ? encoding : declared;

  /* UTF-8 stays where it is, unless someone else holds the bytes too. It is validated below. */
  char *text = NULL;
  if (g_str_equal (encoding, "UTF-8"))
    {
      text = g_realloc (g_bytes_unref_to_data (g_steal_pointer (&bytes), &length), size + 1);
      text[size] = '\0';
      n_read = size;
    }
  else
    text = g_convert (size > 0 ? data : "", (gssize) size, "UTF-8", encoding, &n_read, &length, &failure);
  if (failure != NULL && failure->code != G_CONVERT_ERROR_ILLEGAL_SEQUENCE)
    {
      esp_fail (error, ESP_ERROR_USAGE, _ ("there is no encoding “%s”; try utf-8, utf-16 or windows-1252"),
                encoding);
      return NULL;
    }
  /* The part before a bad byte tells its line. */
  if (text == NULL)
    text = g_convert (data, (gssize) n_read, "UTF-8", encoding, NULL, &length, NULL);
  adopt (self, text != NULL ? text : g_strdup (""), length);

  if (g_utf8_validate (self->text, self->end - self->text, &valid_end) && n_read == size)
    return g_steal_pointer (&self);
  if (valid_end < self->end && *valid_end == '\0')
    esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("there is a zero byte here, so either this is not a text file or it needs --encoding utf-16le"));
  else
    esp_fail (error, ESP_ERROR_INPUT,
              _ ("this is not %s text; name the file’s encoding, as in --encoding windows-1252, or save it "
                 "as UTF-8"),
              encoding);
  esp_source_locate (self, valid_end, error);
  return NULL;
}

static EspSource *
unpack_and_decode (const char *name, GBytes *owned, const char *encoding, GError **error)
{
  if (!begins_with (owned, "\x1F\x8B"))
    return decode (name, owned, encoding, error);

  GBytes *plain = unpack (name, owned, error);
  g_bytes_unref (owned);
  return plain != NULL ? decode (name, plain, encoding, error) : NULL;
}

EspSource *
esp_source_new (const char *name, GBytes *bytes, const char *encoding, GError **error)
{
  return unpack_and_decode (name, g_bytes_ref (bytes), encoding, error);
}

EspSource *
esp_source_load (const char *path, const char *encoding, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  GBytes *bytes = esp_file_read (path, ESP_MAX_FILE_BYTES, error);

  return bytes != NULL ? unpack_and_decode (name, bytes, encoding, error) : NULL;
}

void
esp_source_free (EspSource *self)
{
  g_free (self->name);
  g_free (self->text);
  g_free (self);
}

char *
esp_source_get_extension (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  if (g_str_has_suffix (lower, ".gz"))
    lower[strlen (lower) - strlen (".gz")] = '\0';
  return g_strdup (strrchr (lower, '.') != NULL ? strrchr (lower, '.') + 1 : "");
}

guint
esp_source_get_line (const EspSource *self, const char *at)
{
  guint line = 1;

  for (const char *c = self->text; c < at; c++)
    line += *c == '\n';
  return line;
}

gboolean
esp_source_locate (const EspSource *self, const char *at, GError **error)
{
  const char *line = at;

  while (line > self->text && line[-1] != '\n')
    line--;
  g_prefix_error (error, "%s:%u:%ld: ", self->name, esp_source_get_line (self, at),
                  g_utf8_strlen (line, at - line) + 1);
  return FALSE;
}
