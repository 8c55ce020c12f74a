/* Each way to fill a plan, against the trees themselves. */
#include "net/plan.h"
#include "trees.h"

typedef enum
{
  PLAIN,
  PACKED,
  SHARED
} Way;

static guint
find_child (const EspPlan *plan, guint row, guint slot)
{
  for (guint e = plan->first_edges[row]; e < plan->first_edges[row + 1]; e++)
    if (plan->edges[e].slot == slot && plan->edges[e].parent == row)
      return plan->edges[e].child;
  g_assert_not_reached ();
}

/* Follows the edges down from the root, and counts in @visits how many nodes each row stands for. */
static void
assert_holds_tree (const EspPlan *plan, guint root, const EspTree *tree, guint *visits)
{
  g_autofree guint *rows = g_new0 (guint, tree->n_nodes);

  for (guint i = tree->n_nodes; i-- > 0;)
    {
      const EspNode *node = &tree->nodes[i];
      const guint row = rows[i] =
          node->parent == ESP_NONE ? root : find_child (plan, rows[node->parent], node->slot);
      guint n_children = 0;

      for (guint j = 0; j < i; j++)
        n_children += tree->nodes[j].parent == i;
      g_assert_cmpuint (plan->first_edges[row + 1] - plan->first_edges[row], ==, n_children);
      g_assert_cmpuint (esp_plan_get_symbol (plan, row), ==, plan->bound->rows[node->symbol]);
      g_assert_cmpuint (plan->targets[row], ==, node->target);
      g_assert_cmpuint (plan->heights[row], ==, node->height);
      g_assert_true (row >= plan->levels[node->height - 1] && row < plan->levels[node->height]);
      visits[row]++;
    }
}

/* One plan takes many batches, so that it has to overlook what the earlier ones have left in it. */
static void
test_way (gconstpointer data)
{
  const Way way = GPOINTER_TO_INT (data);
  g_autoptr (EspDataset) dataset = esp_test_random_trees (3, 200, ESP_TEST_NILS | ESP_TEST_TARGETS);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const guint n_symbols = esp_names_count (dataset->symbols);
  const EspAlphabet alphabet = { .n_rows = (n_symbols + 1) / 2, .n_parts = 1 };
  g_autofree guint *symbols = g_new (guint, n_symbols), *all = g_new (guint, dataset->n_trees);
  EspBound bound = { &alphabet, dataset, symbols };
  guint n_nodes = 0, n_rows = 0;
  EspPlan plan;

  /* Two labels have each row of the alphabet, as they do where letter case is ignored. */
  for (guint i = 0; i < n_symbols; i++)
    symbols[i] = i / 2;
  for (guint t = 0; t < dataset->n_trees; t++)
    all[t] = t;
  bound.packed = way == PACKED ? esp_packed_trees_new (dataset, symbols, all, dataset->n_trees) : NULL;
  bound.subtrees = way == SHARED ? esp_subtrees_new (dataset, all, dataset->n_trees, TRUE) : NULL;
  esp_plan_init (&plan, &alphabet, 60 * dataset->max_size);
  plan.shares_rows = plan.skips_rows = TRUE;
  for (guint count = 1; count <= 60; count++)
    {
      guint indices[60];

      for (guint t = 0; t < count; t++)
        indices[t] = g_rand_int_range (random, 0, (int) dataset->n_trees);
      esp_plan_fill (&plan, &bound, indices, count);

      g_autofree guint *visits = g_new0 (guint, plan.n_rows);
      for (guint t = 0; t < count; t++)
        {
          const EspTree tree = esp_dataset_get_tree (dataset, indices[t]);

          assert_holds_tree (&plan, plan.roots[t], &tree, visits);
          n_nodes += tree.n_nodes;
        }
      g_assert_cmpmem (plan.repeats, plan.n_rows * sizeof (guint), visits, plan.n_rows * sizeof (guint));
      n_rows += plan.n_rows;
    }
  g_assert_cmpint (n_rows < n_nodes, ==, way != PLAIN);
  esp_plan_clear (&plan);
  g_clear_pointer (&bound.packed, esp_packed_trees_free);
  g_clear_pointer (&bound.subtrees, esp_subtrees_free);
}

static void
test_too_large_to_pack (void)
{
  for (guint size = G_MAXUINT16; size <= G_MAXUINT16 + 1; size++)
    {
      g_autofree char *chain = esp_test_nest ("f(", "a", ")", size - 1);
      g_autoptr (EspDataset) dataset = esp_test_read (chain);
      EspPackedTrees *packed = esp_packed_trees_new (dataset, (guint[]){ 0, 1 }, &(guint){ 0 }, 1);

      g_assert_cmpint (packed != NULL, ==, size == G_MAXUINT16);
      if (packed != NULL)
        g_assert_cmpuint (packed->parents[size - 2].height, ==, size);
      g_clear_pointer (&packed, esp_packed_trees_free);
    }
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_data_func ("/plan/plain", GINT_TO_POINTER (PLAIN), test_way);
  g_test_add_data_func ("/plan/packed", GINT_TO_POINTER (PACKED), test_way);
  g_test_add_data_func ("/plan/shared", GINT_TO_POINTER (SHARED), test_way);
  g_test_add_func ("/plan/too-large-to-pack", test_too_large_to_pack);
  return g_test_run ();
}
