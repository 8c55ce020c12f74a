/* A deterministic bottom-up tree automaton. Where no rule fits it is stuck, and rejects. */
#pragma once

#include "lab/sample.h"

#define ESP_MAX_STATES 64
#define ESP_MAX_RULES 4096

typedef struct
{
  guint symbol;
  guint children[ESP_MAX_PLACES]; /* states; ESP_NONE for nil */
  guint state;
} EspRule;

typedef struct
{
  EspNames *symbols, *states;
  EspNames *answers; /* "reject" and "accept", and any others */
  guint answer_of[ESP_MAX_STATES];
  GPtrArray *rules;
  GHashTable *index; /* the rules, by their left sides */
  guint fan_out;
} EspAutomaton;

EspAutomaton *esp_automaton_new (void);
void esp_automaton_free (EspAutomaton *self);

/* A rule for a leaf, to be filled in. */
EspRule esp_rule_new (guint symbol);

/* Returns: (nullable): the rule with the left side of @rule. */
const EspRule *esp_automaton_find (const EspAutomaton *self, const EspRule *rule);

/* Does nothing if the left side has a rule already. */
void esp_automaton_add (EspAutomaton *self, const EspRule *rule);

/* Returns: (transfer full): each node's state; ESP_NONE where it is stuck. */
guint *esp_automaton_run (const EspAutomaton *self, const EspTree *tree);
guint esp_automaton_get_final_state (const EspAutomaton *self, const EspTree *tree);
const char *esp_automaton_get_answer (const EspAutomaton *self, guint state);

/* For EspSampling, with the automaton as the data. */
char *esp_automaton_label (const EspTree *tree, guint index, gconstpointer automaton);

/* Returns: (transfer full): the EspNodeKind that the rules know. */
GArray *esp_automaton_get_kinds (const EspAutomaton *self);

/* Returns: (transfer full): the smallest automaton with the same answers. @self has a rule for every choice
 * of states. @merged: for each state of @self the new one, or ESP_NONE if no tree reaches it. */
EspAutomaton *esp_automaton_minimise (const EspAutomaton *self, guint merged[ESP_MAX_STATES]);

/* The text form; docs/lab.md has the grammar. */
EspAutomaton *esp_automaton_parse (const char *name, const char *text, GError **error);
char *esp_automaton_to_text (const EspAutomaton *self);

/* Returns: (transfer full): the left side, as a term. */
char *esp_rule_to_term (const EspRule *self, const EspAutomaton *automaton);

/* Evaluates formulas of 0, 1, and, or and not. */
extern const char esp_boolean_rules[];

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspAutomaton, esp_automaton_free)
