/* Gathers the habits of each symbol in one pass over the trees. */
#include "tree/habits.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/text.h"
#include "tree/reshape.h"

/* Parents are counted in this many nodes. */
#define SAMPLE_NODES 300000

/* A symbol must occur this often before a number of children counts as new for it. */
#define FAMILIAR 10

typedef struct
{
  EspHabits *habits;
  guint *n_before, *n_after; /* how many gaps each symbol's sums hold */
  EspNames *pairs;           /* the bytes of a symbol's number and its parent's */
  GArray *pair_counts;
  guint *parent_counts; /* for each symbol: how often its commonest parent has been seen */
  guint n_leaves, n_only_leaves;
} Tally;

static guint32
get_arity_bit (const EspTree *tree, guint node)
{
  const guint arity = esp_tree_get_arity (tree, node);

  return 1u << MIN (arity, 31);
}

static void
count_parent (Tally *self, guint symbol, guint parent)
{
  const guint pair[] = { symbol, parent };
  const guint number = esp_names_add_part (self->pairs, (const char *) pair, sizeof pair);

  g_array_set_size (self->pair_counts, esp_names_count (self->pairs));
  if (++g_array_index (self->pair_counts, guint, number) > self->parent_counts[symbol])
    {
      self->parent_counts[symbol]++;
      self->habits->symbols[symbol].parent = parent;
    }
}

/* The leaf before the subtree of @node and that subtree's first leaf are neighbours. */
static void
count_gap (Tally *self, const EspTree *tree, guint node)
{
  guint left = esp_tree_previous_sibling (tree, node);

  if (left == ESP_NONE)
    return;
  while (tree->nodes[left].size > 1)
    left--;

  const guint before = tree->nodes[left].symbol,
              after = tree->nodes[node + 1 - tree->nodes[node].size].symbol;
  const double gap = log (tree->nodes[tree->nodes[node].parent].size);
  self->habits->symbols[before].gap_after += gap;
  self->habits->symbols[after].gap_before += gap;
  self->n_after[before]++;
  self->n_before[after]++;
}

static void
count_tree (Tally *self, const EspTree *tree, gboolean with_parents)
{
  EspHabits *habits = self->habits;
  const EspNode *root = &tree->nodes[esp_tree_root (tree)];

  if (root->symbol != habits->wrapper || esp_tree_get_arity (tree, esp_tree_root (tree)) != 1)
    habits->wrapper = ESP_NONE;
  for (guint i = 0; i < tree->n_nodes; i++)
    {
      const EspNode *node = &tree->nodes[i];
      EspHabit *habit = &habits->symbols[node->symbol];

      habit->count++;
      habit->arities |= get_arity_bit (tree, i);
      habit->size += node->size > 1 ? log (node->size) : 0;
      habits->longest_chain = MAX (habits->longest_chain, node->size == node->height ? node->size : 0);
      if (node == root)
        continue;
      habit->leaning += esp_tree_get_position (tree, node->parent) > esp_tree_get_position (tree, i) ? 1 : -1;
      self->n_leaves += node->size == 1;
      self->n_only_leaves += tree->nodes[node->parent].size == 2;
      count_gap (self, tree, i);
      if (with_parents)
        count_parent (self, node->symbol, tree->nodes[node->parent].symbol);
    }
}

/* Each mean starts from one case of the rare symbols' mean, so that a word seen once is not trusted too much.
 */
static void
take_means (Tally *self)
{
  EspHabits *habits = self->habits;
  const guint n_symbols = esp_names_count (habits->dataset->symbols);
  g_autofree guint *votes = g_new0 (guint, n_symbols);
  EspHabit *rare = &habits->rare;
  guint n_before = 0, n_after = 0;

  for (guint s = 0; s < n_symbols; s++)
    {
      const EspHabit *habit = &habits->symbols[s];

      if (habit->count != 1)
        continue;
      *rare = (EspHabit){ rare->count + 1,
                          0,
                          rare->parent,
                          rare->size + habit->size,
                          rare->gap_before + habit->gap_before,
                          rare->gap_after + habit->gap_after,
                          rare->leaning + habit->leaning };
      n_before += self->n_before[s];
      n_after += self->n_after[s];
      if (habit->parent != ESP_NONE
          && ++votes[habit->parent] > (rare->parent != ESP_NONE ? votes[rare->parent] : 0))
        rare->parent = habit->parent;
    }
  rare->size /= MAX (rare->count, 1);
  rare->gap_before /= MAX (n_before, 1);
  rare->gap_after /= MAX (n_after, 1);
  for (guint s = 0; s < n_symbols; s++)
    {
      EspHabit *habit = &habits->symbols[s];

      habit->size = (habit->size + rare->size) / (habit->count + 1);
      habit->gap_before = (habit->gap_before + rare->gap_before) / (self->n_before[s] + 1);
      habit->gap_after = (habit->gap_after + rare->gap_after) / (self->n_after[s] + 1);
    }
}

EspHabits *
esp_habits_new (const EspDataset *dataset)
{
  const guint n_symbols = esp_names_count (dataset->symbols);
  EspHabits *self = g_new (EspHabits, 1);
  g_autofree guint *n_before = g_new0 (guint, n_symbols), *n_after = g_new0 (guint, n_symbols);
  g_autofree guint *parent_counts = g_new0 (guint, n_symbols);
  g_autoptr (EspNames) pairs = esp_names_new ();
  g_autoptr (GArray) pair_counts = g_array_new (FALSE, TRUE, sizeof (guint));
  Tally tally = { self, n_before, n_after, pairs, pair_counts, parent_counts };

  *self = (EspHabits){ esp_dataset_ref (dataset),
                       g_new0 (EspHabit, n_symbols),
                       { .parent = ESP_NONE },
                       esp_dataset_has_inner_labels (dataset),
                       .wrapper = ESP_NONE };
  for (guint s = 0; s < n_symbols; s++)
    self->symbols[s].parent = ESP_NONE;
  for (guint t = 0; t < dataset->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, t);

      if (t == 0)
        self->wrapper = tree.nodes[esp_tree_root (&tree)].symbol;
      count_tree (&tally, &tree,
                  self->has_inner_labels && g_array_index (dataset->starts, guint, t) < SAMPLE_NODES);
    }
  self->has_tags = tally.n_only_leaves > 0.9 * tally.n_leaves;
  take_means (&tally);
  return self;
}

void
esp_habits_free (EspHabits *self)
{
  esp_dataset_unref (self->dataset);
  g_free (self->symbols);
  g_free (self);
}

const EspHabit *
esp_habits_find (const EspHabits *self, const char *symbol)
{
  const guint number = esp_names_find (self->dataset->symbols, symbol);

  return number != ESP_NONE ? &self->symbols[number] : &self->rare;
}

/* Only a symbol that keeps to one or two numbers of children is expected to keep to them. */
static char *
describe_odd_node (const EspHabits *self, const EspTree *tree, guint node)
{
  const EspHabit *habit = esp_habits_find (self, esp_tree_get_symbol (tree, node));
  const guint32 without_lowest = habit->arities & (habit->arities - 1);
  const guint arity = esp_tree_get_arity (tree, node);

  if (habit == &self->rare || habit->count < FAMILIAR || (habit->arities & get_arity_bit (tree, node)) != 0
      || (without_lowest & (without_lowest - 1)) != 0)
    return NULL;

  g_autofree char *symbol = esp_shorten (esp_tree_get_symbol (tree, node), 24);
  if (*symbol == '\0')
    return g_strdup_printf (ngettext ("In training, no node without a label has %u child.",
                                      "In training, no node without a label has %u children.", arity),
                            arity);
  if (arity == 0)
    return g_strdup_printf (_ ("In training, “%s” is never a leaf."), symbol);
  return g_strdup_printf (
      ngettext ("In training, “%s” never has %u child.", "In training, “%s” never has %u children.", arity),
      symbol, arity);
}

char *
esp_habits_describe_oddity (const EspHabits *self, const EspTree *tree)
{
  const EspDataset *dataset = self->dataset;
  const EspNode *root = &tree->nodes[esp_tree_root (tree)];

  if (root->size == root->height && root->size > self->longest_chain + 1 && dataset->fan_out > 1)
    return g_strdup (_ ("This tree is a chain, but the training trees branch."));
  for (guint i = 0; i < tree->n_nodes; i++)
    if (esp_tree_get_arity (tree, i) > dataset->fan_out)
      return g_strdup_printf (_ ("A node has more children than any in training: %u, where the most was %u."),
                              esp_tree_get_arity (tree, i), dataset->fan_out);
  if (root->height > dataset->max_height)
    return g_strdup_printf (_ ("This tree is higher than any in training: %u, where the most was %u."),
                            root->height, dataset->max_height);
  if (root->size > dataset->max_size)
    return g_strdup_printf (_ ("This tree has more nodes than any in training: %u, where the most was %u."),
                            root->size, dataset->max_size);

  char *oddity = NULL;
  for (guint i = 0; i < tree->n_nodes && oddity == NULL; i++)
    oddity = describe_odd_node (self, tree, i);
  return oddity;
}
