/* Parse trees of a small grammar, in which the verb may or may not agree with the head of the subject. */
#include <glib/gi18n.h>

#include "tasks/grammar.h"

enum
{
  SENTENCE = 1,
  NOUN_PHRASE,
  VERB_PHRASE,
  PLACE,
  NOMINAL,
  ARTICLE,
  ADJECTIVE,
  VERB,
  PREPOSITION
};

enum
{
  NEITHER,
  SINGULAR,
  PLURAL
};

/* A phrase has the number of its first child that has one. An s makes a noun plural and a verb singular. */
static double
number_of (const EspTree *tree, guint node, double first, double last, guint size)
{
  static const char *const singular[] = { "dog", "cat", "bird", "sleeps", "sings", "sees", "likes", NULL };
  static const char *const plural[] = { "dogs", "cats", "birds", "sleep", "sing", "see", "like", NULL };
  const char *word = esp_tree_get_symbol (tree, node);

  if (node == esp_tree_root (tree))
    return first == last;
  if (tree->nodes[node].size > 1)
    return first != NEITHER ? first : last;
  return g_strv_contains (singular, word) ? SINGULAR : g_strv_contains (plural, word) ? PLURAL : NEITHER;
}

static char *
solve (const EspTree *tree, guint size)
{
  return g_strdup (esp_evaluate (tree, number_of, size) != 0 ? "yes" : "no");
}

/* clang-format off */
static const EspRule rules[] = {
  { SENTENCE, "S", { NOUN_PHRASE, VERB_PHRASE } },
  { NOUN_PHRASE, "NP", { ARTICLE, NOMINAL } },
  { NOUN_PHRASE, "NP NP NP", { NOUN_PHRASE, PLACE } },
  { PLACE, "PP", { PREPOSITION, NOUN_PHRASE } },
  { NOMINAL, "N", { ADJECTIVE, NOMINAL } },
  { NOMINAL, "dog cat bird dogs cats birds" },
  { VERB_PHRASE, "VP", { VERB, NOUN_PHRASE } },
  { VERB_PHRASE, "sleeps sings sleep sing" },
  { VERB, "sees likes see like" },
  { ARTICLE, "the my" },
  { ADJECTIVE, "old small" },
  { PREPOSITION, "near behind" },
  { 0 },
};

const EspTask esp_task_grammar = {
  .name = "grammar",
  .title = N_("Agreement"),
  .summary = N_("Does the verb agree with its subject, as in “the dog near my cats sleeps”?"),
  .defaults = { 1000, 3, 6, 1 }, .lowest = 3, .highest = ESP_MAX_HEIGHT, .balanced = TRUE,
  .grammar = &(const EspGrammar){ rules, .low_siblings = 0.5 }, .solve = solve,
};
/* clang-format on */
