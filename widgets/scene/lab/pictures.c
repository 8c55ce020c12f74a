/* Lists the pictures of each bench, and finds one by its name. */
#include <glib/gi18n.h>

#include "lab/constructions/automaton-bench.h"
#include "lab/constructions/decode.h"
#include "lab/constructions/real-code.h"
#include "lab/constructions/vector-code.h"
#include "scene/lab/builders.h"

static gboolean
has_intervals (const EspOutcome *outcome)
{
  return ((const EspRealCode *) outcome)->numbering->steps != NULL;
}

static gboolean
has_several_trees (const EspOutcome *outcome)
{
  return ((const EspDecode *) outcome)->dataset->n_trees > 1;
}

static gboolean
has_counter (const EspOutcome *outcome)
{
  return ((const EspDecode *) outcome)->counter != NULL;
}

static gboolean
has_head (const EspOutcome *outcome)
{
  return ((const EspVectorCode *) outcome)->h != NULL;
}

static gboolean
is_extracted (const EspOutcome *outcome)
{
  return ((const EspAutomatonBench *) outcome)->extraction != NULL;
}

static gboolean
is_wired (const EspOutcome *outcome)
{
  return !is_extracted (outcome);
}

/* clang-format off */
const EspPicture esp_pictures[] = {
  { &esp_bench_real_code, "digits", N_("Digits"),
    N_("The tree is written in prefix form, which becomes the digits of one number"), esp_digits_figure_new },
  { &esp_bench_real_code, "neurons", N_("Neurons"),
    N_("The logistic neurons that write the digits, node by node"), esp_digit_net_figure_new },
  { &esp_bench_real_code, "causes", N_("Two causes"),
    N_("Digits go wrong through the weights and through rounding; here each is changed alone"), esp_causes_figure_new },
  { &esp_bench_real_code, "precision", N_("Precision"),
    N_("How many digits come out right at each precision"), esp_precision_plot_new },
  { &esp_bench_real_code, "intervals", N_("Intervals"),
    N_("How step neurons turn a real label into a whole number"), esp_intervals_plot_new, has_intervals },

  { &esp_bench_interpolate, "errors", N_("Side by side"),
    N_("How the constructed and the trained network do on each tree"), esp_verdicts_figure_new },
  { &esp_bench_interpolate, "staircase", N_("Staircase"),
    N_("The constructed h: one steep step between any two neighbouring codes"), esp_staircase_plot_new },

  { &esp_bench_vector_code, "prefix", N_("Prefix vector"),
    N_("The prefix form, padded with zeros"), esp_prefix_vector_figure_new },
  { &esp_bench_vector_code, "encoder", N_("Encoder"),
    N_("f copies a label and the children’s codes into one code"), esp_packing_figure_new },
  { &esp_bench_vector_code, "decoder", N_("Decoder"),
    N_("g copies a code back into a label and the children’s codes"), esp_unpacking_figure_new },
  { &esp_bench_vector_code, "head", N_("Approximation"),
    N_("The answers of h beside the function that it approximates"), esp_head_plot_new, has_head },
  { &esp_bench_vector_code, "error", N_("Worst error"),
    N_("How the worst error falls as h gets more neurons"), esp_head_error_plot_new, has_head },
  { &esp_bench_vector_code, "size", N_("Size"),
    N_("How the two networks grow with the height"), esp_vector_size_plot_new },

  { &esp_bench_decode, "counting", N_("Counting"),
    N_("Counting the marks b and e finds where each subtree ends"), esp_counting_figure_new },
  { &esp_bench_decode, "counter", N_("Counting neurons"),
    N_("The network that counts the marks, with a column of neurons for each"), esp_counter_figure_new, has_counter },
  { &esp_bench_decode, "neurons", N_("Look-up"),
    N_("The decoder network, with one step neuron for each distinct subtree"), esp_decoder_net_figure_new },
  { &esp_bench_decode, "size", N_("Size"),
    N_("How the decoder grows with the set"), esp_decoder_size_plot_new, has_several_trees },

  { &esp_bench_automaton, "neurons", N_("Neurons"),
    N_("The network that runs the automaton, node by node"), esp_automaton_net_figure_new, is_wired },
  { &esp_bench_automaton, "states", N_("Automaton"),
    N_("The states, and the transitions between them"), esp_state_graph_figure_new },
  { &esp_bench_automaton, "noise", N_("Noise"),
    N_("How much noise the network is certain to tolerate, and how much it tolerates on random trees"), esp_noise_plot_new, is_wired },
  { &esp_bench_automaton, "clusters", N_("Clusters"),
    N_("The trained network’s codes, and the state that each was given"), esp_clusters_plot_new, is_extracted },
  { &esp_bench_automaton, "agreement", N_("Agreement"),
    N_("How often the automaton and the network agree on new trees"), esp_agreement_plot_new, is_extracted },

  { &esp_bench_paths, "walk", N_("Paths"),
    N_("Each sequence leads to one leaf, whose label is the answer"), esp_walk_figure_new,
    .activate = esp_shattering_figure_activate, .invitation = N_("Click a label to change it") },
  { &esp_bench_paths, "network", N_("Network"),
    N_("The decoder and a switch make a recurrent network, as in the survey’s Figure 3"), esp_walker_figure_new,
    .activate = esp_shattering_figure_activate, .invitation = N_("Click a label to change it") },
  { &esp_bench_paths, "size", N_("Size"),
    N_("How the sequences and the decoders grow with the height"), esp_paths_size_plot_new },

  { &esp_bench_few_leaves, "chains", N_("Chains"),
    N_("The code has a number for each chain, and g divides them among the children"), esp_chains_figure_new },
  { &esp_bench_few_leaves, "neurons", N_("Neurons"),
    N_("The decoder, node by node"), esp_chain_net_figure_new },
  { &esp_bench_few_leaves, "size", N_("Size"),
    N_("With the height the precision grows, but not the network"), esp_few_leaves_plot_new },

  { &esp_bench_grow, "trees", N_("Trees"),
    N_("The trees that the function and the two networks grow from one number"), esp_growing_figure_new,
    .activate = esp_growing_figure_activate, .invitation = N_("Click the bands to choose x") },
  { &esp_bench_grow, "errors", N_("Errors"),
    N_("How far the labels are off at each input"), esp_growth_error_plot_new },

  { &esp_bench_capacity, "neurons", N_("Neurons"),
    N_("The fewest neurons with which each model met the goal"), esp_capacity_neurons_plot_new },
  { &esp_bench_capacity, "sizes", N_("Code size"),
    N_("The smallest code with which each model met the goal"), esp_capacity_plot_new },

  { &esp_bench_shatter, "labels", N_("Labelling"),
    N_("The sequences with their labels, which a click changes"), esp_shattering_figure_new,
    .activate = esp_shattering_figure_activate, .invitation = N_("Click a label to change it") },
  { &esp_bench_shatter, "neurons", N_("Neurons"),
    N_("The two neurons, whose weights never change"), esp_shatter_net_figure_new },

  { &esp_bench_bottleneck, "errors", N_("Errors"),
    N_("The mean and the worst error at each code size"), esp_bottleneck_plot_new },
  { &esp_bench_bottleneck, "pair", N_("Collision"),
    N_("The search for two opposite inputs with the same codes"), esp_collision_figure_new },

  { &esp_bench_generalization, "gap", N_("Gap"),
    N_("Test error minus training error, against the size of the sample"), esp_gap_plot_new },
  { &esp_bench_generalization, "height", N_("By height"),
    N_("The same gap against the height of the trees"), esp_gap_by_height_plot_new },
  { &esp_bench_generalization, "errors", N_("Errors"),
    N_("The training and the test error themselves"), esp_errors_plot_new },

  { &esp_bench_regions, "drawing", N_("Drawing"),
    N_("A drawing beside its tree of regions"), esp_drawing_figure_new },
  { &esp_bench_regions, "gallery", N_("New drawings"),
    N_("Drawings that the network was not trained on, with its answers"), esp_drawings_figure_new,
    .activate = esp_drawings_figure_activate, .invitation = N_("Click a drawing to choose it") },

  { &esp_bench_search, "proof", N_("Proof"),
    N_("The proof that the guided search found, and the steps that it saved"), esp_proof_figure_new },
  { &esp_bench_search, "steps", N_("All problems"),
    N_("How many new problems each search solves within so many steps"), esp_search_plot_new },
  { NULL },
};
/* clang-format on */

gboolean
esp_picture_applies (const EspPicture *self, const EspOutcome *outcome)
{
  return self->bench == outcome->bench && (self->applies == NULL || self->applies (outcome));
}

char *
esp_picture_list (const EspBench *bench, const EspOutcome *outcome, const char *separator)
{
  GString *names = g_string_new (NULL);

  for (const EspPicture *picture = esp_pictures; picture->name != NULL; picture++)
    if (outcome != NULL ? esp_picture_applies (picture, outcome) : picture->bench == bench)
      g_string_append_printf (names, "%s%s", names->len > 0 ? separator : "", picture->name);
  return g_string_free (names, FALSE);
}

const EspPicture *
esp_picture_find (const EspOutcome *outcome, const char *name, GError **error)
{
  for (const EspPicture *picture = esp_pictures; picture->name != NULL; picture++)
    if (esp_picture_applies (picture, outcome)
        && (name == NULL || g_ascii_strcasecmp (picture->name, name) == 0))
      return picture;

  g_autofree char *names = esp_picture_list (outcome->bench, outcome, ", ");
  esp_fail (error, ESP_ERROR_USAGE, _ ("this result has no view “%s”; its views are %s"), name, names);
  return NULL;
}
