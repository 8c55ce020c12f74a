/* Questions that a theorem prover asks about terms, and terms without a question. */
#include <glib/gi18n.h>

#include "notation/term.h"
#include "tasks/grammar.h"

#define N_VARIABLES 2
#define MAX_OTHER_HEIGHT 4

static const EspRule term_rules[] = { { 1, "a b c" }, { 1, "f f", { 1, 1 } }, { 1, "g", { 1 } }, { 0 } };
static const EspGrammar terms = { term_rules };

/* For each size: the pattern, and then what is nearly like it. X and Y are variables. */
static const char *const patterns[][5] = {
  { "f(X, f(a, Y))", "f(X, f(b, Y))", "f(X, f(Y, a))", "f(f(a, Y), X)", "f(X, g(Y))" },
  { "f(X, X)", "f(X, Y)", "f(X, Y)", "f(X, g(X))", "g(X)" },
};

static guint
variable_at (const EspTree *pattern, guint node)
{
  return esp_node_is (pattern, node, "X") ? 0 : esp_node_is (pattern, node, "Y") ? 1 : ESP_NONE;
}

static gboolean
are_equal (const EspTree *tree, guint first, guint second)
{
  for (guint i = 0; i < tree->nodes[first].size; i++)
    if (tree->nodes[first - i].size != tree->nodes[second - i].size
        || tree->nodes[first - i].symbol != tree->nodes[second - i].symbol)
      return FALSE;
  return TRUE;
}

/* Both are read backward in post-order, where each symbol's fixed arity keeps them in step. */
static gboolean
matches (const EspTree *pattern, const EspTree *tree, guint top)
{
  guint bound[N_VARIABLES] = { ESP_NONE, ESP_NONE };

  for (guint node = pattern->n_nodes; node-- > 0;)
    {
      const guint variable = variable_at (pattern, node);

      if (variable == ESP_NONE ? !esp_node_is (tree, top, esp_tree_get_symbol (pattern, node))
                               : bound[variable] != ESP_NONE && !are_equal (tree, bound[variable], top))
        return FALSE;
      if (variable != ESP_NONE)
        bound[variable] = top;
      top -= variable != ESP_NONE ? tree->nodes[top].size : 1;
    }
  return TRUE;
}

static char *
solve_subterm (const EspTree *tree, guint size)
{
  g_autoptr (EspDataset) parsed = esp_term_parse ("f(a, b)", NULL);
  const EspTree wanted = esp_dataset_get_tree (parsed, 0);

  for (guint node = 0; node < tree->n_nodes; node++)
    if (matches (&wanted, tree, node))
      return g_strdup ("yes");
  return g_strdup ("no");
}

static char *
solve_instance (const EspTree *tree, guint size)
{
  g_autoptr (EspDataset) parsed = esp_term_parse (patterns[size - 1][0], NULL);
  const EspTree pattern = esp_dataset_get_tree (parsed, 0);

  return g_strdup (matches (&pattern, tree, esp_tree_root (tree)) ? "yes" : "no");
}

/* Sets the greatest height that each variable's term can have in a tree of @height; 0 if it does not occur.
 */
static void
find_room (const EspTree *pattern, guint height, guint room[N_VARIABLES])
{
  for (guint node = 0; node < pattern->n_nodes; node++)
    {
      const guint variable = variable_at (pattern, node);
      guint left = height;

      for (guint at = node; pattern->nodes[at].parent != ESP_NONE; at = pattern->nodes[at].parent)
        left--;
      if (variable != ESP_NONE && (room[variable] == 0 || left < room[variable]))
        room[variable] = left;
    }
}

/* A variable has a seed, from which the same term grows wherever it stands. */
static gboolean
make_instance (const EspDraw *draw, GError **error)
{
  const guint form = g_rand_boolean (draw->random) ? 0 : esp_random_between (draw->random, 1, 4);
  g_autoptr (EspDataset) parsed = esp_term_parse (patterns[draw->size - 1][form], NULL);
  const EspTree pattern = esp_dataset_get_tree (parsed, 0);
  guint heights[N_VARIABLES] = { 0 }, seeds[N_VARIABLES];

  find_room (&pattern, draw->height, heights);
  for (guint i = 0; i < N_VARIABLES; i++)
    seeds[i] = g_rand_int (draw->random);
  if (heights[1] > 0)
    {
      guint *lower = &heights[esp_random_between (draw->random, 0, 1)];

      *lower = esp_random_between (draw->random, 1, MIN (*lower, MAX_OTHER_HEIGHT));
    }

  for (guint node = 0; node < pattern.n_nodes; node++)
    {
      const guint variable = variable_at (&pattern, node);
      g_autoptr (GRand) random = variable != ESP_NONE ? g_rand_new_with_seed (seeds[variable]) : NULL;

      if (variable != ESP_NONE
              ? !esp_grammar_grow (&terms, &(EspDraw){ draw->builder, random, heights[variable] }, error)
              : !esp_builder_push (draw->builder, esp_builder_copy_label (draw->builder, &pattern, node),
                                   esp_tree_get_arity (&pattern, node), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
make_complete (const EspDraw *draw, GError **error)
{
  g_autofree char *letters =
      g_strndup ("a b c d e f g h i j k l m n o p q r s t u v w x y z", 2 * draw->size - 1);
  const EspRule rules[] = { { 1, letters }, { 1, letters, { 1, 1 } }, { 0 } };

  return esp_grammar_grow (&(EspGrammar){ rules, .complete = TRUE }, draw, error);
}

/* clang-format off */
static const EspRule random_rules[] = { { 1, "a b c d" }, { 1, "f g", { 1, 1 } }, { 1, "h", { 1 } }, { 0 } };

const EspTask esp_task_subterm = {
  .name = "subterm",
  .title = N_("Find a subterm"),
  .summary = N_("Does f(a, b) occur anywhere in the term?"),
  .defaults = { 1000, 2, 5, 1 }, .lowest = 1, .highest = ESP_MAX_HEIGHT, .balanced = TRUE,
  .letters = "fgh", .new_letters = "pqr",
  .grammar = &terms, .solve = solve_subterm,
};

const EspTask esp_task_instance = {
  .name = "instance",
  .title = N_("Match a pattern"),
  .summary = N_("Is the term an instance of the pattern f(X, f(a, Y))?"),
  .size_help = N_("1 for that pattern; 2 for the harder f(X, X)"),
  .defaults = { 1000, 3, 5, 1, 1 }, .lowest = 3, .highest = ESP_MAX_HEIGHT, .balanced = TRUE,
  .letters = "fgh", .new_letters = "pqr",
  .least_size = 1, .greatest_size = G_N_ELEMENTS (patterns),
  .make = make_instance, .solve = solve_instance,
};

const EspTask esp_task_random = {
  .name = "random",
  .title = N_("Random trees"),
  .summary = N_("Trees over seven symbols, without targets, to be encoded and decoded."),
  .defaults = { 30, 1, 4, 1 }, .lowest = 1, .highest = ESP_MAX_HEIGHT,
  .letters = "fgh", .new_letters = "pqr",
  .grammar = &(const EspGrammar){ random_rules },
};

const EspTask esp_task_complete = {
  .name = "complete",
  .title = N_("Complete trees"),
  .summary = N_("Complete binary trees of random letters, without targets, to be encoded and decoded."),
  .size_help = N_("how many letters"),
  .letters = "fghijklmnopqrstuvwxyz", .new_letters = "ijklmnopqrstuvwxyzABC",
  .defaults = { 60, 2, 4, 1, 20 }, .lowest = 1, .highest = 19, .least_size = 1, .greatest_size = 26,
  .make = make_complete,
};
/* clang-format on */
