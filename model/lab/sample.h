/* Random trees over a given alphabet. They are drawn independently, so a tree may occur twice. */
#pragma once

#include "base/random.h"
#include "tree/builder.h"

#define ESP_MAX_PLACES 8

/* A symbol, and which of its places hold a child: bit i stands for place i. */
typedef struct
{
  const char *symbol;
  guint places;
} EspNodeKind;

/* How a tree of a given height grows. One child of each node is exactly one level lower than the node. */
typedef enum
{
  ESP_GROW_RANDOM,   /* its siblings are of any lower height, until the tree has some hundred nodes */
  ESP_GROW_COMPLETE, /* they are as high */
  ESP_GROW_CHAIN,    /* they are leaves */
} EspGrowth;

/* An array of EspNodeKind. The symbols are not copied. */
GArray *esp_kinds_new (void);
void esp_kinds_add (GArray *kinds, const char *symbol, guint places);

/* @n_symbols letters, each of which is a leaf and has two children. */
GArray *esp_kinds_new_letters (guint n_symbols);

/* Pushes a tree of @height, or a leaf if no kind has children. Some kind must be a leaf. */
void esp_sample_push (EspBuilder *builder, const GArray *kinds, EspGrowth growth, guint height,
                      GRand *random);

typedef struct
{
  const GArray *kinds;
  EspGrowth growth;
  guint count, min_height, max_height;
  gboolean distinct; /* no tree comes twice; there may then be fewer than @count */

  /* (nullable) Returns: (transfer full): the tree's target. */
  char *(*label) (const EspTree *tree, guint index, gconstpointer data);
  gconstpointer data;
  gboolean tree_targets;
} EspSampling;

/* Returns: (transfer full): trees whose heights are drawn evenly. */
EspDataset *esp_sample (const EspSampling *self, GRand *random);

/* Returns: (transfer full): one binary tree of just @n_nodes, with the labels 1 to 9. */
EspDataset *esp_sample_digits (guint n_nodes, GRand *random);

/* Returns: (transfer full): one tree of @n_nodes, which stand in any of the @fan_out places. Its nodes have
 * no labels. */
EspDataset *esp_sample_shape (guint n_nodes, guint fan_out, GRand *random);

/* Returns: (transfer full): a text of @count zeros and ones. */
char *esp_sample_labels (guint count, GRand *random);

/* Returns: (transfer full): the subtree of @top, as a term. */
char *esp_subtree_to_term (const EspTree *tree, guint top);

/* Appends the subtree of @top as a tree of its own. */
void esp_builder_add_subtree (EspBuilder *builder, const EspTree *tree, guint top, const char *target);
