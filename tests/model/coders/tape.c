#include "tape.h"

#include <math.h>

#define NUDGE 1e-6

typedef struct
{
  Op op;
  Term a, b;
  double value;
} Entry;

static Entry *
entry_of (const Tape *self, Term term)
{
  return &g_array_index (self, Entry, term);
}

double
tape_value (const Tape *self, Term term)
{
  return entry_of (self, term)->value;
}

static double
evaluate (const Tape *self, const Entry *entry)
{
  if (entry->op == OP_GIVEN)
    return entry->value;

  const double a = tape_value (self, entry->a), b = tape_value (self, entry->b);
  switch (entry->op)
    {
    case OP_ADD:
      return a + b;
    case OP_MULTIPLY:
      return a * b;
    case OP_TANH:
      return tanh (a);
    case OP_LOGISTIC:
      return 1 / (1 + exp (-a));
    case OP_RELU:
      return fmax (a, 0);
    case OP_EXP:
      return exp (a);
    default:
      return log (a);
    }
}

static Term
record (Tape *self, Entry entry)
{
  entry.value = evaluate (self, &entry);
  g_array_append_val (self, entry);
  return self->len - 1;
}

Tape *
tape_new (const float *weights, gsize count)
{
  Tape *self = g_array_new (FALSE, FALSE, sizeof (Entry));

  for (gsize i = 0; i < count; i++)
    tape_constant (self, weights[i]);
  return self;
}

Term
tape_constant (Tape *self, double value)
{
  return record (self, (Entry){ OP_GIVEN, .value = value });
}

Term
tape_apply (Tape *self, Op op, Term argument)
{
  return record (self, (Entry){ op, argument });
}

Term
tape_add (Tape *self, Term a, Term b)
{
  return record (self, (Entry){ OP_ADD, a, b });
}

Term
tape_multiply (Tape *self, Term a, Term b)
{
  return record (self, (Entry){ OP_MULTIPLY, a, b });
}

Term
tape_add_times (Tape *self, Term sum, double factor, Term term)
{
  return tape_add (self, sum, tape_multiply (self, tape_constant (self, factor), term));
}

double *
tape_differentiate (const Tape *self, Term result)
{
  double *slopes = g_new0 (double, self->len);

  slopes[result] = 1;
  for (Term term = result + 1; term-- > 0;)
    {
      const Entry *entry = entry_of (self, term);
      const double a = tape_value (self, entry->a), b = tape_value (self, entry->b), y = entry->value;
      const double by_a[] = { 0, 1, b, 1 - y * y, y * (1 - y), a > 0, y, 1 / a };

      slopes[entry->a] += slopes[term] * by_a[entry->op];
      if (entry->op == OP_ADD || entry->op == OP_MULTIPLY)
        slopes[entry->b] += slopes[term] * (entry->op == OP_ADD ? 1 : a);
    }
  return slopes;
}

static double
replay (Tape *self, Term result, Term weight, double value)
{
  entry_of (self, weight)->value = value;
  for (Term term = 0; term <= result; term++)
    entry_of (self, term)->value = evaluate (self, entry_of (self, term));
  return tape_value (self, result);
}

double
tape_central_difference (Tape *self, Term result, Term weight)
{
  const double value = tape_value (self, weight);
  const double above = replay (self, result, weight, value + NUDGE);
  const double below = replay (self, result, weight, value - NUDGE);

  entry_of (self, weight)->value = value;
  return (above - below) / (2 * NUDGE);
}
