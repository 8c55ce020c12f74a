/* Copies the weights of a trained g into a circuit, so that a construction can build on it. */
#pragma once

#include "lab/circuits/circuit.h"
#include "train/snapshot.h"

/* The symbols that a complete binary tree with labels 0 and 1 at its leaves is made of. */
typedef struct
{
  const char *inner, *leaves[2];
} EspBinarySymbols;

/* Picks the first such symbols in the network's training trees. Fails unless it has them, and a trained g. */
gboolean esp_trained_decoder_check (const EspSnapshot *network, EspBinarySymbols *symbols, GError **error);

/* Returns: (transfer full): code -> (label, left code, right code). The label is 1 if the second leaf symbol
 * scores at least as high as the first, and else 0. */
EspCircuit *esp_trained_decoder_copy (const EspSnapshot *network, const EspBinarySymbols *symbols);
