/* A k-tree written out: each label before its k subtrees, the empty ones included. */
#pragma once

#include "tree/dataset.h"

typedef struct
{
  guint node; /* for a nil, its parent */
  gboolean is_nil;
  guint slot, depth;
} EspToken;

/* Returns: (transfer full): an array of EspToken. */
GArray *esp_prefix_form (const EspTree *tree, guint fan_out);

/* Returns: (transfer full): for each node, the place of its token. */
guint *esp_prefix_find_nodes (const GArray *tokens, guint n_nodes);

/* How many tokens the subtree of @node has. */
static inline gsize
esp_prefix_length (const EspTree *tree, guint node, guint fan_out)
{
  return (gsize) tree->nodes[node].size * fan_out + 1;
}

/* Returns: (transfer full): @n_digits for each token: its node's entry of @numbers, or zeros for nil. */
char *esp_prefix_to_digits (const GArray *tokens, const double *numbers, guint n_digits);

/* Returns: (transfer full): the token's label, or ⊥. */
char *esp_token_to_text (const EspToken *self, const EspTree *tree);

/* Returns: (transfer full): the tokens with spaces between. */
char *esp_prefix_to_text (const GArray *tokens, const EspTree *tree);

typedef enum
{
  ESP_MARK_BEGIN,
  ESP_MARK_END,
  ESP_MARK_LABEL, /* or nil */
} EspMarkKind;

typedef struct
{
  EspMarkKind kind;
  EspToken token; /* the root of the subtree that it belongs to */
} EspMark;

/* Returns: (transfer full): an array of EspMark, in which each subtree, even an empty one, stands between the
 * marks b and e. */
GArray *esp_marked_form (const EspTree *tree, guint fan_out);

/* Returns: (transfer full): b, e, ⊥ or the label. */
char *esp_mark_to_text (const EspMark *self, const EspTree *tree);
