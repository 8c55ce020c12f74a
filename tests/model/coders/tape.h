/* Scalar arithmetic in double precision that remembers how each number came about, and so can
 * differentiate. The reference networks are written with it, as their formulas stand in a book. */
#pragma once

#include <glib.h>

typedef guint Term;

typedef enum
{
  OP_GIVEN, /* a weight or a constant */
  OP_ADD,
  OP_MULTIPLY,
  OP_TANH,
  OP_LOGISTIC,
  OP_RELU,
  OP_EXP,
  OP_LOG,
} Op;

typedef GArray Tape;

/* Term i is weight i. */
Tape *tape_new (const float *weights, gsize count);

Term tape_constant (Tape *self, double value);
Term tape_apply (Tape *self, Op op, Term argument);
Term tape_add (Tape *self, Term a, Term b);
Term tape_multiply (Tape *self, Term a, Term b);

/* sum + factor * term */
Term tape_add_times (Tape *self, Term sum, double factor, Term term);

double tape_value (const Tape *self, Term term);

/* Returns: (transfer full): the derivative of @result by each term. */
double *tape_differentiate (const Tape *self, Term result);

/* The same for one weight, by working everything out again a little to each side of it. */
double tape_central_difference (Tape *self, Term result, Term weight);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Tape, g_array_unref)
