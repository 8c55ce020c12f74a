/* Wires the h that approximates a continuous function on the vector code. */
#include "lab/circuits/ridge-net.h"

#include <math.h>

typedef struct
{
  const EspRidgeProblem *problem;
  guint n_pieces;
  EspCircuit *h;
  GArray *slopes; /* double: the weight from each ramp to the output */
  double bias, bound;
} Wiring;

/* The term scale * curve (u), where u is the weighted sum of the labels in some slots. */
typedef struct
{
  double (*curve) (double u);
  double scale, curvature; /* the curve's second derivative is never larger than the curvature */
  guint n_slots;
  const guint *slots;
  double last_weight; /* the other slots have the weight 1 */
} Term;

static double
square (double u)
{
  return u * u;
}

/* A ramp begins at the left end of each piece, and adds the change of slope there. */
static void
add_term (Wiring *self, const Term *term)
{
  const guint width = 1 + self->problem->slots.label_width;
  const double reach = term->n_slots * self->problem->range, piece = 2 * reach / self->n_pieces;
  double slope = 0;

  for (guint i = 0; i < self->n_pieces; i++)
    {
      const double start = -reach + i * piece;
      const double next_slope = term->scale * (term->curve (start + piece) - term->curve (start)) / piece;
      const double change = next_slope - slope;

      esp_circuit_add (self->h, ESP_UNIT_RAMP, NULL);
      for (guint s = 0; s < term->n_slots; s++)
        esp_circuit_link (self->h, term->slots[s] * width + 1 + self->problem->entry,
                          s + 1 == term->n_slots ? term->last_weight : 1);
      esp_circuit_link (self->h, ESP_BIAS, -start);
      g_array_append_val (self->slopes, change);
      slope = next_slope;
    }
  self->bias += term->scale * term->curve (-reach);
  self->bound += fabs (term->scale) * term->curvature * piece * piece / 8;
}

/* An empty slot holds the label 0, so it adds nothing to any of the functions. */
static void
add_terms (Wiring *self)
{
  const EspRidgeFunction function = self->problem->function;
  const guint n_slots = esp_slots_count (&self->problem->slots);
  g_autofree guint *all = g_new (guint, n_slots);

  for (guint slot = 0; slot < n_slots; slot++)
    {
      all[slot] = slot;
      if (function == ESP_RIDGE_SQUARES)
        add_term (self, &(Term){ square, 1, 2, 1, &slot, 1 });
      if (function != ESP_RIDGE_PRODUCTS || slot == 0)
        continue;

      /* a b = (a + b)^2 / 4 - (a - b)^2 / 4 */
      const guint edge[] = { (slot - 1) / self->problem->slots.fan_out, slot };
      add_term (self, &(Term){ square, 0.25, 2, 2, edge, 1 });
      add_term (self, &(Term){ square, -0.25, 2, 2, edge, -1 });
    }
  if (function == ESP_RIDGE_SINE)
    add_term (self, &(Term){ sin, 1, 1, n_slots, all, 1 });
}

EspCircuit *
esp_ridge_net_new (const EspRidgeProblem *problem, guint n_pieces, double *bound)
{
  g_autoptr (GArray) slopes = g_array_new (FALSE, FALSE, sizeof (double));
  Wiring wiring = { problem, n_pieces, esp_circuit_new (1, 0), slopes };
  const guint dim = esp_slots_count (&problem->slots) * (1 + problem->slots.label_width);

  for (guint i = 0; i < dim; i++)
    esp_circuit_add (wiring.h, ESP_UNIT_INPUT, NULL);
  add_terms (&wiring);
  esp_circuit_add (wiring.h, ESP_UNIT_LINEAR, NULL);
  for (guint i = 0; i < slopes->len; i++)
    esp_circuit_link (wiring.h, dim + i, g_array_index (slopes, double, i));
  esp_circuit_link (wiring.h, ESP_BIAS, wiring.bias);
  *bound = wiring.bound;
  return wiring.h;
}

double
esp_ridge_evaluate (const EspRidgeProblem *problem, const EspTree *tree, const double *labels)
{
  const gsize width = problem->slots.label_width;
  double sum = 0;

  labels += problem->entry;
  for (guint node = 0; node < tree->n_nodes; node++)
    {
      const guint parent = tree->nodes[node].parent;
      const double label = labels[node * width];

      if (problem->function == ESP_RIDGE_SINE)
        sum += label;
      else if (problem->function == ESP_RIDGE_SQUARES)
        sum += label * label;
      else if (parent != ESP_NONE)
        sum += label * labels[parent * width];
    }
  return problem->function == ESP_RIDGE_SINE ? sin (sum) : sum;
}
