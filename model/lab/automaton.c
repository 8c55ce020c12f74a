/* Runs and minimises tree automata. */
#include "lab/automaton.h"

#include <string.h>

const char esp_boolean_rules[] = "0 -> false\n"
                                 "1 -> true\n"
                                 "not(false) -> true\n"
                                 "not(true) -> false\n"
                                 "and(true, true) -> true\n"
                                 "and(_, _) -> false\n"
                                 "or(false, false) -> false\n"
                                 "or(_, _) -> true\n"
                                 "accept true\n";

static guint
hash_left_side (gconstpointer data)
{
  const EspRule *rule = data;
  guint hash = rule->symbol;

  for (guint slot = 0; slot < ESP_MAX_PLACES; slot++)
    hash = hash * 67 + rule->children[slot];
  return hash;
}

static gboolean
equal_left_sides (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, G_STRUCT_OFFSET (EspRule, state)) == 0;
}

EspAutomaton *
esp_automaton_new (void)
{
  EspAutomaton *self = g_new0 (EspAutomaton, 1);

  self->symbols = esp_names_new ();
  self->states = esp_names_new ();
  self->answers = esp_names_new ();
  esp_names_add (self->answers, "reject");
  esp_names_add (self->answers, "accept");
  self->rules = g_ptr_array_new_with_free_func (g_free);
  self->index = g_hash_table_new (hash_left_side, equal_left_sides);
  self->fan_out = 1;
  return self;
}

void
esp_automaton_free (EspAutomaton *self)
{
  esp_names_free (self->symbols);
  esp_names_free (self->states);
  esp_names_free (self->answers);
  g_hash_table_unref (self->index);
  g_ptr_array_unref (self->rules);
  g_free (self);
}

EspRule
esp_rule_new (guint symbol)
{
  EspRule rule = { symbol };

  for (guint slot = 0; slot < ESP_MAX_PLACES; slot++)
    rule.children[slot] = ESP_NONE;
  return rule;
}

static guint
get_places (const EspRule *rule)
{
  guint places = 0;

  for (guint slot = 0; slot < ESP_MAX_PLACES; slot++)
    places |= (guint) (rule->children[slot] != ESP_NONE) << slot;
  return places;
}

const EspRule *
esp_automaton_find (const EspAutomaton *self, const EspRule *rule)
{
  return g_hash_table_lookup (self->index, rule);
}

void
esp_automaton_add (EspAutomaton *self, const EspRule *rule)
{
  if (esp_automaton_find (self, rule) != NULL)
    return;
  g_ptr_array_add (self->rules, g_memdup2 (rule, sizeof *rule));
  g_hash_table_add (self->index, g_ptr_array_index (self->rules, self->rules->len - 1));
  self->fan_out = MAX (self->fan_out, g_bit_storage (get_places (rule)));
}

static guint
step (const EspAutomaton *self, const EspTree *tree, guint node, const guint *states)
{
  EspRule wanted = esp_rule_new (esp_names_find (self->symbols, esp_tree_get_symbol (tree, node)));

  for (guint c = esp_tree_last_child (tree, node); c != ESP_NONE; c = esp_tree_previous_sibling (tree, c))
    {
      if (tree->nodes[c].slot >= ESP_MAX_PLACES || states[c] == ESP_NONE)
        return ESP_NONE;
      wanted.children[tree->nodes[c].slot] = states[c];
    }

  const EspRule *rule = esp_automaton_find (self, &wanted);
  return rule != NULL ? rule->state : ESP_NONE;
}

guint *
esp_automaton_run (const EspAutomaton *self, const EspTree *tree)
{
  guint *states = g_new (guint, tree->n_nodes);

  for (guint node = 0; node < tree->n_nodes; node++)
    states[node] = step (self, tree, node, states);
  return states;
}

guint
esp_automaton_get_final_state (const EspAutomaton *self, const EspTree *tree)
{
  g_autofree guint *states = esp_automaton_run (self, tree);

  return states[esp_tree_root (tree)];
}

const char *
esp_automaton_get_answer (const EspAutomaton *self, guint state)
{
  return esp_names_get (self->answers, state != ESP_NONE ? self->answer_of[state] : 0);
}

char *
esp_automaton_label (const EspTree *tree, guint index, gconstpointer automaton)
{
  return g_strdup (esp_automaton_get_answer (automaton, esp_automaton_get_final_state (automaton, tree)));
}

GArray *
esp_automaton_get_kinds (const EspAutomaton *self)
{
  GArray *kinds = esp_kinds_new ();

  for (guint i = 0; i < self->rules->len; i++)
    {
      const EspRule *rule = g_ptr_array_index (self->rules, i);

      esp_kinds_add (kinds, esp_names_get (self->symbols, rule->symbol), get_places (rule));
    }
  return kinds;
}

/* TRUE if each child's state has a block. */
static gboolean
can_fire (const EspRule *rule, const guint *blocks)
{
  for (guint slot = 0; slot < ESP_MAX_PLACES; slot++)
    if (rule->children[slot] != ESP_NONE && blocks[rule->children[slot]] == ESP_NONE)
      return FALSE;
  return TRUE;
}

/* TRUE if putting @other for @state, in any one place of any rule, leads into the same block. */
static gboolean
act_alike (const EspAutomaton *self, const guint *blocks, guint state, guint other)
{
  for (guint i = 0; i < self->rules->len; i++)
    for (guint slot = 0; slot < self->fan_out; slot++)
      {
        EspRule rule = *(const EspRule *) g_ptr_array_index (self->rules, i);

        if (rule.children[slot] != state || !can_fire (&rule, blocks))
          continue;
        rule.children[slot] = other;
        if (blocks[esp_automaton_find (self, &rule)->state] != blocks[rule.state])
          return FALSE;
      }
  return TRUE;
}

/* Splits the blocks of states once. Returns: how many there are now. */
static guint
refine (const EspAutomaton *self, guint blocks[ESP_MAX_STATES])
{
  guint finer[ESP_MAX_STATES], leaders[ESP_MAX_STATES], n_blocks = 0;

  for (guint state = 0; state < ESP_MAX_STATES; state++)
    {
      guint block = 0;

      finer[state] = ESP_NONE;
      if (blocks[state] == ESP_NONE)
        continue;
      while (block < n_blocks
             && !(blocks[leaders[block]] == blocks[state] && act_alike (self, blocks, state, leaders[block])))
        block++;
      if (block == n_blocks)
        leaders[n_blocks++] = state;
      finer[state] = block;
    }
  memcpy (blocks, finer, sizeof finer);
  return n_blocks;
}

EspAutomaton *
esp_automaton_minimise (const EspAutomaton *self, guint merged[ESP_MAX_STATES])
{
  EspAutomaton *small = esp_automaton_new ();
  guint n_blocks = 0;

  for (guint state = 0; state < ESP_MAX_STATES; state++)
    merged[state] = ESP_NONE;
  for (guint round = 0; round < esp_names_count (self->states); round++)
    for (guint i = 0; i < self->rules->len; i++)
      {
        const EspRule *rule = g_ptr_array_index (self->rules, i);

        if (can_fire (rule, merged))
          merged[rule->state] = self->answer_of[rule->state];
      }
  for (guint before = ESP_NONE; before != n_blocks; n_blocks = refine (self, merged))
    before = n_blocks;

  for (guint block = 0; block < n_blocks; block++)
    {
      g_autofree char *name = g_strdup_printf ("q%u", block);

      esp_names_add (small->states, name);
    }
  for (guint i = 0; i < self->rules->len; i++)
    {
      EspRule rule = *(const EspRule *) g_ptr_array_index (self->rules, i);

      if (!can_fire (&rule, merged))
        continue;
      small->answer_of[merged[rule.state]] =
          esp_names_add (small->answers, esp_automaton_get_answer (self, rule.state));
      rule.symbol = esp_names_add (small->symbols, esp_names_get (self->symbols, rule.symbol));
      rule.state = merged[rule.state];
      for (guint slot = 0; slot < ESP_MAX_PLACES; slot++)
        rule.children[slot] = rule.children[slot] != ESP_NONE ? merged[rule.children[slot]] : ESP_NONE;
      esp_automaton_add (small, &rule);
    }
  return small;
}
