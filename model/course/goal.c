/* Reads the conditions of a goal, and measures what they name. */
#include "course/goal.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "course/lesson.h"
#include "train/catalogue.h"
#include "train/predict.h"

typedef enum
{
  FACT_NODES,
  FACT_HEIGHT,
  FACT_NETWORK,
  FACT_ANSWER,
  FACT_TARGET,
  FACT_WEIGHTS, /* the first that is about the network alone */
  FACT_CODE,
  FACT_SCORE,
  FACT_SETTING,
} Fact;

static const struct
{
  const char *name, *title;
  gboolean is_number;
} facts[] = {
  [FACT_NODES] = { "nodes", N_ ("Nodes"), TRUE },        [FACT_HEIGHT] = { "height", N_ ("Height"), TRUE },
  [FACT_NETWORK] = { "network", N_ ("The network is") }, [FACT_ANSWER] = { "answer", N_ ("Answer") },
  [FACT_TARGET] = { "target", N_ ("Target") },           [FACT_WEIGHTS] = { "weights", N_ ("Weights"), TRUE },
  [FACT_CODE] = { "code", N_ ("Code size"), TRUE },
};

typedef struct
{
  Fact fact;
  EspSet set;                   /* of a score */
  EspCount count;               /* likewise */
  const EspSetting *setting;    /* of FACT_SETTING */
  gboolean below, equal, above; /* which outcomes of the comparison satisfy it */
  char *value;
} Condition;

/* Sums over predictions. */
typedef struct
{
  double count, right, squares;
  char *text; /* of the last one */
} Sums;

static void
condition_clear (gpointer condition)
{
  g_free (((Condition *) condition)->value);
}

static gboolean
find_fact (Condition *self, const char *name)
{
  for (self->fact = 0; self->fact < G_N_ELEMENTS (facts); self->fact++)
    if (g_str_equal (facts[self->fact].name, name))
      return TRUE;
  for (self->set = 0; self->set < ESP_N_SETS; self->set++)
    for (self->count = 0; self->count <= ESP_COUNT_RECOVERED; self->count++)
      {
        g_autofree char *both = g_strjoin (" ", esp_set_names[self->set], esp_count_names[self->count], NULL);

        if (g_str_equal (name, both))
          return TRUE;
      }

  /* Other settings say only how the weights were found, which the weights cannot prove. */
  self->fact = FACT_SETTING;
  self->setting = esp_catalogue_find (NULL, name);
  return self->setting != NULL && self->setting->group == ESP_GROUP_MODEL;
}

static gboolean
read_condition (Condition *self, const char *text, GError **error)
{
  g_auto (GStrv) parts = g_regex_split_simple ("\\s*(<=|>=|≤|≥|<|>|=)\\s*", text, 0, 0);
  double number;

  if (*text == '\0')
    return esp_fail (error, ESP_ERROR_INPUT, _ ("the goal has no condition yet, such as “weights <= 60”"));
  if (g_strv_length (parts) != 3 || *parts[2] == '\0')
    return esp_fail (error, ESP_ERROR_INPUT, _ ("“%s” is not a condition; write one such as “weights <= 60”"),
                     text);

  g_autofree char *name = g_ascii_strdown (parts[0], -1);
  self->below = *parts[1] == '<' || g_str_equal (parts[1], "≤");
  self->above = *parts[1] == '>' || g_str_equal (parts[1], "≥");
  self->equal = !g_str_equal (parts[1], "<") && !g_str_equal (parts[1], ">");
  self->value = g_strdup (parts[2]);
  if (!find_fact (self, name))
    return esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("a goal cannot measure “%s”. It can measure weights, code, nodes, height, network, answer, "
           "target, a setting of the network, and train, valid or test with accuracy, rmse or "
           "recovered"),
        parts[0]);
  if (self->fact == FACT_NETWORK)
    return (!self->below && !self->above
            && (g_str_equal (self->value, "right") || g_str_equal (self->value, "wrong")))
           || esp_fail (error, ESP_ERROR_INPUT, _ ("write “network = right” or “network = wrong”"));

  const gboolean needs_number = self->below || self->above || self->fact == FACT_SCORE
                                || (self->fact < FACT_SCORE && facts[self->fact].is_number);
  if (needs_number && !esp_lesson_parse_number (self->value, &number))
    return esp_fail (error, ESP_ERROR_INPUT, _ ("the key “%s” takes a number, not “%s”"), name, self->value);
  return self->fact != FACT_SCORE || self->count == ESP_COUNT_SQUARES || number <= 1
         || esp_fail (error, ESP_ERROR_INPUT, _ ("“%s” is a share: write 0.95 or 95%%"), name);
}

EspGoal *
esp_goal_new (const char *text, GError **error)
{
  g_autoptr (EspGoal) self = g_new0 (EspGoal, 1);
  g_auto (GStrv) parts = g_regex_split_simple (",(?=[^,]*[<>=≤≥])", text, 0, 0);

  self->conditions = g_array_new (FALSE, TRUE, sizeof (Condition));
  g_array_set_clear_func (self->conditions, condition_clear);
  g_array_set_size (self->conditions, MAX (g_strv_length (parts), 1));
  for (guint i = 0; i < self->conditions->len; i++)
    {
      Condition *condition = &g_array_index (self->conditions, Condition, i);

      if (!read_condition (condition, parts[i] != NULL ? g_strstrip (parts[i]) : "", error))
        return NULL;
      self->is_about_network |= condition->fact >= FACT_WEIGHTS;
      self->is_about_tree |= condition->fact < FACT_WEIGHTS;
    }
  return g_steal_pointer (&self);
}

void
esp_goal_free (EspGoal *self)
{
  g_array_unref (self->conditions);
  g_free (self);
}

static void
add_prediction (const EspPrediction *prediction, gpointer data)
{
  Sums *sums = data;

  g_free (sums->text);
  sums->text = g_strdup (prediction->text);
  if (isnan (prediction->error) && !prediction->right)
    return;
  sums->count++;
  sums->right += prediction->right;
  sums->squares += prediction->error * prediction->error;
}

/* @examples: (nullable) */
static Sums
predict (const EspAttempt *attempt, const EspExamples *examples, EspProgress *progress)
{
  Sums sums = { 0 };

  if (examples != NULL)
    esp_predict (attempt->problem, attempt->weights, examples, FALSE, add_prediction, &sums, progress, NULL);
  return sums;
}

static char *
measure_score (const Condition *self, const EspAttempt *attempt, EspProgress *progress)
{
  const EspTarget *target = attempt->problem->net->schema.target;
  const EspCount available = target->has_head ? target->main_count : ESP_COUNT_RECOVERED;
  const Sums sums =
      predict (attempt, self->count == available ? attempt->problem->sets[self->set] : NULL, progress);

  g_free (sums.text);
  if (sums.count == 0)
    return NULL;
  return g_strdup (esp_numeral_exact (self->count == ESP_COUNT_SQUARES ? sqrt (sums.squares / sums.count)
                                                                       : sums.right / sums.count)
                       .text);
}

/* A tree with symbols that the network has never seen is no fair test of it. */
static char *
measure_answer (const Condition *self, const EspAttempt *attempt, EspProgress *progress)
{
  g_autoptr (EspExamples) example = esp_problem_bind (attempt->problem, attempt->tree, NULL);
  g_autofree char *unknown = example != NULL ? esp_examples_describe_unknown (example) : NULL;
  const Sums sums = predict (attempt, unknown == NULL ? example : NULL, progress);

  if (self->fact == FACT_ANSWER)
    return sums.text;
  g_free (sums.text);
  return sums.count > 0 ? g_strdup (sums.right > 0 ? "right" : "wrong") : NULL;
}

static char *
write_number (double number)
{
  return g_strdup (esp_numeral_exact (number).text);
}

/* Returns: (transfer full) (nullable): NULL if it cannot be measured for this network or tree. */
static char *
measure (const Condition *self, const EspAttempt *attempt, EspProgress *progress)
{
  const EspTree tree = attempt->tree != NULL ? esp_dataset_get_tree (attempt->tree, 0) : (EspTree){ 0 };

  switch (self->fact)
    {
    case FACT_NODES:
      return write_number (tree.n_nodes);
    case FACT_HEIGHT:
      return write_number (attempt->tree->max_height);
    case FACT_NETWORK:
    case FACT_ANSWER:
      return measure_answer (self, attempt, progress);
    case FACT_TARGET:
      return g_strdup (esp_tree_get_target (&tree, esp_tree_root (&tree)));
    case FACT_WEIGHTS:
      return write_number ((double) esp_net_count_trainable (attempt->problem->net));
    case FACT_CODE:
      return write_number ((double) esp_net_get_dim (attempt->problem->net,
                                                     attempt->problem->data.sets[ESP_TRAIN]->max_height));
    case FACT_SCORE:
      return measure_score (self, attempt, progress);
    default:
      return g_strdup (esp_settings_get (attempt->problem->settings, self->setting->key));
    }
}

static gboolean
holds (const Condition *self, const char *measured)
{
  double is, wanted;

  if (!esp_parse_number (measured, &is) || !esp_lesson_parse_number (self->value, &wanted))
    return !self->below && !self->above && g_str_equal (measured, self->value);
  return fabs (is - wanted) <= 1e-12 * fabs (wanted) ? self->equal : is < wanted ? self->below : self->above;
}

static char *
word_value (const Condition *self, const char *value)
{
  double number;

  if (self->fact == FACT_NETWORK)
    return g_strdup (g_str_equal (value, "right") ? C_ ("the network is", "right")
                                                  : C_ ("the network is", "wrong"));
  if (self->fact == FACT_SCORE && esp_lesson_parse_number (value, &number))
    return esp_count_format (self->count, number);
  return esp_shorten (value, 40);
}

/* @measured: (nullable) */
static void
describe (const Condition *self, const char *measured, gboolean is_met, GString *report)
{
  const char *relation = self->below   ? (self->equal ? "≤ " : "< ")
                         : self->above ? (self->equal ? "≥ " : "> ")
                                       : "";
  g_autofree char *is = measured != NULL ? word_value (self, measured) : g_strdup (_ ("not known"));
  g_autofree char *wanted = word_value (self, self->value);

  g_string_append_printf (report, "%s%s ", report->len > 0 ? "\n" : "", is_met ? "✓" : "✗");
  if (self->fact == FACT_SCORE)
    g_string_append_printf (report, "%s, %s", esp_count_get_title (self->count),
                            esp_set_get_title (self->set));
  else
    g_string_append (report, _ (self->fact == FACT_SETTING ? self->setting->title : facts[self->fact].title));
  g_string_append_printf (report, _ (": %s (wanted: %s%s)"), is, relation, wanted);
}

gboolean
esp_goal_judge (const EspGoal *self, const EspAttempt *attempt, EspProgress *progress, GString *report)
{
  gboolean all_hold = TRUE;

  g_return_val_if_fail (attempt->tree != NULL || !self->is_about_tree, FALSE);
  for (guint i = 0; i < self->conditions->len; i++)
    {
      const Condition *condition = &g_array_index (self->conditions, Condition, i);
      g_autofree char *measured = measure (condition, attempt, progress);
      const gboolean is_met = measured != NULL && holds (condition, measured);

      describe (condition, measured, is_met, report);
      all_hold &= is_met;
    }
  return all_hold && !esp_progress_is_cancelled (progress);
}
