/* Keeps the data of a plot, and thins it to what can be seen. */
#include <string.h>

#include "scene/plot/plot-private.h"

#define OUTLINE_RUNS 2048

/* A larger cloud shows a sample of this size, and a point in each cell of a grid where the sample has none.
 */
#define CLOUD_SAMPLE 1500
#define CLOUD_GRID 24

static gpointer
own (EspPlot *self, gconstpointer data, gsize size)
{
  gpointer copy = g_memdup2 (data, size);

  g_ptr_array_add (self->owned, copy);
  return copy;
}

static const char *
own_text (EspPlot *self, const char *text)
{
  return text != NULL ? own (self, text, strlen (text) + 1) : NULL;
}

static EspAxis
own_axis (EspPlot *self, EspAxis axis)
{
  axis.title = own_text (self, axis.title != NULL ? axis.title : "");
  if (axis.categories != NULL)
    {
      const char **names =
          own (self, axis.categories, (g_strv_length ((char **) axis.categories) + 1) * sizeof (char *));

      for (const char **name = names; *name != NULL; name++)
        *name = own_text (self, *name);
      axis.categories = names;
    }
  return axis;
}

gboolean
esp_plot_can_show (const EspPlot *self, EspPoint point)
{
  return esp_axis_can_show (&self->x, point.x) && esp_axis_can_show (&self->y, point.y);
}

guint
esp_plot_find (const EspPlot *self, const EspSeries *series, double x)
{
  guint low = 0, high = series->count;

  while (low < high)
    {
      const guint middle = low + (high - low) / 2;

      if (series->points[middle].x < x)
        low = middle + 1;
      else
        high = middle;
    }

  const gboolean by_x = series->kind == ESP_SERIES_LINE || series->kind == ESP_SERIES_BARS;
  return by_x && low < series->count && series->points[low].x == x
                 && esp_plot_can_show (self, series->points[low])
             ? low
             : G_MAXUINT;
}

static void
append_line (GString *text, const char *name, const EspAxis *axis, double value)
{
  g_autofree char *formatted = esp_axis_format (axis, NULL, value);

  g_string_append_printf (text, "%s%s%s%s", text->len > 0 ? "\n" : "", name, *name != 0 ? ": " : "",
                          formatted);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const EspPlot *self = (const EspPlot *) figure;
  EspPoint point;

  if (!esp_plot_get_point (figure, ref, &point))
    return NULL;

  const gboolean alone = esp_plot_get_series (self, ref.bank)->data.kind == ESP_SERIES_POINTS;
  if (esp_plot_get_series (self, ref.bank)->data.kind != ESP_SERIES_LINE
      && esp_plot_get_series (self, ref.bank)->data.kind != ESP_SERIES_PATH && self->describe != NULL)
    return self->describe (self->data, ref);

  GString *text = g_string_new (NULL);
  append_line (text, self->x.title, &self->x, point.x);
  if (alone)
    append_line (text, self->y.title, &self->y, point.y);
  for (guint s = 0; !alone && s < self->series->len; s++)
    {
      const EspSeries *series = &esp_plot_get_series (self, s)->data;
      const guint index = esp_plot_find (self, series, point.x);

      if (index == G_MAXUINT || (series->name == NULL && s != ref.bank))
        continue;
      append_line (text, series->name != NULL ? series->name : self->y.title, &self->y,
                   series->points[index].y);
      if (series->spreads != NULL)
        {
          g_autofree char *spread = esp_axis_format (&self->y, NULL, series->spreads[index]);

          g_string_append_printf (text, " ± %s", spread);
        }
    }
  return g_string_free (text, FALSE);
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  EspRef to = from;
  EspPoint point;

  if (step == ESP_MOVE_OUT)
    return (EspRef){ 0 };
  if (!esp_plot_get_point (figure, from, &point))
    to = (EspRef){ ESP_REF_POINT };
  else
    {
      to.unit += (step == ESP_MOVE_RIGHT) - (step == ESP_MOVE_LEFT);
      to.bank += (step == ESP_MOVE_DOWN) - (step == ESP_MOVE_UP);
    }
  if (to.bank != from.bank && !esp_plot_get_point (figure, to, &point))
    to.unit = 0;
  return esp_plot_get_point (figure, to, &point) ? to : from;
}

static void
clear (EspFigure *figure)
{
  const EspPlot *self = (const EspPlot *) figure;

  for (guint s = 0; s < self->series->len; s++)
    g_array_unref (esp_plot_get_series (self, s)->outline);
  g_array_unref (self->series);
  g_array_unref (self->markers);
  g_ptr_array_unref (self->owned);
  if (self->destroy != NULL)
    self->destroy (self->data);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  esp_plot_draw_in_frame (figure, scene, view);
}

static const EspFigureKind kind = { draw, .describe = describe, .move = move, .clear = clear };

EspPlot *
esp_plot_new (EspAxis x, EspAxis y)
{
  EspPlot *self = esp_figure_new (&kind, sizeof (EspPlot));

  self->figure.elastic = TRUE;
  self->figure.bounds = (EspBox){ 0, 0, 440, 280 };
  self->owned = g_ptr_array_new_with_free_func (g_free);
  self->series = g_array_new (FALSE, FALSE, sizeof (EspPlotSeries));
  self->markers = g_array_new (FALSE, FALSE, sizeof (EspPlotMarker));
  self->x = own_axis (self, x);
  self->y = own_axis (self, y);
  self->low = (EspPoint){ INFINITY, INFINITY };
  self->high = (EspPoint){ -INFINITY, -INFINITY };
  return self;
}

GArray *
esp_plot_thin (const EspPlot *self, const EspSeries *series, const GArray *indices, guint n_runs)
{
  const guint count = indices != NULL ? indices->len : series->count,
              run = count > 2 * n_runs ? (count + n_runs - 1) / n_runs : 1;
  const EspPoint *points = series->points;
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (guint));

  /* The first and the last point are always kept. */
  for (guint start = 0, end = 1; start < count;
       start = end, end = MAX (MIN (start + run, count - 1), start + 1))
    {
      guint lowest = G_MAXUINT, highest = G_MAXUINT;

      for (guint i = start; i < end; i++)
        {
          const guint index = indices != NULL ? g_array_index (indices, guint, i) : i;

          if (lowest == G_MAXUINT || !esp_plot_can_show (self, points[lowest]))
            lowest = highest = index;
          else if (esp_plot_can_show (self, points[index]))
            {
              lowest = points[index].y < points[lowest].y ? index : lowest;
              highest = points[index].y > points[highest].y ? index : highest;
            }
        }
      g_array_append_vals (kept, (const guint[]){ MIN (lowest, highest), MAX (lowest, highest) },
                           lowest != highest ? 2 : 1);
    }
  return kept;
}

static void
take_in (EspPlot *self, EspPoint point)
{
  if (!esp_plot_can_show (self, point))
    return;
  self->low = (EspPoint){ MIN (self->low.x, point.x), MIN (self->low.y, point.y) };
  self->high = (EspPoint){ MAX (self->high.x, point.x), MAX (self->high.y, point.y) };
}

void
esp_plot_add_series (EspPlot *self, EspSeries series)
{
  series.name = own_text (self, series.name);
  series.points = own (self, series.points, series.count * sizeof (EspPoint));
  series.spreads = own (self, series.spreads, series.count * sizeof (double));
  series.bar_width = series.kind != ESP_SERIES_BARS ? 0 : series.bar_width > 0 ? series.bar_width : 1;
  self->x.tight |= series.kind == ESP_SERIES_BARS;
  for (guint i = 0; i < series.count; i++)
    {
      const EspPoint point = series.points[i];
      const double spread = series.spreads != NULL ? series.spreads[i] : 0;

      take_in (self, (EspPoint){ point.x + series.bar_width / 2, point.y + spread });
      take_in (self, (EspPoint){ point.x - series.bar_width / 2,
                                 series.kind == ESP_SERIES_BARS ? 0 : point.y - spread });
    }

  const EspPlotSeries added = { series, series.kind == ESP_SERIES_LINE
                                            ? esp_plot_thin (self, &series, NULL, OUTLINE_RUNS)
                                            : g_array_new (FALSE, FALSE, sizeof (guint)) };
  self->n_scattered += series.kind == ESP_SERIES_POINTS ? series.count : 0;
  g_array_append_val (self->series, added);
}

void
esp_plot_add_marker (EspPlot *self, double x, const char *label)
{
  const EspPlotMarker marker = { x, own_text (self, label) };

  g_array_append_val (self->markers, marker);
}

void
esp_plot_add_levels (EspPlot *self, const EspPlotLevel levels[ESP_MAX_PLOT_LEVELS])
{
  for (guint i = 0; i < ESP_MAX_PLOT_LEVELS; i++)
    if (levels[i].label != NULL && esp_axis_can_show (&self->y, levels[i].y))
      {
        self->levels[i] = (EspPlotLevel){ own_text (self, levels[i].label), levels[i].y };
        self->low.y = MIN (self->low.y, levels[i].y);
        self->high.y = MAX (self->high.y, levels[i].y);
      }
}

void
esp_plot_set_playhead (EspPlot *self, double x, const char *label)
{
  self->playhead = (EspPlotMarker){ x, own_text (self, label) };
}

void
esp_plot_set_legend_title (EspPlot *self, const char *title)
{
  self->legend_title = own_text (self, title);
}

void
esp_plot_set_square (EspPlot *self)
{
  self->square = TRUE;
  self->figure.bounds = (EspBox){ 0, 0, 340, 350 };
}

void
esp_plot_set_note (EspPlot *self, const char *note)
{
  self->note = own_text (self, note);
}

void
esp_plot_set_band_name (EspPlot *self, const char *name)
{
  self->band_name = own_text (self, name);
}

void
esp_plot_set_message (EspPlot *self, const char *message)
{
  self->message = own_text (self, message);
}

void
esp_plot_set_describer (EspPlot *self, char *(*func) (gconstpointer data, EspRef point), gpointer data,
                        GDestroyNotify destroy)
{
  self->describe = func;
  self->data = data;
  self->destroy = destroy;
}

static guint
cell_along (const EspAxis *axis, double low, double high, double value)
{
  const double share = axis->log ? log (value / low) / log (high / low) : (value - low) / (high - low);

  return share < 1 ? (guint) (CLOUD_GRID * share) : CLOUD_GRID - 1;
}

static void
thin_cloud (const EspPlot *self, const EspPlotSeries *series)
{
  const guint stride = self->n_scattered <= 2 * CLOUD_SAMPLE ? 1 : self->n_scattered / CLOUD_SAMPLE;
  gboolean taken[CLOUD_GRID][CLOUD_GRID] = { 0 };

  for (guint round = 0; round < (stride > 1 ? 2U : 1U); round++)
    for (guint i = 0; i < series->data.count; i += round == 0 ? stride : 1)
      {
        const EspPoint point = series->data.points[i];

        if (!esp_plot_can_show (self, point))
          continue;

        gboolean *cell = &taken[cell_along (&self->y, self->low.y, self->high.y, point.y)]
                               [cell_along (&self->x, self->low.x, self->high.x, point.x)];
        if (round == 0 || !*cell)
          g_array_append_val (series->outline, i);
        *cell = TRUE;
      }
}

EspFigure *
esp_plot_finish (EspPlot *self)
{
  for (guint s = 0; s < self->series->len; s++)
    if (esp_plot_get_series (self, s)->data.kind == ESP_SERIES_POINTS)
      thin_cloud (self, esp_plot_get_series (self, s));
  return &self->figure;
}

gboolean
esp_plot_pick_x (const EspFigure *figure, const EspView *view, double across, double *x)
{
  const EspPlot *self = (const EspPlot *) figure;

  if (figure->kind != &kind || self->message != NULL)
    return FALSE;

  g_autoptr (EspScene) unused = esp_scene_new ();
  const EspPlotFrame frame = esp_plot_draw_in_frame (figure, unused, view);
  const double share = CLAMP ((across - frame.box.x) / frame.box.width, 0, 1);
  *x = self->x.log ? frame.x.low * pow (frame.x.high / frame.x.low, share)
                   : frame.x.low + share * (frame.x.high - frame.x.low);
  return TRUE;
}

gboolean
esp_plot_get_point (const EspFigure *figure, EspRef ref, EspPoint *point)
{
  const EspPlot *self = (const EspPlot *) figure;

  if (figure->kind != &kind || ref.kind != ESP_REF_POINT || ref.bank >= self->series->len
      || ref.unit >= esp_plot_get_series (self, ref.bank)->data.count)
    return FALSE;
  *point = esp_plot_get_series (self, ref.bank)->data.points[ref.unit];
  return TRUE;
}

gboolean
esp_figure_is_message (const EspFigure *figure)
{
  return figure->kind == &kind && ((const EspPlot *) figure)->message != NULL;
}

gconstpointer
esp_plot_get_data (const EspFigure *figure)
{
  return figure->kind == &kind ? ((const EspPlot *) figure)->data : NULL;
}
