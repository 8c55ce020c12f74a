/* The bench real-code: a tree as the digits of one number, and the network that writes them. */
#pragma once

#include "lab/bench.h"
#include "lab/digit-net.h"
#include "lab/numbering.h"
#include "lab/prefix.h"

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
  EspReals *codes; /* [n_nodes, 2] */
} EspRealCode;

/* Returns: (transfer full): the code of the subtree of @node as it should be; and as the network has it. */
char *esp_real_code_get_wanted (const EspRealCode *self, guint node);
char *esp_real_code_get_computed (const EspRealCode *self, guint node);

/* How many digits of the whole tree's code a network of @bits gets right; 0 if @progress is cancelled. */
gsize esp_real_code_try_bits (const EspRealCode *self, guint bits, const EspProgress *progress);

/* How many digits behind the point agree before the first that does not. */
gsize esp_count_right_digits (const char *wanted, const char *computed);
