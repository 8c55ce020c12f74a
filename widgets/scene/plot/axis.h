/* An axis of a plot: its range, its round ticks, and their labels. */
#pragma once

#include "scene/core/geometry.h"

#define ESP_MAX_TICKS 64

typedef struct
{
  const char *title;
  gboolean log;                  /* values that are not above zero are left out */
  gboolean whole;                /* ticks only at whole numbers */
  gboolean percent;              /* values are shares of 1 */
  gboolean tight;                /* the range is not widened to round numbers */
  double min, max;               /* if they differ, the range takes in at least these */
  const char *const *categories; /* (nullable): names for 0, 1, 2 and so on, ending with NULL */
} EspAxis;

typedef struct
{
  double low, high;
  guint n_ticks;
  double ticks[ESP_MAX_TICKS];
  double step;
} EspTicks;

/* For data from @low to @high, which is none if @low is the greater; with about @wanted ticks. */
EspTicks esp_axis_choose_ticks (const EspAxis *self, double low, double high, double wanted);

/* 0 at the low end of the range, and 1 at the high end. */
double esp_axis_get_share (const EspAxis *self, const EspTicks *ticks, double value);

gboolean esp_axis_can_show (const EspAxis *self, double value);

/* Returns: (transfer full): a tick's label; with @ticks NULL, a value for a read-out. */
char *esp_axis_format (const EspAxis *self, const EspTicks *ticks, double value);
