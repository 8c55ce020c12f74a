/* Finds which way the times of a series run, and cuts its values into windows. */
#include "datafile/series.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/text.h"

typedef struct
{
  double first, last;
  gboolean are_numbers, newest_first;
} Timeline;

/* Dates sort as texts do if they begin with the year. */
static Timeline
survey_times (const EspDataset *rows, guint column)
{
  Timeline self = { .are_numbers = TRUE, .newest_first = TRUE };

  for (guint t = 0; t < rows->n_trees; t++)
    {
      const char *cell = esp_records_get_cell (rows->records, t, column);
      const char *above = t > 0 ? esp_records_get_cell (rows->records, t - 1, column) : "";
      const gboolean is_date = strspn (cell, "0123456789") == 4 && strlen (cell) == strlen (above);
      const double before = self.last;

      self.are_numbers &= esp_parse_number (cell, &self.last);
      if (t == 0)
        self.first = self.last;
      else
        self.newest_first &= self.are_numbers ? self.last < before : is_date && strcmp (cell, above) < 0;
    }
  return self;
}

static gboolean
push_window (EspBuilder *builder, const double *values, guint count, GError **error)
{
  for (guint i = 0; i < count; i++)
    {
      EspLabel label = esp_builder_label (builder, "");

      if (!esp_builder_add_value (builder, &label, values[i], error)
          || !esp_builder_push (builder, label, i > 0, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
esp_series_make_windows (EspReading *reading, GError **error)
{
  g_autoptr (EspDataset) rows = esp_builder_finish (reading->builder);
  const Timeline times = survey_times (rows, reading->time_column);
  const guint window = reading->options->window > 0 ? reading->options->window : ESP_DEFAULT_WINDOW;
  const gboolean has_times = times.are_numbers && rows->n_trees > 1 && times.last != times.first;
  const double step = has_times ? fabs (times.last - times.first) / (rows->n_trees - 1) : 1;
  g_autofree double *values = g_new (double, rows->n_trees);

  if ((guint64) rows->n_trees * MIN (window, rows->n_trees) * sizeof (EspNode) > ESP_MAX_MODEL_BYTES)
    return esp_fail (error, ESP_ERROR_LIMIT,
                     _ ("%s: windows of %u values over this series would take more than 2 GiB"),
                     reading->source->name, window);

  esp_builder_free (reading->builder);
  reading->builder = esp_builder_new ();
  esp_builder_inherit_targets (reading->builder, rows);
  esp_builder_set_times (reading->builder,
                         (EspTimes){ TRUE, (has_times ? MIN (times.first, times.last) : 1) + step, step });
  if (rows->n_trees > 1)
    esp_read_report_note (reading->report, _ ("Column %u is read as a time series%s."),
                          esp_records_find_use (rows->records, ESP_USE_TARGET) + 1,
                          times.newest_first ? _ (", from its last row up") : "");
  for (guint t = 0; t < rows->n_trees; t++)
    {
      const guint index = times.newest_first ? rows->n_trees - 1 - t : t, length = MIN (t, window);
      const EspTree row = esp_dataset_get_tree (rows, index);
      const char *target = esp_tree_get_target (&row, 0);

      values[t] = target != NULL ? g_ascii_strtod (target, NULL) : 0;
      if (t == 0)
        continue;
      if (!push_window (reading->builder, values + t - length, length, error)
          || !esp_builder_end_tree (reading->builder, target, error))
        return FALSE;
      esp_records_copy (esp_builder_get_records (reading->builder), t - 1, rows->records, index);
    }

  /* The first row has become no tree. */
  for (guint i = 0; i < reading->report->bad_rows->len; i++)
    {
      guint *n_before = &g_array_index (reading->report->bad_rows, EspBadRow, i).n_before;

      *n_before -= *n_before > 0;
    }
  return TRUE;
}
