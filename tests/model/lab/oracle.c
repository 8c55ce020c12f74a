/* Runs benches, and evaluates their printed weights without any code of the Lab. */
#include "oracle.h"

#include <math.h>
#include <string.h>

EspOutcome *
oracle_try (const char *bench, const char *pairs, const char *key, const char *text, GError **error)
{
  g_autoptr (EspSettings) settings = esp_test_settings (pairs);

  if (text != NULL)
    esp_settings_set (settings, key, text);
  return esp_bench_run (esp_bench_find (bench, NULL), &(EspBenchInput){ settings }, error);
}

json_t *
oracle_parse (const EspOutcome *outcome)
{
  g_autofree char *line = esp_outcome_to_json (outcome);
  json_t *result = json_loads (line, 0, NULL);

  g_assert_nonnull (result);
  return result;
}

json_t *
oracle_run (const char *bench, const char *pairs, const char *key, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspOutcome) outcome = oracle_try (bench, pairs, key, text, &error);

  g_assert_no_error (error);
  return oracle_parse (outcome);
}

void
oracle_refuse (const char *bench, const char *pairs, const char *key, const char *text, const char *pattern)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (oracle_try (bench, pairs, key, text, &error));
  if (!g_pattern_match_simple (pattern, error->message))
    g_assert_cmpstr (error->message, ==, pattern);
}

const char *
oracle_text (const json_t *object, const char *key)
{
  g_assert_true (json_is_string (json_object_get (object, key)));
  return json_string_value (json_object_get (object, key));
}

double
oracle_number (const json_t *object, const char *key)
{
  const json_t *value = json_object_get (object, key);

  g_assert_true (json_is_number (value) || json_is_boolean (value));
  return json_is_boolean (value) ? json_is_true (value) : json_number_value (value);
}

void
oracle_draw_tree (GRand *random, guint n_nodes, guint fan_out, GString *term, GString *digits)
{
  /* What is still to write: a subtree of so many nodes, or a character as its negative. */
  g_autofree int *stack = g_new (int, (2 * fan_out + 1) * n_nodes);
  guint depth = 1;

  for (stack[0] = (int) n_nodes; depth > 0;)
    {
      int rest = stack[--depth];
      const int label = g_rand_int_range (random, 1, 10);

      if (rest < 0)
        {
          g_string_append_c (term, (char) -rest);
          continue;
        }
      g_string_append_printf (digits, "%d", rest > 0 ? label : 0);
      g_string_append_printf (term, rest > 0 ? "%d(" : "nil", label);
      for (guint slot = 0, left = (guint) rest - 1; rest > 0 && slot < fan_out; slot++)
        {
          stack[depth++] = slot == 0 ? -')' : -',';
          stack[depth] = slot + 1 == fan_out ? (int) left : g_rand_int_range (random, 0, (int) left + 1);
          left -= (guint) stack[depth++];
        }
    }
}

static void
read_number (mpfr_t x, const json_t *text)
{
  g_assert_cmpint (mpfr_set_str (x, json_string_value (text), 10, MPFR_RNDN), ==, 0);
}

static void
logistic (mpfr_t x)
{
  mpfr_div_ui (x, x, 2, MPFR_RNDN);
  mpfr_tanh (x, x, MPFR_RNDN);
  mpfr_add_ui (x, x, 1, MPFR_RNDN);
  mpfr_div_ui (x, x, 2, MPFR_RNDN);
}

static mpfr_t *
new_numbers (gsize count, mpfr_prec_t bits)
{
  mpfr_t *numbers = g_new (mpfr_t, count);

  for (gsize i = 0; i < count; i++)
    mpfr_init2 (numbers[i], bits);
  return numbers;
}

static void
free_numbers (mpfr_t *numbers, gsize count)
{
  for (gsize i = 0; i < count; i++)
    mpfr_clear (numbers[i]);
  g_free (numbers);
}

/* Replaces the inputs at the start of @units by the layer's outputs. */
static void
run_layer (const json_t *layer, mpfr_t *units)
{
  const json_t *rows = json_object_get (layer, "weights");
  mpfr_t *sums = units + 64, *weight = units + 127;

  for (gsize n = 0; n < json_array_size (rows); n++)
    {
      read_number (sums[n], json_array_get (json_object_get (layer, "bias"), n));
      for (gsize i = 0; i < json_array_size (json_array_get (rows, n)); i++)
        {
          read_number (*weight, json_array_get (json_array_get (rows, n), i));
          mpfr_mul (*weight, *weight, units[i], MPFR_RNDN);
          mpfr_add (sums[n], sums[n], *weight, MPFR_RNDN);
        }
      logistic (sums[n]);
    }
  for (gsize n = 0; n < json_array_size (rows); n++)
    mpfr_swap (units[n], sums[n]);
}

/* Read backward, a prefix form is a program for a stack. */
void
oracle_encode (const json_t *result, const char *digits, mpfr_t output)
{
  const json_t *layers = json_object_get (result, "layers");
  const gsize n_inputs =
      json_array_size (json_array_get (json_object_get (json_array_get (layers, 0), "weights"), 0));
  mpfr_t *stack = new_numbers (2 * strlen (digits), mpfr_get_prec (output)),
         *units = new_numbers (128, mpfr_get_prec (output));
  gsize depth = 0;

  for (gsize at = strlen (digits); at-- > 0;)
    {
      for (gsize i = 0; i < 2; i++)
        read_number (units[i], json_array_get (json_object_get (result, "context"), i));
      if (digits[at] != '0')
        {
          mpfr_set_si (units[0], digits[at] - '0', MPFR_RNDN);
          for (gsize i = 1; i < n_inputs; i++)
            mpfr_swap (units[i], stack[--depth]);
          for (gsize layer = 0; layer < json_array_size (layers); layer++)
            run_layer (json_array_get (layers, layer), units);
        }
      mpfr_swap (stack[depth++], units[1]);
      mpfr_swap (stack[depth++], units[0]);
    }
  g_assert_cmpuint (depth, ==, 2);
  mpfr_set (output, stack[1], MPFR_RNDN);
  free_numbers (stack, 2 * strlen (digits));
  free_numbers (units, 128);
}

const double *
oracle_run_units (const json_t *network, double activity[ORACLE_MAX_UNITS])
{
  const json_t *neuron, *link;
  gsize n, i, unit = (gsize) oracle_number (network, "inputs");

  json_array_foreach (json_object_get (network, "neurons"), n, neuron)
  {
    const char *kind = oracle_text (neuron, "activation");
    double sum = g_ascii_strtod (oracle_text (neuron, "bias"), NULL);

    json_array_foreach (json_object_get (neuron, "weights"), i, link) sum +=
        activity[json_integer_value (json_array_get (link, 0))]
        * g_ascii_strtod (json_string_value (json_array_get (link, 1)), NULL);
    g_assert_cmpuint (unit, <, ORACLE_MAX_UNITS);
    activity[unit++] = g_str_equal (kind, "relu")       ? fmax (sum, 0)
                       : g_str_equal (kind, "identity") ? sum
                       : g_str_equal (kind, "step")     ? sum >= 0
                                                        : (1 + tanh (sum / 2)) / 2;
  }
  return activity + unit - (gsize) oracle_number (network, "outputs");
}

OracleNet *
oracle_net_new (const json_t *network, mpfr_prec_t bits)
{
  OracleNet *self = g_new0 (OracleNet, 1);
  const json_t *neuron, *link;
  gsize n, i, at = 0;

  self->neurons = json_object_get (network, "neurons");
  self->n_inputs = (gsize) oracle_number (network, "inputs");
  self->n_outputs = (gsize) oracle_number (network, "outputs");
  self->n_units = self->n_inputs + json_array_size (self->neurons);
  self->units = new_numbers (self->n_units, bits);
  json_array_foreach (self->neurons, n, neuron) self->n_weights +=
      1 + json_array_size (json_object_get (neuron, "weights"));
  self->weights = new_numbers (self->n_weights, bits);
  json_array_foreach (self->neurons, n, neuron)
  {
    read_number (self->weights[at++], json_object_get (neuron, "bias"));
    json_array_foreach (json_object_get (neuron, "weights"), i, link)
        read_number (self->weights[at++], json_array_get (link, 1));
  }
  return self;
}

void
oracle_net_free (OracleNet *self)
{
  free_numbers (self->units, self->n_units);
  free_numbers (self->weights, self->n_weights);
  g_free (self);
}

mpfr_t *
oracle_net_run (OracleNet *self)
{
  const json_t *neuron, *link;
  gsize n, i, at = 0;

  json_array_foreach (self->neurons, n, neuron)
  {
    const char *kind = oracle_text (neuron, "activation");
    const json_t *links = json_object_get (neuron, "weights");
    mpfr_ptr sum = self->units[self->n_inputs + n];

    mpfr_set (sum, self->weights[at++], MPFR_RNDN);
    json_array_foreach (links, i, link) mpfr_fma (
        sum, self->weights[at++], self->units[json_integer_value (json_array_get (link, 0))], sum, MPFR_RNDN);
    if (g_str_equal (kind, "logistic"))
      logistic (sum);
    else if (g_str_equal (kind, "step") || (g_str_equal (kind, "relu") && mpfr_sgn (sum) < 0))
      mpfr_set_ui (sum, mpfr_sgn (sum) >= 0, MPFR_RNDN);
    else if (g_str_equal (kind, "square"))
      mpfr_sqr (sum, sum, MPFR_RNDN);
    else if (g_str_equal (kind, "tanh"))
      mpfr_tanh (sum, sum, MPFR_RNDN);
  }
  return self->units + self->n_units - self->n_outputs;
}
