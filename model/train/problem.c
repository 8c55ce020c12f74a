/* Prepares data and settings for training, and other trees for a trained network. */
#include "train/problem.h"

#include <glib/gi18n.h>

#include "base/random.h"
#include "base/text.h"
#include "coders/families.h"
#include "molecule/molecule.h"
#include "train/catalogue.h"
#include "train/narrow.h"
#include "train/split.h"

const char *const esp_set_names[] = { "train", "valid", "test" };

const char *
esp_set_get_title (EspSet set)
{
  static const char *const titles[] = { N_ ("training"), N_ ("validation"), N_ ("test") };

  return _ (titles[set]);
}

void
esp_data_copy (EspData *self, const EspData *from)
{
  for (guint set = 0; set < ESP_N_SETS; set++)
    {
      self->sets[set] = from->sets[set] != NULL ? esp_dataset_ref (from->sets[set]) : NULL;
      self->names[set] = g_strdup (from->names[set]);
    }
  self->vectors = from->vectors != NULL ? esp_dataset_ref (from->vectors) : NULL;
}

gboolean
esp_data_is_same (const EspData *self, const EspData *other)
{
  for (guint set = 0; set < ESP_N_SETS; set++)
    if (self->sets[set] != other->sets[set])
      return FALSE;
  return self->vectors == other->vectors;
}

void
esp_data_clear (EspData *self)
{
  for (guint set = 0; set < ESP_N_SETS; set++)
    {
      g_clear_pointer (&self->sets[set], esp_dataset_unref);
      g_clear_pointer (&self->names[set], g_free);
    }
  g_clear_pointer (&self->vectors, esp_dataset_unref);
}

EspProblem *
esp_problem_ref (const EspProblem *self)
{
  return esp_shared_acquire (self);
}

void
esp_problem_unref (EspProblem *self)
{
  if (!esp_shared_release (self))
    return;
  for (guint set = 0; set < ESP_N_SETS; set++)
    g_clear_pointer (&self->sets[set], esp_examples_free);
  g_clear_pointer (&self->net, esp_net_free);
  g_clear_pointer (&self->settings, esp_settings_unref);
  esp_data_clear (&self->data);
  g_free (self);
}

static gboolean
resolve_settings (EspProblem *self, const EspSettings *chosen, GError **error)
{
  g_autoptr (EspSettings) wanted = esp_settings_copy (chosen);
  const EspDataset *vectors = self->data.vectors;

  if (vectors != NULL)
    {
      esp_settings_set (wanted, "embed", esp_numeral_exact (vectors->n_values).text);

      /* Decay would erase what the vectors know about rare words. */
      esp_settings_suggest (wanted, "symbol-decay", "0");
    }
  self->settings = esp_catalogue_resolve (wanted, self->data.sets[ESP_TRAIN], error);
  return self->settings != NULL;
}

static gboolean
check_atoms (const EspProblem *self, GError **error)
{
  const EspFamily *family = self->net->family;

  if (!esp_dataset_has_molecules (self->data.sets[ESP_TRAIN]))
    return esp_fail (
        error, ESP_ERROR_USAGE,
        _ ("--molecules atoms needs molecules, but these trees were not read as SMILES, MOL or SDF"));
  return (family->takes_any_fan_out != NULL && family->takes_any_fan_out (self->settings))
         || esp_fail (error, ESP_ERROR_USAGE,
                      _ ("atoms have no order, so --molecules atoms needs a model that sums the children: "
                         "folding, tree-lstm or reservoir, with --children sum"));
}

/* Returns: (transfer full): other trees than those of the training file, as the network sees them. */
static EspExamples *
bind_other (const EspProblem *self, const EspDataset *dataset, GError **error)
{
  const EspSchema *schema = &self->net->schema;
  const EspFamily *family = self->net->family;
  const gboolean takes_any = family->takes_any_fan_out != NULL && family->takes_any_fan_out (self->settings);
  g_autoptr (EspDataset) shaped = esp_schema_reshape (schema, dataset, error);
  guint n_narrowed = 0;

  /* A decoder would give back the changed tree, so there a wider one is refused. */
  if (shaped != NULL && shaped->fan_out > schema->input.fan_out && !takes_any && !family->decodes)
    {
      g_autoptr (EspDataset) wide = shaped;

      shaped = esp_narrow (wide, schema->input.fan_out, &n_narrowed, error);
    }

  EspExamples *examples = shaped != NULL ? esp_examples_new (schema, shaped, NULL, 0, error) : NULL;
  if (examples != NULL)
    examples->n_narrowed = n_narrowed;
  return examples;
}

static EspDataset *
choose_shape (EspProblem *self, GError **error)
{
  EspSchema *schema = &self->net->schema;
  const EspDataset *data = self->data.sets[ESP_TRAIN];

  if (esp_settings_is (self->settings, "molecules", "atoms"))
    {
      schema->atom_depth = esp_settings_get_whole (self->settings, "atom-depth");
      return check_atoms (self, error) ? esp_schema_reshape (schema, data, error) : NULL;
    }
  schema->reshapes[0] = esp_settings_get_choice (self->settings, &esp_setting_binarise);

  /* Binarising changes no chain, and leaves a wider tree at least two children at some node. */
  schema->knows_only_chains = data->fan_out <= 1;
  schema->reshapes[1] = self->net->family->reshapes ? self->net->family->reshape (data) : ESP_RESHAPE_NONE;
  return esp_schema_reshape (schema, data, error);
}

static gboolean
bind_sets (EspProblem *self, const EspDataset *shaped, const EspSplitting *parts, GError **error)
{
  for (guint set = 0; set < ESP_N_SETS; set++)
    {
      const gboolean own_file = set != ESP_TRAIN && self->data.sets[set] != NULL;

      if (!own_file && parts->counts[set] == 0)
        continue;
      self->sets[set] = own_file ? bind_other (self, self->data.sets[set], error)
                                 : esp_examples_new (&self->net->schema, shaped, parts->indices[set],
                                                     parts->counts[set], error);
      if (self->sets[set] == NULL)
        return FALSE;
      self->sets[set]->given = esp_dataset_ref (self->data.sets[own_file ? set : ESP_TRAIN]);
      self->bin_width = MAX (self->bin_width, esp_height_bin_width (self->sets[set]->given->max_height));
    }
  return TRUE;
}

static gboolean
check_sets (const EspProblem *self, GError **error)
{
  for (guint set = 0; set < ESP_N_SETS; set++)
    if (self->sets[set] != NULL && !esp_net_check_examples (self->net, self->sets[set], FALSE, error))
      {
        if (set != ESP_TRAIN && self->data.names[set] != NULL)
          g_prefix_error (error, "%s: ", self->data.names[set]);
        return FALSE;
      }
  return TRUE;
}

/* @column: (nullable): the one of several targets that @self is for. */
static gboolean
build (EspProblem *self, const EspSplitting *parts, const EspSchema *column, GError **error)
{
  self->net = esp_net_new (esp_family_of (self->settings));

  EspSchema *schema = &self->net->schema;
  g_autoptr (EspDataset) shaped = choose_shape (self, error);
  if (shaped == NULL
      || !esp_schema_init (schema, self->settings, shaped, parts->indices[ESP_TRAIN],
                           parts->counts[ESP_TRAIN], error))
    return FALSE;
  if (column != NULL)
    {
      schema->column_name = g_strdup (column->column_name);
      schema->first_output = column->first_output;
      schema->n_all_outputs = column->n_all_outputs;
    }
  return bind_sets (self, shaped, parts, error)
         && esp_net_build (self->net, self->settings, self->sets[ESP_TRAIN], error);
}

EspProblem *
esp_problem_new (const EspData *data, const EspSettings *chosen, GError **error)
{
  g_autoptr (EspProblem) self = g_new0 (EspProblem, 1);
  g_auto (EspSplitting) parts = { 0 };

  esp_data_copy (&self->data, data);
  if (!resolve_settings (self, chosen, error) || !esp_split (&parts, data, self->settings, error)
      || !build (self, &parts, NULL, error) || !check_sets (self, error))
    return NULL;
  for (guint set = 0; set < ESP_N_SETS; set++)
    if (self->sets[set] != NULL && self->net->shares_rows)
      esp_examples_pack (self->sets[set]);
  return g_steal_pointer (&self);
}

guint
esp_problem_count_targets (const EspProblem *self)
{
  return MAX (self->net->schema.n_columns, 1);
}

EspProblem *
esp_problem_select_target (const EspProblem *self, guint column)
{
  const EspSchema *schema = &self->net->schema;

  if (schema->n_columns == 0)
    return esp_problem_ref (self);
  g_return_val_if_fail (column < schema->n_columns, NULL);

  EspProblem *selected = g_new0 (EspProblem, 1);
  EspSplitting parts = { 0 };
  g_autoptr (GError) error = NULL;

  esp_data_copy (&selected->data, &self->data);
  selected->settings = esp_settings_copy (self->settings);
  esp_settings_set (selected->settings, "target-kind", schema->columns[column].target->name);
  for (guint set = 0; set < ESP_N_SETS; set++)
    {
      g_autoptr (EspDataset) all = selected->data.sets[set];

      if (all != NULL)
        selected->data.sets[set] =
            esp_dataset_select_target (all, esp_target_find_column (schema, column, all));
      if (self->sets[set] != NULL && (set == ESP_TRAIN || all == NULL))
        {
          parts.indices[set] = self->sets[set]->indices;
          parts.counts[set] = self->sets[set]->count;
        }
    }

  /* These trees and settings have been built into a net before. */
  build (selected, &parts, &schema->columns[column], &error);
  g_assert_no_error (error);
  return selected;
}

/* Returns: (nullable): the class that all training trees have, if they have only one. */
static const char *
find_only_class (const EspProblem *self)
{
  const EspExamples *train = self->sets[ESP_TRAIN];
  guint only = ESP_NONE;

  for (guint t = 0; t < train->count; t++)
    {
      const EspTree tree = esp_examples_get_tree (train, train->indices[t]);

      for (guint i = self->net->schema.every_node ? 0 : esp_tree_root (&tree); i < tree.n_nodes; i++)
        {
          const guint target = tree.nodes[i].target;

          if (target != ESP_NONE && only != ESP_NONE && target != only)
            return NULL;
          only = MIN (only, target);
        }
    }
  return only != ESP_NONE ? esp_names_get (train->input.dataset->targets, only) : NULL;
}

gboolean
esp_problem_check_purpose (const EspProblem *self, GError **error)
{
  const EspTarget *target = self->net->schema.target;

  if (self->net->family->decodes)
    return TRUE;
  if (!target->has_head)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("these trees have no targets, so this model has nothing to learn; raam, lraam, hrr "
                        "and tensor need none"));

  const char *only = target->has_classes ? find_only_class (self) : NULL;
  return only == NULL
         || esp_fail (error, ESP_ERROR_INPUT,
                      _ ("every training tree has the class “%s”, so there is nothing to tell apart; add "
                         "trees of another class"),
                      only);
}

EspExamples *
esp_problem_bind (const EspProblem *self, const EspDataset *dataset, GError **error)
{
  g_autoptr (EspExamples) examples = bind_other (self, dataset, error);

  return examples != NULL && esp_net_check_examples (self->net, examples, FALSE, error)
             ? g_steal_pointer (&examples)
             : NULL;
}

/* A symbol without a vector of its own takes that of its lower-case spelling. */
static void
copy_vectors (const EspNet *net, const EspDataset *vectors, float *table)
{
  const EspAlphabet *alphabet = &net->schema.input;
  g_autofree guint *tree_of = g_new0 (guint, esp_names_count (vectors->symbols));

  for (guint t = 0; t < vectors->n_trees; t++)
    tree_of[esp_dataset_get_tree (vectors, t).nodes[0].symbol] = t;
  for (guint row = 0; row + 1 < alphabet->n_rows; row++)
    {
      g_autofree char *lower = g_utf8_strdown (esp_alphabet_get_symbol (alphabet, row), -1);
      guint symbol = esp_names_find (vectors->symbols, esp_alphabet_get_symbol (alphabet, row));

      if (symbol == ESP_NONE && (symbol = esp_names_find (vectors->symbols, lower)) == ESP_NONE)
        continue;

      const EspTree leaf = esp_dataset_get_tree (vectors, tree_of[symbol]);
      for (guint v = 0; v < leaf.nodes[0].n_values; v++)
        table[(gsize) row * vectors->n_values + v] = (float) esp_tree_get_values (&leaf, 0)[v];
    }
}

EspWeights *
esp_problem_draw_weights (const EspProblem *self)
{
  const EspNet *net = self->net;
  g_autoptr (GRand) random =
      esp_random_new (esp_settings_get_whole (self->settings, "seed"), ESP_STREAM_WEIGHTS, 0);
  EspWeights *weights = esp_weights_new (net->n_weights);

  for (guint i = 0; i < net->tensors->len; i++)
    {
      const EspTensor *tensor = esp_net_get_tensor (net, i);

      /* The unknown symbol is never trained, and so adds nothing. */
      const gsize count = (tensor->rows - (i == net->table)) * tensor->columns;
      for (gsize w = 0; tensor->spread > 0 && w < count; w++)
        weights->values[tensor->offset + w] =
            (float) g_rand_double_range (random, -tensor->spread, tensor->spread);
    }
  if (self->data.vectors != NULL && net->table != ESP_NONE)
    copy_vectors (net, self->data.vectors, weights->values + esp_net_get_tensor (net, net->table)->offset);
  if (net->family->initialise != NULL)
    net->family->initialise (net, weights->values, random, self->sets[ESP_TRAIN]);
  return weights;
}

EspCount
esp_problem_get_main_count (const EspProblem *self)
{
  return self->net->schema.target->main_count;
}

char *
esp_problem_describe (const EspProblem *self)
{
  const EspSchema *schema = &self->net->schema;
  g_autofree char *task = schema->target->describe (schema);

  return g_strdup_printf (
      _ ("%s, code size %zu, %zu trained weights; %u training trees, %u symbols, fan-out %u; %s%s"),
      _ (self->net->family->title), self->net->dim, esp_net_count_trainable (self->net),
      self->sets[ESP_TRAIN]->count, schema->input.n_rows - 1, schema->input.fan_out, task,
      schema->every_node ? _ (", at every node") : "");
}
