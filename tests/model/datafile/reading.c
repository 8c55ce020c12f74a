/* Reads each text of a table, and compares the trees, the first note or the error. */
#include "reading.h"

#include <string.h>

#include "trees.h"

static void
check_reading (const EspTestReading *reading)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspReadReport) report = esp_read_report_new ();
  g_autoptr (GBytes) bytes = g_bytes_new (reading->text, strlen (reading->text));
  g_autoptr (EspSource) source =
      esp_source_new (reading->file != NULL ? reading->file : "t", bytes, reading->options.encoding, &error);
  g_autoptr (EspDataset) dataset =
      source != NULL ? esp_read_source (source, &reading->options, report, NULL, &error) : NULL;

  if (reading->expected[0] == '!')
    {
      g_assert_null (dataset);
      esp_test_assert_says (error, reading->expected + 1);
      return;
    }
  g_assert_no_error (error);
  esp_test_assert_trees (dataset, reading->expected);

  const char *note = report->notes->len > 0 ? g_ptr_array_index (report->notes, 0) : NULL;
  if (note == NULL || reading->note == NULL || strstr (note, reading->note) == NULL)
    g_assert_cmpstr (note, ==, reading->note);
}

void
esp_test_check_readings (const EspTestReading *readings, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      g_autofree char *shown = g_strescape (readings[i].text, NULL);

      g_test_message ("%s", shown);
      check_reading (&readings[i]);
    }
}
