/* Runs a tree through a network, and decodes its code. */
#include "scene/network/subject.h"

#include "net/neural-decoder.h"
#include "scene/tree/tree-figure.h"
#include "tree/builder.h"

void
esp_code_edit_clear (EspCodeEdit *self)
{
  g_clear_pointer (&self->other, esp_dataset_unref);
  g_clear_pointer (&self->entries, g_array_unref);
  *self = (EspCodeEdit){ 0 };
}

EspDataset *
esp_tree_extract (const EspTree *tree, guint top)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  /* A class's colour and its place in a list of names depend on the other classes, so those come along. */
  const guint n_targets = tree->dataset->inner_targets ? esp_names_count (tree->dataset->targets) : 0;
  for (guint i = 0; i < n_targets && n_targets <= ESP_MAX_LISTED_CLASSES; i++)
    esp_builder_target (builder, esp_names_get (tree->dataset->targets, i));

  /* The whole tree was within the limits, so its subtree is too, and these calls cannot fail. */
  esp_builder_set_tree_targets (builder, tree->dataset->tree_targets);
  esp_builder_push_subtree (builder, tree, top, NULL);
  esp_builder_end_tree (builder, NULL, NULL);
  return esp_builder_finish (builder);
}

EspSpan
esp_trace_get_decoder_input (const EspTrace *trace)
{
  return esp_trace_get_bank (trace, esp_tree_root (&trace->tree),
                             trace->net->output != NULL ? trace->net->answer_bank : trace->net->code_bank);
}

static void
blend (GArray *code, EspSpan other, double share)
{
  g_array_set_size (code, (guint) MAX (code->len, other.width));
  for (guint i = 0; i < code->len; i++)
    g_array_index (code, float, i) +=
        (float) share * ((i < other.width ? other.values[i] : 0) - g_array_index (code, float, i));
}

/* The random numbers are the same each time, so that the slider only scales the noise. */
static void
add_noise (float *code, guint width, double share)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const double deviation = share * sqrt ((double) esp_dot (code, code, width) / width);

  for (guint i = 0; i < width; i++)
    {
      const double radius = sqrt (-2 * log (1 - g_rand_double (random)));

      code[i] += (float) (deviation * radius * cos (2 * G_PI * g_rand_double (random)));
    }
}

static GArray *
edit_code (const EspTrace *trace, const EspCodeEdit *edit)
{
  const EspSpan original = esp_trace_get_decoder_input (trace);
  GArray *code = g_array_append_vals (g_array_new (FALSE, TRUE, sizeof (float)), original.values,
                                      (guint) original.width);
  g_autoptr (EspTrace) other = edit->other != NULL && edit->blend > 0
                                   ? esp_trace_new (trace->problem, trace->weights, edit->other, NULL)
                                   : NULL;

  if (other != NULL)
    blend (code, esp_trace_get_decoder_input (other), edit->blend);
  if (edit->noise > 0)
    add_noise ((float *) code->data, code->len, edit->noise);
  for (guint i = 0; edit->entries != NULL && i < MIN (code->len, edit->entries->len); i++)
    if (!isnan (g_array_index (edit->entries, float, i)))
      g_array_index (code, float, i) = g_array_index (edit->entries, float, i);
  return code;
}

static void
decode (EspSubject *self, const EspCodeEdit *edit)
{
  const EspTrace *trace = self->trace;
  const EspDecoder *decoder = esp_net_get_decoder (trace->net);
  const guint target = esp_examples_get_target (trace->example, 0);
  g_autoptr (GArray) code = edit_code (trace, edit);
  g_autoptr (EspPass) pass = esp_pass_new (trace->net, ESP_PASS_PREDICT, 1, 1);
  EspBudget budget = esp_decoder_get_budget (decoder);

  /* A typed tree may be larger than any that the decoder has seen. */
  budget.nodes = MAX (budget.nodes, trace->tree.n_nodes);
  budget.height = MAX (budget.height, trace->tree.dataset->max_height);
  pass->weights = self->weights->values;
  self->decoding = esp_decode (decoder, pass, (const float *) code->data, code->len, budget);
  self->edited = (edit->other != NULL && edit->blend > 0) || edit->noise > 0 || edit->entries != NULL;
  if (trace->net->output == NULL)
    self->wanted = trace->tree;
  else if (target != ESP_NONE)
    self->wanted = esp_dataset_get_tree (trace->example->output.dataset, target);
}

EspSubject *
esp_subject_new (const EspDataset *tree, const EspSnapshot *snapshot, const EspWeights *weights,
                 const EspCodeEdit *edit)
{
  return esp_subject_new_at_atom (tree, snapshot, weights, edit, 0);
}

EspSubject *
esp_subject_new_at_atom (const EspDataset *tree, const EspSnapshot *snapshot, const EspWeights *weights,
                         const EspCodeEdit *edit, guint atom)
{
  EspSubject *self = g_new0 (EspSubject, 1);
  g_autoptr (GError) error = NULL;

  self->tree = esp_dataset_ref (tree);
  if (snapshot == NULL)
    return self;
  self->snapshot = esp_snapshot_ref (snapshot);
  self->weights = esp_weights_ref (weights != NULL ? weights : esp_snapshot_get_final_weights (snapshot));
  self->trace = esp_trace_new_at_atom (snapshot->problem, self->weights, tree, atom, &error);
  if (self->trace == NULL)
    self->trouble = g_strdup (error->message);
  else if (esp_net_get_decoder (self->trace->net) != NULL)
    decode (self, edit != NULL ? edit : &(const EspCodeEdit){ 0 });
  return self;
}

void
esp_subject_name_classes (EspSubject *self, const char *class_names)
{
  if (self->trace != NULL)
    self->trace->class_names = class_names;
}

EspSubject *
esp_subject_ref (const EspSubject *self)
{
  return esp_shared_acquire (self);
}

void
esp_subject_unref (EspSubject *self)
{
  if (!esp_shared_release (self))
    return;
  g_clear_pointer (&self->decoding, esp_decoding_free);
  g_clear_pointer (&self->trace, esp_trace_unref);
  g_clear_pointer (&self->snapshot, esp_snapshot_unref);
  esp_weights_unref (self->weights);
  esp_checkpoint_unref (self->checkpoint);
  esp_dataset_unref (self->tree);
  g_free (self->trouble);
  g_free (self);
}
