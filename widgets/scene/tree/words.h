/* What the pictures say in words: labels, hover texts and captions. Each result belongs to the caller. */
#pragma once

#include "inspect/probe.h"
#include "scene/core/scene.h"

/* A node's symbol and values, short enough for a picture; empty if it has neither. */
char *esp_words_for_label (const EspTree *tree, guint node);

/* The beginning of the subtree, as a term. */
char *esp_words_for_subtree (const EspTree *tree, guint node);

/* The same, but its leaves in a row if only they have labels, as in a sentence. */
char *esp_words_for_phrase (const EspTree *tree, guint node);

/* The label in quotation marks; for a node without one, the first and last leaf below it. */
char *esp_words_for_node (const EspTree *tree, guint node);

/* What h says at @node, with its probability. */
char *esp_words_for_answer (const EspTrace *trace, guint node);

char *esp_words_for_reply (const EspNet *net, EspReply reply);

/* The subtree, with a line for @answer, which is (nullable), and one for its target if it has one. */
char *esp_words_for_answered (const EspTree *tree, guint node, const char *answer);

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
gboolean esp_trace_has_ref (const EspTrace *trace, EspRef ref);

/* The caption of @step, from 1; for 0, of the start. */
char *esp_words_for_step (const EspTrace *trace, guint step);
