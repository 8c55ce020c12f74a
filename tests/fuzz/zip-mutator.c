/* Checksums would stop nearly every mutation of a zip at the door. This changes one entry, and packs again.
 */
#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#include "project/archive.h"

size_t LLVMFuzzerMutate (uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator (uint8_t *data, size_t size, size_t max_size, unsigned int seed);

static gboolean
repack (EspArchiveWriter *writer, const uint8_t *data, size_t size, GRand *random)
{
  static uint8_t contents[1 << 16];
  struct archive *zip = archive_read_new ();
  struct archive_entry *entry;
  g_autoptr (GString) nothing = g_string_new (NULL);
  gboolean mutated = FALSE;

  archive_read_support_format_zip_seekable (zip);
  for (gboolean open = archive_read_open_memory (zip, data, size) == ARCHIVE_OK;
       open && archive_read_next_header (zip, &entry) == ARCHIVE_OK;)
    {
      const char *name = archive_entry_pathname (entry);
      la_ssize_t length = archive_read_data (zip, contents, sizeof contents / 2);

      if (name == NULL || *name == 0 || !g_str_is_ascii (name) || length <= 0)
        continue;

      /* An array of another length is refused at once, so arrays mostly keep theirs. */
      const gboolean is_text = g_str_has_suffix (name, ".json");
      if (!mutated && (is_text || g_rand_int_range (random, 0, 24) == 0))
        {
          const size_t changed = LLVMFuzzerMutate (contents, length, length + (is_text ? 64 : 0));

          length = is_text || g_rand_int_range (random, 0, 8) == 0 ? (la_ssize_t) changed : length;
          mutated = TRUE;
        }
      esp_archive_writer_add (writer, name, nothing, contents, length);
    }
  archive_read_free (zip);
  return mutated;
}

size_t
LLVMFuzzerCustomMutator (uint8_t *data, size_t size, size_t max_size, unsigned int seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) zip = g_string_new (NULL);
  g_autoptr (EspArchiveWriter) writer = esp_archive_writer_new (zip);

  if (seed % 10 == 0 || !repack (writer, data, size, random) || !esp_archive_writer_finish (writer, NULL)
      || zip->len > max_size)
    return LLVMFuzzerMutate (data, size, max_size);
  memcpy (data, zip->str, zip->len);
  return zip->len;
}
