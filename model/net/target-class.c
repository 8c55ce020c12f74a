/* Classes as targets: h has an output for each class, and softmax turns the outputs into probabilities. */
#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "math/loss.h"
#include "net/target.h"

#define MAX_CLASSES 100000u
#define NAME_CHARACTERS 24

/* A cross-entropy cannot exceed 69, since the probability has a lower bound. A mean of 20 is far worse than
 * guessing. */
#define SATURATED_LOSS 20

static guint
count_outputs (const EspSchema *schema, const EspSettings *settings)
{
  return esp_names_count (schema->classes);
}

static char *
describe (const EspSchema *schema)
{
  const guint count = esp_names_count (schema->classes);

  return g_strdup_printf (ngettext ("%u class", "%u classes", count), count);
}

static int
compare_classes (gconstpointer a, gconstpointer b, gpointer numeric)
{
  const char *first = *(const char *const *) a, *second = *(const char *const *) b;
  const double difference =
      numeric != NULL ? g_ascii_strtod (first, NULL) - g_ascii_strtod (second, NULL) : 0;

  return difference != 0 ? (difference > 0) - (difference < 0) : strcmp (first, second);
}

static gboolean
survey (EspSchema *schema, const EspSettings *settings, const EspDataset *data, const guint *indices,
        guint count, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  if (esp_names_count (data->targets) > MAX_CLASSES)
    return esp_fail (error, ESP_ERROR_LIMIT, _ ("there are more than %u classes, which is the limit"),
                     MAX_CLASSES);
  for (guint i = 0; i < esp_names_count (data->targets); i++)
    g_ptr_array_add (names, (gpointer) esp_names_get (data->targets, i));
  g_ptr_array_sort_with_data (names, compare_classes,
                              GINT_TO_POINTER (esp_dataset_has_numeric_targets (data)));
  for (guint i = 0; i < names->len; i++)
    esp_names_add (schema->classes, g_ptr_array_index (names, i));
  return TRUE;
}

static float
translate (const EspSchema *schema, const char *text)
{
  const guint number = esp_names_find (schema->classes, text);

  return number != ESP_NONE ? (float) number : ESP_UNKNOWN_CLASS;
}

static void
fill_wanted (const EspSchema *schema, float target, float *outputs)
{
  for (guint i = 0; i < esp_names_count (schema->classes); i++)
    outputs[i] = (float) i == target;
}

/* Sets the right class of each answer, or ESP_NONE if it has none that h can give. */
static void
list_classes (const EspExamples *examples, const EspPass *pass, guint *restrict classes)
{
  const gboolean every_node = pass->net->schema.every_node;

  for (guint a = 0, count = pass->n_answers; a < count; a++)
    {
      const float target = esp_target_get_at (examples, pass, every_node ? a : pass->plan.roots[a]);

      classes[a] = target >= 0 ? (guint) target : ESP_NONE;
    }
}

/* An answer whose row stands for several nodes has counted once so far. This counts its other nodes. The
 * processor cannot predict which rows those are, so they are listed first, in a loop without a branch. */
static void
count_repeats (const EspPass *pass, const guint *classes, EspRows outputs, EspRows deltas, EspMean *loss)
{
  const guint *repeats = pass->plan.repeats;
  guint *listed = pass->scratch + pass->capacity, *end = listed;

  for (guint a = 0, count = pass->n_answers; a < count; a++)
    {
      *end = a;
      end += repeats[a] > 1;
    }
  for (const guint *a = listed; a < end; a++)
    if (classes[*a] != ESP_NONE)
      {
        loss->sum -= (repeats[*a] - 1.0) * logf (esp_row (outputs, *a)[classes[*a]] + ESP_LEAST_PROBABILITY);
        loss->count += repeats[*a] - 1;
        for (gsize i = 0; pass->gradient != NULL && i < deltas.stride; i++)
          esp_row (deltas, *a)[i] *= (float) repeats[*a];
      }
}

static EspMean
cross_entropy (const EspExamples *examples, EspPass *pass)
{
  const EspRows outputs = esp_pass_outputs (pass, esp_pass_get_answer_buffer (pass));
  const EspRows deltas = esp_pass_deltas (pass, esp_pass_get_answer_buffer (pass));
  guint *classes = pass->scratch;
  gsize count;

  list_classes (examples, pass, classes);

  const double sum = esp_loss_cross_entropy_of_rows (outputs, classes, pass->n_answers,
                                                     pass->gradient != NULL ? deltas.data : NULL, &count);
  EspMean loss = { sum, (double) count };
  if (pass->net->schema.every_node)
    count_repeats (pass, classes, outputs, deltas, &loss);
  return loss;
}

static EspMean
quadratic_error (const EspExamples *examples, EspPass *pass)
{
  const EspRows outputs = esp_pass_outputs (pass, esp_pass_get_answer_buffer (pass));
  const EspRows deltas = esp_pass_deltas (pass, esp_pass_get_answer_buffer (pass));
  EspMean total = { 0 };

  for (guint a = 0; a < pass->n_answers; a++)
    {
      float target;
      const guint weight = esp_target_weigh_answer (examples, pass, a, &target);

      total.sum += esp_loss_quadratic (esp_row (outputs, a), outputs.stride, weight > 0 ? (gsize) target : 0,
                                       (float) weight, pass->gradient != NULL ? esp_row (deltas, a) : NULL);
      total.count += weight;
    }
  return total;
}

static EspMean
loss (const EspExamples *examples, EspPass *pass)
{
  return (pass->net->quadratic_loss ? quadratic_error : cross_entropy) (examples, pass);
}

static EspJudgement
judge (const EspSchema *schema, EspAnswer answer, float target)
{
  const gboolean right = (float) answer.best_class == target;

  return (EspJudgement){ isnan (target) ? NAN : (double) !right, right };
}

/* With one class every answer is right, so there is no accuracy to report. */
static void
count_figures (const EspObjective *objective, EspPass *pass, guint tree, guint bin, EspTally *tally)
{
  const float target = esp_target_get_at (objective->examples, pass, pass->plan.roots[tree]);
  const EspAnswer answer = esp_objective_get_answer (pass, esp_pass_get_root_answer (pass, tree));

  if (!isnan (target) && answer.width > 1)
    esp_tally_count (tally, ESP_COUNT_RIGHT, bin, (float) answer.best_class == target);
}

static char *
word (const EspSchema *schema, EspAnswer answer)
{
  g_autofree char *name = esp_shorten (esp_names_get (schema->classes, answer.best_class), NAME_CHARACTERS);

  return g_strdup_printf ("%s (%s%%)", name, esp_numeral_fixed (100 * answer.probability, 0).text);
}

static char *
write_answer (const EspSchema *schema, EspAnswer answer)
{
  return g_strdup (esp_names_get (schema->classes, answer.best_class));
}

/* The second most likely class. */
static char *
suppose (const EspSchema *schema, EspAnswer answer)
{
  guint second = answer.best_class == 0 && answer.width > 1;

  for (guint i = 0; i < answer.width; i++)
    if (i != answer.best_class && answer.outputs[i] > answer.outputs[second])
      second = i;
  return g_strdup (esp_names_get (schema->classes, second));
}

static double
compare (EspAnswer answer, EspAnswer other)
{
  return answer.probability - other.outputs[answer.best_class];
}

const EspTarget esp_target_class = {
  .name = "class",
  .has_head = TRUE,
  .has_classes = TRUE,
  .main_count = ESP_COUNT_RIGHT,
  .describe = describe,
  .survey = survey,
  .output_name = N_ ("answer"),
  .count_outputs = count_outputs,
  .activation = ESP_SOFTMAX,
  .loss = loss,
  .max_loss = SATURATED_LOSS,
  .count = count_figures,
  .word = word,
  .translate = translate,
  .fill_wanted = fill_wanted,
  .judge = judge,
  .write = write_answer,
  .suppose = suppose,
  .compare = compare,
};
