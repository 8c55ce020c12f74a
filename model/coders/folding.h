/* The folding network's f, which the recurrent network, the RAAMs and the reservoir share. */
#pragma once

#include "net/family.h"
#include "net/label-input.h"
#include "net/stack.h"

typedef struct
{
  guint dim, fan_out;
  gboolean sums_children; /* f sees the sum of the children's codes, and nil is the zero code */
  EspActivation activation;
  EspLabelInput label;
  EspMatrix join; /* [first layer, k * dim], or [first layer, dim] for a sum */
  EspStack rest;  /* the layers after the first; its input is the first layer's buffer */
  gsize context;
  gboolean learns_context;
  guint children; /* a buffer: the k child codes side by side, or their sum */
  guint nil_sums; /* a buffer of one row: what k nils add to the first layer */
} EspFolding;

/* Reads the settings dim, hidden, activation, children and embed. */
void esp_folding_declare (EspFolding *self, EspNet *net, const EspSettings *settings,
                          gboolean learns_context);

/* The family's functions, for a coder whose first member is an EspFolding. */
void esp_folding_encode (gconstpointer coder, EspPass *pass);
void esp_folding_backward (gconstpointer coder, EspPass *pass);

/* Explains the sum of the children, which is its only bank without wires. */
void esp_folding_explain (gconstpointer coder, const EspTrace *trace, guint node, guint bank, gsize unit,
                          GArray *addends);

/* The truncated gradient: each node's delta stops at its own copy of f. */
void esp_folding_backward_one_step (const EspFolding *self, EspPass *pass);

guint esp_folding_get_codes (const EspFolding *self);
