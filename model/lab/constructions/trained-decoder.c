/* Turns the decoder of a trained LRAAM into a circuit. */
#include "lab/constructions/trained-decoder.h"

#include <glib/gi18n.h>

#include "net/family.h"
#include "net/neural-decoder.h"

#define MAX_DIM 512

static const EspNeuralDecoder *
get_decoder (const EspNet *net)
{
  return g_str_equal (net->family->name, "lraam") ? net->decoder.data : NULL;
}

static void
find_symbols (const EspExamples *examples, EspBinarySymbols *symbols)
{
  *symbols = (EspBinarySymbols){ 0 };
  for (guint t = 0; t < examples->count; t++)
    {
      const EspTree tree = esp_examples_get_tree (examples, examples->indices[t]);

      for (guint node = 0; node < tree.n_nodes; node++)
        {
          const char *symbol = esp_tree_get_symbol (&tree, node);

          if (symbols->inner == NULL && esp_tree_get_arity (&tree, node) == 2)
            symbols->inner = symbol;
          if (tree.nodes[node].size == 1 && symbols->leaves[1] == NULL
              && g_strcmp0 (symbol, symbols->leaves[0]) != 0)
            symbols->leaves[symbols->leaves[0] != NULL] = symbol;
        }
    }
  if (symbols->leaves[1] != NULL && g_strcmp0 (symbols->leaves[0], symbols->leaves[1]) > 0)
    *symbols = (EspBinarySymbols){ symbols->inner, { symbols->leaves[1], symbols->leaves[0] } };
}

gboolean
esp_trained_decoder_check (const EspSnapshot *network, EspBinarySymbols *symbols, GError **error)
{
  const EspNet *net = network->problem->net;

  if (get_decoder (net) == NULL || net->dim > MAX_DIM)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("this bench needs an LRAAM with a code of at most %u numbers"), MAX_DIM);
  find_symbols (network->problem->sets[ESP_TRAIN], symbols);
  if (symbols->inner == NULL || symbols->leaves[1] == NULL || net->schema.input.n_values > 0)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("the network’s trees must have a node with two children, two different leaves, and "
                        "no real values"));
  return TRUE;
}

/* Feeds the newest unit what neuron @row of @layer adds up, minus the sum of the neuron @less, if there is
 * one.
 *  */
static void
link_row (EspCircuit *g, const EspLayer *layer, const float *weights, guint first_input, gsize row,
          gsize less)
{
  const gsize n_inputs = layer->matrix.n_in;
  const float *matrix = weights + layer->matrix.offset, *biases = weights + layer->bias;

  for (guint i = 0; i < n_inputs; i++)
    esp_circuit_link (g, first_input + i,
                      (double) matrix[row * n_inputs + i]
                          - (less != ESP_NONE ? matrix[less * n_inputs + i] : 0));
  esp_circuit_link (g, ESP_BIAS, (double) biases[row] - (less != ESP_NONE ? biases[less] : 0));
}

EspCircuit *
esp_trained_decoder_copy (const EspSnapshot *network, const EspBinarySymbols *symbols)
{
  const EspNeuralDecoder *decoder = get_decoder (network->problem->net);
  const EspNames *names = decoder->decoder.alphabet->symbols;
  const float *weights = esp_snapshot_get_final_weights (network)->values;
  const EspLayer *layer = decoder->stack.layers, *last = layer + decoder->stack.n_layers - 1;
  EspCircuit *g = esp_circuit_new (1 + 2 * decoder->dim, 0);
  guint below = 0;

  for (guint i = 0; i < decoder->dim; i++)
    esp_circuit_add (g, ESP_UNIT_INPUT, NULL);
  for (; layer < last; below += layer->matrix.n_in, layer++)
    for (guint row = 0; row < layer->matrix.n_out; row++)
      {
        esp_circuit_add (g, ESP_UNIT_TANH, NULL);
        link_row (g, layer, weights, below, row, ESP_NONE);
      }

  esp_circuit_add (g, ESP_UNIT_STEP, NULL);
  link_row (g, last, weights, below, esp_names_find (names, symbols->leaves[1]),
            esp_names_find (names, symbols->leaves[0]));
  for (guint i = 0; i < 2 * decoder->dim; i++)
    {
      esp_circuit_add (g, ESP_UNIT_TANH, NULL);
      link_row (g, last, weights, below, decoder->children + i, ESP_NONE);
    }
  return g;
}
