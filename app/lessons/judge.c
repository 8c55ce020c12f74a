/* Compares answers with the right ones, and rebuilds a student's network to measure it against a goal. */
#include "lessons/judge.h"

#include <glib/gi18n.h>
#include <math.h>

#include "course/goal.h"
#include "notation/term.h"
#include "session/setup.h"
#include "session/view-state.h"
#include "train/catalogue.h"

/* These decide which trees a score is measured on, so a student must leave them as the lesson has them. */
static const char *const fixed_keys[] = { "target-kind", "split", "split-seed", "hold-valid",
                                          "hold-test",   "folds", "fold" };

static EspMark
refuse (GString *report, const char *cause)
{
  g_string_append (report, cause);
  return ESP_MARK_UNREADABLE;
}

static EspMark
judge_choice (const EspLessonStep *step, const char *value, GString *report)
{
  guint64 choice;

  if (!g_ascii_string_to_unsigned (value, 10, 1, g_strv_length (step->choices), &choice, NULL))
    return refuse (report, _ ("This is not one of the choices."));
  if (step->correct == NULL)
    return ESP_MARK_KEPT;
  return choice == g_ascii_strtoull (step->correct, NULL, 10) ? ESP_MARK_RIGHT : ESP_MARK_WRONG;
}

static EspMark
judge_number (const EspLessonStep *step, const char *value, GString *report)
{
  double number, wanted, tolerance;

  if (!esp_lesson_parse_number (value, &number))
    return refuse (report, _ ("Type a number, such as 12 or 0.5."));
  if (step->correct == NULL || !esp_lesson_parse_range (step->correct, &wanted, &tolerance))
    return ESP_MARK_KEPT;
  return fabs (number - wanted) <= tolerance + 1e-12 * fabs (wanted) ? ESP_MARK_RIGHT : ESP_MARK_WRONG;
}

static EspMark
judge_tree (const EspLessonStep *step, const char *value, GString *report)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspDataset) given = esp_term_parse (value, &error);
  g_autoptr (EspDataset) wanted = step->correct != NULL ? esp_term_parse (step->correct, NULL) : NULL;

  if (given == NULL)
    return refuse (report, error->message);
  if (wanted == NULL)
    return ESP_MARK_KEPT;

  const EspTree a = esp_dataset_get_tree (given, 0), b = esp_dataset_get_tree (wanted, 0);
  return esp_tree_equal (&a, &b) ? ESP_MARK_RIGHT : ESP_MARK_WRONG;
}

EspMark
esp_judge_value (const EspLessonStep *step, const char *value, GString *report)
{
  if (value == NULL || value[strspn (value, " \t")] == '\0')
    return ESP_MARK_MISSING;
  if (step->ask == ESP_ASK_CHOICE)
    return judge_choice (step, value, report);
  return step->ask == ESP_ASK_NUMBER ? judge_number (step, value, report) : judge_tree (step, value, report);
}

/* Returns: (transfer full): the tree that @term spells, with the target that the lesson's data or task gives
 * it. */
static EspDataset *
read_tree (const EspProject *project, const char *term, GError **error)
{
  g_autoptr (EspDataset) typed = esp_term_parse (term != NULL ? term : "", error);

  if (typed == NULL)
    return NULL;

  const EspTree tree = esp_dataset_get_tree (typed, 0);
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    for (guint i = 0; project->data.sets[set] != NULL && i < project->data.sets[set]->n_trees; i++)
      {
        const EspTree known = esp_dataset_get_tree (project->data.sets[set], i);

        if (esp_tree_equal (&tree, &known))
          return esp_tree_extract (&known, esp_tree_root (&known));
      }

  g_autoptr (EspProject) shown = esp_project_copy (project);
  esp_view_state_set (shown->view, "tree", term);
  esp_view_state_set (shown->view, "target", NULL);
  return esp_view_state_make_tree (shown);
}

static gboolean
check_fixed_keys (const EspProject *project, const EspSettings *settings, GError **error)
{
  g_autoptr (EspSettings) wanted =
      esp_catalogue_resolve (project->chosen, project->data.sets[ESP_TRAIN], error);

  for (gsize i = 0; wanted != NULL && i < G_N_ELEMENTS (fixed_keys); i++)
    if (g_strcmp0 (esp_settings_get (wanted, fixed_keys[i]), esp_settings_get (settings, fixed_keys[i])) != 0)
      return esp_fail (error, ESP_ERROR_INPUT, _ ("The setting “%s” must stay as the lesson has it: %s."),
                       _ (esp_catalogue_find (NULL, fixed_keys[i])->title),
                       esp_settings_get (wanted, fixed_keys[i]));
  return wanted != NULL;
}

/* Builds the student's network on the lesson's data. @weights: (nullable) */
static EspProblem *
rebuild_network (const EspProject *project, const json_t *answer, const EspWeights *weights, GError **error)
{
  g_autoptr (EspSettings) settings = esp_answer_get_settings (answer);

  if (settings == NULL || weights == NULL || !esp_weights_are_finite (weights))
    {
      esp_fail (error, ESP_ERROR_DAMAGED, _ ("The answer holds no usable network."));
      return NULL;
    }

  g_autoptr (EspProblem) problem = esp_problem_new (&project->data, settings, error);
  if (problem == NULL || !check_fixed_keys (project, problem->settings, error))
    return NULL;
  if (problem->net->n_weights != weights->count)
    {
      esp_fail (error, ESP_ERROR_INPUT, _ ("The network does not fit the lesson’s data."));
      return NULL;
    }
  return g_steal_pointer (&problem);
}

/* A goal about a tree alone is judged with the lesson's network, since a deliberately broken one gets any
 * tree wrong. */
static EspMark
judge_goal (EspRehearsal *rehearsal, guint step, const json_t *answer, EspProgress *progress, GString *report)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspGoal) goal =
      esp_goal_new (esp_lesson_get_step (esp_rehearsal_get_lesson (rehearsal), step)->goal, NULL);
  const EspProject *project = goal->is_about_network ? esp_rehearsal_prepare (rehearsal, step, &error)
                                                     : esp_rehearsal_play (rehearsal, step, progress, &error);
  g_autoptr (EspWeights) weights = goal->is_about_network ? esp_answer_get_weights (answer) : NULL;
  g_autoptr (EspProblem) problem = NULL;
  g_autoptr (EspDataset) tree = NULL;

  if (project == NULL
      || (goal->is_about_network && (problem = rebuild_network (project, answer, weights, &error)) == NULL)
      || (goal->is_about_tree && (tree = read_tree (project, esp_answer_get_value (answer), &error)) == NULL))
    return refuse (report, error->message);

  const EspAttempt attempt = { problem != NULL ? problem : project->snapshot->problem,
                               problem != NULL ? weights : esp_snapshot_get_final_weights (project->snapshot),
                               tree };
  return esp_goal_judge (goal, &attempt, progress, report) ? ESP_MARK_RIGHT : ESP_MARK_WRONG;
}

EspMark
esp_judge (EspRehearsal *rehearsal, guint step, const json_t *answer, EspProgress *progress, GString *report)
{
  const EspLessonStep *exercise = esp_lesson_get_step (esp_rehearsal_get_lesson (rehearsal), step);

  if (answer == NULL)
    return ESP_MARK_MISSING;
  if (exercise->ask == ESP_ASK_GOAL)
    return judge_goal (rehearsal, step, answer, progress, report);
  if (esp_answer_get_value (answer) == NULL)
    return refuse (report, _ ("The answer is damaged."));
  return esp_judge_value (exercise, esp_answer_get_value (answer), report);
}
