/* A trained g. Its last layer gives, side by side: a score for each symbol, the label's values, a presence
 * flag for each of the k places, and the k child codes. */
#pragma once

#include "net/stack.h"

typedef struct EspNeuralDecoder
{
  EspDecoder decoder;
  EspStack stack;
  guint dim, fan_out, n_symbols, n_values;
  gsize values, flags, children; /* columns of the last layer */
  guint wanted;                  /* a buffer: 1 for each place that holds a child */
  gsize nil;                     /* for the distance test the code of nil, else ESP_NO_WEIGHT */
} EspNeuralDecoder;

/* Reads the setting "decoder-hidden". */
void esp_neural_decoder_declare (EspNeuralDecoder *self, EspNet *net, const EspSettings *settings,
                                 const EspAlphabet *alphabet, guint dim, EspOwner owner);

/* Returns: (nullable): the trained g behind @decoder, or NULL if it is of another kind. */
const EspNeuralDecoder *esp_neural_decoder_from (const EspDecoder *decoder);

/* Pollack's stop test in place of the flags: a code is nil if its root mean square distance from the
 * code at @nil is at most @threshold. */
void esp_neural_decoder_stop_by_distance (EspNeuralDecoder *self, gsize nil, float threshold);

/* Both return the loss summed over the rows of @plan. With a gradient in the pass they add g's to it, and
 * leave the gradient with respect to g's inputs in the deltas of the buffer stack.input. */

/* g unfolds along the true trees from the codes that the caller has put into the roots' rows of stack.input.
 */
double esp_neural_decoder_unfold (const EspNeuralDecoder *self, const EspPass *pass, const EspPlan *plan);

/* Each row's code in @codes must give back its label and its children's codes, which count as constants. */
double esp_neural_decoder_one_step (const EspNeuralDecoder *self, const EspPass *pass, const EspPlan *plan,
                                    EspRows codes);
