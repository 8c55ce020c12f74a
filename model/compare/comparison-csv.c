/* Writes the rows that the three tables of a comparison have. */
#include "compare/comparison-csv.h"

#include "coders/families.h"
#include "datafile/csv-writer.h"

typedef struct
{
  EspCsv csv;
  const EspComparison *comparison;
  GArray *gauges; /* EspGauge: the last columns */
} Table;

typedef void (*RowsFunc) (Table *self, guint index);

static void
begin_row (Table *self, guint index)
{
  const EspVariants *variants = self->comparison->variants;
  const EspSettings *settings = self->comparison->runs[index].snapshot->settings;

  esp_csv_add_text (&self->csv, g_ptr_array_index (variants->names, index % variants->n_variants));
  esp_csv_add_text (&self->csv, esp_family_of (settings)->name);
  esp_csv_add_number (&self->csv, esp_settings_get_real (settings, "seed"));
  if (esp_variants_has_folds (variants))
    esp_csv_add_number (&self->csv, esp_settings_get_real (settings, "fold"));
}

static void
end_row (Table *self, const EspScore scores[ESP_N_SETS])
{
  for (guint i = 0; i < self->gauges->len; i++)
    {
      const EspGauge gauge = g_array_index (self->gauges, EspGauge, i);

      esp_csv_add_number (&self->csv, gauge.count == ESP_N_COUNTS ? scores[gauge.set].loss
                                                                  : scores[gauge.set].figures[gauge.count]);
    }
  esp_csv_end_row (&self->csv);
}

/* A run that has not begun has no rows. @columns: the names of those that @add_rows writes itself. */
static void
write_table (GString *out, const EspComparison *comparison, const char *columns, gboolean with_loss,
             RowsFunc add_rows)
{
  g_autoptr (GArray) gauges = g_array_new (FALSE, FALSE, sizeof (EspGauge));
  const EspVariants *variants = comparison->variants;
  Table table = { { out, ',', TRUE }, comparison, gauges };

  g_string_append_printf (out, "entrant,model,seed,%s%s", esp_variants_has_folds (variants) ? "fold," : "",
                          columns);
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    for (EspGauge gauge = { set }; gauge.count < ESP_N_COUNTS + (with_loss != FALSE); gauge.count++)
      if (esp_comparison_has_figure (comparison, gauge))
        {
          g_array_append_val (gauges, gauge);
          g_string_append_printf (out, ",%s_%s", esp_set_names[set],
                                  gauge.count == ESP_N_COUNTS ? "loss" : esp_count_names[gauge.count]);
        }
  esp_csv_end_row (&table.csv);
  for (guint variant = 0; variant < variants->n_variants; variant++)
    for (guint index = variant; index < variants->chosen->len; index += variants->n_variants)
      if (comparison->runs[index].snapshot != NULL)
        add_rows (&table, index);
}

static void
add_run (Table *self, guint index)
{
  static const char *const statuses[] = { [ESP_PAUSED] = "unfinished",
                                          [ESP_RUNNING] = "unfinished",
                                          [ESP_FINISHED] = "finished",
                                          [ESP_STOPPED_EARLY] = "stopped early",
                                          [ESP_DIVERGED] = "diverged" };
  const EspRunState *run = &self->comparison->runs[index];
  const EspNet *net = run->snapshot->problem->net;
  EspScore scores[ESP_N_SETS];

  begin_row (self, index);
  esp_csv_add_text (&self->csv, statuses[run->snapshot->status]);
  esp_csv_add_number (&self->csv, (double) net->dim);
  esp_csv_add_number (&self->csv, (double) esp_net_count_trainable (net));
  esp_csv_add_number (&self->csv, run->snapshot->epoch);
  esp_csv_add_number (&self->csv, run->snapshot->status == ESP_RUNNING
                                      ? run->snapshot->epoch
                                      : esp_snapshot_get_final_epoch (run->snapshot));
  esp_csv_add_float (&self->csv, (float) esp_snapshot_get_seconds (run->snapshot));
  for (guint set = 0; set < ESP_N_SETS; set++)
    scores[set] = esp_tally_get_score (&run->tallies[set]);
  end_row (self, scores);
}

static void
add_heights (Table *self, guint index)
{
  const EspRunState *run = &self->comparison->runs[index];
  const guint width = run->snapshot->problem->bin_width;

  for (guint bin = 0; bin < ESP_HEIGHT_BINS; bin++)
    {
      EspScore scores[ESP_N_SETS];
      gboolean any = FALSE;

      for (guint set = 0; set < ESP_N_SETS; set++)
        for (guint count = 0; count < ESP_N_COUNTS; count++)
          {
            scores[set].figures[count] = esp_tally_get_figure (&run->tallies[set], count, bin, 1);
            any |= !isnan (scores[set].figures[count]);
          }
      if (!any)
        continue;
      begin_row (self, index);
      esp_csv_add_number (&self->csv, bin * width + 1);
      esp_csv_add_number (&self->csv, (bin + 1) * width);
      end_row (self, scores);
    }
}

static void
add_curve (Table *self, guint index)
{
  const EspSnapshot *run = self->comparison->runs[index].snapshot;

  for (guint epoch = 0; epoch < run->history->len; epoch++)
    {
      begin_row (self, index);
      esp_csv_add_number (&self->csv, epoch);
      esp_csv_add_float (&self->csv, (float) esp_snapshot_get_epoch (run, epoch)->seconds);
      end_row (self, esp_snapshot_get_epoch (run, epoch)->scores);
    }
}

void
esp_comparison_write_runs (GString *out, const EspComparison *comparison)
{
  write_table (out, comparison, "status,code_size,weights,epochs,measured_epoch,seconds", TRUE, add_run);
}

void
esp_comparison_write_heights (GString *out, const EspComparison *comparison)
{
  write_table (out, comparison, "min_height,max_height", FALSE, add_heights);
}

void
esp_comparison_write_curves (GString *out, const EspComparison *comparison)
{
  write_table (out, comparison, "epoch,seconds", TRUE, add_curve);
}
