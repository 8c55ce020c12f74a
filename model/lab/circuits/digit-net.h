/* The logistic network that writes a tree into the digits of one number: eleven neurons for binary trees.
 *
 * A string of digits is a pair (v, s): the number, and 10^-length. Joining two gives (v + s v', s s'), which
 * takes two products and one sum. Near a point, the logistic function is a line and a parabola, so one neuron
 * carries a sum and four make a product. The k subtrees are joined in pairs, layer by layer. */
#pragma once

#include "lab/circuits/circuit.h"

typedef struct
{
  EspCircuit *f; /* (label, k codes) -> the logistic function of (e v, e s), for a tiny e */
  guint fan_out;
  guint shift;       /* e = 2^-shift */
  guint bits;        /* of the arithmetic; in a copy of this struct it may differ from that of the weights */
  EspReals *context; /* [2] */
  EspReals *readout; /* v = scale * output + offset */
  GByteArray *centres; /* [units]: where on the logistic curve each works, 0 or 1 */
} EspDigitNet;

/* With @shift 0, it takes the e that is best for @bits. */
EspDigitNet *esp_digit_net_new (guint fan_out, guint n_digits, guint bits, guint shift);
void esp_digit_net_free (EspDigitNet *self);

/* The precision at which a code of @n_places comes out exact, for labels of @n_digits. */
guint esp_digit_net_bits_for (gsize n_places, guint fan_out, guint n_digits);

/* Runs f at @node. @codes: [n_nodes, 2], with those of its children. @activity: [units] */
void esp_digit_net_run (const EspDigitNet *self, const EspTree *tree, guint node, double label,
                        const EspReals *codes, EspReals *activity);

/* Returns: (transfer full): the codes of all nodes, or NULL if @progress is cancelled. @meter: (nullable):
 * goes from 0 to 1 meanwhile. */
EspReals *esp_digit_net_encode (const EspDigitNet *self, const EspTree *tree, const double *labels,
                                const EspProgress *progress, EspProgress *meter);

/* Returns: (transfer full): the v that @output stands for, rounded to @n_places. */
char *esp_digit_net_read (const EspDigitNet *self, mpfr_srcptr output, gsize n_places);

/* The x of a @unit whose @output is sg(centre + e x): the number that it carries. */
double esp_digit_net_get_signal (const EspDigitNet *self, guint unit, mpfr_srcptr output);

/* Sets "context", "layers" and "readout". */
void esp_digit_net_describe (const EspDigitNet *self, json_t *object);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspDigitNet, esp_digit_net_free)
