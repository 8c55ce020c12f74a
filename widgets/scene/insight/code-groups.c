/* Sorts the points of the Codes view into groups of one colour. */
#include "scene/insight/code-groups.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/core/marks.h"

#define N_BANDS 7
#define MAX_CLASSES 12
#define NAME_CHARACTERS 14

static double
target_of (const EspCodeSpace *space, const EspNode *node)
{
  const EspSchema *schema = &space->problem->net->schema;
  const double target = node->target != ESP_NONE ? space->examples->targets[node->target] : NAN;

  return schema->target->has_scale ? schema->scaling.mean + schema->scaling.scale * target : target;
}

/* A class, a symbol or a number; NAN if the point has none. */
static double
key_of (const EspCodeSpace *space, guint index, EspColorBy by)
{
  const EspCodePoint *point = esp_code_space_get_point (space, index);
  const EspNode *node = &esp_examples_get_tree (space->examples, point->tree).nodes[point->node];

  switch (by)
    {
    case ESP_COLOR_BY_TARGET:
      return target_of (space, node);
    case ESP_COLOR_BY_ANSWER:
      return space->problem->net->schema.target->has_classes ? point->answer.best_class
                                                             : point->answer.number;
    case ESP_COLOR_BY_SYMBOL:
      return node->symbol;
    default:
      return node->height;
    }
}

static char *
name_band (const EspCodeGroups *self, guint band)
{
  const double from = self->low + band * self->step;

  if (self->by != ESP_COLOR_BY_HEIGHT)
    return g_strdup_printf (_ ("%s to %s"), esp_numeral_rounded (from, 4).text,
                            esp_numeral_rounded (from + self->step, 4).text);
  return self->step == 1 ? g_strdup_printf ("%.0f", from)
                         : g_strdup_printf ("%.0f–%.0f", from, from + self->step - 1);
}

/* The bands of answers are those of the targets, so that they hold still while h learns. */
static void
sort_into_bands (EspCodeGroups *self, const EspCodeSpace *space)
{
  const gboolean heights = self->by == ESP_COLOR_BY_HEIGHT;
  double low = INFINITY, high = -INFINITY;

  for (guint i = 0; i < space->points->len; i++)
    {
      const double key = key_of (space, i, heights ? self->by : ESP_COLOR_BY_TARGET);

      low = fmin (low, key);
      high = fmax (high, key);
    }
  if (!isfinite (high - low))
    low = high = 0;
  self->step = fmax (esp_round_up ((high - low + heights) / N_BANDS), heights);
  self->low = heights ? 1 : floor (low / self->step + 1e-4) * self->step;

  const guint n_bands =
      (guint) CLAMP (ceil ((high + heights - self->low) / self->step - 1e-4), 1, 2 * N_BANDS);
  for (guint band = 0; band < n_bands; band++)
    g_ptr_array_add (self->names, name_band (self, band));
  for (guint i = 0; i < space->points->len; i++)
    {
      const double band = (key_of (space, i, self->by) - self->low) / self->step + 1e-4;

      self->of_point[i] = isnan (band) ? n_bands : (guint) CLAMP (band, 0, n_bands - 1);
    }
}

/* A class keeps the colour that it has in the other views. */
static void
sort_by_class (EspCodeGroups *self, const EspCodeSpace *space)
{
  const EspNames *classes = space->problem->net->schema.classes;
  const guint count = MIN (esp_names_count (classes), MAX_CLASSES);

  self->classes = classes;
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (self->names, esp_shorten (esp_names_get (classes, i), NAME_CHARACTERS));
  for (guint i = 0; i < space->points->len; i++)
    {
      const double key = key_of (space, i, self->by);

      self->of_point[i] = key >= 0 && key < count ? (guint) key : count;
    }
}

static void
sort_by_symbol (EspCodeGroups *self, const EspCodeSpace *space)
{
  const EspNames *symbols = space->examples->input.dataset->symbols;
  g_autofree float *counts = g_new0 (float, esp_names_count (symbols));
  guint commonest[ESP_N_CLASS_COLORS - 1], count = 0;

  for (guint i = 0; i < space->points->len; i++)
    counts[(guint) key_of (space, i, self->by)]++;
  for (; count < G_N_ELEMENTS (commonest); count++)
    {
      const guint symbol = commonest[count] = (guint) esp_argmax (counts, esp_names_count (symbols));
      const char *name = esp_names_get (symbols, symbol);

      if (counts[symbol] == 0)
        break;
      counts[symbol] = 0;
      g_ptr_array_add (self->names, esp_shorten (*name != 0 ? name : _ ("no symbol"), NAME_CHARACTERS));
    }
  for (guint i = 0; i < space->points->len; i++)
    for (self->of_point[i] = 0;
         self->of_point[i] < count && commonest[self->of_point[i]] != key_of (space, i, self->by);)
      self->of_point[i]++;
}

void
esp_code_groups_init (EspCodeGroups *self, const EspCodeSpace *space, EspColorBy by)
{
  const EspNet *net = space->problem->net;

  if (by <= ESP_COLOR_BY_ANSWER && !esp_probe_can_read (net))
    by = ESP_COLOR_BY_SYMBOL;
  *self = (EspCodeGroups){ by, g_ptr_array_new_with_free_func (g_free), g_new (guint, space->points->len) };
  if (by == ESP_COLOR_BY_SYMBOL)
    sort_by_symbol (self, space);
  else if (by == ESP_COLOR_BY_HEIGHT || net->schema.target->has_scale)
    sort_into_bands (self, space);
  else
    sort_by_class (self, space);
  g_ptr_array_add (self->names, g_strdup (by != ESP_COLOR_BY_TARGET        ? _ ("others")
                                          : self->names->len < MAX_CLASSES ? _ ("no target")
                                                                           : _ ("none or another")));
}

void
esp_code_groups_clear (EspCodeGroups *self)
{
  g_ptr_array_unref (self->names);
  g_free (self->of_point);
}
