/* Allocates a pass, loads trees into it, and connects f with h. */
#include "net/pass.h"

#include <string.h>

#include "math/weights.h"
#include "net/dropout.h"
#include "net/family.h"
#include "net/stack.h"

/* Beyond the largest tree, a pass stays within these two limits. The first keeps its memory near the size of
 * the cache, and the second keeps it short enough to be interrupted promptly. */
#define BYTES_PER_PASS (32.0 * (1 << 20))
#define MULTIPLICATIONS_PER_PASS 2e9
#define ALIGNMENT 64

void
esp_gradient_init (EspGradient *self, const EspNet *net)
{
  const guint n_rows = net->schema.input.n_rows;

  *self = (EspGradient){ .values = esp_floats_new (net->n_weights),
                         .touched = g_new (guint, n_rows + 1),
                         .is_touched = g_new0 (guint8, n_rows),
                         .owned = g_new (guint, n_rows + 1) };
}

void
esp_gradient_clear (EspGradient *self)
{
  esp_floats_free (self->values);
  g_free (self->touched);
  g_free (self->is_touched);
  g_free (self->owned);
}

void
esp_gradient_forget_rows (EspGradient *self)
{
  for (const guint *row = self->touched, *end = row + self->n_touched; row < end; row++)
    self->is_touched[*row] = FALSE;
  self->n_touched = 0;
}

static float *
allocate (gsize count)
{
  return g_aligned_alloc (MAX (count, 1), sizeof (float), ALIGNMENT);
}

static gsize
count_rows (const EspPass *self, EspBufferRows rows)
{
  if (rows == ESP_PER_PASS)
    return 1;
  return rows == ESP_PER_ANSWER && !self->net->schema.every_node ? self->max_trees : self->capacity;
}

EspPass *
esp_pass_new (const EspNet *net, EspPassKind kind, guint largest, gsize wanted)
{
  EspPass *self = g_new0 (EspPass, 1);
  const double affordable = MIN (BYTES_PER_PASS / esp_net_bytes_per_node (net),
                                 MULTIPLICATIONS_PER_PASS / (double) (esp_net_count_products (net) + 1));

  self->net = net;
  self->kind = kind;
  self->max_trees = (guint) MAX (1, MIN ((double) wanted, affordable));
  self->capacity = MAX (largest, self->max_trees);
  self->activities = g_new0 (EspActivity, net->buffers->len);
  for (guint i = 0; i < net->buffers->len; i++)
    {
      const EspBuffer *buffer = esp_net_get_buffer (net, i);
      const gsize count = buffer->width * count_rows (self, buffer->rows);
      EspActivity *activity = &self->activities[i];

      if (buffer->traced_only && kind != ESP_PASS_TRACE)
        continue;
      if (buffer->grows)
        activity->starts = g_new (gsize, self->capacity);
      else
        activity->outputs = (EspRows){ allocate (count), buffer->width };
      if (kind == ESP_PASS_TRAIN && !buffer->grows)
        activity->deltas = (EspRows){ allocate (count), buffer->width };
    }

  esp_plan_init (&self->plan, &net->schema.input, self->capacity);
  self->plan.shares_rows = net->shares_rows && kind != ESP_PASS_TRACE;
  self->plan.skips_rows = kind == ESP_PASS_TRAIN;
  if (net->output != NULL)
    esp_plan_init (&self->output_plan, &net->schema.output, self->capacity);
  self->scratch = g_new (guint, 2 * (gsize) self->capacity);
  self->codes = g_array_new (FALSE, FALSE, sizeof (float));
  return self;
}

void
esp_pass_free (EspPass *self)
{
  for (guint i = 0; i < self->net->buffers->len; i++)
    {
      g_aligned_free (self->activities[i].outputs.data);
      g_aligned_free (self->activities[i].deltas.data);
      g_free (self->activities[i].starts);
    }
  esp_plan_clear (&self->plan);
  esp_plan_clear (&self->output_plan);
  g_array_unref (self->codes);
  g_free (self->activities);
  g_free (self->scratch);
  g_free (self);
}

void
esp_activity_reserve (EspActivity *self, gsize count)
{
  if (count <= self->room)
    return;
  g_aligned_free (self->outputs.data);
  self->outputs.data = allocate (count);
  self->room = count;
}

static void
lay_out_growing (const EspPass *self, EspActivity *activity)
{
  gsize total = 0;

  for (guint row = 0; row < self->plan.n_rows; row++)
    {
      activity->starts[row] = total;
      total += esp_net_get_dim (self->net, self->plan.heights[row]);
    }
  esp_activity_reserve (activity, total);
}

static guint
count_output_nodes (const EspExamples *examples, guint index)
{
  const guint target =
      examples->output.dataset != NULL ? esp_examples_get_target (examples, index) : ESP_NONE;

  return target != ESP_NONE ? esp_dataset_get_tree (examples->output.dataset, target).n_nodes : 0;
}

guint
esp_pass_load (EspPass *self, const EspExamples *examples, const guint *indices, guint count)
{
  guint n_trees = 0;

  for (guint n_inputs = 0, n_outputs = 0; n_trees < MIN (count, self->max_trees); n_trees++)
    {
      n_inputs += esp_examples_get_tree (examples, indices[n_trees]).n_nodes;
      n_outputs += count_output_nodes (examples, indices[n_trees]);
      if (n_trees > 0 && MAX (n_inputs, n_outputs) > self->capacity)
        break;
    }

  esp_plan_fill (&self->plan, &examples->input, indices, n_trees);
  self->n_answers = self->net->schema.every_node ? self->plan.n_rows : n_trees;
  for (guint i = 0; i < self->net->buffers->len; i++)
    if (self->activities[i].starts != NULL)
      lay_out_growing (self, &self->activities[i]);
  return n_trees;
}

EspRows
esp_rows_zero (EspRows rows, gsize count)
{
  memset (rows.data, 0, count * rows.stride * sizeof (float));
  return rows;
}

float *
esp_pass_get_row (const EspPass *self, guint buffer, guint row)
{
  const EspActivity *activity = &self->activities[buffer];
  const EspBufferRows rows = esp_net_get_buffer (self->net, buffer)->rows;

  if (activity->starts != NULL)
    return activity->outputs.data + activity->starts[row];
  return esp_row (activity->outputs, rows == ESP_PER_SYMBOL ? self->plan.labels[row] : row);
}

static guint
code_buffer (const EspPass *self)
{
  return esp_net_get_bank (self->net, self->net->code_bank)->buffer;
}

const float *
esp_pass_get_code (const EspPass *self, guint row, gsize *width)
{
  *width = esp_net_get_dim (self->net, self->plan.heights[row]);
  return esp_pass_get_row (self, code_buffer (self), row);
}

guint
esp_pass_get_answer_buffer (const EspPass *self)
{
  return esp_stack_get_output (&self->net->head);
}

guint
esp_pass_get_root_answer (const EspPass *self, guint tree)
{
  return self->net->schema.every_node ? self->plan.roots[tree] : tree;
}

/* The edges from the molecules to their atoms. */
static EspLevel
get_sum_level (const EspPlan *plan)
{
  const guint first = plan->first_edges[plan->n_rows];

  return (EspLevel){ plan->n_rows, plan->n_sum_rows, plan->edges + first,
                     plan->first_edges[plan->n_rows + plan->n_sum_rows] - first };
}

/* A molecule's code comes out the same whatever the order of its atoms, since it is added up in doubles. */
static void
sum_atoms (const EspPass *self)
{
  const EspPlan *plan = &self->plan;
  const EspRows codes = esp_pass_outputs (self, code_buffer (self));
  double sums[ESP_MAX_DIM];

  for (guint row = plan->n_rows; row < plan->n_rows + plan->n_sum_rows; row++)
    {
      memset (sums, 0, codes.stride * sizeof (double));
      for (guint e = plan->first_edges[row]; e < plan->first_edges[row + 1]; e++)
        for (gsize i = 0; i < codes.stride; i++)
          sums[i] += esp_row (codes, plan->edges[e].child)[i];
      for (gsize i = 0; i < codes.stride; i++)
        esp_row (codes, row)[i] = ESP_ATOM_WEIGHT * (float) sums[i];
    }
}

void
esp_pass_encode (EspPass *self)
{
  self->net->family->encode (self->net->coder, self);
  if (self->plan.n_sum_rows > 0)
    sum_atoms (self);
}

/* Where h answers at every node, its input is the buffer of codes itself, unless dropout must change it. */
static gboolean
answers_in_place (const EspPass *self)
{
  return self->net->schema.every_node && !self->net->codes_grow && self->dropout_seed == 0;
}

static void
copy_codes_to_head (const EspPass *self)
{
  const EspNet *net = self->net;
  const EspRows inputs = esp_pass_outputs (self, net->head.input);

  if (net->schema.every_node && !net->codes_grow)
    {
      memcpy (inputs.data, esp_pass_outputs (self, code_buffer (self)).data,
              self->n_answers * net->dim * sizeof (float));
      return;
    }
  for (guint a = 0; a < self->n_answers; a++)
    {
      gsize width;
      const float *code = esp_pass_get_code (self, net->schema.every_node ? a : self->plan.roots[a], &width);
      float *input = esp_rows_zero (esp_rows_from (inputs, a, 0), 1).data;

      /* A code that grows has its top levels first: h sees those, and zeros for what is missing. */
      memcpy (input, code, MIN (width, net->dim) * sizeof (float));
      for (gsize i = 0; self->other_atoms != NULL && i < net->dim; i++)
        input[i] = ESP_ATOM_WEIGHT * (input[i] + self->other_atoms[i]);
    }
}

void
esp_pass_drop_out (const EspPass *self, float *values, gsize count, guint32 purpose)
{
  if (self->dropout_seed != 0)
    esp_dropout (values, count, self->net->dropout, self->dropout_seed + purpose);
}

void
esp_pass_answer (EspPass *self)
{
  EspStack head = self->net->head;

  if (answers_in_place (self))
    head.input = code_buffer (self);
  else
    {
      copy_codes_to_head (self);
      esp_pass_drop_out (self, esp_pass_outputs (self, head.input).data, self->n_answers * self->net->dim, 0);
    }
  esp_stack_forward (&head, self, 0, self->n_answers);
}

void
esp_pass_answer_backward (EspPass *self, gboolean into_coder)
{
  const EspNet *net = self->net;
  EspStack head = net->head;

  if (answers_in_place (self))
    head.input = code_buffer (self);
  esp_stack_backward (&head, self, 0, self->n_answers, into_coder);
  esp_stack_gradient (&head, self, self->n_answers);
  if (!into_coder || answers_in_place (self))
    return;

  const EspRows from_head = esp_pass_deltas (self, head.input),
                deltas = esp_pass_deltas (self, code_buffer (self));
  esp_pass_drop_out (self, from_head.data, self->n_answers * net->dim, 0);
  if (net->schema.every_node)
    {
      memcpy (deltas.data, from_head.data, self->n_answers * net->dim * sizeof (float));
      return;
    }

  const EspLevel molecules = get_sum_level (&self->plan);
  esp_rows_zero (deltas, self->plan.n_rows + molecules.count);
  for (guint t = 0; t < self->n_answers; t++)
    esp_add (esp_row (deltas, self->plan.roots[t]), esp_row (from_head, t),
             self->other_atoms != NULL ? ESP_ATOM_WEIGHT : 1, net->dim);
  for (const EspEdge *edge = molecules.edges; edge < molecules.edges + molecules.n_edges; edge++)
    esp_add (esp_row (deltas, edge->child), esp_row (deltas, edge->parent), ESP_ATOM_WEIGHT, net->dim);
}
