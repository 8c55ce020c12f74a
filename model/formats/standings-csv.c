#include "formats/standings-csv.h"

#include "coders/family.h"
#include "formats/csv-writer.h"

typedef struct
{
  EspCsv csv;
  const EspStandings *standings;
  GArray *gauges; /* EspGauge: the last columns */
} Table;

typedef void (*RowsFunc) (Table *self, guint index);

static void
begin_row (Table *self, guint index)
{
  const EspLineup *lineup = self->standings->lineup;
  const EspSettings *settings = self->standings->runs[index].snapshot->settings;

  esp_csv_add_text (&self->csv, g_ptr_array_index (lineup->names, index % lineup->n_entrants));
  esp_csv_add_text (&self->csv, esp_family_of (settings)->name);
  esp_csv_add_number (&self->csv, esp_settings_get_real (settings, "seed"));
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
write_table (GString *out, const EspStandings *standings, const char *columns, gboolean with_loss,
             RowsFunc add_rows)
{
  g_autoptr (GArray) gauges = g_array_new (FALSE, FALSE, sizeof (EspGauge));
  const EspLineup *lineup = standings->lineup;
  Table table = { { out, ',', TRUE }, standings, gauges };

  g_string_append_printf (out, "entrant,model,seed,%s", columns);
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    for (EspGauge gauge = { set }; gauge.count < ESP_N_COUNTS + (with_loss != FALSE); gauge.count++)
      if (esp_standings_has_figure (standings, gauge))
        {
          g_array_append_val (gauges, gauge);
          g_string_append_printf (out, ",%s_%s", esp_set_names[set],
                                  gauge.count == ESP_N_COUNTS ? "loss" : esp_count_names[gauge.count]);
        }
  esp_csv_end_row (&table.csv);
  for (guint entrant = 0; entrant < lineup->n_entrants; entrant++)
    for (guint index = entrant; index < lineup->chosen->len; index += lineup->n_entrants)
      if (standings->runs[index].snapshot != NULL)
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
  const EspContender *run = &self->standings->runs[index];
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
  const EspContender *run = &self->standings->runs[index];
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
  const EspSnapshot *run = self->standings->runs[index].snapshot;

  for (guint epoch = 0; epoch < run->history->len; epoch++)
    {
      begin_row (self, index);
      esp_csv_add_number (&self->csv, epoch);
      esp_csv_add_float (&self->csv, (float) esp_snapshot_get_epoch (run, epoch)->seconds);
      end_row (self, esp_snapshot_get_epoch (run, epoch)->scores);
    }
}

void
esp_standings_write_runs (GString *out, const EspStandings *standings)
{
  write_table (out, standings, "status,code_size,weights,epochs,measured_epoch,seconds", TRUE, add_run);
}

void
esp_standings_write_heights (GString *out, const EspStandings *standings)
{
  write_table (out, standings, "min_height,max_height", FALSE, add_heights);
}

void
esp_standings_write_curves (GString *out, const EspStandings *standings)
{
  write_table (out, standings, "epoch,seconds", TRUE, add_curve);
}
