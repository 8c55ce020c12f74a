#include "trees.h"

#include <string.h>

#include "base/random.h"
#include "notation/term.h"

#define N_PLAIN 4

static const char *const symbols[] = {
  "a",   "b",    "f",   "NP",  "",     "nil", "⊥",    "two words", " edge ",   "it's",  "'",  "\"",  "'\"",
  "(",   ")",    "[x]", "{",   "a,b",  ";",   ":",    "\\",        "a\\",      "\t",    "\n", "#",   "%",
  "//",  "```",  "-",   "-1",  "2e-3", "1.",  "=A1",  "+",         "¬",        "->",    "猫", "a_b", "“q”",
  "‘q’", "tree", "7",   "0.5", "CC",   "@x",  "sep=", "\r",        "a\u00A0b", "Total",
};

static const char *
pick_symbol (GRand *random, EspTestFeatures features)
{
  const gboolean awkward = (features & ESP_TEST_AWKWARD) != 0 && g_rand_boolean (random);

  return symbols[esp_random_between (random, 0, (awkward ? G_N_ELEMENTS (symbols) : N_PLAIN) - 1)];
}

static void
push_random_node (EspBuilder *builder, GRand *random, EspTestFeatures features, guint arity)
{
  EspLabel label = esp_builder_label (builder, pick_symbol (random, features));

  for (guint n = (features & ESP_TEST_VALUES) != 0 ? esp_random_between (random, 0, 2) : 0; n > 0; n--)
    g_assert_true (esp_builder_add_value (builder, &label, g_rand_double_range (random, -9, 9), NULL));
  g_assert_true (esp_builder_push (builder, label, arity, NULL));
}

EspDataset *
esp_test_random_trees (guint seed, guint count, EspTestFeatures features)
{
  static const char *const targets[] = { "yes", "no", "a, \"b\"", "=1+1", "né" };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  for (guint t = 0; t < count; t++)
    {
      const char *target = targets[esp_random_between (random, 0, G_N_ELEMENTS (targets) - 1)];
      guint n_entries = 0;

      for (guint n = esp_random_between (random, 0, 8); n > 0; n--, n_entries++)
        {
          const guint arity = esp_random_between (random, 0, MIN (n_entries, 3));

          if ((features & ESP_TEST_NILS) != 0 && esp_random_between (random, 0, 4) == 0)
            {
              g_assert_true (esp_builder_push_nil (builder, NULL));
              continue;
            }
          push_random_node (builder, random, features, arity);
          n_entries -= arity;
        }
      push_random_node (builder, random, features, n_entries);
      g_assert_true (
          esp_builder_end_tree (builder, (features & ESP_TEST_TARGETS) != 0 ? target : NULL, NULL));
    }
  return esp_builder_finish (builder);
}

void
esp_test_assert_same_trees (const EspDataset *first, const EspDataset *second)
{
  g_assert_cmpuint (first->n_trees, ==, second->n_trees);
  g_assert_cmpint (first->tree_targets, ==, second->tree_targets);
  for (guint t = 0; t < first->n_trees; t++)
    {
      const EspTree a = esp_dataset_get_tree (first, t), b = esp_dataset_get_tree (second, t);

      g_assert_cmpuint (a.n_nodes, ==, b.n_nodes);
      for (guint i = 0; i < a.n_nodes; i++)
        {
          g_assert_cmpstr (esp_tree_get_symbol (&a, i), ==, esp_tree_get_symbol (&b, i));
          g_assert_cmpstr (esp_tree_get_target (&a, i), ==, esp_tree_get_target (&b, i));
          g_assert_cmpuint (a.nodes[i].parent, ==, b.nodes[i].parent);
          g_assert_cmpuint (a.nodes[i].slot, ==, b.nodes[i].slot);
          g_assert_cmpuint (a.nodes[i].size, ==, b.nodes[i].size);
          g_assert_cmpuint (a.nodes[i].height, ==, b.nodes[i].height);
          g_assert_cmpmem (esp_tree_get_values (&a, i), a.nodes[i].n_values * sizeof (double),
                           esp_tree_get_values (&b, i), b.nodes[i].n_values * sizeof (double));
        }
    }
}

void
esp_test_assert_trees (const EspDataset *dataset, const char *expected)
{
  g_autoptr (GString) lines = g_string_new (NULL);

  g_assert_nonnull (dataset);
  for (guint t = 0; t < dataset->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, t);
      const char *target = esp_tree_get_target (&tree, esp_tree_root (&tree));

      g_string_append (lines, t > 0 ? "\n" : "");
      esp_term_write (lines, &tree, esp_tree_root (&tree), G_MAXSIZE);
      if (target != NULL)
        g_string_append_printf (lines, " => %s", target);
    }
  g_assert_cmpstr (lines->str, ==, expected);
}

void
esp_test_assert_says (const GError *error, const char *part)
{
  if (error == NULL || strstr (error->message, part) == NULL)
    g_error ("expected an error with “%s”, but got: %s", part, error != NULL ? error->message : "none");
}

char *
esp_test_nest (const char *before, const char *middle, const char *after, guint depth)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < depth; i++)
    g_string_append (text, before);
  g_string_append (text, middle);
  for (guint i = 0; i < depth; i++)
    g_string_append (text, after);
  return g_string_free (text, FALSE);
}
