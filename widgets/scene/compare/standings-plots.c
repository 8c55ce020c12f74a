#include <glib/gi18n.h>

#include "scene/compare/standings-figures.h"
#include "scene/plot.h"

char *
esp_gauge_get_title (EspGauge gauge)
{
  return g_strdup_printf ("%s, %s",
                          gauge.count == ESP_N_COUNTS ? _ ("Error") : esp_count_get_title (gauge.count),
                          esp_set_get_title (gauge.set));
}

static EspPlot *
begin_plot (EspAxis x, EspGauge gauge)
{
  g_autofree char *title = esp_gauge_get_title (gauge);
  const gboolean share = esp_gauge_is_share (gauge), log = gauge.count == ESP_N_COUNTS;

  return esp_plot_new (x, (EspAxis){ title, log, .percent = share, .tight = share,
                                     .max = share ? 1
                                            : log ? 0
                                                  : 1e-9 });
}

typedef struct
{
  GArray *points, *spreads;
  gboolean is_empty;
} Line;

static Line
line_new (void)
{
  return (Line){ g_array_new (FALSE, FALSE, sizeof (EspPoint)), g_array_new (FALSE, FALSE, sizeof (double)),
                 TRUE };
}

static void
line_append (Line *self, double x, EspSpread y)
{
  const double deviation = isnan (y.deviation) ? 0 : y.deviation;

  g_array_append_vals (self->points, &(EspPoint){ x, y.mean }, 1);
  g_array_append_val (self->spreads, deviation);
  self->is_empty &= isnan (y.mean);
}

static void
line_finish (Line *self, EspPlot *plot, const EspLineup *lineup, guint entrant)
{
  if (!self->is_empty)
    esp_plot_add_series (
        plot, (EspSeries){ g_ptr_array_index (lineup->names, entrant), ESP_SERIES_LINE, entrant,
                           entrant % 2 == 1, (const EspPoint *) self->points->data, self->points->len,
                           lineup->n_seeds > 1 ? (const double *) self->spreads->data : NULL });
  g_array_unref (self->points);
  g_array_unref (self->spreads);
}

/* Where the longest run will end; in time, where it has come to. */
static double
find_end (const EspStandings *standings, gboolean by_time)
{
  double end = by_time ? 0.001 : 1;

  for (guint i = 0; i < standings->lineup->chosen->len; i++)
    {
      const EspSnapshot *run = standings->runs[i].snapshot;

      if (run != NULL && esp_snapshot_can_learn (run))
        end = MAX (end, by_time                    ? esp_snapshot_get_seconds (run)
                        : standings->runs[i].ended ? run->epoch
                                                   : esp_settings_get_real (run->settings, "epochs"));
    }
  return end;
}

EspFigure *
esp_standings_curves_new (const EspStandings *standings, EspGauge gauge, gboolean by_time)
{
  const double end = find_end (standings, by_time);
  EspPlot *plot = begin_plot ((EspAxis){ by_time ? _ ("Seconds of training") : _ ("Epoch"), .whole = !by_time,
                                         .tight = TRUE, .max = end },
                              gauge);

  for (guint entrant = 0; entrant < standings->lineup->n_entrants; entrant++)
    {
      const guint n_epochs = esp_standings_count_epochs (standings, entrant),
                  best = esp_standings_find_best (standings, entrant);
      Line line = line_new ();
      double elapsed = 0, seconds;

      for (guint epoch = 0; epoch < n_epochs; epoch++)
        {
          const EspSpread figure = esp_standings_get_at_epoch (standings, entrant, gauge, epoch, &seconds);

          elapsed += seconds;
          line_append (&line, by_time ? elapsed : epoch, figure);
        }

      /* What does not learn is a level line. */
      if (best != ESP_NONE
          && !esp_snapshot_can_learn (esp_standings_get_run (standings, entrant, best)->snapshot))
        line_append (&line, end, esp_standings_get_at_epoch (standings, entrant, gauge, 0, &seconds));
      line_finish (&line, plot, standings->lineup, entrant);
    }
  return esp_plot_finish (plot);
}

EspFigure *
esp_standings_height_plot_new (const EspStandings *standings, EspGauge gauge)
{
  EspPlot *plot = begin_plot ((EspAxis){ _ ("Height of the tree"), .whole = TRUE }, gauge);

  for (guint entrant = 0; entrant < standings->lineup->n_entrants; entrant++)
    {
      const EspProblem *problem = esp_standings_get_problem (standings, entrant);
      Line line = line_new ();

      for (guint bin = 0; problem != NULL && bin < ESP_HEIGHT_BINS; bin++)
        {
          const EspSpread figure = esp_standings_get_by_height (standings, entrant, gauge, bin, 1);

          if (!isnan (figure.mean))
            line_append (&line, (bin + 0.5) * problem->bin_width + 0.5, figure);
        }
      line_finish (&line, plot, standings->lineup, entrant);
    }
  return esp_plot_finish (plot);
}
