/* What a trace holds, and how to read it. Families use this to explain their neurons; inspect/trace.h makes
 * a trace. */
#pragma once

#include "math/weights.h"
#include "net/family.h"
#include "net/target.h"

struct EspTrace
{
  EspShared shared;
  struct EspProblem *problem; /* owns the net */
  const EspNet *net;
  EspWeights *weights;
  EspExamples *example;
  EspTree tree; /* as the network sees it */
  EspPass *pass;
  guint *nodes;       /* the node of each row, and so of each step */
  guint atom;         /* for a molecule, the atom whose tree this is */
  float *other_atoms; /* (nullable) [dim]: for a molecule, the sum of the codes of its other atoms */
  float *ranges;      /* for each bank, the magnitude at which its colours saturate */

  /* (nullable): the list of names that the user has given the classes. It is not owned. */
  const char *class_names;
};

static inline guint
esp_trace_get_row (const EspTrace *self, guint node)
{
  return self->pass->plan.rows[node];
}
guint esp_trace_count_steps (const EspTrace *self);

/* A row of numbers; with @values NULL, @width zeros. */
typedef struct
{
  const float *values;
  gsize width;
} EspSpan;

/* A bank of h has outputs only where esp_trace_answers_at(). */
EspSpan esp_trace_get_bank (const EspTrace *self, guint node, guint bank);
EspSpan esp_trace_get_values (const EspTrace *self, guint node);

/* The code that fills a place below @node: the child's, or that of nil. */
EspSpan esp_trace_get_child_code (const EspTrace *self, guint node, guint slot);
EspSpan esp_trace_get_nil_code (const EspTrace *self);
guint esp_trace_count_places (const EspTrace *self, guint node);

/* The alphabet's row for the symbol of @node; if its label has several, for the first. */
guint esp_trace_get_symbol (const EspTrace *self, guint node);

/* How many of the symbols of @node have the alphabet's row @row. */
guint esp_trace_count_symbol (const EspTrace *self, guint node, guint row);

gboolean esp_trace_answers_at (const EspTrace *self, guint node);
EspAnswer esp_trace_get_answer (const EspTrace *self, guint node);

/* Returns: (transfer full): the EspAddend whose sum the neuron's activation turns into its output. */
GArray *esp_trace_explain (const EspTrace *self, guint node, guint bank, gsize unit);
void esp_trace_explain_wire (const EspTrace *self, guint node, const EspWire *wire, gsize unit,
                             GArray *addends);
