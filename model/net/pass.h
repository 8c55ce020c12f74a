/* The memory in which one thread runs a network on a batch. It is allocated once and then reused. */
#pragma once

#include "net/net.h"
#include "net/plan.h"

/* Has the same layout as the block of weights. In the symbol table, only the @touched rows are not zero. */
typedef struct
{
  float *values;
  guint *touched;
  guint n_touched;
  guint8 *is_touched;
  guint *owned; /* for the optimizer: the touched rows that no earlier share of the batch has touched */
  guint n_owned;
  char padding[64]; /* keeps the counts of two threads out of one cache line */
} EspGradient;

void esp_gradient_init (EspGradient *self, const EspNet *net);
void esp_gradient_clear (EspGradient *self);

static inline void
esp_gradient_touch (EspGradient *self, guint row)
{
  self->touched[self->n_touched] = row;
  self->n_touched += !self->is_touched[row];
  self->is_touched[row] = TRUE;
}

/* Marks all rows as untouched; the caller has zeroed them. */
void esp_gradient_forget_rows (EspGradient *self);

typedef struct
{
  EspRows outputs;
  EspRows deltas; /* the gradient for the outputs; after esp_activate_backward(), for the sums */
  gsize *starts;  /* of each row, where rows grow */
  gsize room;
} EspActivity;

/* For the few buffers that cannot be sized beforehand: they keep the most room that they have needed. */
void esp_activity_reserve (EspActivity *self, gsize count);

typedef enum
{
  ESP_PASS_PREDICT,
  ESP_PASS_TRAIN,
  ESP_PASS_TRACE
} EspPassKind;

struct EspPass
{
  const EspNet *net;
  EspPassKind kind;
  guint capacity, max_trees;
  EspActivity *activities; /* one for each of the net's buffers */

  const float *weights;
  EspGradient *gradient; /* NULL while only the loss is wanted */
  gboolean keeps_deltas; /* after the backward pass, each row still has the deltas of its own sums */
  guint32 dropout_seed;  /* 0 for no dropout */

  /* (nullable) [dim]: when the pass runs one atom of a molecule, the sum of the codes of all other atoms. */
  const float *other_atoms;

  EspPlan plan;
  EspPlan output_plan; /* the target trees */
  guint n_answers;
  guint *scratch; /* [2 * capacity], for any one function at a time */
  GArray *codes;  /* float: the codes that wait to be decoded */
};

/* @largest: the nodes of the largest tree that it must hold. @wanted: those of a whole batch. */
EspPass *esp_pass_new (const EspNet *net, EspPassKind kind, guint largest, gsize wanted);
void esp_pass_free (EspPass *self);

/* Plans as many of the trees @indices as fit, at least one, and returns how many. */
guint esp_pass_load (EspPass *self, const EspExamples *examples, const guint *indices, guint count);

/* Runs the coder over the loaded trees. */
void esp_pass_encode (EspPass *self);

/* Applies the pass's dropout, if it has any. The same @purpose drops the same places, so it serves the deltas
 * too. */
void esp_pass_drop_out (const EspPass *self, float *values, gsize count, guint32 purpose);

/* Runs h on the codes: row i of its buffers is node row i if it answers at every node, else tree i. */
void esp_pass_answer (EspPass *self);

/* From the deltas of h's last layer to its gradient, and on to the deltas of the codes if @into_coder. */
void esp_pass_answer_backward (EspPass *self, gboolean into_coder);

static inline EspRows
esp_pass_outputs (const EspPass *self, guint buffer)
{
  return self->activities[buffer].outputs;
}
static inline EspRows
esp_pass_deltas (const EspPass *self, guint buffer)
{
  return self->activities[buffer].deltas;
}

/* Zeroes @count rows and returns them. */
EspRows esp_rows_zero (EspRows rows, gsize count);

/* The row of @buffer that belongs to the node in @row. */
float *esp_pass_get_row (const EspPass *self, guint buffer, guint row);
const float *esp_pass_get_code (const EspPass *self, guint row, gsize *width);

/* The buffer of h's last layer. */
guint esp_pass_get_answer_buffer (const EspPass *self);

/* The row of h's buffers that answers for the root of loaded tree @tree. */
guint esp_pass_get_root_answer (const EspPass *self, guint tree);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspPass, esp_pass_free)
