/* Reads the input in each of FORMATS, and as whatever it is recognised to be. */
#include "datafile/reader.h"

#include <string.h>

#include "datafile/writer.h"
#include "fuzz.h"

static EspDataset *
read_as (const char *format, const void *data, gsize size, gboolean may_skip, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (EspSource) source = esp_source_new ("input", bytes, NULL, error);

  return source != NULL
             ? esp_read_source (source,
                                &(EspReadOptions){ format, .skip_bad_rows = may_skip && size % 2 == 1 }, NULL,
                                NULL, error)
             : NULL;
}

/* Whatever was read can be written as terms, and those read back as the same terms. */
static void
check_round_trip (const EspDataset *dataset)
{
  const EspWriter *terms = esp_writer_find ("term", NULL);
  g_autoptr (GString) first = g_string_new (NULL), second = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  if (!esp_writer_write (terms, first, dataset, NULL))
    return;

  g_autoptr (EspDataset) again = read_as ("term", first->str, first->len, FALSE, &error);
  g_assert_no_error (error);
  g_assert_true (esp_writer_write (terms, second, again, NULL));
  g_assert_cmpstr (first->str, ==, second->str);
}

static void
check_file (const char *format, const uint8_t *data, size_t size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspDataset) dataset = read_as (format, data, size, TRUE, &error);

  esp_fuzz_check_outcome (dataset, error);
  if (dataset != NULL)
    check_round_trip (dataset);
}

static void
check_typed (const EspNotation *notation, const uint8_t *data, size_t size)
{
  g_autofree char *text = g_utf8_make_valid (size > 0 ? (const char *) data : "", (gssize) size);
  g_autoptr (GError) error = NULL;
  gsize mistake = 0;
  g_autoptr (EspDataset) tree = esp_read_typed (text, notation, &mistake, &error);

  esp_fuzz_check_outcome (tree, error);
  g_assert_cmpuint (mistake, <=, strlen (text));
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_auto (GStrv) formats = g_strsplit (FORMATS, " ", -1);

  for (char **format = formats; *format != NULL; format++)
    check_file (*format, data, size);

  /* Recognition takes longer than reading, so one input in eight goes through it. */
  if (size % 8 == 0)
    {
      check_file (NULL, data, size);
      check_typed (esp_notation_find (formats[0]), data, size);
    }
  return 0;
}
