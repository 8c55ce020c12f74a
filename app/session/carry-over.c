/* Moves a run to data that differs only in its targets, or in its validation or test file. */
#include "session/carry-over.h"

#include "compare/selection.h"
#include "project/project-parts.h"
#include "train/run.h"

static gboolean
has_equal_trees (const EspDataset *a, const EspDataset *b)
{
  if (b == NULL || a->n_trees != b->n_trees)
    return FALSE;
  for (guint t = 0; a != b && t < a->n_trees; t++)
    {
      const EspTree first = esp_dataset_get_tree (a, t), second = esp_dataset_get_tree (b, t);

      if (!esp_tree_equal (&first, &second))
        return FALSE;
    }
  return TRUE;
}

gboolean
esp_carry_over_applies (const EspSnapshot *run, const EspData *data)
{
  const EspData *before = &run->problem->data;

  return (run->epoch > 0 || run->position > 0 || run->changed_by_hand) && before->vectors == data->vectors
         && has_equal_trees (before->sets[ESP_TRAIN], data->sets[ESP_TRAIN]);
}

static void
set_to_zero (EspSettings *settings, const char *key)
{
  if (esp_settings_get (settings, key) != NULL)
    esp_settings_set (settings, key, "0");
}

void
esp_carry_over_keep_split (EspSettings *settings, const EspData *before, const EspData *after)
{
  if (before->sets[ESP_VALID] != NULL && after->sets[ESP_VALID] == NULL)
    set_to_zero (settings, "hold-valid");
  if (before->sets[ESP_TEST] != NULL && after->sets[ESP_TEST] == NULL)
    {
      set_to_zero (settings, "hold-test");
      set_to_zero (settings, "folds");
    }
}

/* TRUE if each weight means the same in both, apart from those of h's last layer. Its classes and the scale
 * of its numbers follow the targets. */
static gboolean
is_same_network (const EspNet *a, const EspNet *b)
{
  g_autoptr (json_t) schema = esp_project_write_schema (&a->schema),
                     other = esp_project_write_schema (&b->schema);
  static const char *const of_targets[] = { "classes", "scaling", "columns" };

  if (!esp_target_is_direct (a->schema.target))
    return a->n_weights == b->n_weights && esp_project_check_schema (schema, &b->schema, NULL);
  if (a->schema.n_columns != b->schema.n_columns || a->tensors->len != b->tensors->len)
    return FALSE;
  for (guint target = 0; target < esp_schema_count_targets (&a->schema); target++)
    if (esp_schema_get_target (&a->schema, target)->target
        != esp_schema_get_target (&b->schema, target)->target)
      return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (of_targets); i++)
    if (json_object_get (other, of_targets[i]) != NULL)
      json_object_set (schema, of_targets[i], json_object_get (other, of_targets[i]));
  return esp_project_check_schema (schema, &b->schema, NULL);
}

static const EspLayer *
get_last_layer (const EspNet *net)
{
  return &net->head.layers[net->head.n_layers - 1];
}

/* A class keeps its neuron, and a new class starts from zero. For numbers, the neuron is rescaled so that it
 * gives the same answers, unless these are an optimizer's @moments. */
static void
move_outputs (const EspNet *from_net, const float *from, const EspNet *to_net, float *to, guint target,
              gboolean moments)
{
  const EspLayer *old = get_last_layer (from_net), *new = get_last_layer (to_net);
  const EspSchema *before = esp_schema_get_target (&from_net->schema, target),
                  *after = esp_schema_get_target (&to_net->schema, target);
  const gboolean has_classes = after->target->has_classes;
  const gsize width = new->matrix.n_in;
  const double factor = has_classes || moments ? 1 : before->scaling.scale / after->scaling.scale;
  const double shift =
      has_classes || moments ? 0 : (before->scaling.mean - after->scaling.mean) / after->scaling.scale;

  for (guint i = 0; i < (has_classes ? esp_names_count (after->classes) : 1); i++)
    {
      const guint known =
          has_classes ? esp_names_find (before->classes, esp_names_get (after->classes, i)) : 0;
      const gsize source = (gsize) before->first_output + known, output = after->first_output + i;

      if (known == ESP_NONE)
        continue;
      for (gsize w = 0; w < width; w++)
        to[new->matrix.offset + output *width + w] =
            (float) (factor * from[old->matrix.offset + source * width + w]);
      to[new->bias + output] = (float) (factor * from[old->bias + source] + shift);
    }
}

/* Replaces *@weights, which is (nullable), with the same weights laid out for the net @to. */
static void
move_weights (EspWeights **weights, const EspNet *from, const EspNet *to, gboolean moments)
{
  if (*weights == NULL || !esp_target_is_direct (to->schema.target))
    return;

  g_autoptr (EspWeights) old = *weights;
  const EspLayer *last = get_last_layer (to);

  *weights = esp_weights_new (to->n_weights);
  for (guint i = 0; i < to->tensors->len; i++)
    {
      const EspTensor *tensor = esp_net_get_tensor (to, i);

      if (tensor->offset != last->matrix.offset && tensor->offset != last->bias)
        memcpy ((*weights)->values + tensor->offset, old->values + esp_net_get_tensor (from, i)->offset,
                tensor->rows * tensor->columns * sizeof (float));
    }
  for (guint target = 0; target < esp_schema_count_targets (&to->schema); target++)
    move_outputs (from, old->values, to, (*weights)->values, target, moments);
}

/* An HRR stores chunks of its training trees, so even with the same symbols its tensors may differ. */
static gboolean
has_same_tensors (const EspNet *a, const EspNet *b)
{
  for (guint i = 0; i < a->tensors->len; i++)
    if (esp_net_get_tensor (a, i)->owner != ESP_OWNER_HEAD
        && esp_net_get_tensor (a, i)->rows != esp_net_get_tensor (b, i)->rows)
      return FALSE;
  return TRUE;
}

static gboolean
has_same_trees (const EspProblem *a, const EspProblem *b, EspSet set)
{
  const EspExamples *first = a->sets[set], *second = b->sets[set];

  if (first == NULL || second == NULL)
    return first == second;
  return a->data.sets[set] == b->data.sets[set] && first->count == second->count
         && memcmp (first->indices, second->indices, first->count * sizeof *first->indices) == 0;
}

static EspScore *
get_score (EspSnapshot *run, guint epoch, EspSet set)
{
  return &g_array_index (run->history, EspEpoch, epoch).scores[set];
}

/* The history of a set that has changed was measured on other trees, so it is erased. Only the latest and the
 * best epoch still have their weights, and are measured again. */
static gboolean
measure_again (EspSnapshot *run, const EspProblem *before, const EspProgress *progress)
{
  EspTally of_best[ESP_N_SETS], of_latest[ESP_N_SETS];
  g_autoptr (EspSnapshot) latest = esp_snapshot_copy (run);

  g_clear_pointer (&latest->best, esp_weights_unref);
  if (!esp_run_measure (latest, progress, of_latest)
      || (run->best != NULL && !esp_run_measure (run, progress, of_best)))
    return FALSE;

  for (EspSet set = 0; set < ESP_N_SETS; set++)
    {
      const gboolean changed = set != ESP_TRAIN && !has_same_trees (before, run->problem, set);

      if (changed || before->bin_width != run->problem->bin_width)
        run->tallies[set] = of_latest[set];
      if (!changed)
        continue;
      for (guint epoch = 0; epoch < run->history->len; epoch++)
        *get_score (run, epoch, set) = esp_tally_get_score (&(EspTally){ 0 });
      *get_score (run, run->epoch, set) = esp_tally_get_score (&of_latest[set]);
      if (run->best != NULL)
        *get_score (run, run->best_epoch, set) = esp_tally_get_score (&of_best[set]);
    }
  return TRUE;
}

EspSnapshot *
esp_carry_over (const EspSnapshot *run, const EspData *data, const EspProgress *progress)
{
  g_autoptr (EspSettings) settings = esp_settings_copy (run->settings);

  esp_carry_over_keep_split (settings, &run->problem->data, data);

  g_autoptr (EspProblem) problem = esp_problem_new (data, settings, NULL);
  if (problem == NULL || !is_same_network (run->problem->net, problem->net)
      || !has_same_tensors (run->problem->net, problem->net))
    return NULL;

  g_autoptr (EspSnapshot) moved = esp_snapshot_copy (run);
  esp_problem_unref (moved->problem);
  esp_settings_unref (moved->settings);
  moved->problem = esp_problem_ref (problem);
  moved->settings = esp_settings_ref (problem->settings);

  EspWeights **const blocks[] = { &moved->moments[0], &moved->moments[1], &moved->weights, &moved->average,
                                  &moved->best };
  for (gsize i = 0; i < G_N_ELEMENTS (blocks); i++)
    move_weights (blocks[i], run->problem->net, problem->net, i < G_N_ELEMENTS (moved->moments));
  if (moved->history->len > 0 && !measure_again (moved, run->problem, progress))
    return NULL;
  return g_steal_pointer (&moved);
}
