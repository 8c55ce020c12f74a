/* Chooses the range and ticks of an axis, and writes their labels. */
#include "scene/plot/axis.h"

#include "base/text.h"
#include "scene/core/marks.h"

/* Beyond this, differences overflow. */
#define LARGEST 1e300

gboolean
esp_axis_can_show (const EspAxis *self, double value)
{
  return fabs (value) < LARGEST && (!self->log || value > 1 / LARGEST);
}

static void
add_tick (EspTicks *ticks, double value)
{
  const double slack = 1e-9 * MIN (ticks->high - ticks->low, fabs (value) + ticks->step);

  if (value >= ticks->low - slack && value <= ticks->high + slack && ticks->n_ticks < ESP_MAX_TICKS)
    ticks->ticks[ticks->n_ticks++] = value;
}

static EspTicks
choose_linear (const EspAxis *self, double low, double high, double wanted)
{
  if (high - low <= 1e-12 * fabs (high))
    {
      const double reach = high != 0 ? fabs (high) / 10 : 1;

      high += reach;
      low -= low != 0 ? reach : 0;
    }

  const double step =
      MAX (esp_round_up ((high - low) / wanted), self->whole || self->categories != NULL ? 1 : 0);
  EspTicks ticks = { self->tight ? low : floor (low / step + 1e-9) * step,
                     self->tight ? high : ceil (high / step - 1e-9) * step, .step = step };

  for (guint i = 0; i <= ESP_MAX_TICKS; i++)
    add_tick (&ticks, (floor (ticks.low / step) + i) * step);
  return ticks;
}

/* Powers of ten; and where there is room, 2 and 5 times them. */
static EspTicks
choose_log (double low, double high, double wanted)
{
  EspTicks ticks = { 1 / esp_round_up (1 / low), esp_round_up (high) };

  if (ticks.high <= ticks.low * 1.001)
    ticks.high = 10 * ticks.low;

  const double first = floor (log10 (ticks.low)), decades = log10 (ticks.high) - log10 (ticks.low),
               stride = ceil (decades / wanted);
  for (guint i = 0; i <= ESP_MAX_TICKS; i++)
    {
      const double power = pow (10, (floor (first / stride) + i) * stride);

      add_tick (&ticks, power);
      if (decades * 3 <= MAX (wanted + 1, 4.5))
        {
          add_tick (&ticks, 2 * power);
          add_tick (&ticks, 5 * power);
        }
    }
  return ticks;
}

EspTicks
esp_axis_choose_ticks (const EspAxis *self, double low, double high, double wanted)
{
  if (self->min != self->max)
    {
      low = esp_axis_can_show (self, self->min) ? MIN (low, self->min) : low;
      high = MAX (high, self->max);
    }
  if (low > high)
    {
      low = self->log ? 0.1 : 0;
      high = 1;
    }
  wanted = CLAMP (wanted, 2, ESP_MAX_TICKS / 4.0);
  return self->log ? choose_log (low, high, wanted) : choose_linear (self, low, high, wanted);
}

double
esp_axis_get_share (const EspAxis *self, const EspTicks *ticks, double value)
{
  if (self->log)
    return (log (value) - log (ticks->low)) / (log (ticks->high) - log (ticks->low));
  return (value - ticks->low) / (ticks->high - ticks->low);
}

char *
esp_axis_format (const EspAxis *self, const EspTicks *ticks, double value)
{
  const double factor = self->percent ? 100 : 1;
  EspNumeral numeral = esp_numeral_rounded (value * factor, self->percent ? 3 : 4);

  if (self->categories != NULL)
    return g_strdup (value >= 0 && value < g_strv_length ((char **) self->categories)
                         ? self->categories[lround (floor (value))]
                         : "");
  if (ticks != NULL && !self->log && ticks->step * factor > 1e-6)
    numeral = esp_numeral_fixed (value * factor, (int) MAX (0, ceil (-log10 (ticks->step * factor) - 1e-9)));
  return g_strconcat (numeral.text, self->percent ? "%" : "", NULL);
}
