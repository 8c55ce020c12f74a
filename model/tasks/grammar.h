/* Random trees of an exact height, from a tree grammar. */
#pragma once

#include "tasks/task.h"

#define ESP_MAX_SORTS 12

/* A tree of @sort may be one of @symbols above trees of the sorts @children. */
typedef struct
{
  guint sort;          /* from 1, which is the sort of a whole tree */
  const char *symbols; /* with spaces between; the empty text is a node without a label */
  guint children[2];   /* 0 where there is none */
} EspRule;

struct EspGrammar
{
  const EspRule *rules; /* ends with sort 0; each symbol of each rule that fits is as likely as any other */

  /* One child of each node has the full remaining height. With this probability, its sibling is as low as
   * possible; otherwise it has any height up to a few levels. So the size grows only linearly with the
   * height. */
  double low_siblings;
  gboolean complete;    /* or both children carry it */
  gboolean leaf_values; /* each leaf has a value from 0 to 1 */
};

/* Pushes one tree. The grammar must have one of the height. */
gboolean esp_grammar_grow (const EspGrammar *self, const EspDraw *draw, GError **error);

/* TRUE if there is such a node, and it has @symbol. */
gboolean esp_node_is (const EspTree *tree, guint node, const char *symbol);

/* The value of each node follows from its symbol and those of its first and last child, which are the same
 * where it has only one, and 0 where it has none. Returns: the root's. */
typedef double (*EspOperation) (const EspTree *tree, guint node, double first, double last, guint size);
double esp_evaluate (const EspTree *tree, EspOperation operation, guint size);
