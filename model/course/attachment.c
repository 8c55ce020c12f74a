/* Compresses and encodes the projects that a lesson carries. */
#include "course/attachment.h"

#include <glib/gi18n.h>
#include <string.h>

#define LINE 100

static GBytes *
convert (GConverter *converter, GBytes *input, GError **error)
{
  g_autoptr (GInputStream) raw = g_memory_input_stream_new_from_bytes (input);
  g_autoptr (GInputStream) stream = g_converter_input_stream_new (raw, converter);
  g_autoptr (GByteArray) output = g_byte_array_new ();
  guint8 block[1 << 14];
  gssize count;

  while ((count = g_input_stream_read (stream, block, sizeof block, NULL, error)) > 0)
    if (g_byte_array_append (output, block, (guint) count)->len > ESP_MAX_FILE_BYTES)
      {
        esp_fail (error, ESP_ERROR_LIMIT, _ ("it unpacks to more than 1 GiB, which is the limit"));
        return NULL;
      }
  return count == 0 ? g_byte_array_free_to_bytes (g_steal_pointer (&output)) : NULL;
}

char *
esp_attachment_pack (const EspProject *project, GError **error)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 3);
  g_autoptr (GBytes) file = esp_project_to_bytes (project, error);
  g_autoptr (GBytes) packed = file != NULL ? convert (G_CONVERTER (gzip), file, error) : NULL;

  if (packed == NULL)
    return NULL;

  g_autofree char *encoded = g_base64_encode (g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));
  const gsize length = strlen (encoded);
  GString *lines = g_string_sized_new (length + length / LINE);
  for (gsize at = 0; at < length; at += LINE)
    g_string_append_len (g_string_append (lines, at > 0 ? "\n" : ""), encoded + at,
                         (gssize) MIN (LINE, length - at));
  return g_string_free (lines, FALSE);
}

EspProject *
esp_attachment_unpack (const char *name, const char *text, GError **error)
{
  gsize size;
  guchar *decoded = g_base64_decode (text, &size);
  g_autoptr (GBytes) packed = g_bytes_new_take (decoded, size);
  g_autoptr (GZlibDecompressor) gunzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) file = convert (G_CONVERTER (gunzip), packed, &failure);

  if (file != NULL)
    return esp_project_load_bytes (name, file, error);
  esp_fail (error, ESP_ERROR_DAMAGED, _ ("the attachment “%s” is damaged: %s"), name, failure->message);
  return NULL;
}
