#include "net/pass.h"

#include <string.h>

#include "net/family.h"
#include "net/stack.h"

/* Beyond the largest tree, a pass holds no more than fits these: the first keeps it near the cache, and
 * the second keeps it short enough to be interrupted promptly. */
#define BYTES_PER_PASS (32.0 * (1 << 20))
#define MULTIPLICATIONS_PER_PASS 2e9
#define ALIGNMENT 64

void
esp_gradient_init (EspGradient *self, const EspNet *net)
{
  const guint n_rows = net->schema.input.n_rows;

  *self = (EspGradient){ g_new0 (float, net->n_weights), g_new (guint, n_rows), 0, g_new0 (guint8, n_rows) };
}

void
esp_gradient_clear (EspGradient *self)
{
  g_free (self->values);
  g_free (self->touched);
  g_free (self->is_touched);
}

void
esp_gradient_forget_rows (EspGradient *self)
{
  while (self->n_touched > 0)
    self->is_touched[self->touched[--self->n_touched]] = FALSE;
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
  self->plan.shares_leaves = net->shares_leaves && kind != ESP_PASS_TRACE;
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

void
esp_pass_encode (EspPass *self)
{
  self->net->family->encode (self->net->coder, self);
}

/* Where h answers at every node, its input is the buffer of codes itself. */
static gboolean
answers_in_place (const EspPass *self)
{
  return self->net->schema.every_node && !self->net->codes_grow;
}

void
esp_pass_answer (EspPass *self)
{
  const EspNet *net = self->net;
  EspStack head = net->head;

  if (answers_in_place (self))
    head.input = code_buffer (self);
  else
    for (guint a = 0; a < self->n_answers; a++)
      {
        gsize width;
        const float *code =
            esp_pass_get_code (self, net->schema.every_node ? a : self->plan.roots[a], &width);

        /* A code that grows has its top levels first: h sees those, and zeros for what is missing. */
        memcpy (esp_rows_zero (esp_rows_from (esp_pass_outputs (self, head.input), a, 0), 1).data, code,
                MIN (width, net->dim) * sizeof (float));
      }
  esp_stack_forward (&head, self, 0, self->n_answers);
}

void
esp_pass_answer_backward (EspPass *self, gboolean into_coder)
{
  EspStack head = self->net->head;

  if (answers_in_place (self))
    head.input = code_buffer (self);
  esp_stack_backward (&head, self, 0, self->n_answers, into_coder);
  esp_stack_gradient (&head, self, self->n_answers);
  if (!into_coder || answers_in_place (self))
    return;

  const EspRows deltas = esp_rows_zero (esp_pass_deltas (self, code_buffer (self)), self->plan.n_rows);
  for (guint t = 0; t < self->n_answers; t++)
    esp_add (esp_row (deltas, self->plan.roots[t]), esp_row (esp_pass_deltas (self, head.input), t), 1,
             self->net->dim);
}
