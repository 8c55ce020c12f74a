/* The plot of the gradient's size by depth. */
#include <glib/gi18n.h>

#include "coders/families.h"
#include "inspect/backward.h"
#include "inspect/probe.h"
#include "scene/insight/insight-figures.h"
#include "scene/plot/plot.h"

#define SAMPLE_NODES 1500

/* Takes @sizes. Returns how many depths there are. */
static guint
add_line (EspPlot *plot, const char *name, guint color, gboolean dashed, GArray *sizes)
{
  g_autoptr (GArray) owned = sizes;
  g_autofree EspPoint *points = g_new (EspPoint, owned->len);

  for (guint depth = 0; depth < owned->len; depth++)
    points[depth] = (EspPoint){ depth, g_array_index (owned, double, depth) };
  if (owned->len > 0)
    esp_plot_add_series (plot, (EspSeries){ name, ESP_SERIES_LINE, color, dashed, points, owned->len });
  return owned->len;
}

/* A new network of @family with codes of the same size, built for the sample alone. */
static void
add_untrained (EspPlot *plot, const EspProblem *own, const EspFamily *family, EspDataset *sample, guint color)
{
  static const char *const kept[] = { "dim", "seed", "target-kind" };
  g_autoptr (EspSettings) settings = esp_settings_new ();

  esp_settings_set (settings, "model", family->name);
  for (gsize i = 0; i < G_N_ELEMENTS (kept); i++)
    esp_settings_set (settings, kept[i], esp_settings_get (own->settings, kept[i]));

  g_autoptr (EspProblem) problem = esp_problem_new (&(EspData){ { sample } }, settings, NULL);
  if (problem == NULL || !esp_net_learns_through_structure (problem->net))
    return;

  g_autoptr (EspWeights) weights = esp_problem_draw_weights (problem);
  g_autofree char *name = g_strdup_printf (_ ("%s, untrained"), _ (family->title));
  add_line (plot, name, color, TRUE, esp_backward_measure_depths (problem->net, weights, sample));
}

EspFigure *
esp_gradient_plot_new (const EspSubject *subject, const EspViewOptions *options)
{
  const EspProblem *problem = subject->trace->problem;
  const EspExamples *train = problem->sets[ESP_TRAIN];
  g_autoptr (GArray) indices =
      esp_probe_sample_trees (train, esp_probe_afford_nodes (problem->net, 3 * SAMPLE_NODES) / 3);
  g_autoptr (EspDataset) sample =
      esp_backward_keep_root_targets (train->input.dataset, (const guint *) indices->data, indices->len);
  EspPlot *plot =
      esp_plot_new ((EspAxis){ _ ("Depth below the root"), .whole = TRUE, .tight = TRUE, .max = 1 },
                    (EspAxis){ _ ("Gradient (root = 1)"), .log = TRUE });
  guint color = 0, n_depths = add_line (plot, _ ("this network"), color++, FALSE,
                                        esp_backward_measure_depths (problem->net, subject->weights, sample));

  n_depths +=
      add_line (plot, _ ("on this tree"), G_MAXUINT, FALSE, esp_backward_measure_trace (subject->trace));
  for (const EspFamily *const *family = esp_families; *family != NULL; family++)
    if ((*family)->learning == ESP_LEARNS_WITH_HEAD && !(*family)->reshapes)
      add_untrained (plot, problem, *family, sample, color++);
  if (n_depths == 0)
    esp_plot_set_message (plot, _ ("No error is left to send down these trees"));
  return esp_plot_finish (plot);
}
