/* Wires and runs the logistic network that writes a tree into the digits of one number. */
#include "lab/circuits/digit-net.h"

#include "base/error.h"

/* A number that no neuron holds: a weighted sum over one layer. Entry 0 is the constant, and entry 1 + u the
 * weight of unit u. Such sums fold into the weights of the next layer. */
typedef struct
{
  EspReals *weights;
  char *name;
} Sum;

typedef struct
{
  EspCircuit *f;
  guint shift; /* e = 2^-shift */
  guint max_units;
  EspReals *numbers;
  GPtrArray *sums;
  GByteArray *centres;
} Wiring;

enum
{
  PRODUCT_SCALE, /* 1 / (4 e^2 sg''(1)) */
  SCRATCH,
  N_NUMBERS
};

static void
free_sum (gpointer data)
{
  Sum *sum = data;

  esp_reals_free (sum->weights);
  g_free (sum->name);
  g_free (sum);
}

static Sum *
new_sum (Wiring *self, char *name)
{
  Sum *sum = g_new (Sum, 1);

  *sum = (Sum){ esp_reals_new (1 + self->max_units, self->f->bits), name };
  g_ptr_array_add (self->sums, sum);
  return sum;
}

/* Adds the x of a unit that holds sg(e x): x ~ 4 (sg(e x) - 1/2) / e. */
static Sum *
add_carried (const Wiring *self, Sum *sum, guint unit)
{
  mpfr_ptr half = self->numbers->at[SCRATCH];

  mpfr_set_si_2exp (sum->weights->at[1 + unit], 4, self->shift, MPFR_RNDN);
  mpfr_set_si_2exp (half, 2, self->shift, MPFR_RNDN);
  mpfr_sub (sum->weights->at[0], sum->weights->at[0], half, MPFR_RNDN);
  return sum;
}

/* A neuron for sg(@centre + e (@x_sign x + @z_sign z)). @name: (transfer full) */
static guint
add_neuron (const Wiring *self, char *name, int centre, int x_sign, const Sum *x, int z_sign, const Sum *z)
{
  const guint unit = esp_circuit_add (self->f, ESP_UNIT_LOGISTIC, name);
  mpfr_ptr weight = self->numbers->at[SCRATCH];

  self->centres->data[unit] = (guint8) centre;
  for (guint i = 0; i <= unit; i++)
    {
      mpfr_mul_si (weight, x->weights->at[i], x_sign, MPFR_RNDN);
      if (z != NULL)
        (z_sign > 0 ? mpfr_add : mpfr_sub) (weight, weight, z->weights->at[i], MPFR_RNDN);
      mpfr_div_2ui (weight, weight, self->shift, MPFR_RNDN);
      mpfr_add_si (weight, weight, i == 0 ? centre : 0, MPFR_RNDN);
      esp_circuit_link_exact (self->f, i == 0 ? ESP_BIAS : i - 1, weight);
    }
  return unit;
}

static Sum *
carry (Wiring *self, const Sum *x, char *name)
{
  const guint unit = add_neuron (self, g_strdup_printf ("σ(ε(%s))", x->name), 0, 1, x, 0, NULL);

  return add_carried (self, new_sum (self, name), unit);
}

/* Adds x z ~ [sg(1 + e(x+z)) + sg(1 - e(x+z)) - sg(1 + e(x-z)) - sg(1 - e(x-z))] / (4 e^2 sg''(1)). */
static Sum *
add_product (const Wiring *self, Sum *sum, const Sum *x, const Sum *z)
{
  for (int inner = 1; inner >= -1; inner -= 2)
    for (int outer = 1; outer >= -1; outer -= 2)
      {
        char *name = g_strdup_printf ("σ(1 %s ε(%s %s %s))", outer > 0 ? "+" : "−", x->name,
                                      inner > 0 ? "+" : "−", z->name);
        const guint unit = add_neuron (self, name, 1, outer, x, outer * inner, z);

        mpfr_mul_si (sum->weights->at[1 + unit], self->numbers->at[PRODUCT_SCALE], inner, MPFR_RNDN);
      }
  return sum;
}

/* sg'' = sg (1 - sg) (1 - 2 sg) */
static void
find_product_scale (const Wiring *self)
{
  mpfr_ptr scale = self->numbers->at[PRODUCT_SCALE], sg = self->numbers->at[SCRATCH];

  mpfr_set_ui (sg, 1, MPFR_RNDN);
  esp_real_logistic (sg, sg);
  mpfr_ui_sub (scale, 1, sg, MPFR_RNDN);
  mpfr_mul (scale, scale, sg, MPFR_RNDN);
  mpfr_mul_2ui (sg, sg, 1, MPFR_RNDN);
  mpfr_ui_sub (sg, 1, sg, MPFR_RNDN);
  mpfr_mul (scale, scale, sg, MPFR_RNDN);
  mpfr_ui_div (scale, 1, scale, MPFR_RNDN);
  mpfr_mul_2ui (scale, scale, 2UL * self->shift - 2, MPFR_RNDN);
}

/* Returns: (transfer full): a letter with the subtrees that it covers as a subscript. */
static char *
name_part (char letter, guint first, guint last)
{
  g_autofree char *plain =
      first == last ? g_strdup_printf ("%u", first) : g_strdup_printf ("%u-%u", first, last);
  GString *name = g_string_new_len (&letter, 1);

  for (const char *c = plain; *c != '\0'; c++)
    g_string_append_unichar (name, *c == '-' ? 0x208b : 0x2080 + (*c - '0'));
  return g_string_free (name, FALSE);
}

static Sum *
add_input (Wiring *self, char letter, guint place)
{
  const guint unit = esp_circuit_add (self->f, ESP_UNIT_INPUT, name_part (letter, place, place));

  return add_carried (self, new_sum (self, name_part (letter, place, place)), unit);
}

static void
add_output (const Wiring *self, const char *name, Sum *sum, guint n_digits)
{
  mpfr_ptr power = self->numbers->at[SCRATCH];

  mpfr_ui_pow_ui (power, 10, n_digits, MPFR_RNDN);
  for (gsize i = 0; i < sum->weights->count; i++)
    mpfr_div (sum->weights->at[i], sum->weights->at[i], power, MPFR_RNDN);
  add_neuron (self, g_strdup (name), 0, 1, sum, 0, NULL);
}

static void
wire (Wiring *self, guint fan_out, guint n_digits)
{
  Sum *v[ESP_MAX_FAN_OUT], *s[ESP_MAX_FAN_OUT];

  esp_circuit_add (self->f, ESP_UNIT_INPUT, g_strdup ("a"));
  v[0] = add_input (self, 'v', 1);
  s[0] = add_input (self, 's', 1);
  for (guint i = 1; i < fan_out; i++)
    {
      v[i] = add_input (self, 'v', i + 1);
      s[i] = add_input (self, 's', i + 1);
    }
  mpfr_set_ui (v[0]->weights->at[1], 1, MPFR_RNDN);
  g_free (v[0]->name);
  v[0]->name = g_strdup ("a + v₁");

  /* Entry i covers the subtrees from i up to i + span. */
  for (guint span = 1; span < fan_out; span *= 2)
    for (guint i = 0; i < fan_out; i += 2 * span)
      {
        const guint next = i + span, last = MIN (next + span, fan_out);
        Sum *joined = carry (self, v[i], name_part ('v', i + 1, last));

        v[i] = next < fan_out ? add_product (self, joined, s[i], v[next]) : joined;
        s[i] = next < fan_out
                   ? add_product (self, new_sum (self, name_part ('s', i + 1, last)), s[i], s[next])
                   : carry (self, s[i], name_part ('s', i + 1, last));
      }
  add_output (self, "σ(εv)", v[0], n_digits);
  add_output (self, "σ(εs)", s[0], n_digits);
}

EspDigitNet *
esp_digit_net_new (guint fan_out, guint n_digits, guint bits, guint shift)
{
  EspDigitNet *self = g_new (EspDigitNet, 1);
  g_autoptr (EspReals) numbers = esp_reals_new (N_NUMBERS, bits);
  g_autoptr (GPtrArray) sums = g_ptr_array_new_with_free_func (free_sum);

  /* The curve is only nearly a parabola, which makes a product wrong by about e^2. Rounding makes it wrong by
   * 2^-bits / e^2, or by 2^-bits / e^3 if its factors are products themselves. The best e balances the two.
   */
  if (shift == 0)
    shift = bits / (fan_out > 2 ? 5 : 4);
  *self = (EspDigitNet){ esp_circuit_new (2, bits), fan_out, shift, bits, esp_reals_new (2, bits),
                         esp_reals_new (2, bits) };

  const guint max_units = 11 * fan_out + 2 * g_bit_storage (fan_out);
  Wiring wiring = { self->f, shift, max_units, numbers, sums };
  self->centres = wiring.centres = g_byte_array_new_take (g_malloc0 (wiring.max_units), wiring.max_units);
  find_product_scale (&wiring);
  wire (&wiring, fan_out, n_digits);

  /* Nil is one group of zeros: (v, s) = (0, 10^-d). */
  mpfr_ui_pow_ui (self->context->at[1], 10, n_digits, MPFR_RNDN);
  mpfr_ui_div (self->context->at[1], 1, self->context->at[1], MPFR_RNDN);
  mpfr_div_2ui (self->context->at[1], self->context->at[1], wiring.shift, MPFR_RNDN);
  for (guint i = 0; i < 2; i++)
    esp_real_logistic (self->context->at[i], self->context->at[i]);
  mpfr_set_si_2exp (self->readout->at[0], 4, wiring.shift, MPFR_RNDN);
  mpfr_set_si_2exp (self->readout->at[1], -2, wiring.shift, MPFR_RNDN);
  return self;
}

void
esp_digit_net_free (EspDigitNet *self)
{
  esp_circuit_free (self->f);
  esp_reals_free (self->context);
  esp_reals_free (self->readout);
  g_byte_array_unref (self->centres);
  g_free (self);
}

/* The error is about e^2, and carrying a label a errs by a^3 e^2. */
guint
esp_digit_net_bits_for (gsize n_places, guint fan_out, guint n_digits)
{
  return (esp_bits_for_digits (n_places + 2 * (gsize) n_digits + 4) / 2 + 1) * (fan_out > 2 ? 5 : 4);
}

void
esp_digit_net_run (const EspDigitNet *self, const EspTree *tree, guint node, double label,
                   const EspReals *codes, EspReals *activity)
{
  mpfr_set_d (activity->at[0], label, MPFR_RNDN);
  for (guint slot = 0; slot < self->fan_out; slot++)
    {
      const guint child = esp_tree_get_child (tree, node, slot);

      for (guint i = 0; i < 2; i++)
        mpfr_set (activity->at[1 + 2 * slot + i],
                  child == ESP_NONE ? self->context->at[i] : codes->at[2 * child + i], MPFR_RNDN);
    }
  esp_circuit_run_exact (self->f, activity);
}

EspReals *
esp_digit_net_encode (const EspDigitNet *self, const EspTree *tree, const double *labels,
                      const EspProgress *progress, EspProgress *meter)
{
  g_autoptr (EspReals) codes = esp_reals_new (2 * (gsize) tree->n_nodes, self->bits);
  g_autoptr (EspReals) activity = esp_reals_new (self->f->units->len, self->bits);

  for (guint node = 0; node < tree->n_nodes; node++)
    {
      if (esp_progress_is_cancelled (progress)
          || !esp_progress_report (meter, (double) node / tree->n_nodes, NULL))
        return NULL;
      esp_digit_net_run (self, tree, node, labels[node], codes, activity);
      for (guint i = 0; i < 2; i++)
        mpfr_set (codes->at[2 * node + i], activity->at[esp_circuit_first_output (self->f) + i], MPFR_RNDN);
    }
  return g_steal_pointer (&codes);
}

char *
esp_digit_net_read (const EspDigitNet *self, mpfr_srcptr output, gsize n_places)
{
  g_autoptr (EspReals) v = esp_reals_new (1, self->bits);

  mpfr_fma (v->at[0], self->readout->at[0], output, self->readout->at[1], MPFR_RNDN);
  return esp_real_to_places (v->at[0], n_places);
}

double
esp_digit_net_get_signal (const EspDigitNet *self, guint unit, mpfr_srcptr output)
{
  g_autoptr (EspReals) numbers = esp_reals_new (1, self->f->bits);
  mpfr_ptr x = numbers->at[0];

  mpfr_ui_sub (x, 1, output, MPFR_RNDN);
  mpfr_div (x, output, x, MPFR_RNDN);
  mpfr_log (x, x, MPFR_RNDN);
  mpfr_sub_ui (x, x, self->centres->data[unit], MPFR_RNDN);
  mpfr_mul (x, x, self->readout->at[0], MPFR_RNDN);
  return mpfr_get_d (x, MPFR_RNDN) / 4;
}

static json_t *
describe_pair (const EspReals *pair)
{
  return json_pack ("[oo]", esp_real_describe (pair->at[0]), esp_real_describe (pair->at[1]));
}

void
esp_digit_net_describe (const EspDigitNet *self, json_t *object)
{
  json_object_set_new (object, "context", describe_pair (self->context));
  json_object_set_new (object, "layers", esp_circuit_describe_layers (self->f));
  json_object_set_new (object, "readout", describe_pair (self->readout));
}
