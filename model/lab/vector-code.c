#include "lab/vector-code.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "notation/term.h"

#define MAX_NODES 500
#define MAX_DIM 16384
#define TABLE_HEIGHT 10

/* An output that stays 0. */
#define NO_SOURCE (ESP_BIAS - 1)

/* clang-format off */
static const EspSetting *const settings[] = {
  &(const EspSetting){ "height", N_("Greatest height"),
    N_("The code has room for every tree up to this height; 0 takes the tree’s own"), ESP_AUTOMATIC (500) },
  &esp_bench_fan_out,
  NULL };
static const EspColumn columns[] = {
  { "height", N_("Height") }, { "prefix_length", N_("Prefix vector") }, { "dim", N_("Code size") },
  { "encoder_neurons", N_("Neurons in f") }, { "encoder_weights", N_("Weights in f") },
  { "decoder_neurons", N_("Neurons in g") }, { "decoder_weights", N_("Weights in g") }, { NULL } };
/* clang-format on */

/* The positions of the complete tree, or 0 if their code would pass the limit. */
static guint
count_slots (const EspVectorCode *self, guint height)
{
  guint64 count = 0;

  for (guint level = 0; level < height; level++)
    if ((count = count * self->fan_out + 1) * (1 + self->label_width) > MAX_DIM)
      return 0;
  return (guint) count;
}

/* Returns: (transfer full): for each position but the root, which child of the root it lies under, times
 * @n_slots, plus its position as seen from that child. */
static guint *
map_to_children (guint n_slots, guint fan_out)
{
  guint *map = g_new0 (guint, n_slots);

  for (guint p = 1; p < n_slots; p++)
    {
      const guint parent = (p - 1) / fan_out, slot = (p - 1) % fan_out;

      map[p] = parent == 0 ? slot * n_slots
                           : map[parent] / n_slots * n_slots + map[parent] % n_slots * fan_out + 1 + slot;
    }
  return map;
}

static EspCircuit *
new_copier (guint n_inputs, const guint *sources, guint n_outputs)
{
  EspCircuit *circuit = esp_circuit_new (n_outputs, 0);

  for (guint i = 0; i < n_inputs; i++)
    esp_circuit_add (circuit, ESP_UNIT_INPUT, NULL);
  for (guint i = 0; i < n_outputs; i++)
    {
      esp_circuit_add (circuit, ESP_UNIT_LINEAR, NULL);
      if (sources[i] != NO_SOURCE)
        esp_circuit_link (circuit, sources[i], 1);
    }
  return circuit;
}

/* f copies the label and the children's slots to where they belong, and g copies them back. */
static void
build_pair (const EspVectorCode *self, guint n_slots, EspCircuit **f, EspCircuit **g)
{
  const guint width = 1 + self->label_width, dim = n_slots * width,
              n_parts = self->label_width + self->fan_out * dim;
  g_autofree guint *map = map_to_children (n_slots, self->fan_out);
  g_autofree guint *packed = g_new0 (guint, dim);
  g_autofree guint *unpacked = g_new0 (guint, n_parts);

  packed[0] = ESP_BIAS;
  for (guint part = 0; part < n_parts; part++)
    unpacked[part] = NO_SOURCE;
  for (guint entry = 1; entry < dim; entry++)
    {
      const guint part =
          entry < width ? entry - 1 : self->label_width + map[entry / width] * width + entry % width;

      packed[entry] = part;
      unpacked[part] = entry;
    }
  *f = new_copier (n_parts, packed, dim);
  *g = new_copier (dim, unpacked, n_parts);
}

/* A symbol stands as the number that it spells if all of them spell one, else as its place from 1. */
static double
number_symbol (const EspDataset *dataset, guint symbol)
{
  double value;

  for (guint i = 0; i < esp_names_count (dataset->symbols); i++)
    if (!esp_parse_number (esp_names_get (dataset->symbols, i), &value))
      return symbol + 1;
  return g_ascii_strtod (esp_names_get (dataset->symbols, symbol), NULL);
}

static void
read_labels (EspVectorCode *self)
{
  self->labels = g_new0 (double, (gsize) self->tree.n_nodes * self->label_width);
  for (guint node = 0; node < self->tree.n_nodes; node++)
    {
      double *label = self->labels + (gsize) node * self->label_width;

      label[0] = number_symbol (self->dataset, self->tree.nodes[node].symbol);
      for (guint v = 0; v < self->tree.nodes[node].n_values; v++)
        label[1 + v] = esp_tree_get_values (&self->tree, node)[v];
    }
}

/* Pushes the label that has these numbers; "?" would show a decoder that is wrong. */
static void
open_label (const EspVectorCode *self, EspBuilder *builder, const double *numbers)
{
  guint node = 0;

  for (guint v = 0; node < self->tree.n_nodes && v < self->label_width;)
    if (self->labels[node * self->label_width + v] == numbers[v])
      v++;
    else
      {
        node++;
        v = 0;
      }
  esp_builder_open (builder,
                    node < self->tree.n_nodes ? esp_builder_copy_label (builder, &self->tree, node)
                                              : esp_builder_label (builder, "?"),
                    NULL);
}

/* Applies g from the root's code downward. A code whose first entry is below 1/2 lies in the stop set. */
static char *
decode (const EspVectorCode *self)
{
  const gsize dim = self->f->n_outputs;
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_autoptr (GPtrArray) path = g_ptr_array_new_with_free_func (g_free);
  const double *code = self->codes + esp_tree_root (&self->tree) * dim;

  do
    {
      if (code[0] < 0.5)
        esp_builder_push_nil (builder, NULL);
      else
        {
          double *activity = g_new (double, self->g->units->len);

          memcpy (activity, code, dim * sizeof (double));
          esp_circuit_run (self->g, activity);
          open_label (self, builder, activity + dim);
          g_ptr_array_add (path, activity);
        }
      for (; path->len > 0 && esp_builder_get_open_arity (builder) == self->fan_out;
           g_ptr_array_set_size (path, (int) path->len - 1))
        esp_builder_close (builder, NULL);
      if (path->len > 0)
        code = (double *) g_ptr_array_index (path, path->len - 1) + dim + self->label_width
               + esp_builder_get_open_arity (builder) * dim;
    }
  while (path->len > 0);
  esp_builder_end_tree (builder, NULL, NULL);

  const EspTree tree = esp_dataset_get_tree (esp_builder_peek (builder), 0);
  return esp_term_to_string (&tree);
}

static void
tabulate (EspVectorCode *self)
{
  self->outcome.columns = columns;
  for (guint height = 1, n_slots;
       height <= MAX (self->height, TABLE_HEIGHT) && (n_slots = count_slots (self, height)) > 0; height++)
    {
      g_autoptr (EspCircuit) f = NULL;
      g_autoptr (EspCircuit) g = NULL;

      build_pair (self, n_slots, &f, &g);
      esp_outcome_add_row (&self->outcome, "[iiiiiii]", height, n_slots * self->fan_out + 1, f->n_outputs,
                           esp_circuit_count_neurons (f), f->links->len, esp_circuit_count_neurons (g),
                           g->links->len);
    }
}

static void
report (EspVectorCode *self)
{
  EspOutcome *outcome = &self->outcome;
  g_autofree char *prefix = esp_prefix_to_text (self->tokens, &self->tree);
  g_autoptr (GString) padded = g_string_new (prefix);
  g_autofree char *term = esp_term_to_string (&self->tree);
  g_autofree char *decoded = decode (self);

  for (guint i = self->tokens->len; i < self->n_slots * self->fan_out + 1; i++)
    g_string_append (padded, " 0");
  esp_outcome_add_fact (outcome, "prefix_vector", _ ("Padded prefix vector"), json_string (padded->str));
  esp_outcome_add_fact (outcome, "height", _ ("Greatest height"), json_integer (self->height));
  esp_outcome_add_fact (outcome, "dim", _ ("Code size"), json_integer (self->f->n_outputs));
  esp_outcome_add_fact (outcome, "encoder_neurons", _ ("Neurons in f"),
                        json_integer (esp_circuit_count_neurons (self->f)));
  esp_outcome_add_fact (outcome, "decoder_neurons", _ ("Neurons in g"),
                        json_integer (esp_circuit_count_neurons (self->g)));
  esp_outcome_add_fact (outcome, "decoded", _ ("Decoded"), json_string (decoded));
  esp_outcome_add_fact (outcome, "exact", _ ("Exact"), json_boolean (strcmp (term, decoded) == 0));
  tabulate (self);
}

static gboolean
choose_size (EspVectorCode *self, const EspSettings *chosen, GError **error)
{
  const guint height = esp_settings_get_whole (chosen, "height");

  self->fan_out = esp_bench_get_fan_out (chosen, self->dataset->fan_out, error);
  if (self->fan_out == 0)
    return FALSE;
  self->height = height > 0 ? height : self->dataset->max_height;
  self->label_width = 1 + self->dataset->n_values;
  self->n_slots = count_slots (self, self->height);
  if (self->height < self->dataset->max_height)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("the tree has height %u, and the code has room only up to height %u"),
                     self->dataset->max_height, self->height);
  return self->n_slots > 0
         || esp_fail (error, ESP_ERROR_LIMIT,
                      _ ("at height %u and fan-out %u the code has more than %u entries, which is the limit"),
                      self->height, self->fan_out, MAX_DIM);
}

static gboolean
run (EspOutcome *outcome, const EspBenchInput *input, GError **error)
{
  EspVectorCode *self = (EspVectorCode *) outcome;

  self->dataset = esp_bench_read_tree (input->settings, MAX_NODES, error);
  if (self->dataset == NULL || !choose_size (self, input->settings, error))
    return FALSE;
  self->tree = esp_dataset_get_tree (self->dataset, 0);
  self->tokens = esp_prefix_form (&self->tree, self->fan_out);
  read_labels (self);
  build_pair (self, self->n_slots, &self->f, &self->g);

  g_autofree double *context = g_new0 (double, self->f->n_outputs);
  self->codes = esp_fold_tree (&(EspFold){ self->f, context, &self->tree, self->labels, self->label_width });
  report (self);
  return TRUE;
}

static void
describe (const EspOutcome *outcome, json_t *object)
{
  const EspVectorCode *self = (const EspVectorCode *) outcome;
  json_t *code = json_array ();

  for (guint i = 0; i < self->f->n_outputs; i++)
    json_array_append_new (code,
                           json_real (self->codes[esp_tree_root (&self->tree) * self->f->n_outputs + i]));
  json_object_set_new (object, "code", code);
  json_object_set_new (object, "encoder", esp_circuit_describe (self->f));
  json_object_set_new (object, "decoder", esp_circuit_describe (self->g));
}

static void
clear (EspOutcome *outcome)
{
  EspVectorCode *self = (EspVectorCode *) outcome;

  g_clear_pointer (&self->dataset, esp_dataset_unref);
  g_clear_pointer (&self->tokens, g_array_unref);
  g_clear_pointer (&self->f, esp_circuit_free);
  g_clear_pointer (&self->g, esp_circuit_free);
  g_free (self->labels);
  g_free (self->codes);
}

/* clang-format off */
const EspBench esp_bench_vector_code = {
  .name = "vector-code",
  .title = N_("A tree in one vector"),
  .summary = N_("Copy a tree into one long vector and back, exactly"),
  .source = N_("Survey, Theorems 6 and 8"),
  .theorem = N_("Trees with real labels and a limited height can be copied into one vector and back, without any "
                "loss. The price is a code, and a network, that grow exponentially with that height."),
  .settings = settings,
  .texts = { { "tree", N_("Tree"), N_("The tree to encode"), ESP_TEXT_TREE, ESP_SURVEY_TREE } },
  .size = sizeof (EspVectorCode), .run = run, .describe = describe, .clear = clear,
};
/* clang-format on */
