/* Numbers the distinct subtrees, from the leaves up: a subtree is new unless one with the same label, target
 * and children is in the hash table already. */
#include "net/subtrees.h"

#include <string.h>

/* Sharing is given up if more than this share of the inner nodes are distinct, once this many have been seen.
 *  */
#define MAX_DISTINCT_SHARE 0.6
#define TRIAL_NODES 20000

typedef struct
{
  GArray *each, *children;
  guint *slots; /* a subtree's number plus 1, or 0 for a free slot; at most half are in use */
  gsize n_slots;
} Table;

static const EspSubtree *
subtree_at (const Table *self, guint number)
{
  return &g_array_index (self->each, EspSubtree, number);
}

static guint
count_children (const Table *self, guint number)
{
  return (number + 1 < self->each->len ? subtree_at (self, number + 1)->first_child : self->children->len)
         - subtree_at (self, number)->first_child;
}

static const EspSubtreeChild *
children_of (const Table *self, guint number)
{
  return &g_array_index (self->children, EspSubtreeChild, subtree_at (self, number)->first_child);
}

static gboolean
are_equal (const Table *self, guint a, guint b)
{
  return subtree_at (self, a)->label == subtree_at (self, b)->label
         && subtree_at (self, a)->target == subtree_at (self, b)->target
         && count_children (self, a) == count_children (self, b)
         && memcmp (children_of (self, a), children_of (self, b),
                    count_children (self, a) * sizeof (EspSubtreeChild))
                == 0;
}

/* Returns: the slot of a subtree that equals subtree @number, or else the free slot where that belongs. */
static guint *
find_slot (const Table *self, guint number)
{
  const guint64 odd = 0x9e3779b97f4a7c15U;
  const EspSubtreeChild *children = children_of (self, number);
  guint64 hash = (subtree_at (self, number)->label * odd + subtree_at (self, number)->target) * odd;

  for (guint i = count_children (self, number); i-- > 0;)
    hash = ((hash ^ hash >> 32) + children[i].subtree + ((guint64) children[i].slot << 32)) * odd;
  for (hash >>= 32;; hash++)
    {
      guint *slot = &self->slots[hash & (self->n_slots - 1)];

      if (*slot == 0 || are_equal (self, *slot - 1, number))
        return slot;
    }
}

static void
double_slots (Table *self)
{
  g_free (self->slots);
  self->n_slots = MAX (2 * self->n_slots, 64);
  self->slots = g_new0 (guint, self->n_slots);
  for (guint i = 0; i < self->each->len; i++)
    *find_slot (self, i) = i + 1;
}

/* Adds the subtree of @node as a new one, and takes it back if it was known. @numbers: of the earlier nodes.
 */
static guint
number_subtree (Table *self, const EspTree *tree, guint node, const guint *numbers)
{
  const EspNode *top = &tree->nodes[node];
  const EspSubtree subtree = { top->symbol, top->target, top->height, self->children->len };

  if (self->each->len >= self->n_slots / 2)
    double_slots (self);
  g_array_append_val (self->each, subtree);
  for (guint back = 1; back < top->size; back += (top - back)->size)
    g_array_append_vals (self->children, &(EspSubtreeChild){ numbers[node - back], (top - back)->slot }, 1);

  guint *slot = find_slot (self, self->each->len - 1);
  if (*slot == 0)
    *slot = self->each->len;
  else
    {
      g_array_set_size (self->children, subtree.first_child);
      g_array_set_size (self->each, self->each->len - 1);
    }
  return *slot - 1;
}

EspSubtrees *
esp_subtrees_new (const EspDataset *dataset, const guint *indices, guint count, gboolean always)
{
  g_autoptr (GArray) each = g_array_new (FALSE, FALSE, sizeof (EspSubtree));
  g_autoptr (GArray) children = g_array_sized_new (FALSE, FALSE, sizeof (EspSubtreeChild), 1);
  g_autofree guint *of_node = g_new (guint, dataset->nodes->len);
  Table table = { each, children };
  guint n_inner = 0, n_distinct = 0;
  gboolean pays = TRUE;

  for (guint t = 0; t < count && pays; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, indices[t]);
      guint *numbers = of_node + g_array_index (dataset->starts, guint, indices[t]);

      for (guint node = 0; node < tree.n_nodes && pays; node++)
        {
          const guint known = each->len;

          numbers[node] = number_subtree (&table, &tree, node, numbers);
          n_inner += tree.nodes[node].size > 1;
          n_distinct += tree.nodes[node].size > 1 && each->len > known;

          const gboolean can_judge = n_inner >= TRIAL_NODES || (t + 1 == count && node + 1 == tree.n_nodes);
          pays = always || !can_judge || n_distinct < MAX_DISTINCT_SHARE * n_inner;
        }
    }
  g_free (table.slots);
  if (!pays)
    return NULL;

  EspSubtrees *self = g_new (EspSubtrees, 1);
  self->count = each->len;
  g_array_append_vals (each, &(EspSubtree){ .first_child = children->len }, 1);
  self->each = g_array_steal (each, NULL);
  self->children = g_array_steal (children, NULL);
  self->of_node = g_steal_pointer (&of_node);
  return self;
}

void
esp_subtrees_free (EspSubtrees *self)
{
  g_free (self->each);
  g_free (self->children);
  g_free (self->of_node);
  g_free (self);
}
