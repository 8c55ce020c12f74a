/* Arrays of MPFR numbers, and their decimal texts. */
#include "lab/circuits/reals.h"

#include <math.h>
#include <string.h>

EspReals *
esp_reals_new (gsize count, guint bits)
{
  EspReals *self = g_malloc (sizeof (EspReals) + count * sizeof (mpfr_t));

  self->count = count;
  for (gsize i = 0; i < count; i++)
    {
      mpfr_init2 (self->at[i], bits);
      mpfr_set_zero (self->at[i], 1);
    }
  return self;
}

void
esp_reals_free (EspReals *self)
{
  for (gsize i = 0; i < self->count; i++)
    mpfr_clear (self->at[i]);
  g_free (self);
}

guint
esp_bits_for_digits (gsize n_digits)
{
  return (guint) MIN (ceil ((double) n_digits * log2 (10)), G_MAXUINT / 4);
}

/* Puts the point into @digits, so that @n_before of them precede it; zeros fill what is missing. */
static GString *
place_point (const char *digits, glong n_before)
{
  const gboolean negative = *digits == '-';
  GString *text = g_string_new (NULL);

  for (; n_before < 1; n_before++)
    g_string_append_c (text, '0');
  g_string_append (text, digits + negative);
  while ((glong) text->len < n_before)
    g_string_append_c (text, '0');
  g_string_insert_c (text, n_before, '.');
  return negative ? g_string_prepend_c (text, '-') : text;
}

char *
esp_real_to_text (mpfr_srcptr x)
{
  mpfr_exp_t exponent;
  char *digits = mpfr_get_str (NULL, &exponent, 10, 0, x, MPFR_RNDN);
  GString *text = place_point (digits + (mpfr_zero_p (x) && *digits == '-'), exponent);

  mpfr_free_str (digits);
  while (text->str[text->len - 1] == '0')
    g_string_truncate (text, text->len - 1);
  g_string_truncate (text, text->len - (text->str[text->len - 1] == '.'));
  return g_string_free (text, FALSE);
}

char *
esp_real_to_places (mpfr_srcptr x, gsize n_places)
{
  g_autoptr (EspReals) scaled = esp_reals_new (1, mpfr_get_prec (x) + esp_bits_for_digits (n_places) + 1);
  mpz_t whole;

  mpfr_ui_pow_ui (scaled->at[0], 10, n_places, MPFR_RNDN);
  mpfr_mul (scaled->at[0], scaled->at[0], x, MPFR_RNDN);
  mpz_init (whole);
  mpfr_get_z (whole, scaled->at[0], MPFR_RNDN);

  g_autofree char *digits = mpz_get_str (g_malloc (mpz_sizeinbase (whole, 10) + 2), 10, whole);
  mpz_clear (whole);
  return g_string_free (place_point (digits, (glong) strlen (digits) - (*digits == '-') - (glong) n_places),
                        FALSE);
}

void
esp_real_set_fraction (mpfr_ptr x, const char *digits, gsize n_digits)
{
  g_autofree char *text = g_strdup_printf ("%.*se-%zu", (int) n_digits, digits, n_digits);

  mpfr_set_str (x, text, 10, MPFR_RNDN);
}

void
esp_real_logistic (mpfr_ptr result, mpfr_srcptr x)
{
  /* For so large an x, the result differs from 0 or 1 by less than the precision can hold. */
  if (mpfr_cmpabs_ui (x, mpfr_get_prec (result)) > 0)
    {
      mpfr_set_ui (result, mpfr_sgn (x) > 0, MPFR_RNDN);
      return;
    }
  mpfr_neg (result, x, MPFR_RNDN);
  mpfr_exp (result, result, MPFR_RNDN);
  mpfr_add_ui (result, result, 1, MPFR_RNDN);
  mpfr_ui_div (result, 1, result, MPFR_RNDN);
}
