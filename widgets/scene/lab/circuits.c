/* What each bench's circuit does in a step, and how that is told. */
#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "lab/constructions/automaton-bench.h"
#include "lab/constructions/decode.h"
#include "lab/constructions/few-leaves.h"
#include "lab/constructions/real-code.h"
#include "lab/constructions/shatter.h"
#include "scene/lab/builders.h"
#include "scene/lab/circuit-figure.h"
#include "scene/tree/words.h"

#define SHOWN_CHARACTERS 16

static void
spell (EspUnitState *state, const char *text)
{
  g_autofree char *shortened = esp_shorten (text, SHOWN_CHARACTERS);

  g_strlcpy (state->text, shortened, sizeof state->text);
}

/* @outputs: the two neurons that hold a code of @n_places. */
static void
spell_pair (const EspDigitNet *net, const mpfr_t *outputs, gsize n_places, EspUnitState *states)
{
  g_autofree char *digits = esp_digit_net_read (net, outputs[0], n_places);

  spell (&states[0], digits);
  g_ascii_formatd (states[1].text, sizeof states[1].text, "%.2g", states[1].value);
}

static void
run_digit_net (const EspOutcome *outcome, guint node, EspUnitState *states)
{
  const EspRealCode *code = (const EspRealCode *) outcome;
  const EspDigitNet *net = code->net;
  const guint n_digits = code->numbering->n_digits, output = esp_circuit_first_output (net->f);
  g_autoptr (EspReals) activity = esp_reals_new (net->f->units->len, net->f->bits);

  esp_digit_net_run (net, &code->tree, node, code->labels[node], code->codes, activity);
  states[0].value = code->labels[node];
  spell (&states[0], esp_numeral_exact (code->labels[node]).text);
  for (guint unit = 1; unit < net->f->units->len; unit++)
    states[unit].value = esp_digit_net_get_signal (net, unit, activity->at[unit]);
  for (gsize slot = 0; slot < net->fan_out; slot++)
    {
      const guint child = esp_tree_get_child (&code->tree, node, slot);

      spell_pair (net, (const mpfr_t *) &activity->at[1 + 2 * slot],
                  n_digits * (child != ESP_NONE ? esp_prefix_length (&code->tree, child, net->fan_out) : 1),
                  &states[1 + 2 * slot]);
    }
  spell_pair (net, (const mpfr_t *) &activity->at[output],
              n_digits * esp_prefix_length (&code->tree, node, net->fan_out), &states[output]);
}

static char *
caption_digit_net (const EspOutcome *outcome, guint step, guint node)
{
  const EspRealCode *code = (const EspRealCode *) outcome;

  if (step == 0)
    return g_strdup (_ ("A code is a pair: v holds the digits, and s tells how many; σ is the logistic "
                        "function, and ε is tiny"));

  g_autofree char *name = esp_words_for_node (&code->tree, node);
  g_autofree char *wanted = esp_real_code_get_wanted (code, node);
  g_autofree char *computed = esp_real_code_get_computed (code, node);
  g_autofree char *digits = esp_shorten (computed, strcmp (wanted, computed) == 0 ? 40 : 14);
  if (strcmp (wanted, computed) == 0)
    return g_strdup_printf (_ ("%s puts its digits before its children’s: v = %s"), name, digits);
  return g_strdup_printf (
      _ ("At %s the weights or the precision do not suffice: v = %s is wrong from digit %u on"), name, digits,
      (guint) esp_count_right_digits (wanted, computed) + 1);
}

EspFigure *
esp_digit_net_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  static const EspCircuitScript script = { { N_ ("label and codes"), N_ ("sums and products"), N_ ("code") },
                                           N_ ("the number that ε multiplies"),
                                           FALSE,
                                           run_digit_net,
                                           caption_digit_net };
  const EspRealCode *code = (const EspRealCode *) outcome;
  g_autofree EspNodeMark *marks = esp_marks_new_colored (&code->tree);

  for (guint node = 0; node < code->tree.n_nodes; node++)
    {
      g_autofree char *wanted = esp_real_code_get_wanted (code, node);
      g_autofree char *computed = esp_real_code_get_computed (code, node);

      marks[node].step = node + 1;
      marks[node].flagged = strcmp (wanted, computed) != 0;
    }
  return esp_circuit_figure_new (outcome, &script,
                                 &(EspCircuitRun){ code->net->f, code->tree.n_nodes, &code->tree, marks,
                                                   .range = code->numbering->n_digits > 1 ? 0.1 : 1 },
                                 progress);
}

static const char *
get_code_text (const EspDecode *decode, guint node)
{
  return json_string_value (esp_outcome_get_cell (&decode->outcome, decode->rows[node], "code"));
}

static void
run_decoder (const EspOutcome *outcome, guint node, EspUnitState *states)
{
  const EspDecode *decode = (const EspDecode *) outcome;
  const guint output = esp_circuit_first_output (decode->g);
  const char *code = get_code_text (decode, node);
  g_autoptr (EspReals) activity = esp_reals_new (decode->g->units->len, decode->g->bits);

  esp_real_set_fraction (activity->at[0], code + 2, strlen (code) - 2);
  esp_circuit_run_exact (decode->g, activity);
  for (guint unit = 0; unit < decode->g->units->len; unit++)
    states[unit].value = mpfr_get_d (activity->at[unit], MPFR_RNDN);
  states[1 + decode->rows[node]].matters = TRUE;
  spell (&states[0], code);

  const guint number = (guint) round (states[output].value);
  g_autofree char *label =
      g_strdup_printf (_ ("%u, for “%s”"), number, esp_names_get (decode->labels, number - 1));
  spell (&states[output], label);
  for (guint slot = 0; slot < decode->fan_out; slot++)
    {
      const guint child = esp_tree_get_child (&decode->tree, node, slot), unit = output + 1 + slot;
      g_autofree char *digits = NULL;

      /* Rounding may leave nil's code a hair below 0. */
      mpfr_abs (activity->at[unit], activity->at[unit], MPFR_RNDN);
      digits = esp_real_to_places (activity->at[unit],
                                   child != ESP_NONE ? strlen (get_code_text (decode, child)) - 2 : 1);
      spell (&states[unit], digits);
    }
}

static char *
caption_decoder (const EspOutcome *outcome, guint step, guint node)
{
  const EspDecode *decode = (const EspDecode *) outcome;
  g_autofree char *name = esp_words_for_node (&decode->tree, node);

  if (step == 0)
    return g_strdup (
        _ ("Each distinct subtree has a step neuron, which fires if the code is at least that subtree’s"));
  if (step > decode->tree.n_nodes)
    return g_strdup (_ ("Only codes of 0 are left, so the tree is back; the neurons show the root’s step"));
  return g_strdup_printf (
      _ ("The step neurons up to number %u fire, and their weights add up to %s and its children’s codes"),
      decode->rows[node] + 1, name);
}

EspFigure *
esp_decoder_net_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  static const EspCircuitScript script = { { N_ ("input"), N_ ("one step for each subtree"), N_ ("sums") },
                                           N_ ("activation"),
                                           TRUE,
                                           run_decoder,
                                           caption_decoder };
  const EspDecode *decode = (const EspDecode *) outcome;
  const guint n_nodes = decode->tree.n_nodes;
  g_autofree EspNodeMark *marks = esp_marks_new_colored (&decode->tree);
  g_autofree guint *order = esp_list_decoding_steps (&decode->tree, marks);

  return esp_circuit_figure_new (
      outcome, &script, &(EspCircuitRun){ decode->g, n_nodes + 1, &decode->tree, marks, order }, progress);
}

static void
run_chain_net (const EspOutcome *outcome, guint node, EspUnitState *states)
{
  const EspFewLeaves *bench = (const EspFewLeaves *) outcome;
  const EspCircuit *g = bench->net->g;
  g_autoptr (EspReals) activity = esp_reals_new (g->units->len, g->bits);

  for (guint i = 0; i < g->n_inputs; i++)
    mpfr_set (activity->at[i], bench->codes->at[node * g->n_inputs + i], MPFR_RNDN);
  esp_circuit_run_exact (g, activity);
  for (guint unit = 0; unit < g->units->len; unit++)
    {
      const double value = mpfr_get_d (activity->at[unit], MPFR_RNDN);

      /* Rounding may leave a hair where the number is 0. */
      states[unit] = (EspUnitState){ value, .matters = value > 1e-6 };
      spell (&states[unit], esp_numeral_rounded (value > 1e-6 ? value : 0, 6).text);
    }
}

EspFigure *
esp_chain_net_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  static const char *const hidden[] = { N_ ("label a"), N_ ("count c"), N_ ("gates") };
  static const EspCircuitScript script = { { N_ ("code"), NULL, N_ ("outputs") },
                                           N_ ("activation"),
                                           TRUE,
                                           run_chain_net,
                                           esp_few_leaves_caption,
                                           hidden };
  const EspFewLeaves *bench = (const EspFewLeaves *) outcome;
  g_autofree EspNodeMark *marks = g_new0 (EspNodeMark, bench->tree.n_nodes);
  g_autofree guint *order = esp_list_decoding_steps (&bench->tree, marks);

  for (guint node = 0; node < bench->tree.n_nodes; node++)
    marks[node].color = 1 + bench->links[node].chain;
  return esp_circuit_figure_new (
      outcome, &script,
      &(EspCircuitRun){ bench->net->g, bench->tree.n_nodes + 1, &bench->tree, marks, order }, progress);
}

static void
run_automaton (const EspOutcome *outcome, guint node, EspUnitState *states)
{
  const EspAutomatonBench *bench = (const EspAutomatonBench *) outcome;
  g_autofree double *activity = g_new (double, bench->f->units->len);

  esp_automaton_bench_run_node (bench, node, activity);
  for (guint unit = 0; unit < bench->f->units->len; unit++)
    states[unit] = (EspUnitState){ activity[unit], .matters = activity[unit] > 0.5 };
}

static guint
get_state (const EspAutomatonBench *bench, guint node)
{
  return esp_automaton_bench_read_code (bench, bench->codes + (gsize) node * bench->f->n_outputs);
}

static char *
caption_automaton (const EspOutcome *outcome, guint step, guint node)
{
  const EspAutomatonBench *bench = (const EspAutomatonBench *) outcome;
  const guint state = get_state (bench, node);
  g_autofree char *name = esp_words_for_node (&bench->tree, node);

  if (step == 0)
    return g_strdup (_ ("A transition’s neuron is an “and” of a symbol and states; a state’s neuron is an "
                        "“or” of transitions"));
  if (state == ESP_NONE)
    return g_strdup_printf (_ ("At %s no single state’s neuron is on"), name);

  g_autofree char *reached = esp_shorten (esp_names_get (bench->automaton->states, state), 40);
  if (node < esp_tree_root (&bench->tree))
    return g_strdup_printf (_ ("At %s the neuron of the state “%s” turns on"), name, reached);
  return g_strdup_printf (_ ("The root ends in the state “%s”, so the answer is “%s”"), reached,
                          esp_automaton_get_answer (bench->automaton, state));
}

EspFigure *
esp_automaton_net_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  static const EspCircuitScript script = { { N_ ("symbol and codes"), N_ ("transitions"), N_ ("states") },
                                           N_ ("activation"),
                                           TRUE,
                                           run_automaton,
                                           caption_automaton };
  const EspAutomatonBench *bench = (const EspAutomatonBench *) outcome;
  g_autofree EspNodeMark *marks = g_new (EspNodeMark, bench->tree.n_nodes);
  g_autofree guint *wanted = esp_automaton_run (bench->automaton, &bench->tree);

  for (guint node = 0; node < bench->tree.n_nodes; node++)
    {
      const guint state = get_state (bench, node);

      marks[node] = (EspNodeMark){ node + 1, state != ESP_NONE ? state + 1 : 0,
                                   state != ESP_NONE ? esp_names_get (bench->automaton->states, state) : "?",
                                   state != wanted[node] };
    }
  return esp_circuit_figure_new (
      outcome, &script, &(EspCircuitRun){ bench->f, bench->tree.n_nodes, &bench->tree, marks }, progress);
}

/* The table has x only as a double, which would fall on the wrong side of 1/2 for some long sequences. */
static void
run_shatter (const EspOutcome *outcome, guint row, EspUnitState *states)
{
  const EspShatter *shatter = (const EspShatter *) outcome;
  g_autoptr (EspReals) activity = esp_reals_new (shatter->f->units->len, shatter->f->bits);

  mpfr_set (activity->at[0], shatter->states->at[row], MPFR_RNDN);
  esp_circuit_run_exact (shatter->f, activity);
  for (guint unit = 0; unit < shatter->f->units->len; unit++)
    {
      states[unit].value = mpfr_get_d (activity->at[unit], MPFR_RNDN);
      g_ascii_formatd (states[unit].text, sizeof states[unit].text, "%.5g", states[unit].value);
    }
}

static char *
caption_shatter (const EspOutcome *outcome, guint step, guint row)
{
  if (step == 0)
    return g_strdup (_ ("x starts as y; the step neuron reads its first digit to the base 4, and the linear "
                        "neuron removes it"));
  return g_strdup_printf (_ ("The sequence of length %u gets the answer %d"), step,
                          (int) esp_outcome_get_cell_number (outcome, row, "answer"));
}

EspFigure *
esp_shatter_net_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  static const EspCircuitScript script = { { N_ ("code"), N_ ("step neuron"), N_ ("linear neuron") },
                                           N_ ("activation"),
                                           FALSE,
                                           run_shatter,
                                           caption_shatter };

  return esp_circuit_figure_new (
      outcome, &script,
      &(EspCircuitRun){ ((const EspShatter *) outcome)->f, (guint) esp_outcome_count_rows (outcome) },
      progress);
}
