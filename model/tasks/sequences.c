/* Sequences, which are trees of fan-out 1 with the first symbol at the leaf. */
#include <glib/gi18n.h>
#include <math.h>

#include "base/text.h"
#include "tasks/grammar.h"

#define WAVE_NOISE 0.1

static double
count_ones (const EspTree *tree, guint node, double before, double same, guint size)
{
  return before + esp_node_is (tree, node, "1");
}

static char *
solve_parity (const EspTree *tree, guint size)
{
  return g_strdup (fmod (esp_evaluate (tree, count_ones, size), 2) == 0 ? "even" : "odd");
}

/* Once a bracket has closed that was not open, the depth stays NAN. */
static double
depth_after (const EspTree *tree, guint node, double before, double same, guint size)
{
  const double depth = before + esp_node_is (tree, node, "[") - esp_node_is (tree, node, "]");

  return depth >= 0 ? depth : NAN;
}

static char *
solve_brackets (const EspTree *tree, guint size)
{
  return g_strdup (esp_evaluate (tree, depth_after, size) == 0 ? "yes" : "no");
}

/* A balanced text, in which half the time one sign is changed, or two are swapped. */
static gboolean
make_brackets (const EspDraw *draw, GError **error)
{
  g_autofree char *text = g_malloc (draw->height);
  const guint first = esp_random_between (draw->random, 0, draw->height - 1);
  const guint second = esp_random_between (draw->random, 0, draw->height - 1);

  for (guint i = 0, depth = 0; i < draw->height; i++)
    {
      const guint left = draw->height - i - 1;

      do
        text[i] = "[[]]x"[esp_random_between (draw->random, 0, 4)];
      while (text[i] == ']' ? depth == 0 : depth + (text[i] == '[') > left);
      depth += (text[i] == '[') - (text[i] == ']');
    }

  const char taken = text[first];
  const guint fault = esp_random_between (draw->random, 0, 3);
  if (fault == 0)
    text[first] = taken == '[' ? ']' : '[';
  else if (fault == 1)
    {
      text[first] = text[second];
      text[second] = taken;
    }
  for (guint i = 0; i < draw->height; i++)
    if (!esp_builder_push (draw->builder, esp_builder_label (draw->builder, (char[]){ text[i], '\0' }), i > 0,
                           error))
      return FALSE;
  return TRUE;
}

/* Two sines whose periods have no common multiple, and noise. Each tree is the values before its target. */
static gboolean
make_wave (EspBuilder *builder, GRand *random, const EspRequest *request, GError **error)
{
  const guint length = request->min_height + request->count;
  const double phase = g_rand_double_range (random, 0, 2 * G_PI);
  g_autofree double *values = g_new (double, length);

  if ((guint64) request->count * request->max_height * sizeof (EspNode) > ESP_MAX_FILE_BYTES)
    return esp_task_refuse_size (error);
  esp_builder_set_times (builder, (EspTimes){ TRUE, request->min_height + 1, 1 });
  for (guint t = 0; t < length; t++)
    {
      const double angle = 2 * G_PI * t / request->size;
      const double noise = g_rand_double_range (random, -WAVE_NOISE, WAVE_NOISE);
      const guint first = t - MIN (t, request->max_height);

      values[t] = round (1000 * (sin (angle + phase) + 0.5 * sin (G_E * angle) + noise)) / 1000 + 0.0;
      if (t < request->min_height)
        continue;
      for (guint i = first; i < t; i++)
        {
          EspLabel label = esp_builder_label (builder, "");

          if (!esp_builder_add_value (builder, &label, values[i], error)
              || !esp_builder_push (builder, label, i > first, error))
            return FALSE;
        }
      if (!esp_builder_end_tree (builder, esp_numeral_exact (values[t]).text, error))
        return FALSE;
    }
  return TRUE;
}

/* clang-format off */
static const EspRule bit_rules[] = { { 1, "0 1" }, { 1, "0 1", { 1 } }, { 0 } };

const EspTask esp_task_parity = {
  .name = "parity",
  .title = N_("Parity"),
  .summary = N_("Is the number of ones in a sequence even or odd?"),
  .defaults = { 600, 1, 10, 1 }, .lowest = 1, .highest = ESP_MAX_HEIGHT,
  .grammar = &(const EspGrammar){ bit_rules }, .solve = solve_parity,
};

const EspTask esp_task_brackets = {
  .name = "brackets",
  .title = N_("Balanced brackets"),
  .summary = N_("Does each bracket in a sequence have its partner?"),
  .defaults = { 1000, 2, 12, 1 }, .lowest = 1, .highest = ESP_MAX_HEIGHT, .balanced = TRUE,
  .make = make_brackets, .solve = solve_brackets,
};

const EspTask esp_task_wave = {
  .name = "wave",
  .title = N_("Forecast a wave"),
  .summary = N_("Which value comes next in a noisy sum of two waves?"),
  .size_help = N_("the period of the slower wave"),
  .defaults = { 400, 12, 12, 1, 40 }, .lowest = 1, .highest = ESP_MAX_HEIGHT,
  .least_size = 6, .greatest_size = 100000,
  .make_all = make_wave,
};
/* clang-format on */
