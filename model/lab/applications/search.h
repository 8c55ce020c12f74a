/* The bench search: a network that was trained on solved problems guides the search for new proofs. */
#pragma once

#include "lab/bench.h"
#include "tasks/prover.h"

/* How the search chooses the term from which it goes on. */
typedef enum
{
  ESP_GUIDE_NONE,
  ESP_GUIDE_SIZE,
  ESP_GUIDE_NETWORK,
  ESP_N_GUIDES
} EspGuide;

/* Their columns in the table, where a search that gave up has no number. */
extern const char *const esp_guide_keys[ESP_N_GUIDES];

/* A term of the proof, with all that one step can make of it. */
typedef struct
{
  char *term;
  GArray *rewrites;  /* EspRewrite */
  double *estimates; /* for each: how many more rewrites the network expects */
  guint taken;
} EspProofLine;

typedef struct
{
  EspOutcome outcome;
  char *term;
  double n_steps[ESP_N_GUIDES]; /* NAN where the search gave up */
  GArray *lines; /* EspProofLine: the guided proof without its final 0; empty if none was found */
} EspGuidedSearch;
