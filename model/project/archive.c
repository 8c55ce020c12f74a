/* Reads and writes zip files with libarchive. */
#include "project/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>
#include <string.h>

/* Entries are written uncompressed; this leaves room for a file that a zip tool has packed again. */
#define FREE_BYTES (16 << 20)
#define MAX_INFLATION 50

struct EspArchive
{
  GHashTable *entries; /* name -> GBytes */
};

struct EspArchiveWriter
{
  struct archive *zip;
  gboolean failed;
  EspArchive *unzipped; /* (nullable): it takes the entries in the place of @zip */
};

static gboolean
refuse (struct archive *zip, GError **error)
{
  g_autofree char *cause =
      g_utf8_make_valid (archive_error_string (zip) != NULL ? archive_error_string (zip) : "", -1);

  return esp_fail (error, ESP_ERROR_DAMAGED, _ ("its zip archive is cut short or corrupt (%s)"),
                   g_strstrip (cause));
}

static gboolean
unpack_entry (EspArchive *self, struct archive *zip, struct archive_entry *entry, guint64 *budget,
              GError **error)
{
  const guint64 size = (guint64) archive_entry_size (entry);
  g_autofree char *contents = size <= *budget ? g_try_malloc (size + 1) : NULL;

  if (contents == NULL)
    return esp_fail (error, ESP_ERROR_DAMAGED, _ ("it would unpack to far more than its own size"));
  *budget -= size;

  /* Asking for one byte more reaches the entry's end, where its checksum is compared. */
  if (archive_read_data (zip, contents, size + 1) != (la_ssize_t) size)
    return refuse (zip, error);
  if (archive_entry_pathname (entry) != NULL)
    g_hash_table_insert (self->entries, g_strdup (archive_entry_pathname (entry)),
                         g_bytes_new_take (g_steal_pointer (&contents), size));
  return TRUE;
}

static gboolean
unpack (EspArchive *self, struct archive *zip, GBytes *bytes, GError **error)
{
  guint64 budget = FREE_BYTES + (guint64) MAX_INFLATION * g_bytes_get_size (bytes);
  struct archive_entry *entry;
  int status;

  archive_read_support_format_zip_seekable (zip);
  if (archive_read_open_memory (zip, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)) != ARCHIVE_OK)
    return refuse (zip, error);
  while ((status = archive_read_next_header (zip, &entry)) == ARCHIVE_OK || status == ARCHIVE_WARN)
    if (archive_entry_filetype (entry) == AE_IFREG && !unpack_entry (self, zip, entry, &budget, error))
      return FALSE;
  return status == ARCHIVE_EOF || refuse (zip, error);
}

static EspArchive *
new_empty (void)
{
  EspArchive *self = g_new (EspArchive, 1);

  self->entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  return self;
}

EspArchive *
esp_archive_new (GBytes *zip, GError **error)
{
  g_autoptr (EspArchive) self = new_empty ();
  struct archive *reader = archive_read_new ();
  const gboolean unpacked = unpack (self, reader, zip, error);
  archive_read_free (reader);
  return unpacked ? g_steal_pointer (&self) : NULL;
}

void
esp_archive_free (EspArchive *self)
{
  g_hash_table_unref (self->entries);
  g_free (self);
}

GBytes *
esp_archive_get (const EspArchive *self, const char *name, GError **error)
{
  GBytes *entry = g_hash_table_lookup (self->entries, name);

  if (entry == NULL)
    esp_fail (error, ESP_ERROR_DAMAGED, _ ("%s is missing"), name);
  return entry;
}

gsize
esp_archive_count_bytes (const EspArchive *self)
{
  GHashTableIter iter;
  gpointer entry;
  gsize bytes = 0;

  for (g_hash_table_iter_init (&iter, self->entries); g_hash_table_iter_next (&iter, NULL, &entry);)
    bytes += g_bytes_get_size (entry);
  return bytes;
}

EspArchive *
esp_archive_extract (const EspArchive *self, const char *prefix)
{
  EspArchive *part = new_empty ();
  GHashTableIter iter;
  gpointer name, entry;

  for (g_hash_table_iter_init (&iter, self->entries); g_hash_table_iter_next (&iter, &name, &entry);)
    if (g_str_has_prefix (name, prefix))
      g_hash_table_insert (part->entries, g_strdup ((const char *) name + strlen (prefix)),
                           g_bytes_ref (entry));
  return part;
}

static la_ssize_t
append_to_string (struct archive *zip, void *string, const void *block, size_t size)
{
  g_string_append_len (string, block, (gssize) size);
  return (la_ssize_t) size;
}

static la_ssize_t
send_to_sink (struct archive *zip, void *sink, const void *block, size_t size)
{
  return esp_sink_write (sink, block, size) ? (la_ssize_t) size : ARCHIVE_FATAL;
}

static EspArchiveWriter *
open_writer (archive_write_callback *write_block, gpointer destination)
{
  EspArchiveWriter *self = g_new0 (EspArchiveWriter, 1);

  self->zip = archive_write_new ();
  self->failed = archive_write_set_format_zip (self->zip) != ARCHIVE_OK
                 || archive_write_zip_set_compression_store (self->zip) != ARCHIVE_OK
                 || archive_write_set_bytes_per_block (self->zip, 0) != ARCHIVE_OK
                 || archive_write_open (self->zip, destination, NULL, write_block, NULL) != ARCHIVE_OK;
  return self;
}

EspArchiveWriter *
esp_archive_writer_new (GString *zip)
{
  return open_writer (append_to_string, zip);
}

EspArchiveWriter *
esp_archive_writer_new_for_sink (EspSink *sink)
{
  return open_writer (send_to_sink, sink);
}

EspArchiveWriter *
esp_archive_writer_new_unzipped (void)
{
  EspArchiveWriter *self = g_new0 (EspArchiveWriter, 1);

  self->unzipped = new_empty ();
  return self;
}

EspArchive *
esp_archive_writer_take_entries (EspArchiveWriter *self)
{
  return g_steal_pointer (&self->unzipped);
}

void
esp_archive_writer_free (EspArchiveWriter *self)
{
  g_clear_pointer (&self->zip, archive_write_free);
  g_clear_pointer (&self->unzipped, esp_archive_free);
  g_free (self);
}

static gboolean
write_all (struct archive *zip, const char *data, gsize size)
{
  for (la_ssize_t written; size > 0; data += written, size -= (gsize) written)
    if ((written = archive_write_data (zip, data, size)) <= 0)
      return FALSE;
  return TRUE;
}

void
esp_archive_writer_add (EspArchiveWriter *self, const char *name, const GString *head, gconstpointer body,
                        gsize size)
{
  if (self->unzipped != NULL)
    {
      GString *contents =
          g_string_append_len (g_string_sized_new (head->len + size), head->str, (gssize) head->len);

      g_string_append_len (contents, body, (gssize) size);
      g_hash_table_insert (self->unzipped->entries, g_strdup (name), g_string_free_to_bytes (contents));
      return;
    }

  struct archive_entry *entry = archive_entry_new ();
  archive_entry_set_pathname (entry, name);
  archive_entry_set_mode (entry, AE_IFREG | 0644);
  archive_entry_set_size (entry, (la_int64_t) (head->len + size));
  self->failed = self->failed || archive_write_header (self->zip, entry) != ARCHIVE_OK
                 || !write_all (self->zip, head->str, head->len) || !write_all (self->zip, body, size);
  archive_entry_free (entry);
}

void
esp_archive_writer_add_all (EspArchiveWriter *self, const char *prefix, const EspArchive *archive)
{
  g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (archive->entries), (GCompareFunc) strcmp);

  for (const GList *name = names; name != NULL; name = name->next)
    {
      GBytes *entry = g_hash_table_lookup (archive->entries, name->data);
      g_autofree char *path = g_strconcat (prefix, name->data, NULL);

      esp_archive_writer_add (self, path, &(const GString){ 0 }, g_bytes_get_data (entry, NULL),
                              g_bytes_get_size (entry));
    }
}

gboolean
esp_archive_writer_finish (EspArchiveWriter *self, GError **error)
{
  /* After a failure, too: archive_write_free() would not close it then, and would leak. */
  const gboolean closed = archive_write_close (self->zip) == ARCHIVE_OK;

  return (closed && !self->failed) || refuse (self->zip, error);
}
