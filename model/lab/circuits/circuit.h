/* A feedforward network that is wired by hand (the survey's Definition 3): numbered units, the inputs first
 * and the outputs last, each fed only by earlier ones. It computes in doubles, or in arbitrary precision. */
#pragma once

#include "base/progress.h"
#include "lab/circuits/reals.h"
#include "notation/json.h"

/* The source of a bias. */
#define ESP_BIAS ESP_NONE

typedef enum
{
  ESP_UNIT_INPUT,
  ESP_UNIT_LINEAR,
  ESP_UNIT_STEP, /* 1 from 0 upward */
  ESP_UNIT_LOGISTIC,
  ESP_UNIT_RAMP, /* 0 below 0, and the identity above; also called ReLU */
  ESP_UNIT_SQUARE,
  ESP_UNIT_TANH,
} EspUnitKind;

typedef struct
{
  EspUnitKind kind;
  guint layer; /* 0 for an input, else one above its highest source */
  guint first_link, n_links;
  char *name; /* (nullable): for pictures */
} EspUnit;

typedef struct
{
  guint from;
  double weight;
  mpfr_t exact; /* only in a circuit of long numbers */
} EspLink;

typedef struct
{
  guint bits; /* 0: doubles */
  guint n_inputs, n_outputs;
  GArray *units, *links;
} EspCircuit;

EspCircuit *esp_circuit_new (guint n_outputs, guint bits);
void esp_circuit_free (EspCircuit *self);

/* Returns: the new unit's number. @name: (nullable) (transfer full) */
guint esp_circuit_add (EspCircuit *self, EspUnitKind kind, char *name);

/* Each feeds the unit that was added last. A weight of 0 makes no link. */
void esp_circuit_link (EspCircuit *self, guint from, double weight);
void esp_circuit_link_exact (EspCircuit *self, guint from, mpfr_srcptr weight);

/* Adds a copy of the neurons of @part, which has the same precision. The units from @first_input on are its
 * inputs. Returns: the copy of its first output. */
guint esp_circuit_embed (EspCircuit *self, const EspCircuit *part, guint first_input);

static inline const EspUnit *
esp_circuit_get_unit (const EspCircuit *self, guint unit)
{
  return &g_array_index (self->units, EspUnit, unit);
}

static inline const EspLink *
esp_circuit_get_link (const EspCircuit *self, const EspUnit *unit, guint link)
{
  return &g_array_index (self->links, EspLink, unit->first_link + link);
}

static inline guint
esp_circuit_count_neurons (const EspCircuit *self)
{
  return self->units->len - self->n_inputs;
}

static inline guint
esp_circuit_first_output (const EspCircuit *self)
{
  return self->units->len - self->n_outputs;
}

/* @activity: [units], holding the inputs on entry. */
void esp_circuit_run (const EspCircuit *self, double *activity);
void esp_circuit_run_exact (const EspCircuit *self, EspReals *activity);

/* A circuit as the f of an encoder: its inputs are a label and k codes, and its outputs a code. */
typedef struct
{
  const EspCircuit *f;
  const double *context; /* [n_outputs] */
  const EspTree *tree;
  const double *labels; /* [n_nodes, label_width] */
  guint label_width;
  double noise;  /* esp_fold_tree() moves each entry of each code up or down by this */
  GRand *random; /* (nullable) without noise */
} EspFold;

/* Runs f at @node. @codes: [n_nodes, n_outputs], with those of its children. @activity: [units] */
void esp_fold_node (const EspFold *self, guint node, const double *codes, double *activity);

/* Returns: (transfer full): the codes of all nodes. */
double *esp_fold_tree (const EspFold *self);

/* A circuit of arbitrary precision as the g of a decoder: its input is a code, and its outputs are the number
 * of a label and k codes. */
typedef struct
{
  const EspCircuit *g;
  double stop; /* a code is nil if its first entry is below this */
} EspUnfold;

/* Decodes from the root downward. @codes: [n_nodes, n_inputs]: the root's is given, and g fills in the
 * others. Returns: TRUE if the result is @tree, with the label numbers @labels. */
gboolean esp_unfold_tree (const EspUnfold *self, const EspTree *tree, const double *labels, EspReals *codes,
                          const EspProgress *progress);

/* Returns: (transfer full): {"inputs": N, "outputs": N, "neurons": [{"activation", "bias", "weights": [[unit,
 * weight], ...]}, ...]}, with each weight as a decimal string. */
json_t *esp_circuit_describe (const EspCircuit *self);

/* The same for layers that are each fed by the one before: [{"weights": [[...], ...], "bias": [...]}, ...] */
json_t *esp_circuit_describe_layers (const EspCircuit *self);

json_t *esp_real_describe (mpfr_srcptr x);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspCircuit, esp_circuit_free)
