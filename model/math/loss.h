/* Losses, mostly on one row. Each returns the loss and, where @deltas is not NULL, sets it to the gradient
 * with respect to the inputs. */
#pragma once

#include "math/kernels.h"

/* Added to a probability before its logarithm is taken, so that an underflow gives no infinite loss. */
#define ESP_LEAST_PROBABILITY 1e-30f

/* Turns each of @count rows of @width sums into probabilities. */
void esp_softmax (EspRows rows, gsize count, gsize width);

/* Cross-entropy of @probabilities against the class @target. The gradient is for the sums before softmax. */
float esp_loss_cross_entropy (const float *probabilities, gsize width, gsize target, float *deltas);

/* The same for @count rows without gaps between them. A row whose target is not one of its columns is left
 * out;
 * @n_counted is set to the number of the others. */
double esp_loss_cross_entropy_of_rows (EspRows probabilities, const guint *targets, gsize count,
                                       float *deltas, gsize *n_counted);

/* @weight times the sum of the squared differences. */
float esp_loss_squares (const float *outputs, const float *targets, gsize width, float weight, float *deltas);

/* Cross-entropy of the logistic of @sum against yes or no. */
float esp_loss_flag (float sum, gboolean target, float *delta);

/* @weight times the squared distance of @probabilities from those that are 1 for @target and 0 elsewhere. The
 * gradient is for the sums before softmax. */
float esp_loss_quadratic (const float *probabilities, gsize width, gsize target, float weight, float *deltas);

/* The squared distance of the logistic of @sum from 1 for yes, or from 0 for no. */
float esp_loss_flag_quadratic (float sum, gboolean target, float *delta);
