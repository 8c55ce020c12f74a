/* How the symbols of a data set usually stand in its trees. This is what a tree of plain words is guessed
 * from, and what an unusual tree is compared with. */
#pragma once

#include "tree/dataset.h"

typedef struct
{
  guint count;
  guint32 arities; /* bit i: it has had i children; the last bit stands for any more */
  guint parent;    /* the symbol that its parent most often has, or ESP_NONE */

  /* Means of the logarithm of a subtree's size: of its own, and for a leaf, of the smallest subtree that also
   * holds the leaf before it, or the leaf after it. */
  double size, gap_before, gap_after;

  int leaning; /* in dependency trees: how much more often its head comes after it than before it */
} EspHabit;

typedef struct
{
  EspDataset *dataset;
  EspHabit *symbols;
  EspHabit rare; /* of the symbols that occur once, taken together; it stands in for unknown ones */

  gboolean has_inner_labels;
  gboolean has_tags;   /* nearly every leaf is an only child, as a word is below its part of speech */
  guint wrapper;       /* the symbol of a root that always has one child, such as ROOT; or ESP_NONE */
  guint longest_chain; /* the most nodes in a subtree without a branch */
} EspHabits;

EspHabits *esp_habits_new (const EspDataset *dataset);
void esp_habits_free (EspHabits *self);

const EspHabit *esp_habits_find (const EspHabits *self, const char *symbol);

/* Returns: (transfer full) (nullable): a sentence that says how the shape of @tree is unlike any in the data.
 */
char *esp_habits_describe_oddity (const EspHabits *self, const EspTree *tree);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspHabits, esp_habits_free)
