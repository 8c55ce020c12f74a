/* A circuit in columns, with its real weights as edges, run once for each step beside the tree it works on.
 */
#pragma once

#include "lab/circuits/circuit.h"
#include "scene/lab/plate.h"

/* One unit in one step. */
typedef struct
{
  double value;
  char text[68];    /* the value for people; if empty, the number */
  gboolean matters; /* of a layer that is too large to draw, these are shown first */
} EspUnitState;

typedef struct
{
  const char *titles[3];   /* untranslated: over the inputs, the hidden layers and the outputs */
  const char *value_title; /* untranslated */
  gboolean dims_silent;    /* an edge fades while its source is 0 */

  /* @at: the node of the step, or without a tree, its number from 0. @states: [units], zeroed. */
  void (*run) (const EspOutcome *outcome, guint at, EspUnitState *states);

  /* For the step from 1 that works on @at, or for step 0. */
  char *(*caption) (const EspOutcome *outcome, guint step, guint at);

  /* (nullable) untranslated: a title for each hidden layer. All outputs then stand in the last column. */
  const char *const *hidden_titles;
} EspCircuitScript;

typedef struct
{
  const EspCircuit *circuit; /* it belongs to the outcome */
  guint n_steps;
  const EspTree *tree; /* (nullable) */
  const EspNodeMark *marks;
  const guint *order; /* (nullable): [n_steps]: the node of each step; else they come in turn */
  double range;       /* the value at which colours saturate; 0 means 1 */
} EspCircuitRun;

EspFigure *esp_circuit_figure_new (const EspOutcome *outcome, const EspCircuitScript *script,
                                   const EspCircuitRun *run, const EspProgress *progress);
