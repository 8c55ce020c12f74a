/* Turning a code back into a tree, from the root down, with any decoder. */
#pragma once

#include "net/pass.h"

#define ESP_N_CANDIDATES 5

/* One application of g. Offsets count in the decoding's floats. */
typedef struct
{
  guint parent, slot, depth; /* parent is a step, or ESP_NONE; the root has depth 0 */
  guint node;                /* in the decoded tree */
  gsize code, width;
  gsize values, evidence; /* [n_values], [fan_out] */
  guint n_candidates;     /* the best symbols, the chosen one first */
  guint candidates[ESP_N_CANDIDATES];
  float scores[ESP_N_CANDIDATES];
} EspDecodingStep;

typedef struct
{
  const EspDecoder *decoder;
  GArray *steps; /* EspDecodingStep, level by level */
  GArray *floats;
  gboolean stopped; /* FALSE: the budget ran out, and the tree is cut off */
  EspDataset *tree;
  guint *step_of; /* for each node of the tree */
} EspDecoding;

/* A decoder need not stop, so it gets a budget. */
typedef struct
{
  guint nodes, height;
} EspBudget;

/* A budget well above the size and height of the trees that @decoder was trained on. */
EspBudget esp_decoder_get_budget (const EspDecoder *decoder);

/* @pass supplies the weights and scratch memory. */
EspDecoding *esp_decode (const EspDecoder *decoder, EspPass *pass, const float *code, gsize width,
                         EspBudget budget);
void esp_decoding_free (EspDecoding *self);

static inline const EspDecodingStep *
esp_decoding_get_step (const EspDecoding *self, guint step)
{
  return &g_array_index (self->steps, EspDecodingStep, step);
}
static inline const float *
esp_decoding_get_floats (const EspDecoding *self, gsize offset)
{
  return &g_array_index (self->floats, float, offset);
}

/* Values count as the same within this share of their standard deviation. */
#define ESP_VALUE_TOLERANCE 0.1

/* How far the label of @node is from @symbol with the scaled @values: 0 to 1. Sets @same. */
double esp_label_distance (const EspBound *bound, const EspTree *tree, guint node, guint symbol,
                           const float *values, gboolean *same);

typedef struct
{
  gboolean exact;
  double distance; /* the survey's D: 1 if the shapes differ, else the labels' distances, weighted by depth */
} EspMatch;

/* Decodes @code as esp_decode() would, and compares the result with tree @index of @bound on the way. */
EspMatch esp_decode_against (const EspDecoder *decoder, EspPass *pass, const float *code, gsize width,
                             const EspBound *bound, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspDecoding, esp_decoding_free)
