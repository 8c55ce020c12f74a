/* Wires and runs the decoder that counts marks. */
#include "lab/circuits/counting-net.h"

#include <math.h>
#include <string.h>

/* The neurons times the bits of each, which is about a third of the bits that the weights take. */
#define MAX_NEURON_BITS 6e7

/* The mark b and the label come before the first child. */
#define FIRST_CHILD 2

/* The last child needs no gate: it takes whatever is left. A lone child has one, so that it is cut out. */
static guint
count_gates (guint fan_out)
{
  return MAX (fan_out, 2) - 1;
}

static guint
count_steps (const EspCountingNet *self)
{
  return ESP_DIGIT_NIL + self->n_labels;
}

static double
get_base (const EspCountingNet *self)
{
  return pow (10, self->n_digits);
}

double
esp_counting_net_count_marks (double n_nodes, guint fan_out)
{
  return 3 * (n_nodes * fan_out + 1);
}

double
esp_counting_net_count_neurons (guint n_labels, guint fan_out, double n_marks)
{
  const double for_reading = ESP_DIGIT_NIL + n_labels + 1, for_counting = 2 + 2 * count_gates (fan_out);

  return n_marks * for_reading + (n_marks - FIRST_CHILD) * for_counting + 1 + fan_out;
}

/* Reads the first digit of the unit @code. The thresholds lie a little below the whole numbers, so that
 * rounding cannot turn 3.000 into 2.999. */
static void
add_reader (const EspCountingNet *self, EspMarkColumn *column, guint code)
{
  const double base = get_base (self);

  column->steps = self->g->units->len;
  for (guint digit = 1; digit <= count_steps (self); digit++)
    {
      esp_circuit_add (self->g, ESP_UNIT_STEP, NULL);
      esp_circuit_link (self->g, code, base);
      esp_circuit_link (self->g, ESP_BIAS, 0.5 / base - digit);
    }
  column->rest = esp_circuit_add (self->g, ESP_UNIT_LINEAR, NULL);
  esp_circuit_link (self->g, code, base);
  for (guint step = column->steps; step < column->rest; step++)
    esp_circuit_link (self->g, step, -1);
}

/* @before: (nullable): the column to the left, if that counts too. */
static void
add_counter (const EspCountingNet *self, EspMarkColumn *column, const EspMarkColumn *before)
{
  EspCircuit *g = self->g;

  /* These weights add up to 1 for b, to -1 for e, and to 0 for anything else. */
  column->count = esp_circuit_add (g, ESP_UNIT_LINEAR, NULL);
  esp_circuit_link (g, column->steps, 1);
  esp_circuit_link (g, column->steps + 1, -2);
  esp_circuit_link (g, column->steps + 2, 1);
  if (before != NULL)
    esp_circuit_link (g, before->count, 1);

  const guint at_zero = esp_circuit_add (g, ESP_UNIT_STEP, NULL);
  esp_circuit_link (g, column->count, -1);
  esp_circuit_link (g, ESP_BIAS, 0.5);

  column->ended = g->units->len;
  for (guint child = 0; child < count_gates (self->fan_out); child++)
    {
      /* A child has ended if it had already, or if the count is 0 and the child before it had ended. */
      const guint ended = esp_circuit_add (g, ESP_UNIT_STEP, NULL);

      esp_circuit_link (g, at_zero, 1);
      esp_circuit_link (g, ESP_BIAS, child == 0 ? -0.5 : -1.5);
      if (before != NULL)
        esp_circuit_link (g, before->ended + 2 * child, 2);
      if (before != NULL && child > 0)
        esp_circuit_link (g, before->ended + 2 * (child - 1), 1);

      /* The rest is below 1, so this ramp passes it only in the column where the child has just ended. */
      esp_circuit_add (g, ESP_UNIT_RAMP, NULL);
      esp_circuit_link (g, column->rest, 1);
      esp_circuit_link (g, ended, 1);
      esp_circuit_link (g, ESP_BIAS, -1);
      if (before != NULL)
        esp_circuit_link (g, before->ended + 2 * child, -1);
    }
}

static void
add_outputs (const EspCountingNet *self)
{
  EspCircuit *g = self->g;
  const EspMarkColumn *label = &self->columns[FIRST_CHILD - 1];
  g_autoptr (EspReals) weight = esp_reals_new (1, g->bits);

  esp_circuit_add (g, ESP_UNIT_LINEAR, NULL);
  for (guint step = label->steps + ESP_DIGIT_NIL; step < label->rest; step++)
    esp_circuit_link (g, step, 1);

  /* The first child is all that follows the label, minus all that follows the child. */
  esp_circuit_add (g, ESP_UNIT_LINEAR, NULL);
  esp_circuit_link (g, label->rest, 1);
  mpfr_set_si (weight->at[0], -1, MPFR_RNDN);
  for (guint i = FIRST_CHILD; i < self->n_marks; i++)
    {
      mpfr_div_d (weight->at[0], weight->at[0], get_base (self), MPFR_RNDN);
      esp_circuit_link_exact (g, self->columns[i].ended + 1, weight->at[0]);
    }

  /* Each other child begins where the one before it ends. The marks behind its own end do no harm. */
  for (guint child = 1; child < self->fan_out; child++)
    {
      esp_circuit_add (g, ESP_UNIT_LINEAR, NULL);
      for (guint i = FIRST_CHILD; i < self->n_marks; i++)
        esp_circuit_link (g, self->columns[i].ended + 2 * child - 1, 1);
    }
}

EspCountingNet *
esp_counting_net_new (guint n_labels, guint fan_out, guint n_marks)
{
  const guint n_digits = (guint) log10 (ESP_DIGIT_NIL + n_labels) + 1;

  /* Removing a digit multiplies the rounding error by the base. Up to n_marks digits are removed on the way
   * down to a node, and as many again while its code is read. */
  const guint bits = esp_bits_for_digits (2 * (gsize) n_marks * n_digits) + 32;
  if (bits > ESP_MAX_BITS
      || esp_counting_net_count_neurons (n_labels, fan_out, n_marks) * bits > MAX_NEURON_BITS)
    return NULL;

  EspCountingNet *self = g_new (EspCountingNet, 1);
  *self = (EspCountingNet){ esp_circuit_new (1 + fan_out, bits),       fan_out, n_labels, n_marks, n_digits,
                            .columns = g_new0 (EspMarkColumn, n_marks) };
  self->stop = (ESP_DIGIT_BEGIN + (ESP_DIGIT_NIL + 0.5) / get_base (self)) / get_base (self);

  guint code = esp_circuit_add (self->g, ESP_UNIT_INPUT, NULL);
  for (guint i = 0; i < n_marks; i++)
    {
      add_reader (self, &self->columns[i], code);
      if (i >= FIRST_CHILD)
        add_counter (self, &self->columns[i], i > FIRST_CHILD ? &self->columns[i - 1] : NULL);
      code = self->columns[i].rest;
    }
  add_outputs (self);
  return self;
}

void
esp_counting_net_free (EspCountingNet *self)
{
  esp_circuit_free (self->g);
  g_free (self->columns);
  g_free (self);
}

char *
esp_counting_net_write (const EspCountingNet *self, const EspTree *tree, const double *labels)
{
  g_autoptr (GArray) marks = esp_marked_form (tree, self->fan_out);
  GString *digits = g_string_new (NULL);

  for (guint i = 0; i < marks->len; i++)
    {
      const EspMark *mark = &g_array_index (marks, EspMark, i);
      guint digit = mark->kind == ESP_MARK_BEGIN ? ESP_DIGIT_BEGIN : ESP_DIGIT_END;

      if (mark->kind == ESP_MARK_LABEL)
        digit = ESP_DIGIT_NIL + (mark->token.is_nil ? 0 : (guint) labels[mark->token.node]);
      g_string_append_printf (digits, "%0*u", (int) self->n_digits, digit);
    }
  return g_string_free (digits, FALSE);
}

EspReals *
esp_counting_net_decode (const EspCountingNet *self, const EspTree *tree, const double *labels,
                         const EspProgress *progress, gboolean *same)
{
  g_autofree char *digits = esp_counting_net_write (self, tree, labels);
  EspReals *codes = esp_reals_new (tree->n_nodes, self->g->bits);

  esp_real_set_fraction (codes->at[esp_tree_root (tree)], digits, strlen (digits));
  *same = esp_unfold_tree (&(EspUnfold){ self->g, self->stop }, tree, labels, codes, progress);
  return codes;
}
