/* Writes a tree into one number with the logistic network, and checks the digits. */
#include "lab/constructions/real-code.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_NODES 2000

/* clang-format off */
static const EspChoice label_rules[] = {
  { "auto", N_("Automatic") }, { "numbers", N_("As written") }, { "symbols", N_("Symbols") },
  { "intervals", N_("Intervals") }, { NULL } };
static const EspSetting labels_setting = { "labels", N_("Labels"),
  N_("How a label becomes digits: as the number it is, as the place of its symbol, or by its interval"),
  ESP_ONE_OF ("auto", label_rules) };
static const EspSetting *const settings[] = {
  &(const EspSetting){ "bits", N_("Precision"),
    N_("How many bits each number of the network has; an ordinary double has 53"),
    ESP_WHOLE ("256", 16, ESP_MAX_BITS) },
  &(const EspSetting){ "epsilon", N_("Weights"),
    N_("The N in ε = 2⁻ᴺ, from which the weights are built; 0 chooses N to suit the precision"),
    ESP_AUTOMATIC (ESP_MAX_BITS / 4.0) },
  &esp_bench_fan_out,
  &labels_setting,
  &(const EspSetting){ "intervals", N_("Intervals"),
    N_("How many equal intervals the range of real labels is cut into"), ESP_WHOLE ("9", 1, 999) },
  NULL };
static const EspColumn columns[] = {
  { "place", N_("Place") }, { "label", N_("Label") }, { "digits", N_("Digits") }, { NULL } };
/* clang-format on */

static gsize
count_places (const EspRealCode *self, guint node)
{
  return esp_prefix_length (&self->tree, node, self->net->fan_out) * self->numbering->n_digits;
}

char *
esp_real_code_get_wanted (const EspRealCode *self, guint node)
{
  return g_strdup_printf ("0.%.*s", (int) count_places (self, node),
                          self->digits + (gsize) self->places[node] * self->numbering->n_digits);
}

char *
esp_real_code_get_computed (const EspRealCode *self, guint node)
{
  return esp_digit_net_read (self->net, self->codes->at[2 * (gsize) node], count_places (self, node));
}

gsize
esp_count_right_digits (const char *wanted, const char *computed)
{
  gsize same = 0;

  while (wanted[same] != '\0' && wanted[same] == computed[same])
    same++;
  return MAX (same, 2) - 2;
}

guint
esp_real_code_get_ample_bits (guint shift)
{
  return 5 * shift + 128;
}

char *
esp_real_code_compute (const EspRealCode *self, const EspDigitNet *net, guint bits,
                       const EspProgress *progress)
{
  const guint root = esp_tree_root (&self->tree);
  EspDigitNet same_weights = *net;

  same_weights.bits = bits;

  g_autoptr (EspReals) codes =
      esp_digit_net_encode (&same_weights, &self->tree, self->labels, progress, NULL);
  return codes != NULL
             ? esp_digit_net_read (&same_weights, codes->at[2 * (gsize) root], count_places (self, root))
             : NULL;
}

gsize
esp_real_code_try (const EspRealCode *self, guint weight_bits, guint shift, guint bits,
                   const EspProgress *progress)
{
  if (esp_progress_is_cancelled (progress))
    return 0;

  g_autoptr (EspDigitNet) net =
      esp_digit_net_new (self->net->fan_out, self->numbering->n_digits, weight_bits, shift);
  g_autofree char *wanted = esp_real_code_get_wanted (self, esp_tree_root (&self->tree));
  g_autofree char *computed = esp_real_code_compute (self, net, bits, progress);
  return computed != NULL ? esp_count_right_digits (wanted, computed) : 0;
}

static guint
count_clashes (const EspRealCode *self)
{
  guint count = 0;

  for (guint node = 0; node < self->tree.n_nodes; node++)
    count += self->clashes[node];
  return count;
}

static void
report (EspRealCode *self, const char *unrounded)
{
  EspOutcome *outcome = &self->outcome;
  const guint root = esp_tree_root (&self->tree), n_digits = self->numbering->n_digits;
  const guint n_clashes = count_clashes (self);
  g_autofree char *prefix = esp_prefix_to_text (self->tokens, &self->tree);
  g_autofree char *wanted = esp_real_code_get_wanted (self, root);
  g_autofree char *computed = esp_real_code_get_computed (self, root);

  esp_outcome_add_fact (outcome, "prefix", _ ("Prefix form"), json_string (prefix));
  esp_outcome_add_fact (outcome, "code", _ ("Code"), json_string (wanted));
  esp_outcome_add_fact (outcome, "digits", _ ("The network’s answer"), json_string (computed));
  esp_outcome_add_fact (outcome, "exact", _ ("Exact"),
                        json_boolean (strcmp (wanted, computed) == 0 && n_clashes == 0));
  esp_outcome_add_fact (outcome, "length", _ ("Digits"),
                        json_integer ((json_int_t) count_places (self, root)));
  esp_outcome_add_fact (outcome, "right_digits", _ ("Right digits"),
                        json_integer ((json_int_t) esp_count_right_digits (wanted, computed)));
  esp_outcome_add_fact (outcome, "neurons", _ ("Logistic neurons"),
                        json_integer (esp_circuit_count_neurons (self->net->f)));
  esp_outcome_add_fact (outcome, "step_neurons", _ ("Step neurons for intervals"),
                        json_integer (esp_numbering_count_steps (self->numbering)));
  esp_outcome_add_fact (outcome, "clashes", _ ("Nodes whose digits also stand for another label"),
                        json_integer (n_clashes));
  esp_outcome_add_fact (outcome, "epsilon", _ ("The N in ε = 2⁻ᴺ"), json_integer (self->net->shift));
  esp_outcome_add_fact (outcome, "unrounded_digits", _ ("The same weights, without rounding"),
                        json_string (unrounded));
  esp_outcome_add_fact (outcome, "unrounded_right_digits", _ ("Right digits without rounding"),
                        json_integer ((json_int_t) esp_count_right_digits (wanted, unrounded)));

  outcome->columns = columns;
  for (guint i = 0; i < self->tokens->len; i++)
    {
      g_autofree char *label = esp_token_to_text (&g_array_index (self->tokens, EspToken, i), &self->tree);

      esp_outcome_add_row (outcome, "[i s s#]", i + 1, label, self->digits + (gsize) i * n_digits,
                           (int) n_digits);
    }
}

static gboolean
run (EspOutcome *outcome, const EspBenchInput *input, GError **error)
{
  EspRealCode *self = (EspRealCode *) outcome;

  self->dataset = esp_bench_read_tree (input->settings, MAX_NODES, error);

  const guint fan_out =
      self->dataset != NULL ? esp_bench_get_fan_out (input->settings, self->dataset->fan_out, error) : 0;
  if (fan_out == 0)
    return FALSE;
  self->numbering =
      esp_numbering_new (self->dataset, esp_settings_get_choice (input->settings, &labels_setting),
                         esp_settings_get_whole (input->settings, "intervals"), error);
  if (self->numbering == NULL)
    return FALSE;

  self->tree = esp_dataset_get_tree (self->dataset, 0);
  self->labels = esp_numbering_apply (self->numbering, &self->tree);
  self->tokens = esp_prefix_form (&self->tree, fan_out);
  self->places = esp_prefix_find_nodes (self->tokens, self->tree.n_nodes);
  self->digits = esp_prefix_to_digits (self->tokens, self->labels, self->numbering->n_digits);
  self->net =
      esp_digit_net_new (fan_out, self->numbering->n_digits, esp_settings_get_whole (input->settings, "bits"),
                         esp_settings_get_whole (input->settings, "epsilon"));
  self->clashes = esp_numbering_find_clashes (self->numbering, &self->tree, self->labels);
  self->codes = esp_digit_net_encode (self->net, &self->tree, self->labels, input->progress, input->progress);

  const guint ample_bits = MAX (self->net->bits, esp_real_code_get_ample_bits (self->net->shift));
  g_autofree char *unrounded = esp_real_code_compute (self, self->net, ample_bits, input->progress);
  if (!esp_progress_report (input->progress, 1, error))
    return FALSE;
  report (self, unrounded);
  return TRUE;
}

static void
describe (const EspOutcome *outcome, json_t *object)
{
  esp_digit_net_describe (((const EspRealCode *) outcome)->net, object);
}

static void
clear (EspOutcome *outcome)
{
  EspRealCode *self = (EspRealCode *) outcome;

  g_clear_pointer (&self->dataset, esp_dataset_unref);
  g_clear_pointer (&self->numbering, esp_numbering_free);
  g_clear_pointer (&self->tokens, g_array_unref);
  g_clear_pointer (&self->net, esp_digit_net_free);
  g_clear_pointer (&self->codes, esp_reals_free);
  g_free (self->labels);
  g_free (self->places);
  g_free (self->clashes);
  g_free (self->digits);
}

char *
esp_real_code_format_epsilon (double shift)
{
  static const char *const raised[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
  g_autofree char *digits = g_strdup_printf ("%u", (guint) shift);
  GString *text = g_string_new ("ε = 2⁻");

  for (const char *digit = digits; *digit != '\0'; digit++)
    g_string_append (text, raised[*digit - '0']);
  return g_string_free (text, FALSE);
}

/* clang-format off */
const EspBench esp_bench_real_code = {
  .name = "real-code",
  .title = N_("A tree in one number"),
  .summary = N_("Write a tree into the digits of one number, with eleven neurons for binary trees"),
  .source = N_("Hammer, “Recurrent networks for structured data”, Theorem 6"),
  .theorem = N_("For every finite set of trees over a finite alphabet, there is a network with a code of "
                "size 2 that writes each tree into the digits of one number. The number of logistic "
                "neurons depends only on the fan-out, and is 11 for binary trees. The weights depend on "
                "the set: larger trees need a smaller ε, and then more precision as well."),
  .heading = N_("Constructions"),
  .sliders = { { "bits", 0.125, TRUE, 53, esp_bench_format_bits }, { "epsilon", 0.125, TRUE, 0, esp_real_code_format_epsilon } },
  .settings = settings,
  .texts = { { "tree", N_("Tree"), N_("The tree to encode"), ESP_TEXT_TREE, ESP_SURVEY_TREE } },
  .size = sizeof (EspRealCode), .run = run, .describe = describe, .clear = clear,
};
/* clang-format on */
