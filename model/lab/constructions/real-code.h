/* The bench real-code: a tree as the digits of one number, and the network that writes them. */
#pragma once

#include "lab/bench.h"
#include "lab/circuits/digit-net.h"
#include "lab/circuits/numbering.h"
#include "lab/circuits/prefix.h"

typedef struct
{
  EspOutcome outcome;
  EspDataset *dataset;
  EspTree tree;
  EspNumbering *numbering;
  double *labels; /* [n_nodes] */
  GArray *tokens; /* EspToken */
  guint *places;  /* [n_nodes]: among the tokens */
  char *digits;   /* the code, behind its point */
  EspDigitNet *net;
  EspReals *codes;   /* [n_nodes, 2] */
  gboolean *clashes; /* [n_nodes]: a different label has the same digits */
} EspRealCode;

/* Returns: (transfer full): the code of the subtree of @node as it should be; and as the network has it. */
char *esp_real_code_get_wanted (const EspRealCode *self, guint node);
char *esp_real_code_get_computed (const EspRealCode *self, guint node);

/* Returns: (transfer full): what the weights of @net make of the whole tree in arithmetic of @bits, or NULL
 * if @progress is cancelled. */
char *esp_real_code_compute (const EspRealCode *self, const EspDigitNet *net, guint bits,
                             const EspProgress *progress);

/* Returns: (transfer full): "ε = 2⁻¹³" for 13. */
char *esp_real_code_format_epsilon (double shift);

/* Builds the weights for @weight_bits and @shift (see esp_digit_net_new()), and runs them with arithmetic of
 * @bits. Returns: how many digits of the whole tree's code are right; 0 if @progress is cancelled. */
gsize esp_real_code_try (const EspRealCode *self, guint weight_bits, guint shift, guint bits,
                         const EspProgress *progress);

/* A precision at which rounding no longer matters beside the error that comes from ε = 2^-shift. */
guint esp_real_code_get_ample_bits (guint shift);

/* How many digits behind the point agree before the first that does not. */
gsize esp_count_right_digits (const char *wanted, const char *computed);
