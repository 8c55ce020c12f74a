/* Numbers of arbitrary precision (MPFR), and their decimal texts, which are the same in every locale. */
#pragma once

#include <glib.h>
#include <mpfr.h>

#define ESP_MAX_BITS 16384

typedef struct
{
  gsize count;
  mpfr_t at[];
} EspReals;

/* @count zeros. */
EspReals *esp_reals_new (gsize count, guint bits);
void esp_reals_free (EspReals *self);

/* How many bits tell apart all numbers of @n_digits decimal places. */
guint esp_bits_for_digits (gsize n_digits);

/* Returns: (transfer full): @x without an exponent, in digits enough to read it back at its precision. */
char *esp_real_to_text (mpfr_srcptr x);

/* Returns: (transfer full): @x rounded to @n_places behind the point. */
char *esp_real_to_places (mpfr_srcptr x, gsize n_places);

/* Sets @x to the number that has the first @n_digits of @digits behind its point. */
void esp_real_set_fraction (mpfr_ptr x, const char *digits, gsize n_digits);

void esp_real_logistic (mpfr_ptr result, mpfr_srcptr x);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspReals, esp_reals_free)
