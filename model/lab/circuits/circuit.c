/* Builds, runs and prints networks that are wired by hand. */
#include "lab/circuits/circuit.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

EspCircuit *
esp_circuit_new (guint n_outputs, guint bits)
{
  EspCircuit *self = g_new0 (EspCircuit, 1);

  self->bits = bits;
  self->n_outputs = n_outputs;
  self->units = g_array_new (FALSE, FALSE, sizeof (EspUnit));
  self->links = g_array_new (FALSE, FALSE, sizeof (EspLink));
  return self;
}

void
esp_circuit_free (EspCircuit *self)
{
  for (guint i = 0; i < self->units->len; i++)
    g_free (esp_circuit_get_unit (self, i)->name);
  for (guint i = 0; self->bits > 0 && i < self->links->len; i++)
    mpfr_clear (g_array_index (self->links, EspLink, i).exact);
  g_array_unref (self->units);
  g_array_unref (self->links);
  g_free (self);
}

guint
esp_circuit_add (EspCircuit *self, EspUnitKind kind, char *name)
{
  const EspUnit unit = { kind, kind != ESP_UNIT_INPUT, self->links->len, 0, name };

  self->n_inputs += kind == ESP_UNIT_INPUT;
  g_array_append_val (self->units, unit);
  return self->units->len - 1;
}

static EspLink *
append_link (EspCircuit *self, guint from, double weight)
{
  EspUnit *unit = &g_array_index (self->units, EspUnit, self->units->len - 1);
  EspLink link = { from, weight };

  if (self->bits > 0)
    mpfr_init2 (link.exact, self->bits);
  if (from != ESP_BIAS)
    unit->layer = MAX (unit->layer, esp_circuit_get_unit (self, from)->layer + 1);
  unit->n_links++;
  g_array_append_val (self->links, link);
  return &g_array_index (self->links, EspLink, self->links->len - 1);
}

void
esp_circuit_link (EspCircuit *self, guint from, double weight)
{
  EspLink *link = weight != 0 ? append_link (self, from, weight) : NULL;

  if (link != NULL && self->bits > 0)
    mpfr_set_d (link->exact, weight, MPFR_RNDN);
}

void
esp_circuit_link_exact (EspCircuit *self, guint from, mpfr_srcptr weight)
{
  g_return_if_fail (self->bits > 0);

  /* Rounding toward zero keeps the double finite even if the weight is too large for one. */
  if (!mpfr_zero_p (weight))
    mpfr_set (append_link (self, from, mpfr_get_d (weight, MPFR_RNDZ))->exact, weight, MPFR_RNDN);
}

guint
esp_circuit_embed (EspCircuit *self, const EspCircuit *part, guint first_input)
{
  const guint shift = self->units->len - part->n_inputs;

  for (guint u = part->n_inputs; u < part->units->len; u++)
    {
      const EspUnit *unit = esp_circuit_get_unit (part, u);

      esp_circuit_add (self, unit->kind, g_strdup (unit->name));
      for (guint i = 0; i < unit->n_links; i++)
        {
          const EspLink *link = esp_circuit_get_link (part, unit, i);
          const guint from = link->from == ESP_BIAS        ? ESP_BIAS
                             : link->from < part->n_inputs ? first_input + link->from
                                                           : shift + link->from;

          if (part->bits > 0)
            esp_circuit_link_exact (self, from, link->exact);
          else
            esp_circuit_link (self, from, link->weight);
        }
    }
  return shift + esp_circuit_first_output (part);
}

static double
activate (EspUnitKind kind, double sum)
{
  switch (kind)
    {
    case ESP_UNIT_STEP:
      return sum >= 0;
    case ESP_UNIT_LOGISTIC:
      return 1 / (1 + exp (-sum));
    case ESP_UNIT_RAMP:
      return MAX (sum, 0);
    case ESP_UNIT_SQUARE:
      return sum * sum;
    case ESP_UNIT_TANH:
      return tanh (sum);
    default:
      return sum;
    }
}

static void
activate_exact (EspUnitKind kind, mpfr_ptr sum)
{
  if (kind == ESP_UNIT_STEP)
    mpfr_set_ui (sum, mpfr_sgn (sum) >= 0, MPFR_RNDN);
  else if (kind == ESP_UNIT_LOGISTIC)
    esp_real_logistic (sum, sum);
  else if (kind == ESP_UNIT_RAMP && mpfr_sgn (sum) < 0)
    mpfr_set_zero (sum, 1);
  else if (kind == ESP_UNIT_SQUARE)
    mpfr_sqr (sum, sum, MPFR_RNDN);
  else if (kind == ESP_UNIT_TANH)
    mpfr_tanh (sum, sum, MPFR_RNDN);
}

void
esp_circuit_run (const EspCircuit *self, double *activity)
{
  for (guint u = self->n_inputs; u < self->units->len; u++)
    {
      const EspUnit *unit = esp_circuit_get_unit (self, u);
      double sum = 0;

      for (guint i = 0; i < unit->n_links; i++)
        {
          const EspLink *link = esp_circuit_get_link (self, unit, i);

          sum += link->weight * (link->from == ESP_BIAS ? 1 : activity[link->from]);
        }
      activity[u] = activate (unit->kind, sum);
    }
}

void
esp_circuit_run_exact (const EspCircuit *self, EspReals *activity)
{
  for (guint u = self->n_inputs; u < self->units->len; u++)
    {
      const EspUnit *unit = esp_circuit_get_unit (self, u);
      mpfr_ptr sum = activity->at[u];

      mpfr_set_zero (sum, 1);
      for (guint i = 0; i < unit->n_links; i++)
        {
          const EspLink *link = esp_circuit_get_link (self, unit, i);

          if (link->from == ESP_BIAS || mpfr_cmp_ui (activity->at[link->from], 1) == 0)
            mpfr_add (sum, sum, link->exact, MPFR_RNDN);
          else if (!mpfr_zero_p (activity->at[link->from]))
            mpfr_fma (sum, link->exact, activity->at[link->from], sum, MPFR_RNDN);
        }
      activate_exact (unit->kind, sum);
    }
}

void
esp_fold_node (const EspFold *self, guint node, const double *codes, double *activity)
{
  const gsize dim = self->f->n_outputs;

  memcpy (activity, self->labels + (gsize) node * self->label_width, self->label_width * sizeof (double));
  for (guint slot = 0; self->label_width + slot * dim < self->f->n_inputs; slot++)
    {
      const guint child = esp_tree_get_child (self->tree, node, slot);

      memcpy (activity + self->label_width + slot * dim,
              child == ESP_NONE ? self->context : codes + child * dim, dim * sizeof (double));
    }
  esp_circuit_run (self->f, activity);
}

double *
esp_fold_tree (const EspFold *self)
{
  const gsize dim = self->f->n_outputs;
  double *codes = g_new (double, self->tree->n_nodes *dim);
  g_autofree double *activity = g_new (double, self->f->units->len);

  for (guint node = 0; node < self->tree->n_nodes; node++)
    {
      esp_fold_node (self, node, codes, activity);
      memcpy (codes + node * dim, activity + esp_circuit_first_output (self->f), dim * sizeof (double));
      for (gsize i = 0; self->noise > 0 && i < dim; i++)
        codes[node * dim + i] += g_rand_boolean (self->random) ? self->noise : -self->noise;
    }
  return codes;
}

gboolean
esp_unfold_tree (const EspUnfold *self, const EspTree *tree, const double *labels, EspReals *codes,
                 const EspProgress *progress)
{
  const gsize dim = self->g->n_inputs, label = esp_circuit_first_output (self->g);
  g_autoptr (EspReals) activity = esp_reals_new (self->g->units->len, self->g->bits);
  gboolean same = mpfr_cmp_d (codes->at[esp_tree_root (tree) * dim], self->stop) >= 0;

  /* Post-order, read backward, has each parent before its children. */
  for (guint node = tree->n_nodes; node-- > 0;)
    {
      if (esp_progress_is_cancelled (progress))
        return FALSE;
      for (gsize i = 0; i < dim; i++)
        mpfr_set (activity->at[i], codes->at[node * dim + i], MPFR_RNDN);
      esp_circuit_run_exact (self->g, activity);
      same &= fabs (mpfr_get_d (activity->at[label], MPFR_RNDN) - labels[node]) < 0.5;
      for (guint slot = 0; 1 + slot * dim < self->g->n_outputs; slot++)
        {
          const guint child = esp_tree_get_child (tree, node, slot);
          const gsize code = label + 1 + slot * dim;

          same &= (mpfr_cmp_d (activity->at[code], self->stop) < 0) == (child == ESP_NONE);
          for (gsize i = 0; child != ESP_NONE && i < dim; i++)
            mpfr_set (codes->at[child * dim + i], activity->at[code + i], MPFR_RNDN);
        }
    }
  return same;
}

json_t *
esp_real_describe (mpfr_srcptr x)
{
  g_autofree char *text = esp_real_to_text (x);

  return json_string (text);
}

static json_t *
describe_weight (const EspCircuit *self, const EspLink *link)
{
  return self->bits > 0 ? esp_real_describe (link->exact)
                        : json_string (esp_numeral_exact (link->weight).text);
}

static json_t *
describe_weight_from (const EspCircuit *self, const EspUnit *unit, guint from)
{
  for (guint i = 0; i < unit->n_links; i++)
    if (esp_circuit_get_link (self, unit, i)->from == from)
      return describe_weight (self, esp_circuit_get_link (self, unit, i));
  return json_string ("0");
}

json_t *
esp_circuit_describe (const EspCircuit *self)
{
  static const char *const kinds[] = { "input", "identity", "step", "logistic", "relu", "square", "tanh" };
  json_t *neurons = json_array ();

  for (guint u = self->n_inputs; u < self->units->len; u++)
    {
      const EspUnit *unit = esp_circuit_get_unit (self, u);
      json_t *weights = json_array ();

      for (guint i = 0; i < unit->n_links; i++)
        {
          const EspLink *link = esp_circuit_get_link (self, unit, i);

          if (link->from != ESP_BIAS)
            json_array_append_new (weights, json_pack ("[io]", link->from, describe_weight (self, link)));
        }
      json_array_append_new (neurons,
                             json_pack ("{ss so so}", "activation", kinds[unit->kind], "bias",
                                        describe_weight_from (self, unit, ESP_BIAS), "weights", weights));
    }
  return json_pack ("{si si so}", "inputs", self->n_inputs, "outputs", self->n_outputs, "neurons", neurons);
}

json_t *
esp_circuit_describe_layers (const EspCircuit *self)
{
  json_t *layers = json_array ();

  for (guint below = 0, first = self->n_inputs, end = first; first < self->units->len;
       below = first, first = end)
    {
      json_t *weights = json_array (), *biases = json_array ();

      for (; end < self->units->len
             && esp_circuit_get_unit (self, end)->layer == esp_circuit_get_unit (self, first)->layer;
           end++)
        {
          json_t *row = json_array ();

          for (guint from = below; from < first; from++)
            json_array_append_new (row, describe_weight_from (self, esp_circuit_get_unit (self, end), from));
          json_array_append_new (weights, row);
          json_array_append_new (biases,
                                 describe_weight_from (self, esp_circuit_get_unit (self, end), ESP_BIAS));
        }
      json_array_append_new (layers, json_pack ("{so so}", "weights", weights, "bias", biases));
    }
  return layers;
}
