/* Puts a constructed or a trained decoder into the survey's recurrent network, and tries labellings on it. */
#include "lab/constructions/paths.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "lab/circuits/counting-net.h"
#include "lab/circuits/slots.h"
#include "lab/constructions/trained-decoder.h"
#include "lab/memory.h"
#include "lab/sample.h"
#include "lab/trials.h"

#define MAX_HEIGHT 6

/* Up to this many leaves every labelling is tried. Beyond it a sample is, which is smaller for the slow
 * decoder that counts. */
#define MAX_ENUMERATED 8
#define SAMPLE_SIZE 256
#define COUNTING_SAMPLE_SIZE 8

#define DOUBLE_BITS 53

/* Where the codes of trees come from. Only one of the three is set. */
typedef struct
{
  EspCircuit *copier;
  EspCountingNet *counter;
  EspSnapshot *network;
  EspBinarySymbols symbols;
} Encoder;

static gboolean
is_trained (const EspSettings *chosen, const EspDataset *data)
{
  return esp_settings_is (chosen, "decoder", "trained");
}

/* clang-format off */
static const EspChoice decoders[] = {
  { "vector", N_("Copying") }, { "counting", N_("Counting") }, { "trained", N_("Trained") }, { NULL } };
static const EspSetting *const settings[] = {
  &(const EspSetting){ "decoder", N_("Decoder"),
    N_("The g to start from: that of the vector code, the one that counts marks, or a trained LRAAM’s"),
    ESP_ONE_OF ("vector", decoders) },
  &(const EspSetting){ "height", N_("Height"),
    N_("The height T of the trees, which is also the length of the sequences"), ESP_WHOLE ("4", 2, MAX_HEIGHT) },
  &(const EspSetting){ "dim", N_("Code size"),
    N_("The code size of the network that is trained"), ESP_WHOLE ("16", 1, 64), .applies = is_trained },
  &(const EspSetting){ "epochs", N_("Epochs"),
    N_("How long each network is trained"), ESP_WHOLE ("100", 1, 1e5), .applies = is_trained },
  &esp_bench_seed,
  NULL };
static const EspColumn columns[] = {
  { "sequence", N_("Sequence") }, { "wanted", N_("Label") }, { "answer", N_("Answer") }, { NULL } };
/* clang-format on */

static void
encoder_clear (Encoder *self)
{
  g_clear_pointer (&self->copier, esp_circuit_free);
  g_clear_pointer (&self->counter, esp_counting_net_free);
  g_clear_pointer (&self->network, esp_snapshot_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Encoder, encoder_clear)

guint
esp_paths_get_turn (const EspPaths *self, guint leaf, guint depth)
{
  return depth + 1 == self->height || (leaf >> (self->height - 2 - depth) & 1);
}

guint
esp_paths_get_position (const EspPaths *self, guint leaf, guint depth)
{
  return (1u << depth) - 1 + (leaf >> (self->height - 1 - depth));
}

/* Returns: (transfer full): for each labelling, the complete tree that has it at its leaves. */
static EspDataset *
build_trees (const EspBinarySymbols *symbols, const char *const *labellings)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  for (; *labellings != NULL; labellings++)
    {
      for (guint leaf = 0; (*labellings)[leaf] != '\0'; leaf++)
        {
          esp_builder_push (builder, esp_builder_label (builder, symbols->leaves[(*labellings)[leaf] == '1']),
                            0, NULL);
          for (guint done = leaf + 1; done % 2 == 0; done /= 2)
            esp_builder_push (builder, esp_builder_label (builder, symbols->inner), 2, NULL);
        }
      esp_builder_end_tree (builder, NULL, NULL);
    }
  return esp_builder_finish (builder);
}

/* Writes the code of the tree with @labels into the first row of @codes. It is the initial context of G. */
static gboolean
encode (const EspPaths *self, const Encoder *encoder, const char *labels, EspReals *codes, GError **error)
{
  g_autoptr (EspDataset) trees = build_trees (&encoder->symbols, (const char *const[]){ labels, NULL });
  const EspTree tree = esp_dataset_get_tree (trees, 0);

  if (encoder->network != NULL)
    {
      g_autoptr (EspAnswers) answers = esp_trial_ask (encoder->network, trees, error);

      for (guint i = 0; answers != NULL && i < self->dim; i++)
        mpfr_set_flt (codes->at[i], answers->codes[i], MPFR_RNDN);
      return answers != NULL;
    }

  /* In the counting decoder, labels are numbered from 1. */
  g_autofree double *numbers = g_new (double, tree.n_nodes);
  for (guint node = 0; node < tree.n_nodes; node++)
    numbers[node] = g_str_equal (esp_tree_get_symbol (&tree, node), "1") + (encoder->counter != NULL);
  if (encoder->counter != NULL)
    {
      g_autofree char *digits = esp_counting_net_write (encoder->counter, &tree, numbers);

      esp_real_set_fraction (codes->at[0], digits, strlen (digits));
      return TRUE;
    }

  g_autofree double *all =
      esp_slots_encode (&(EspSlots){ 2, self->height, 1 }, encoder->copier, &tree, numbers);
  for (guint i = 0; i < self->dim; i++)
    mpfr_set_d (codes->at[i], all[esp_tree_root (&tree) * self->dim + i], MPFR_RNDN);
  return TRUE;
}

/* Runs G on all sequences, each shared beginning once. Returns: how many of them get their label. */
static guint
walk (const EspPaths *self, const char *labels, EspReals *codes, double *answers)
{
  const gsize first_leaf = self->n_leaves - 1, spare = 2 * self->n_leaves - 1, dim = self->dim;
  guint n_right = 0;

  for (gsize inner = 0; inner < first_leaf; inner++)
    for (guint turn = 0; turn < 2; turn++)
      answers[inner] = esp_walker_step (self->walker, turn, codes, inner * dim, (2 * inner + 1 + turn) * dim);
  for (gsize leaf = 0; leaf < self->n_leaves; leaf++)
    {
      answers[first_leaf + leaf] =
          esp_walker_step (self->walker, 1, codes, (first_leaf + leaf) * dim, spare * dim);
      n_right += (answers[first_leaf + leaf] >= 0.5) == (labels[leaf] == '1');
    }
  return n_right;
}

static EspReals *
new_codes (const EspPaths *self)
{
  return esp_reals_new (2 * (gsize) self->n_leaves * self->dim, MAX (self->walker->bits, DOUBLE_BITS));
}

static char **
list_labellings (const EspPaths *self, guint sample_size, guint seed)
{
  g_autoptr (GRand) random = esp_random_new (seed, ESP_STREAM_EXAMPLES, 1);
  const gboolean all = self->n_leaves <= MAX_ENUMERATED;
  const guint count = all ? 1u << self->n_leaves : sample_size;
  char **labellings = g_new0 (char *, count + 1);

  for (guint i = 0; i < count; i++)
    {
      labellings[i] = esp_sample_labels (self->n_leaves, random);
      for (guint leaf = 0; all && leaf < self->n_leaves; leaf++)
        labellings[i][leaf] = i >> leaf & 1 ? '1' : '0';
    }
  return labellings;
}

static EspSnapshot *
train (const Encoder *encoder, const char *const *labellings, const EspBenchInput *input, GError **error)
{
  g_autoptr (EspDataset) trees = build_trees (&encoder->symbols, labellings);

  return esp_trial_train (
      &(EspTraining){ trees, input->progress, 0, 0.8, .memory = input }, error,
      "model=lraam dim=%u hidden=none decoder-hidden=none gradient=truncated optimizer=adam rate=0.01 "
      "batch=16 anneal=0 epochs=%u seed=%u",
      esp_settings_get_whole (input->settings, "dim"), esp_settings_get_whole (input->settings, "epochs"),
      esp_settings_get_whole (input->settings, "seed"));
}

static gboolean
build_walker (EspPaths *self, Encoder *encoder, const char *const *labellings, const EspBenchInput *input,
              GError **error)
{
  g_autoptr (EspCircuit) own = NULL;

  if (input->network != NULL || is_trained (input->settings, NULL))
    {
      encoder->network = input->network != NULL ? esp_snapshot_ref (input->network)
                                                : train (encoder, labellings, input, error);
      if (encoder->network == NULL || !esp_trained_decoder_check (encoder->network, &encoder->symbols, error))
        return FALSE;
      own = esp_trained_decoder_copy (encoder->network, &encoder->symbols);
    }
  else if (esp_settings_is (input->settings, "decoder", "counting"))
    encoder->counter =
        esp_counting_net_new (2, 2, (guint) esp_counting_net_count_marks (2 * self->n_leaves - 1, 2));
  else
    esp_slots_build (&(EspSlots){ 2, self->height, 1 }, &encoder->copier, &own);

  const EspCircuit *g = encoder->counter != NULL ? encoder->counter->g : own;
  self->walker = esp_walker_new (g, encoder->counter != NULL ? -1 : 0);
  self->dim = g->n_inputs;
  self->n_decoder_neurons = esp_circuit_count_neurons (g);
  return TRUE;
}

/* Sets @n_realised to the number of labellings under which every sequence gets its label. */
static gboolean
try_labellings (const EspPaths *self, const Encoder *encoder, const char *const *labellings,
                const EspBenchInput *input, double *n_realised, GError **error)
{
  g_autofree char *part = g_strdup_printf ("%u leaves", self->n_leaves);
  g_autofree char *key =
      esp_memory_key_for_settings (input, part, (const char *const[]){ "labels", "height", NULL });
  g_autoptr (EspReals) codes = new_codes (self);
  g_autofree double *answers = g_new (double, 2 * (gsize) self->n_leaves);
  const guint count = g_strv_length ((char **) labellings);

  /* Only the decoder that counts is slow enough for this to be worth keeping. */
  if (encoder->counter == NULL || !esp_memory_recall (input, key, n_realised, 1)
      || !(*n_realised >= 0 && *n_realised <= count))
    {
      *n_realised = 0;
      for (guint i = 0; i < count; i++)
        {
          if (!esp_progress_report (input->progress, 0.8 + 0.2 * i / count, error)
              || !encode (self, encoder, labellings[i], codes, error))
            return FALSE;
          *n_realised += walk (self, labellings[i], codes, answers) == self->n_leaves;
        }
    }
  if (encoder->counter != NULL)
    esp_memory_keep (input, key, n_realised, 1);
  return TRUE;
}

/* Typed labels decide the height. */
static gboolean
choose_labels (EspPaths *self, GError **error)
{
  EspSettings *chosen = self->outcome.settings;
  g_autoptr (GRand) random = esp_random_new (esp_settings_get_whole (chosen, "seed"), ESP_STREAM_EXAMPLES, 0);
  g_autofree char *drawn = esp_sample_labels (1u << (esp_settings_get_whole (chosen, "height") - 1), random);

  esp_settings_suggest (chosen, "labels", drawn);
  if ((self->labels = esp_bench_read_labels (chosen, 1u << (MAX_HEIGHT - 1), error)) == NULL)
    return FALSE;
  self->n_leaves = (guint) strlen (self->labels);
  self->height = g_bit_storage (self->n_leaves);
  if (self->height < 2 || self->n_leaves != 1u << (self->height - 1))
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("each leaf needs a label, so there must be 2, 4, 8, 16 or 32 of them, not %u"),
                     self->n_leaves);
  esp_settings_set (chosen, "height", esp_numeral_exact (self->height).text);
  return TRUE;
}

static void
report (EspPaths *self, guint n_right, guint n_labellings, double n_realised)
{
  EspOutcome *outcome = &self->outcome;

  esp_outcome_add_fact (outcome, "labels", _ ("Labels"), json_string (self->labels));
  esp_outcome_add_fact (outcome, "sequences", _ ("Sequences"), json_integer (self->n_leaves));
  esp_outcome_add_fact (outcome, "right", _ ("Sequences answered as labelled"), json_integer (n_right));
  esp_outcome_add_fact (outcome, "dim", _ ("Code size"), json_integer (self->dim));
  esp_outcome_add_fact (outcome, "decoder_neurons", _ ("Neurons in g"),
                        json_integer (self->n_decoder_neurons));
  esp_outcome_add_fact (outcome, "neurons", _ ("Neurons in G"),
                        json_integer (esp_circuit_count_neurons (self->walker)));
  esp_outcome_add_fact (outcome, "labellings", _ ("Labellings tried"), json_integer (n_labellings));
  esp_outcome_add_fact (outcome, "exhaustive", _ ("These are all there are"),
                        json_boolean (self->n_leaves <= MAX_ENUMERATED));
  esp_outcome_add_fact (outcome, "realised", _ ("Labellings realised"),
                        json_integer ((json_int_t) n_realised));

  outcome->columns = columns;
  for (guint leaf = 0; leaf < self->n_leaves; leaf++)
    {
      char sequence[MAX_HEIGHT + 1] = "";

      for (guint depth = 0; depth < self->height; depth++)
        sequence[depth] = esp_paths_get_turn (self, leaf, depth) ? '1' : '0';
      esp_outcome_add_row (outcome, "[sii]", sequence, self->labels[leaf] - '0',
                           self->answers[self->n_leaves - 1 + leaf] >= 0.5);
    }
}

static gboolean
run (EspOutcome *outcome, const EspBenchInput *input, GError **error)
{
  EspPaths *self = (EspPaths *) outcome;
  g_auto (Encoder) encoder = { .symbols = { "0", { "0", "1" } } };
  const gboolean counts = input->network == NULL && esp_settings_is (input->settings, "decoder", "counting");
  double n_realised;

  if (!choose_labels (self, error))
    return FALSE;
  if (input->network != NULL)
    esp_settings_set (outcome->settings, "decoder", "trained");

  g_auto (GStrv) labellings = list_labellings (self, counts ? COUNTING_SAMPLE_SIZE : SAMPLE_SIZE,
                                               esp_settings_get_whole (input->settings, "seed"));
  if (!build_walker (self, &encoder, (const char *const *) labellings, input, error)
      || !try_labellings (self, &encoder, (const char *const *) labellings, input, &n_realised, error))
    return FALSE;
  self->codes = new_codes (self);
  self->answers = g_new (double, 2 * (gsize) self->n_leaves);
  if (!encode (self, &encoder, self->labels, self->codes, error))
    return FALSE;
  report (self, walk (self, self->labels, self->codes, self->answers), g_strv_length (labellings),
          n_realised);
  return TRUE;
}

static void
describe (const EspOutcome *outcome, json_t *object)
{
  const EspPaths *self = (const EspPaths *) outcome;
  json_t *context = json_array ();

  for (guint i = 0; i < self->dim; i++)
    json_array_append_new (
        context, mpfr_number_p (self->codes->at[i]) ? esp_real_describe (self->codes->at[i]) : json_null ());
  json_object_set_new (object, "bits", json_integer (mpfr_get_prec (self->codes->at[0])));
  json_object_set_new (object, "context", context);
  json_object_set_new (object, "walker", esp_circuit_describe (self->walker));
}

static void
clear (EspOutcome *outcome)
{
  EspPaths *self = (EspPaths *) outcome;

  g_clear_pointer (&self->walker, esp_circuit_free);
  g_clear_pointer (&self->codes, esp_reals_free);
  g_free (self->labels);
  g_free (self->answers);
}

/* clang-format off */
const EspBench esp_bench_paths = {
  .name = "paths",
  .title = N_("Why decoders are large"),
  .summary = N_("Turn a decoder into a recurrent network that shatters the paths of a tree"),
  .source = N_("Hammer, “Recurrent networks for structured data”, proof of Theorem 8"),
  .theorem = N_("Suppose g decodes all binary trees up to height T with labels 0 and 1. Add a switch that "
                "keeps one child’s code, and it becomes a recurrent network G that shatters 2ᵀ⁻¹ "
                "sequences of length T, by the choice of its initial context. With step, logistic or "
                "piecewise polynomial neurons, the VC dimension of G is at most a polynomial in T and its "
                "size. So g needs exponentially many neurons in T."),
  .sliders = { { "dim", 0.25, TRUE } },
  .settings = settings,
  .texts = { { "labels", N_("Labels"), N_("A 0 or a 1 for each leaf, from left to right"),
               ESP_TEXT_LINE, NULL, { "height", "seed" } } },
  .takes = ESP_TAKES_NETWORK,
  .replaced_by_network = { "decoder", "dim", "epochs" },
  .size = sizeof (EspPaths), .run = run, .describe = describe, .clear = clear,
};
/* clang-format on */
