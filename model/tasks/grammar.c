/* Grows random trees of an exact height from a grammar, and evaluates them. */
#include "tasks/grammar.h"

#include <string.h>

#define MAX_SIBLING_HEIGHT 9

/* A sort that has a tree of this height is taken to have one of each greater height. */
#define SETTLED_HEIGHT 16

typedef struct
{
  const EspGrammar *grammar;
  GRand *random;
  guint32 heights[ESP_MAX_SORTS]; /* bit h says that the sort has a tree of height h; sort 0 has height 0 */
} Grower;

/* A tree that is still to be made; with sort 0, the end of an open node. */
typedef struct
{
  guint sort, height;
} Wanted;

static gboolean
has_height (const Grower *self, guint sort, guint height)
{
  return (self->heights[sort] >> MIN (height, SETTLED_HEIGHT)) & 1;
}

/* The lowest height of @sort from @from on that is at most @limit; else ESP_NONE. */
static guint
next_height (const Grower *self, guint sort, guint from, guint limit)
{
  const int height = g_bit_nth_lsf (self->heights[sort], (int) from - 1);

  return height >= 0 && (guint) height <= limit ? (guint) height : ESP_NONE;
}

static gboolean
can_carry (const Grower *self, const EspRule *rule, guint child, guint height)
{
  return has_height (self, rule->children[child], height - 1)
         && next_height (self, rule->children[1 - child], 0, height - 1) != ESP_NONE;
}

static gboolean
fits (const Grower *self, const EspRule *rule, Wanted wanted)
{
  return rule->sort == wanted.sort
         && (can_carry (self, rule, 0, wanted.height) || can_carry (self, rule, 1, wanted.height));
}

static void
find_heights (Grower *self)
{
  self->heights[0] = 1;
  for (guint height = 1; height <= SETTLED_HEIGHT; height++)
    for (const EspRule *rule = self->grammar->rules; rule->sort != 0; rule++)
      if (fits (self, rule, (Wanted){ rule->sort, height }))
        self->heights[rule->sort] |= 1u << height;
}

/* Keeping the n-th candidate with probability 1 / n makes all equally likely. */
static gboolean
keeps_candidate (const Grower *self, guint *n_seen)
{
  return esp_random_between (self->random, 0, (*n_seen)++) == 0;
}

static const EspRule *
choose_rule (const Grower *self, Wanted wanted, char **symbol)
{
  const EspRule *chosen = NULL;
  const char *word = NULL;
  guint n_seen = 0;

  for (const EspRule *rule = self->grammar->rules; rule->sort != 0; rule++)
    for (const char *at = fits (self, rule, wanted) ? rule->symbols : NULL; at != NULL; at = strchr (at, ' '))
      {
        at += *at == ' ';
        if (!keeps_candidate (self, &n_seen))
          continue;
        chosen = rule;
        word = at;
      }
  g_assert (chosen != NULL);
  *symbol = g_strndup (word, strcspn (word, " "));
  return chosen;
}

static guint
choose_sibling_height (const Grower *self, guint sort, guint limit)
{
  guint chosen = next_height (self, sort, 0, limit), n_seen = 0;

  if (self->grammar->complete)
    return limit;
  if (g_rand_double (self->random) < self->grammar->low_siblings)
    return chosen;
  for (guint height = chosen; height != ESP_NONE;
       height = next_height (self, sort, height + 1, MIN (limit, MAX_SIBLING_HEIGHT)))
    if (keeps_candidate (self, &n_seen))
      chosen = height;
  return chosen;
}

static gboolean
open_node (const Grower *self, EspBuilder *builder, Wanted wanted, GArray *agenda, GError **error)
{
  g_autofree char *symbol = NULL;
  const EspRule *rule = choose_rule (self, wanted, &symbol);
  const guint coin = esp_random_between (self->random, 0, 1);
  const guint carrier = can_carry (self, rule, coin, wanted.height) ? coin : 1 - coin;
  EspLabel label = esp_builder_label (builder, symbol);

  g_array_append_vals (agenda, &(Wanted){ 0 }, 1);
  for (guint child = 2; child-- > 0;)
    {
      Wanted next = { rule->children[child], wanted.height - 1 };

      if (next.sort == 0)
        continue;
      if (child != carrier)
        next.height = choose_sibling_height (self, next.sort, next.height);
      g_array_append_val (agenda, next);
    }
  return (wanted.height > 1 || !self->grammar->leaf_values
          || esp_builder_add_value (builder, &label, esp_random_between (self->random, 0, 100) / 100.0,
                                    error))
         && esp_builder_open (builder, label, error);
}

gboolean
esp_grammar_grow (const EspGrammar *self, const EspDraw *draw, GError **error)
{
  g_autoptr (GArray) agenda = g_array_new (FALSE, FALSE, sizeof (Wanted));
  Grower grower = { self, draw->random };
  const Wanted whole = { 1, draw->height };

  find_heights (&grower);
  g_array_append_val (agenda, whole);
  while (agenda->len > 0)
    {
      const Wanted next = g_array_index (agenda, Wanted, agenda->len - 1);

      g_array_set_size (agenda, agenda->len - 1);
      if (next.sort == 0 ? !esp_builder_close (draw->builder, error)
                         : !open_node (&grower, draw->builder, next, agenda, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
esp_node_is (const EspTree *tree, guint node, const char *symbol)
{
  return node != ESP_NONE && strcmp (esp_tree_get_symbol (tree, node), symbol) == 0;
}

double
esp_evaluate (const EspTree *tree, EspOperation operation, guint size)
{
  g_autofree double *values = g_new0 (double, tree->n_nodes);

  for (guint node = 0; node < tree->n_nodes; node++)
    values[node] = tree->nodes[node].size == 1
                       ? operation (tree, node, 0, 0, size)
                       : operation (tree, node, values[esp_tree_get_child (tree, node, 0)],
                                    values[esp_tree_last_child (tree, node)], size);
  return values[esp_tree_root (tree)];
}
