/* Tasks whose targets are trees. */
#include <glib/gi18n.h>
#include <math.h>

#include "notation/term.h"
#include "tasks/grammar.h"

/* No target tree is higher or larger than its input tree, so the builder's limits cannot refuse it. */
static char *
finish_term (EspBuilder *builder)
{
  esp_builder_end_tree (builder, NULL, NULL);

  const EspTree tree = esp_dataset_get_tree (esp_builder_peek (builder), 0);
  return esp_term_to_string (&tree);
}

/* Post-order, read backward, is the mirror image in prefix order. */
static char *
solve_mirror (const EspTree *tree, guint size)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  for (guint node = tree->n_nodes; node-- > 0;)
    {
      esp_builder_open (builder, esp_builder_copy_label (builder, tree, node), NULL);
      for (guint at = node; at != ESP_NONE && at + 1 - tree->nodes[at].size == node;
           at = tree->nodes[at].parent)
        esp_builder_close (builder, NULL);
    }
  return finish_term (builder);
}

/* De Morgan's laws take each "not" down to the variables. */
static char *
solve_nnf (const EspTree *tree, guint size)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };
  gboolean negated = FALSE;

  while (esp_walk_next (&walk))
    {
      if (esp_node_is (tree, walk.node, "not"))
        negated = !negated;
      else if (walk.entering)
        continue;
      else if (tree->nodes[walk.node].size > 1)
        esp_builder_push (
            builder,
            esp_builder_label (builder, esp_node_is (tree, walk.node, "and") != negated ? "and" : "or"), 2,
            NULL);
      else if (esp_builder_push (builder, esp_builder_copy_label (builder, tree, walk.node), 0, NULL)
               && negated)
        esp_builder_push (builder, esp_builder_label (builder, "not"), 1, NULL);
    }
  return finish_term (builder);
}

/* Here the height is the target's: a balanced sum of n ones has height 1 + ceil (log2 n). */
static gboolean
make_number (const EspDraw *draw, GError **error)
{
  const guint most = 1u << (draw->height - 1);
  const guint whole = esp_random_between (draw->random, most / 2 + 1, most);
  const guint hundredths = esp_random_between (draw->random, 100 * whole - 40, 100 * whole + 40);
  EspLabel label = esp_builder_label (draw->builder, "");

  return esp_builder_add_value (draw->builder, &label, hundredths / 100.0, error)
         && esp_builder_push (draw->builder, label, 0, error);
}

static char *
solve_number (const EspTree *tree, guint size)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  guint agenda[3 * 32] = { (guint) lround (*esp_tree_get_values (tree, 0)) }; /* a 0 closes a sum */

  for (guint n_waiting = 1; n_waiting > 0;)
    {
      const guint ones = agenda[--n_waiting];

      if (ones == 0)
        esp_builder_close (builder, NULL);
      else
        {
          esp_builder_open (builder, esp_builder_label (builder, ones > 1 ? "+" : "1"), NULL);
          agenda[n_waiting++] = 0;
        }
      if (ones > 1)
        {
          agenda[n_waiting++] = ones / 2;
          agenda[n_waiting++] = ones - ones / 2;
        }
    }
  return finish_term (builder);
}

/* clang-format off */
static const EspRule mirror_rules[] = { { 1, "a b c d e" }, { 1, "f g", { 1, 1 } }, { 0 } };
static const EspRule nnf_rules[] = { { 1, "p q r" }, { 1, "and or", { 1, 1 } }, { 1, "not not", { 1 } }, { 0 } };

const EspTask esp_task_mirror = {
  .name = "mirror",
  .title = N_("Mirror"),
  .summary = N_("Write the tree with left and right swapped everywhere."),
  .defaults = { 1000, 1, 3, 1 }, .lowest = 1, .highest = ESP_MAX_HEIGHT, .tree_targets = TRUE,
  .letters = "fgh", .new_letters = "pqr",
  .grammar = &(const EspGrammar){ mirror_rules }, .solve = solve_mirror,
};

const EspTask esp_task_nnf = {
  .name = "nnf",
  .title = N_("Negation normal form"),
  .summary = N_("Rewrite the formula so that “not” stands only before variables."),
  .defaults = { 1500, 1, 4, 1 }, .lowest = 1, .highest = 1000, .tree_targets = TRUE,
  .grammar = &(const EspGrammar){ nnf_rules, .low_siblings = 0.5 }, .solve = solve_nnf,
};

const EspTask esp_task_number = {
  .name = "number",
  .title = N_("Number to tree"),
  .summary = N_("Write the nearest whole number as a balanced sum of ones."),
  .defaults = { 400, 1, 4, 1 }, .lowest = 1, .highest = 12, .tree_targets = TRUE,
  .make = make_number, .solve = solve_number,
};
/* clang-format on */
