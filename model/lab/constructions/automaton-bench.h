/* The bench automaton: a network that runs a tree automaton, and an automaton read off a trained network. */
#pragma once

#include "lab/circuits/circuit.h"
#include "lab/constructions/extraction.h"

typedef struct
{
  EspOutcome outcome;
  EspAutomaton *automaton;   /* (nullable): the typed one; there is none beside the user's own network */
  EspExtraction *extraction; /* (nullable): if rules were extracted; then all that follows is empty */

  /* (a one-hot symbol, k codes) -> a neuron for each rule -> a neuron for each state */
  EspCircuit *f;
  double *context;

  /* The typed tree's way through it. */
  EspDataset *dataset;
  EspTree tree;
  double *labels, *codes;
} EspAutomatonBench;

/* Runs f at a node of the typed tree. @activity: [units] */
void esp_automaton_bench_run_node (const EspAutomatonBench *self, guint node, double *activity);

/* The share of @count random trees on which the network has the automaton's state at every node, if each
 * entry of each code is moved up or down by @noise. */
double esp_automaton_bench_try_noise (const EspAutomatonBench *self, double noise, guint count,
                                      const EspProgress *progress);

/* The one state whose neuron is above 1/2 in @code, or ESP_NONE. */
guint esp_automaton_bench_read_code (const EspAutomatonBench *self, const double *code);
