/* From a trained network to an automaton: clusters of its codes are the states. */
#pragma once

#include "lab/automaton.h"
#include "lab/trials.h"

typedef struct
{
  EspAutomaton *automaton; /* with equivalent clusters merged */
  guint n_clusters;
  EspSnapshot *network;
  EspAnswers *sample; /* subtrees of the training trees */
  guint *states;      /* [sample->count]: the state of each one's cluster, or ESP_NONE */
} EspExtraction;

/* If @n_clusters is 0, it takes the fewest clusters that agree best with the network on the sample. */
EspExtraction *esp_extract (const EspSnapshot *network, guint n_clusters, GRand *random,
                            EspProgress *progress, GError **error);
void esp_extraction_free (EspExtraction *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspExtraction, esp_extraction_free)
