/* What the pictures say in words: labels, hover texts and captions. Each result belongs to the caller. */
#pragma once

#include "inspect/probe.h"
#include "scene/core/scene.h"

/* A node's symbol and values, short enough for a picture; empty if it has neither. */
char *esp_words_for_label (const EspTree *tree, guint node);

/* The word of a dependency tree's node, or the name of a phylogeny's: its label without any values. */
char *esp_words_for_name (const EspTree *tree, guint node);

/* TRUE for a parse in Penn's style, in which every word hangs alone from its tag. */
gboolean esp_tree_is_parse (const EspTree *tree);

/* TRUE if it was read from one of the formats of phylogenies. */
gboolean esp_tree_is_phylogeny (const EspTree *tree);

/* The leaves below @node in a row, or the words in their order. Past @max_chars the middle is left out. */
char *esp_words_for_leaves (const EspTree *tree, guint node, guint max_chars);

/* The same, with as many words as fit into @width at this @size of type. */
char *esp_words_fit_leaves (const EspTree *tree, guint node, double size, double width);

/* The beginning of the subtree, as a term. */
char *esp_words_for_subtree (const EspTree *tree, guint node);

/* The same, but in a sentence its words. */
char *esp_words_for_phrase (const EspTree *tree, guint node);

/* The label in quotation marks; for a node without one, the first and last leaves below it. */
char *esp_words_for_node (const EspTree *tree, guint node);

/* What h says at @node, with its probability. */
char *esp_words_for_answer_at (const EspTrace *trace, guint node);

char *esp_words_for_answer (const EspTrace *trace, EspAnswer answer);

/* What h says at the root. */
char *esp_words_for_final_answer (const EspTrace *trace);

/* The name of the class with this @index. Here and in all answers, it is the name that the user has given. */
char *esp_words_for_class (const EspTrace *trace, guint index);

/* A @target from the data, worded as an answer is: a class by its name, and a number rounded. */
char *esp_words_for_target (const EspTrace *trace, const char *target, guint max_chars);

/* The subtree, with a line for @answer, which is (nullable), and one for its target if it has one. */
char *esp_words_for_answered (const EspTrace *trace, const EspTree *tree, guint node, const char *answer);

typedef enum
{
  ESP_VERDICT_NONE,
  ESP_VERDICT_RIGHT,
  ESP_VERDICT_WRONG
} EspVerdict;

/* Only a class is right or wrong. */
EspVerdict esp_judge_answer (const EspTrace *trace, guint node);

char *esp_words_for_neuron (const EspTrace *trace, guint node, guint bank, gsize unit);

/* Where an addend's input comes from. */
char *esp_words_for_addend (const EspTrace *trace, const EspAddend *addend);

/* A weight's tensor, row and column. */
char *esp_words_for_weight (const EspNet *net, gsize parameter);

/* The same in plain words, where it is on a wire: from which input into which neuron. */
char *esp_words_for_synapse (const EspTrace *trace, gsize parameter);

/* Returns: (nullable): NULL if @ref is no part of this trace. */
char *esp_words_for_ref (const EspTrace *trace, EspRef ref);

/* TRUE if the symbol of @node was not in the training data. */
gboolean esp_trace_is_unknown (const EspTrace *trace, guint node);
gboolean esp_trace_has_ref (const EspTrace *trace, EspRef ref);

/* The letters f, g, h and y explain themselves under the pointer. esp_words_for_ref() has their texts. */
static inline EspRef
esp_ref_for_letter (char letter)
{
  return (EspRef){ ESP_REF_ITEM, .unit = (gsize) letter };
}

/* The caption of @step, from 1; for 0, of the start. */
char *esp_words_for_step (const EspTrace *trace, guint step);
