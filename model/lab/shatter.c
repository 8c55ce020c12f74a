#include "lab/shatter.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/random.h"
#include "base/text.h"
#include "datafile/source.h"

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
    N_("How many bits each number has; every sequence uses up two. 0 takes enough"), ESP_AUTOMATIC (ESP_MAX_BITS) },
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

static char *
draw_labels (guint count, GRand *random)
{
  char *labels = g_malloc0 (count + 1);

  for (guint t = 0; t < count; t++)
    labels[t] = g_rand_boolean (random) ? '1' : '0';
  return labels;
}

static char *
read_labels (const char *typed, GError **error)
{
  g_autoptr (GString) labels = g_string_new (NULL);
  char name[] = "labels";
  const EspSource source = { name, (char *) typed, typed + strlen (typed) };
  EspCursor cursor = { typed, source.end };

  for (; esp_cursor_skip_space (&cursor), esp_cursor_sees_one_of (&cursor, "01,;[]()"); cursor.at++)
    if (g_ascii_isdigit (*cursor.at))
      g_string_append_c (labels, *cursor.at);
  if (cursor.at < cursor.end || labels->len == 0)
    esp_cursor_expected (&cursor, _ ("0 or 1"), error);
  else if (labels->len > MAX_SEQUENCES)
    esp_fail (error, ESP_ERROR_LIMIT, _ ("there are more than %u labels, which is the limit"), MAX_SEQUENCES);
  else
    return g_strdup (labels->str);
  esp_source_locate (&source, cursor.at, error);
  return NULL;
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
      g_autofree char *labels = draw_labels (length, random);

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
  g_autofree char *drawn = draw_labels (esp_settings_get_whole (input->settings, "sequences"), random);

  esp_settings_suggest (outcome->settings, "labels", drawn);

  g_autofree char *labels = read_labels (esp_settings_get (outcome->settings, "labels"), error);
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
  .source = N_("Survey, section 3"),
  .theorem = N_("Two neurons with fixed weights can give any labels to any number of sequences, if only their "
                "starting value is chosen to suit. So the VC dimension is infinite, unless the height is limited."),
  .settings = settings,
  .texts = { { "labels", N_("Labels"), N_("A 0 or a 1 for each of the sequences of length 1, 2, 3 and so on"),
               ESP_TEXT_LINE, NULL, { "sequences", "seed" } } },
  .size = sizeof (EspShatter), .run = run, .describe = describe, .clear = clear,
};
/* clang-format on */
