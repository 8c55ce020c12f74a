/* Guesses a tree for plain words from the habits of a treebank. It is no parser: it looks at one word at a
 * time. */
#pragma once

#include "tree/builder.h"
#include "tree/habits.h"

/* Returns: (transfer full): the words of @text, with punctuation and endings such as n't apart, as treebanks
 * have them. A word that the data know is never split. Round brackets are words of their own. */
char **esp_bracketing_split_words (const EspHabits *habits, const char *text);

/* Pushes a binary tree with @words as its leaves, and with the usual labels above them. Brackets among the
 * words must be in pairs, and none may be empty; what they enclose becomes a subtree. */
gboolean esp_bracketing_push_phrases (const EspHabits *habits, char **words, EspBuilder *builder,
                                      GError **error);

/* Pushes a dependency tree of @words, of which there must be at least one. */
gboolean esp_bracketing_push_dependencies (const EspHabits *habits, char **words, EspBuilder *builder,
                                           GError **error);
