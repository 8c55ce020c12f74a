/* Ridge regression: the linear map from inputs to outputs with the least mean squared error, plus a penalty
 * times the sum of its squared weights. Examples are added one by one, and memory does not grow with them. */
#pragma once

#include <glib.h>

typedef struct EspRidge EspRidge;

EspRidge *esp_ridge_new (guint n_in, guint n_out);
void esp_ridge_free (EspRidge *self);

/* Adds an example @repeats times. */
void esp_ridge_add (EspRidge *self, const float *inputs, const float *outputs, guint repeats);

typedef struct
{
  double *weights; /* [n_out, n_in] */
  double *biases;  /* [n_out]; they are not penalised */
  double penalty;
} EspRidgeFit;

/* A @penalty of 0 chooses the one with the least error on new examples, as generalized cross-validation
 * estimates it. Fails if the inputs are not finite. */
gboolean esp_ridge_solve (EspRidge *self, double penalty, EspRidgeFit *fit);
void esp_ridge_fit_clear (EspRidgeFit *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspRidge, esp_ridge_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspRidgeFit, esp_ridge_fit_clear)
