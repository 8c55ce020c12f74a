/* Writes and checks the header of a NumPy array. */
#include "project/npy.h"

#include <glib/gi18n.h>
#include <string.h>

/* Version 1.0: this mark, the header's length in two bytes, and the header, which is a Python dictionary. */
#define MAGIC "\x93NUMPY\1\0"
#define MAGIC_LENGTH 8
#define PREAMBLE_LENGTH 10
#define ALIGNMENT 64

#if G_BYTE_ORDER == G_LITTLE_ENDIAN
#define ORDER "<"
#else
#define ORDER ">"
#endif

static const struct
{
  const char *code;
  gsize size;
} types[] = {
  [ESP_NPY_INT32] = { ORDER "i4", 4 },
  [ESP_NPY_FLOAT32] = { ORDER "f4", 4 },
  [ESP_NPY_FLOAT64] = { ORDER "f8", 8 },
};

static gsize
row_size (const EspNpy *self)
{
  return types[self->type].size * MAX (self->columns, 1);
}

static char *
spell_shape (const EspNpy *self)
{
  return self->columns > 0 ? g_strdup_printf ("(%zu, %zu)", self->rows, self->columns)
                           : g_strdup_printf ("(%zu,)", self->rows);
}

/* NumPy writes the same bytes, up to the padding. */
static char *
spell_header (const EspNpy *self)
{
  g_autofree char *shape = spell_shape (self);

  return g_strdup_printf ("{'descr': '%s', 'fortran_order': False, 'shape': %s, }", types[self->type].code,
                          shape);
}

void
esp_npy_write (const EspNpy *self, EspArchiveWriter *writer, const char *folder, const char *name)
{
  g_autofree char *path = g_strdup_printf ("%s/%s.npy", folder, name);
  g_autofree char *header = spell_header (self);
  g_autoptr (GString) head = g_string_new_len (MAGIC, MAGIC_LENGTH);
  const int length =
      (int) ((PREAMBLE_LENGTH + strlen (header) + ALIGNMENT) / ALIGNMENT * ALIGNMENT - PREAMBLE_LENGTH);

  g_string_append_c (head, (char) (length & 0xFF));
  g_string_append_c (head, (char) (length >> 8));
  g_string_append_printf (head, "%-*s\n", length - 1, header);
  esp_archive_writer_add (writer, path, head, self->data, self->rows * row_size (self));
}

/* The entry's size tells the number of rows, so the header is only compared with the expected one, and never
 * trusted. */
gboolean
esp_npy_read (EspNpy *self, const EspArchive *archive, const char *folder, const char *name, GError **error)
{
  g_autofree char *path = g_strdup_printf ("%s/%s.npy", folder, name);
  GBytes *entry = esp_archive_get (archive, path, error);
  gsize size;

  if (entry == NULL)
    return FALSE;

  const guint8 *bytes = g_bytes_get_data (entry, &size);
  const gsize start = size >= PREAMBLE_LENGTH && memcmp (bytes, MAGIC, MAGIC_LENGTH) == 0
                          ? PREAMBLE_LENGTH + bytes[MAGIC_LENGTH] + (gsize) 256 * bytes[MAGIC_LENGTH + 1]
                          : G_MAXSIZE;
  if (start > size || start % sizeof (double) != 0)
    return esp_fail (error, ESP_ERROR_DAMAGED, _ ("%s is not a NumPy array"), path);
  if (self->rows == ESP_NPY_ANY_ROWS)
    self->rows = (size - start) / row_size (self);
  self->data = bytes + start;

  g_autofree char *wanted = spell_header (self);
  g_autofree char *found = g_strndup ((const char *) bytes + PREAMBLE_LENGTH, start - PREAMBLE_LENGTH);
  g_autofree char *shape = spell_shape (self);
  return (strcmp (g_strchomp (found), wanted) == 0 && size - start == self->rows * row_size (self))
         || esp_fail (error, ESP_ERROR_DAMAGED, _ ("%s is not an array of type %s and shape %s"), path,
                      types[self->type].code, shape);
}
