/* Wires and runs the decoder for trees with few leaves. */
#include "lab/circuits/chain-net.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* The units are the numbers of the code, the steps that read the label, the steps that read the count, the
 * gates for the right child, and the outputs. */
static guint
get_label_step (const EspChainNet *self, guint label)
{
  return self->n_chains + label - 1;
}

static guint
get_count_step (const EspChainNet *self, guint count)
{
  return self->n_chains + self->n_labels + count - 1;
}

/* Feeds the newest unit ten times the first number without its label. The count is its whole part. */
static void
link_without_label (const EspChainNet *self)
{
  esp_circuit_link (self->g, 0, 10 * pow (10, self->n_digits));
  for (guint label = 1; label <= self->n_labels; label++)
    esp_circuit_link (self->g, get_label_step (self, label), -10);
}

/* Adds a ramp that passes the number of @chain if the count is from @least to @most, and else gives 0. The
 * first number loses the root's two digits on the way. */
static guint
add_gate (const EspChainNet *self, char *name, guint chain, guint least, guint most)
{
  const guint gate = esp_circuit_add (self->g, ESP_UNIT_RAMP, name);

  if (chain == 0)
    link_without_label (self);
  else
    esp_circuit_link (self->g, chain, 1);
  for (guint count = 1; count <= self->n_chains; count++)
    {
      const int opens = count == least, closes = count == most + 1, removes_digit = chain == 0;

      esp_circuit_link (self->g, get_count_step (self, count), opens - closes - removes_digit);
    }
  esp_circuit_link (self->g, ESP_BIAS, least > 0 ? -1 : 0);
  return gate;
}

/* The thresholds lie a little below the whole numbers, so that rounding cannot turn 3.000 into 2.999. */
static void
add_steps (const EspChainNet *self)
{
  const double base = pow (10, self->n_digits);

  for (guint label = 1; label <= self->n_labels; label++)
    {
      esp_circuit_add (self->g, ESP_UNIT_STEP, g_strdup_printf ("a ≥ %u", label));
      esp_circuit_link (self->g, 0, base);
      esp_circuit_link (self->g, ESP_BIAS, 0.05 - label);
    }
  for (guint count = 1; count <= self->n_chains; count++)
    {
      esp_circuit_add (self->g, ESP_UNIT_STEP, g_strdup_printf ("c ≥ %u", count));
      link_without_label (self);
      esp_circuit_link (self->g, ESP_BIAS, 0.05 / base - count);
    }
}

static void
wire (const EspChainNet *self)
{
  const guint n_chains = self->n_chains;
  guint gates[ESP_MAX_CHAINS][ESP_MAX_CHAINS]; /* [chain, count] */

  for (guint chain = 0; chain < n_chains; chain++)
    esp_circuit_add (self->g, ESP_UNIT_INPUT, g_strdup_printf ("x%u", chain + 1));
  add_steps (self);
  for (guint chain = 0; chain < n_chains; chain++)
    for (guint count = 0; count <= chain; count++)
      gates[chain][count] =
          add_gate (self, g_strdup_printf (_ ("x%u if c = %u"), chain + 1, count), chain, count, count);

  esp_circuit_add (self->g, ESP_UNIT_LINEAR, g_strdup (_ ("label")));
  for (guint label = 1; label <= self->n_labels; label++)
    esp_circuit_link (self->g, get_label_step (self, label), 1);
  for (guint chain = 0; chain < n_chains; chain++)
    add_gate (self, g_strdup_printf (_ ("left %u"), chain + 1), chain, chain + 1, n_chains);
  for (guint place = 0; place < n_chains; place++)
    {
      esp_circuit_add (self->g, ESP_UNIT_LINEAR, g_strdup_printf (_ ("right %u"), place + 1));
      for (guint chain = place; chain < n_chains; chain++)
        esp_circuit_link (self->g, gates[chain][chain - place], 1);
    }
}

EspChainNet *
esp_chain_net_new (guint n_chains, guint n_labels, guint height)
{
  EspChainNet *self = g_new (EspChainNet, 1);
  const guint n_digits = (guint) log10 (n_labels) + 1;
  const guint bits = esp_bits_for_digits ((gsize) height * (n_digits + 1)) + 64;

  *self = (EspChainNet){ esp_circuit_new (1 + 2 * n_chains, bits), n_chains, n_labels, n_digits,
                         0.5 / pow (10, n_digits) };
  wire (self);
  return self;
}

void
esp_chain_net_free (EspChainNet *self)
{
  esp_circuit_free (self->g);
  g_free (self);
}

EspChainLink *
esp_cut_into_chains (const EspTree *tree)
{
  EspChainLink *links = g_new0 (EspChainLink, tree->n_nodes);

  for (guint node = 0; node < tree->n_nodes; node++)
    {
      const EspNode *at = &tree->nodes[node];

      links[node].n_leaves = MAX (links[node].n_leaves, 1);
      if (at->parent == ESP_NONE)
        continue;
      links[at->parent].n_leaves += links[node].n_leaves;
      if (at->slot == 0)
        links[at->parent].n_left_leaves = links[node].n_leaves;
    }
  for (guint node = esp_tree_root (tree); node-- > 0;)
    {
      const EspChainLink *parent = &links[tree->nodes[node].parent];
      const guint skipped = tree->nodes[node].slot == 0 ? 0 : parent->n_left_leaves;

      links[node].chain = parent->chain + skipped;
      links[node].place = skipped == 0 ? parent->place + 1 : 0;
    }
  return links;
}

char **
esp_chain_net_write (const EspChainNet *self, const EspTree *tree, const double *labels)
{
  g_autofree EspChainLink *links = esp_cut_into_chains (tree);
  char **numbers = g_new0 (char *, self->n_chains + 1);

  for (guint chain = 0; chain < self->n_chains; chain++)
    {
      GString *digits = g_string_new (NULL);

      for (guint node = tree->n_nodes; node-- > 0;)
        if (links[node].chain == chain)
          g_string_append_printf (digits, "%0*u%u", (int) self->n_digits, (guint) labels[node],
                                  links[node].n_left_leaves);
      numbers[chain] = g_string_free (digits, FALSE);
    }
  return numbers;
}

EspReals *
esp_chain_net_decode (const EspChainNet *self, const EspTree *tree, const double *labels,
                      const EspProgress *progress, gboolean *same)
{
  g_auto (GStrv) numbers = esp_chain_net_write (self, tree, labels);
  EspReals *codes = esp_reals_new ((gsize) tree->n_nodes * self->n_chains, self->g->bits);

  for (guint chain = 0; chain < self->n_chains && *numbers[chain] != '\0'; chain++)
    esp_real_set_fraction (codes->at[esp_tree_root (tree) * self->n_chains + chain], numbers[chain],
                           strlen (numbers[chain]));
  *same = esp_unfold_tree (&(EspUnfold){ self->g, self->stop }, tree, labels, codes, progress);
  return codes;
}
