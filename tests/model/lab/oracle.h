/* Runs benches, and evaluates the networks that they print with arithmetic of its own. */
#pragma once

#include <mpfr.h>

#include "lab/bench.h"
#include "support.h"

#define ORACLE_MAX_UNITS 512

/* @pairs: "bits=53 seed=2". @text is (nullable), and is the value of @key. */
EspOutcome *oracle_try (const char *bench, const char *pairs, const char *key, const char *text,
                        GError **error);

/* The same for a run that must succeed. Returns: (transfer full): its JSON, parsed again. */
json_t *oracle_run (const char *bench, const char *pairs, const char *key, const char *text);
json_t *oracle_parse (const EspOutcome *outcome);

/* Asserts that the run fails with a message that matches @pattern. */
void oracle_refuse (const char *bench, const char *pairs, const char *key, const char *text,
                    const char *pattern);

const char *oracle_text (const json_t *object, const char *key);
double oracle_number (const json_t *object, const char *key);

/* A random term of @n_nodes with labels from 1 to 9, and its prefix digits. */
void oracle_draw_tree (GRand *random, guint n_nodes, guint fan_out, GString *term, GString *digits);

/* Sets @output, at its precision, to the first output of "layers" for the tree whose prefix form is @digits.
 */
void oracle_encode (const json_t *result, const char *digits, mpfr_t output);

/* Runs a network in the form of units on @activity, which holds the inputs. Returns: the first output. */
const double *oracle_run_units (const json_t *network, double activity[ORACLE_MAX_UNITS]);

/* A printed network that is read once and run many times, in arbitrary precision. */
typedef struct
{
  gsize n_inputs, n_outputs, n_units;
  mpfr_t *units; /* set the inputs here */
  const json_t *neurons;
  mpfr_t *weights; /* each neuron's bias and weights in turn */
  gsize n_weights;
} OracleNet;

OracleNet *oracle_net_new (const json_t *network, mpfr_prec_t bits);
void oracle_net_free (OracleNet *self);

/* Returns: the outputs. */
mpfr_t *oracle_net_run (OracleNet *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OracleNet, oracle_net_free)
