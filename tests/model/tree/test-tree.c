/* Flat trees, their builder, and changes of shape. */
#include "tree/builder.h"
#include "tree/reshape.h"
#include "trees.h"

static void
test_layout (void)
{
  g_autoptr (EspDataset) dataset = esp_test_read ("x\nf(g{1, 2}(a), nil, b)\n");
  const EspTree tree = esp_dataset_get_tree (dataset, 1);
  static const char *const symbols[] = { "a", "g", "b", "f" };
  static const guint parents[] = { 1, 3, 3, ESP_NONE }, slots[] = { 0, 0, 2, 0 }, heights[] = { 1, 2, 1, 3 };

  for (guint i = 0; i < tree.n_nodes; i++)
    {
      g_assert_cmpstr (esp_tree_get_symbol (&tree, i), ==, symbols[i]);
      g_assert_cmpuint (tree.nodes[i].parent, ==, parents[i]);
      g_assert_cmpuint (tree.nodes[i].slot, ==, slots[i]);
      g_assert_cmpuint (tree.nodes[i].height, ==, heights[i]);
    }
  g_assert_cmpuint (esp_tree_get_child (&tree, 3, 0), ==, 1);
  g_assert_cmpuint (esp_tree_get_child (&tree, 3, 1), ==, ESP_NONE);
  g_assert_cmpuint (esp_tree_previous_sibling (&tree, 2), ==, 1);
  g_assert_cmpuint (esp_tree_previous_sibling (&tree, 1), ==, ESP_NONE);
  g_assert_cmpuint (dataset->max_size, ==, 4);
  g_assert_cmpuint (dataset->max_height, ==, 3);
  g_assert_cmpuint (dataset->fan_out, ==, 3);
  g_assert_cmpuint (dataset->n_values, ==, 2);
}

static void
test_equal (void)
{
  g_autoptr (EspDataset) dataset =
      esp_test_read ("f(a{1})\t1\nf(a{1})\t2\nf(a{2})\t1\nf(nil, a{1})\t1\nf(b{1})\t1\n");
  const EspTree first = esp_dataset_get_tree (dataset, 0);

  for (guint t = 1; t < dataset->n_trees; t++)
    {
      const EspTree other = esp_dataset_get_tree (dataset, t);

      g_assert_cmpint (esp_tree_equal (&first, &other), ==, t == 1);
    }
}

static void
test_copies (void)
{
  g_autoptr (EspDataset) dataset = esp_test_random_trees (2, 200, ESP_TEST_ANYTHING);
  g_autoptr (EspBuilder) walked = esp_builder_new (), whole = esp_builder_new ();

  for (guint t = 0; t < dataset->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, t);

      g_assert_true (esp_builder_push_subtree (walked, &tree, esp_tree_root (&tree), NULL));
      g_assert_true (esp_builder_end_tree (walked, NULL, NULL));
      esp_builder_add_tree (whole, &tree);
    }
  esp_test_assert_same_trees (dataset, esp_builder_peek (walked));
  esp_test_assert_same_trees (dataset, esp_builder_peek (whole));
}

/* Of all ways to give four nodes a parent each, as many are trees in post-order as Catalan's number says. */
static void
test_only_trees_are_added (void)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  esp_builder_label (builder, "a");
  for (guint code = 0; code < 5 * 5 * 5 * 5; code++)
    {
      EspNode nodes[4];

      for (guint i = 0, rest = code; i < 4; i++, rest /= 5)
        nodes[i] = (EspNode){ .target = ESP_NONE, .parent = rest % 5 - 1, .slot = i % 3 };
      esp_builder_add_nodes (builder, nodes, 4);
    }
  g_assert_cmpuint (esp_builder_peek (builder)->n_trees, ==, 5);
  g_assert_false (esp_builder_add_nodes (
      builder, (EspNode[]){ { .parent = 2 }, { .parent = 2 }, { .parent = ESP_NONE } }, 3));
}

static void
test_reshape (void)
{
  static const char *const shapes[] = {
    [ESP_RESHAPE_NONE] = "f(a, g(b), nil, c) => 1",      [ESP_RESHAPE_LEFT] = "f(''((a, g(b))), c) => 1",
    [ESP_RESHAPE_RIGHT] = "f(a, (g(b), (nil, c))) => 1", [ESP_RESHAPE_SIBLING] = "f(a(nil, g(b, c))) => 1",
    [ESP_RESHAPE_CHAIN] = "c(b(g(a(f)))) => 1",          [ESP_RESHAPE_LOWER] = "(f, a, (g, b), nil, c) => 1",
  };
  g_autoptr (EspDataset) dataset = esp_test_read ("f(a, g(b), nil, c)\t1\n");

  for (guint reshape = 0; reshape < G_N_ELEMENTS (shapes); reshape++)
    {
      g_autoptr (EspDataset) shaped = esp_reshape (dataset, reshape, NULL);

      esp_test_assert_trees (shaped, shapes[reshape]);
    }
}

static void
test_reshape_any (void)
{
  g_autoptr (EspDataset) dataset = esp_test_random_trees (3, 300, ESP_TEST_ANYTHING & ~ESP_TEST_TARGETS);
  g_autoptr (EspDataset) lowered = esp_reshape (dataset, ESP_RESHAPE_LOWER, NULL);
  g_autoptr (EspDataset) raised = esp_reshape (lowered, ESP_RESHAPE_RAISE, NULL);

  g_assert_false (esp_dataset_has_inner_labels (lowered));
  esp_test_assert_same_trees (dataset, raised);
  for (guint reshape = ESP_RESHAPE_LEFT; reshape <= ESP_RESHAPE_SIBLING; reshape++)
    {
      g_autoptr (EspDataset) binary = esp_reshape (dataset, reshape, NULL);

      g_assert_cmpuint (binary->fan_out, ==, 2);
      g_assert_cmpuint (binary->values->len, ==, dataset->values->len);
    }
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/tree/layout", test_layout);
  g_test_add_func ("/tree/equal", test_equal);
  g_test_add_func ("/tree/copies", test_copies);
  g_test_add_func ("/tree/only-trees-are-added", test_only_trees_are_added);
  g_test_add_func ("/tree/reshape", test_reshape);
  g_test_add_func ("/tree/reshape-any", test_reshape_any);
  return g_test_run ();
}
