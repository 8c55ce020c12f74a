/* The table of views, and which of them apply to a network. */
#include "scene/views.h"

#include <glib/gi18n.h>

#include "inspect/backward.h"
#include "inspect/probe.h"
#include "molecule/molecule.h"
#include "scene/insight/insight-figures.h"
#include "scene/lab/drawing.h"
#include "scene/molecule/molecule-figure.h"
#include "scene/network/decoding-figures.h"
#include "scene/network/network-figures.h"
#include "scene/plot/curves.h"
#include "scene/tree/tree-figure.h"
#include "tasks/drawings.h"

static gboolean
has_decoder (const EspProblem *problem)
{
  return esp_net_get_decoder (problem->net) != NULL;
}
static gboolean
is_series (const EspProblem *problem)
{
  return problem->data.sets[ESP_TRAIN]->times.is_series && problem->net->schema.target->has_scale;
}
static gboolean
has_targets (const EspProblem *problem)
{
  return problem->net->schema.target->has_head;
}
static gboolean
has_score (const EspProblem *problem)
{
  return has_targets (problem) || problem->net->family->learning == ESP_LEARNS_TO_DECODE;
}
static gboolean
recovers_beside_targets (const EspProblem *problem)
{
  return has_targets (problem) && problem->net->family->learning == ESP_LEARNS_TO_DECODE;
}

static gboolean
has_molecules (const EspProblem *problem)
{
  return esp_dataset_has_molecules (problem->data.sets[ESP_TRAIN]);
}

static gboolean
has_drawings (const EspProblem *problem)
{
  const EspExamples *examples = problem->sets[ESP_TRAIN];
  const EspTree first = esp_examples_get_tree (examples, examples->indices[0]);
  g_autofree EspDrawingRegion *regions = first.n_nodes > 1 ? esp_drawing_read (&first, NULL) : NULL;

  return regions != NULL;
}

/* h has never read the code of a single atom, so its answer for one would mean nothing. */
static gboolean
can_be_read (const EspProblem *problem)
{
  return esp_probe_can_read (problem->net) && problem->net->schema.atom_depth == 0;
}
static gboolean
learns_through_structure (const EspProblem *problem)
{
  return esp_net_learns_through_structure (problem->net);
}
static gboolean
has_gradient_by_depth (const EspProblem *problem)
{
  return learns_through_structure (problem) && problem->net->schema.atom_depth == 0;
}

static EspFigure *
build_tree (const EspSubject *subject, const EspViewOptions *options)
{
  const EspTree tree = esp_dataset_get_tree (subject->tree, 0);

  const EspTrace *trace = subject->trace;
  const EspLook look = options->tree.look;

  if (esp_tree_is_series (&tree) && (look == ESP_LOOK_LINE || (look == ESP_LOOK_BEST && tree.n_nodes > 1)))
    return esp_series_plot_new (&tree, trace != NULL && trace->net->schema.target->has_scale
                                           ? esp_trace_get_answer (trace, esp_tree_root (&trace->tree)).number
                                           : NAN);
  return subject->trace != NULL ? esp_tree_figure_new_traced (subject->trace, &options->tree)
                                : esp_tree_figure_new_with_targets (&tree, &options->tree);
}

/* A tree that is no drawing, as while it is being typed, is shown as a tree. */
static EspFigure *
build_drawing (const EspSubject *subject, const EspViewOptions *options)
{
  EspFigure *drawing = subject->trace != NULL ? esp_drawing_figure_new_traced (subject->trace) : NULL;

  return drawing != NULL ? drawing : build_tree (subject, options);
}

static EspFigure *
build_answers (const EspSubject *subject, const EspViewOptions *options)
{
  return esp_tree_figure_new_answered (subject->trace, &options->tree);
}
static EspFigure *
build_round_trip (const EspSubject *subject, const EspViewOptions *options)
{
  return esp_round_trip_figure_new (subject, &options->tree);
}
static EspFigure *
build_unfolded (const EspSubject *subject, const EspViewOptions *options)
{
  return esp_unfolded_figure_new (subject->trace, &options->tree);
}
static EspFigure *
build_folded (const EspSubject *subject, const EspViewOptions *options)
{
  return esp_folded_figure_new (subject, &options->tree);
}

static EspFigure *
build_cell (const EspSubject *subject, const EspViewOptions *options)
{
  return esp_cell_figure_new (subject->trace);
}
static EspFigure *
build_decoding (const EspSubject *subject, const EspViewOptions *options)
{
  return esp_decoder_figure_new (subject, &options->tree);
}
static EspFigure *
build_forecast (const EspSubject *subject, const EspViewOptions *options)
{
  return esp_forecast_plot_new (subject->snapshot, subject->weights);
}
static EspFigure *
build_curve (const EspSubject *subject, const EspViewOptions *options)
{
  return esp_error_plot_new (subject->snapshot, subject->checkpoint, options->log);
}
static EspFigure *
build_score (const EspSubject *subject, const EspViewOptions *options)
{
  return esp_score_plot_new (subject->snapshot, subject->checkpoint,
                             esp_problem_get_main_count (subject->snapshot->problem), options->log,
                             options->baselines);
}
static EspFigure *
build_recovered (const EspSubject *subject, const EspViewOptions *options)
{
  return esp_score_plot_new (subject->snapshot, subject->checkpoint, ESP_COUNT_RECOVERED, FALSE, NULL);
}
static EspFigure *
build_heights (const EspSubject *subject, const EspViewOptions *options)
{
  return esp_height_plot_new (subject->snapshot, subject->checkpoint);
}

/* clang-format off */
const EspViewKind esp_views[] = {
  { "tree", N_("Tree"), N_("The tree that the network reads"),
    ESP_PANE_TREE, FALSE, NULL, build_tree },
  { "molecule", N_("Molecule"), N_("The structure, and what each atom adds to the answer"),
    ESP_PANE_TREE, FALSE, has_molecules, esp_molecule_figure_new },
  { "drawing", N_("Drawing"), N_("A drawing beside its tree of regions"),
    ESP_PANE_TREE, FALSE, has_drawings, build_drawing },
  { "round-trip", N_("Round trip"), N_("The decoded tree beside the one that it should be"),
    ESP_PANE_TREE, TRUE, has_decoder, build_round_trip },
  { "answers", N_("Answers"), N_("What h answers for the subtree at every node"),
    ESP_PANE_TREE, TRUE, can_be_read, build_answers },

  { "forecast", N_("Forecast"), N_("Each value as the network forecasts it from those before"),
    ESP_PANE_NETWORK, FALSE, is_series, build_forecast, "tree" },
  { "unfolded", N_("Unfolded"), N_("One copy of the network at each node of the tree"),
    ESP_PANE_NETWORK, TRUE, NULL, build_unfolded, "tree", .draws_tree = TRUE },
  { "folded", N_("Folded"), N_("The single network that every node uses, with its feedback loops"),
    ESP_PANE_NETWORK, TRUE, NULL, build_folded, "tree" },
  { "cell", N_("Cell"), N_("What happens inside one copy, with its equations"),
    ESP_PANE_NETWORK, TRUE, NULL, build_cell, "tree" },
  { "decoding", N_("Decoding"), N_("How the decoder g turns a code into a tree"),
    ESP_PANE_NETWORK, TRUE, has_decoder, build_decoding, "round-trip" },
  { "codes", N_("Codes"), N_("The code of every subtree as a point, and this tree’s path among them"),
    ESP_PANE_NETWORK, TRUE, NULL, esp_codes_figure_new, "tree" },
  { "weights", N_("Weights"), N_("All weights, with a row for each neuron and a column for each input"),
    ESP_PANE_NETWORK, TRUE, NULL, esp_weights_figure_new, "tree" },
  { "backward", N_("Backward"), N_("How the error flows down the tree, and adds up in the shared weights"),
    ESP_PANE_NETWORK, TRUE, learns_through_structure, esp_backward_figure_new, .draws_tree = TRUE },
  { "ranking", N_("Why"), N_("The subtrees without which the answer would change most"),
    ESP_PANE_NETWORK, TRUE, can_be_read, esp_ranking_figure_new, "answers", .draws_tree = TRUE },

  { "curve", N_("Error"), N_("The loss that training lowers, epoch by epoch. Drag along it to rewind"),
    ESP_PANE_ERROR, FALSE, NULL, build_curve, .by_epoch = TRUE },
  { "gradient", N_("Gradient"), N_("How much of the root’s error reaches the nodes at each depth"),
    ESP_PANE_ERROR, TRUE, has_gradient_by_depth, esp_gradient_plot_new },

  { "score", N_("By epoch"), N_("How well it does, epoch by epoch"),
    ESP_PANE_SCORE, FALSE, has_score, build_score, .by_epoch = TRUE },
  { "heights", N_("By height"), N_("How well it does on trees of each height"),
    ESP_PANE_SCORE, FALSE, NULL, build_heights },
  { "recovered", N_("Recovered"), N_("How many trees come back whole from their codes"),
    ESP_PANE_SCORE, FALSE, recovers_beside_targets, build_recovered, .by_epoch = TRUE },
  { "forecast", N_("Forecast"), N_("Each value as the network forecasts it from those before"),
    ESP_PANE_SCORE, FALSE, is_series, build_forecast, .is_repeat = TRUE },
  { NULL },
};
/* clang-format on */

const EspViewKind *
esp_view_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const EspViewKind *view = esp_views; view->name != NULL; view++)
    {
      if (g_strcmp0 (view->name, name) == 0)
        return view;
      if (!view->is_repeat)
        g_string_append_printf (names, "%s%s", view != esp_views ? ", " : "", view->name);
    }
  esp_fail (error, ESP_ERROR_USAGE, _ ("there is no view “%s”; the views are %s"), name != NULL ? name : "",
            names->str);
  return NULL;
}

gboolean
esp_view_applies (const EspViewKind *self, const EspProblem *problem)
{
  return problem == NULL ? self->build == build_tree : self->applies == NULL || self->applies (problem);
}

EspFigure *
esp_view_build (const EspViewKind *self, const EspSubject *subject, const EspViewOptions *options,
                GError **error)
{
  if (subject->snapshot == NULL && !esp_view_applies (self, NULL))
    esp_fail (error, ESP_ERROR_INPUT, _ ("the view “%s” needs a network"), self->name);
  else if (subject->snapshot != NULL && !esp_view_applies (self, subject->snapshot->problem))
    esp_fail (error, ESP_ERROR_INPUT, _ ("this network has nothing to show in the view “%s”"), self->name);
  else if (self->needs_trace && subject->trace == NULL)
    esp_fail (error, ESP_ERROR_INPUT, "%s", subject->trouble);
  else
    return self->build (subject, options);
  return NULL;
}
