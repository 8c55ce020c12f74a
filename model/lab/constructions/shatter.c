/* Wires the two neurons that shatter sequences, and tries labellings on them. */
#include "lab/constructions/shatter.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "lab/sample.h"

#define MAX_SEQUENCES 1000
#define MAX_ENUMERATED 14
#define SAMPLE_SIZE 1000

enum
{
  STATE,
  ANSWER,
  NEXT_STATE
};

/* clang-format off */
static const EspSetting *const settings[] = {
  &(const EspSetting){ "sequences", N_("Sequences"),
    N_("How many sequences get random labels, unless the labels are given"), ESP_WHOLE ("10", 1, MAX_SEQUENCES) },
  &(const EspSetting){ "bits", N_("Precision"),
    N_("How many bits each number has. Each sequence needs two; 0 takes as many as are needed"), ESP_AUTOMATIC (ESP_MAX_BITS) },
  &esp_bench_seed,
  NULL };
static const EspColumn columns[] = {
  { "length", N_("Sequence length") }, { "wanted", N_("Label") }, { "state", N_("x before the last step") },
  { "answer", N_("Answer") }, { NULL } };
/* clang-format on */

static EspCircuit *
wire (guint bits)
{
  EspCircuit *f = esp_circuit_new (2, bits);

  esp_circuit_add (f, ESP_UNIT_INPUT, g_strdup ("x"));
  esp_circuit_add (f, ESP_UNIT_STEP, g_strdup (_ ("answer")));
  esp_circuit_link (f, STATE, 1);
  esp_circuit_link (f, ESP_BIAS, -0.5);
  esp_circuit_add (f, ESP_UNIT_LINEAR, g_strdup (_ ("next x")));
  esp_circuit_link (f, STATE, 4);
  esp_circuit_link (f, ANSWER, -2);
  esp_circuit_link (f, ESP_BIAS, -1);
  return f;
}

/* y = the sum of (1 + 2 d_i) 4^-i */
static void
set_context (mpfr_ptr y, const char *labels)
{
  g_autofree char *digits = g_strdelimit (g_strdelimit (g_strdup (labels), "1", '3'), "0", '1');

  mpfr_set_str (y, digits, 4, MPFR_RNDN);
  mpfr_div_2ui (y, y, 2 * strlen (labels), MPFR_RNDN);
}

gboolean
esp_shatter_spell (const EspShatter *self, guint row, char *digits, gsize size)
{
  g_autoptr (EspReals) numbers = esp_reals_new (1, self->f->bits);
  mpfr_ptr rest = numbers->at[0];
  gsize count = 0;

  mpfr_set (rest, self->states->at[row], MPFR_RNDN);
  if (mpfr_sgn (rest) < 0 || mpfr_cmp_ui (rest, 1) >= 0)
    return FALSE;
  do
    {
      mpfr_mul_2ui (rest, rest, 2, MPFR_RNDN);
      digits[count++] = (char) ('0' + mpfr_get_ui (rest, MPFR_RNDZ));
      mpfr_frac (rest, rest, MPFR_RNDN);
    }
  while (count + 1 < size && !mpfr_zero_p (rest));
  digits[count] = '\0';
  return TRUE;
}

/* Returns: how many sequences get their label. Adds a row for each to @table, which is (nullable). */
static guint
realise (const EspCircuit *f, const char *labels, EspShatter *table)
{
  g_autoptr (EspReals) activity = esp_reals_new (f->units->len, f->bits);
  guint n_right = 0;

  set_context (activity->at[STATE], labels);
  for (guint t = 0; labels[t] != '\0'; t++)
    {
      esp_circuit_run_exact (f, activity);

      const int answer = !mpfr_zero_p (activity->at[ANSWER]);
      n_right += answer == labels[t] - '0';
      if (table != NULL)
        {
          mpfr_set (table->states->at[t], activity->at[STATE], MPFR_RNDN);
          esp_outcome_add_row (&table->outcome, "[iioi]", t + 1, labels[t] - '0',
                               esp_number_value (mpfr_get_d (activity->at[STATE], MPFR_RNDN)), answer);
        }
      mpfr_swap (activity->at[STATE], activity->at[NEXT_STATE]);
    }
  return n_right;
}

/* All labellings, or a random sample where they are too many. */
static gboolean
try_labellings (EspShatter *self, guint length, GRand *random, EspProgress *progress, GError **error)
{
  const gboolean all = length <= MAX_ENUMERATED;
  const guint count = all ? 1u << length : SAMPLE_SIZE;
  guint n_realised = 0;

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *labels = esp_sample_labels (length, random);

      for (guint t = 0; all && t < length; t++)
        labels[t] = i >> t & 1 ? '1' : '0';
      if (!esp_progress_report (progress, (double) i / count, error))
        return FALSE;
      n_realised += realise (self->f, labels, NULL) == length;
    }
  esp_outcome_add_fact (&self->outcome, "labellings", _ ("Labellings tried"), json_integer (count));
  esp_outcome_add_fact (&self->outcome, "exhaustive", _ ("These are all there are"), json_boolean (all));
  esp_outcome_add_fact (&self->outcome, "realised", _ ("Labellings realised"), json_integer (n_realised));
  return TRUE;
}

static gboolean
run (EspOutcome *outcome, const EspBenchInput *input, GError **error)
{
  EspShatter *self = (EspShatter *) outcome;
  g_autoptr (GRand) random =
      esp_random_new (esp_settings_get_whole (input->settings, "seed"), ESP_STREAM_EXAMPLES, 0);
  g_autofree char *drawn = esp_sample_labels (esp_settings_get_whole (input->settings, "sequences"), random);

  esp_settings_suggest (outcome->settings, "labels", drawn);

  g_autofree char *labels = esp_bench_read_labels (outcome->settings, MAX_SEQUENCES, error);
  if (labels == NULL)
    return FALSE;

  const guint length = (guint) strlen (labels), bits = esp_settings_get_whole (input->settings, "bits");
  esp_settings_set (outcome->settings, "sequences", esp_numeral_exact (length).text);
  self->f = wire (bits > 0 ? bits : 2 * length);

  g_autoptr (EspReals) y = esp_reals_new (1, self->f->bits);
  set_context (y->at[0], labels);
  self->states = esp_reals_new (length, self->f->bits);

  g_autofree char *context = esp_real_to_places (y->at[0], 2 * (gsize) length);
  outcome->columns = columns;
  esp_outcome_add_fact (outcome, "labels", _ ("Labels"), json_string (labels));
  esp_outcome_add_fact (outcome, "context", _ ("Initial context y"), json_string (context));
  esp_outcome_add_fact (outcome, "neurons", _ ("Neurons"),
                        json_integer (esp_circuit_count_neurons (self->f)));
  esp_outcome_add_fact (outcome, "bits", _ ("Bits of precision"), json_integer (self->f->bits));
  esp_outcome_add_fact (outcome, "right", _ ("Sequences answered as labelled"),
                        json_integer (realise (self->f, labels, self)));
  return try_labellings (self, length, random, input->progress, error);
}

static void
describe (const EspOutcome *outcome, json_t *object)
{
  json_object_set_new (object, "encoder", esp_circuit_describe (((const EspShatter *) outcome)->f));
}

static void
clear (EspOutcome *outcome)
{
  EspShatter *self = (EspShatter *) outcome;

  g_clear_pointer (&self->f, esp_circuit_free);
  g_clear_pointer (&self->states, esp_reals_free);
}

/* clang-format off */
const EspBench esp_bench_shatter = {
  .name = "shatter",
  .title = N_("Shattering"),
  .summary = N_("Let one fixed network realise any labelling of T sequences"),
  .source = N_("Hammer, “Recurrent networks for structured data”, section 3"),
  .theorem = N_("Without a limit on the height, the VC dimension of a recurrent architecture can be "
                "infinite. Here a step neuron and a linear neuron give any labels to the sequences of "
                "length 1 to T, for any T. Only the initial context changes, which counts as a parameter "
                "and needs 2T bits. The survey cites such bounds; this network is Espalier’s example."),
  .sliders = { { "bits", 0.125, TRUE, 53, esp_bench_format_bits } },
  .settings = settings,
  .texts = { { "labels", N_("Labels"), N_("A 0 or a 1 for each of the sequences of length 1, 2, 3 and so on"),
               ESP_TEXT_LINE, NULL, { "sequences", "seed" } } },
  .size = sizeof (EspShatter), .run = run, .describe = describe, .clear = clear,
};
/* clang-format on */
