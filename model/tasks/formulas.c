/* Formulas with a value. */
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "tasks/grammar.h"

#define MAX_ARGUMENTS 5

/* Boolean logic is fuzzy logic on 0 and 1. */
static double
logic (const EspTree *tree, guint node, double first, double last, guint size)
{
  if (tree->nodes[node].size == 1)
    return tree->nodes[node].n_values > 0 ? *esp_tree_get_values (tree, node) : esp_node_is (tree, node, "1");
  if (esp_node_is (tree, node, "not"))
    return 1 - first;
  return esp_node_is (tree, node, "and") ? MIN (first, last) : MAX (first, last);
}

static char *
solve_logic (const EspTree *tree, guint size)
{
  return g_strdup (esp_numeral_exact (round (100 * esp_evaluate (tree, logic, size)) / 100).text);
}

static gboolean
make_arithmetic (const EspDraw *draw, GError **error)
{
  g_autoptr (GString) numbers = g_string_new ("0");

  for (guint i = 1; i < draw->size; i++)
    g_string_append_printf (numbers, " %u", i);

  const EspRule rules[] = { { 1, numbers->str }, { 1, "+ *", { 1, 1 } }, { 0 } };
  return esp_grammar_grow (&(EspGrammar){ rules, .low_siblings = 0.3 }, draw, error);
}

static double
arithmetic (const EspTree *tree, guint node, double first, double last, guint modulus)
{
  if (tree->nodes[node].size == 1)
    return g_ascii_strtod (esp_tree_get_symbol (tree, node), NULL);
  return fmod (esp_node_is (tree, node, "+") ? first + last : first * last, modulus);
}

static char *
solve_arithmetic (const EspTree *tree, guint modulus)
{
  return g_strdup (esp_numeral_exact (esp_evaluate (tree, arithmetic, modulus)).text);
}

/* A list that has been opened: its operator, and its arguments so far in rising order. */
typedef struct
{
  const char *name;
  guint count, arguments[MAX_ARGUMENTS];
} List;

static void
add_argument (List *self, guint value)
{
  guint place = self->count++;

  for (; place > 0 && self->arguments[place - 1] > value; place--)
    self->arguments[place] = self->arguments[place - 1];
  self->arguments[place] = value;
}

static guint
close_list (const List *self)
{
  guint sum = 0;

  if (g_str_equal (self->name, "[MIN") || g_str_equal (self->name, "[MAX"))
    return self->arguments[g_str_equal (self->name, "[MIN") ? 0 : self->count - 1];
  if (g_str_equal (self->name, "[MED"))
    return (self->arguments[(self->count - 1) / 2] + self->arguments[self->count / 2]) / 2;
  for (guint i = 0; i < self->count; i++)
    sum += self->arguments[i];
  return sum % 10;
}

/* TRUE if @token may come next. @open is the innermost of the @depth lists that are open. */
static gboolean
token_fits (const char *token, const List *open, guint depth, guint max_depth)
{
  if (*token == '[')
    return depth < max_depth;
  if (*token == ']')
    return depth > 0 && open->count > 0 && open[-1].count < MAX_ARGUMENTS;
  return *token == '\0' || open->count < MAX_ARGUMENTS;
}

/* The leaves, from left to right, spell the expression. */
static char *
solve_listops (const EspTree *tree, guint size)
{
  const guint height = tree->nodes[esp_tree_root (tree)].height;
  g_autofree List *lists = g_new0 (List, height + 1);
  List *open = lists;

  for (guint node = 0; node < tree->n_nodes; node++)
    {
      const char *token = esp_tree_get_symbol (tree, node);

      /* A tree that the user has typed may not be a valid expression. */
      if (!token_fits (token, open, (guint) (open - lists), height))
        return NULL;
      if (*token == '[')
        *++open = (List){ token };
      else if (*token != '\0')
        {
          const guint value = *token == ']' ? close_list (open--) : (guint) g_ascii_digit_value (*token);

          add_argument (open, value);
        }
    }
  return open == lists && lists->count == 1 ? g_strdup_printf ("%u", lists->arguments[0]) : NULL;
}

/* ListOps (Nangia and Bowman 2018) as its files have it: [MAX 2 9 ] is the parse ((([MAX 2) 9) ]). */
enum
{
  VALUE = 1,
  OPERATOR,
  WITH_1,
  WITH_2,
  WITH_3,
  WITH_4,
  WITH_5,
  CLOSING
};

/* clang-format off */
static const EspRule listops_rules[] = {
  { VALUE, "0 1 2 3 4 5 6 7 8 9" },
  { OPERATOR, "[MIN [MAX [MED [SM" },
  { CLOSING, "]" },
  { WITH_1, "", { OPERATOR, VALUE } },
  { WITH_2, "", { WITH_1, VALUE } }, { VALUE, "", { WITH_2, CLOSING } },
  { WITH_3, "", { WITH_2, VALUE } }, { VALUE, "", { WITH_3, CLOSING } },
  { WITH_4, "", { WITH_3, VALUE } }, { VALUE, "", { WITH_4, CLOSING } },
  { WITH_5, "", { WITH_4, VALUE } }, { VALUE, "", { WITH_5, CLOSING } },
  { 0 },
};

static const EspRule boolean_rules[] = { { 1, "0 1" }, { 1, "and or", { 1, 1 } }, { 1, "not", { 1 } }, { 0 } };
static const EspRule fuzzy_rules[] = { { 1, "" }, { 1, "and or", { 1, 1 } }, { 1, "not", { 1 } }, { 0 } };

const EspTask esp_task_boolean = {
  .name = "boolean",
  .title = N_("Boolean formulas"),
  .summary = N_("Is a formula of “and”, “or” and “not” true?"),
  .defaults = { 1000, 1, 5, 1 }, .lowest = 1, .highest = ESP_MAX_HEIGHT,
  .grammar = &(const EspGrammar){ boolean_rules }, .solve = solve_logic,
};

const EspTask esp_task_fuzzy = {
  .name = "fuzzy",
  .title = N_("Fuzzy formulas"),
  .summary = N_("How true is a formula over degrees from 0 to 1, where “and” is the minimum and “or” the maximum?"),
  .defaults = { 1000, 1, 4, 1 }, .lowest = 1, .highest = ESP_MAX_HEIGHT,
  .grammar = &(const EspGrammar){ fuzzy_rules, .leaf_values = TRUE }, .solve = solve_logic,
};

const EspTask esp_task_arithmetic = {
  .name = "arithmetic",
  .title = N_("Clock arithmetic"),
  .summary = N_("What do these sums and products come to, modulo a small number?"),
  .size_help = N_("the modulus"),
  .defaults = { 2000, 1, 4, 1, 3 }, .lowest = 1, .highest = ESP_MAX_HEIGHT,
  .least_size = 2, .greatest_size = 20,
  .make = make_arithmetic, .solve = solve_arithmetic,
};

const EspTask esp_task_listops = {
  .name = "listops",
  .title = N_("ListOps"),
  .summary = N_("Which digit do nested lists of minimum, maximum, median and sum give?"),
  .defaults = { 4000, 4, 7, 1 }, .lowest = 4, .highest = ESP_MAX_HEIGHT,
  .grammar = &(const EspGrammar){ listops_rules, .low_siblings = 0.75 }, .solve = solve_listops,
};
/* clang-format on */
