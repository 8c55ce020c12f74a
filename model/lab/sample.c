/* Draws random trees and labellings for the benches. */
#include "lab/sample.h"

#include "notation/term.h"

#define NODE_BUDGET 200
#define TRIES_FOR_A_NEW_TREE 200

typedef struct
{
  guint places, slot;    /* the next place to fill */
  guint height, carrier; /* the carrier is the place of the child that is one level lower */
} Frame;

GArray *
esp_kinds_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (EspNodeKind));
}

void
esp_kinds_add (GArray *kinds, const char *symbol, guint places)
{
  const EspNodeKind kind = { symbol, places };

  for (guint i = 0; i < kinds->len; i++)
    if (g_array_index (kinds, EspNodeKind, i).places == places
        && g_str_equal (g_array_index (kinds, EspNodeKind, i).symbol, symbol))
      return;
  g_array_append_val (kinds, kind);
}

GArray *
esp_kinds_new_letters (guint n_symbols)
{
  static const char letters[][2] = { "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
                                     "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z" };

  g_return_val_if_fail (n_symbols <= G_N_ELEMENTS (letters), NULL);

  GArray *kinds = esp_kinds_new ();
  for (guint i = 0; i < n_symbols; i++)
    {
      esp_kinds_add (kinds, letters[i], 0);
      esp_kinds_add (kinds, letters[i], 3);
    }
  return kinds;
}

/* Returns: (nullable) */
static const EspNodeKind *
draw_kind (const GArray *kinds, gboolean leaf, GRand *random)
{
  const EspNodeKind *all = &g_array_index (kinds, EspNodeKind, 0);
  guint count = 0;

  for (guint i = 0; i < kinds->len; i++)
    count += (all[i].places == 0) == leaf;
  for (guint i = 0, skip = count > 0 ? esp_random_between (random, 0, count - 1) : 0; i < kinds->len; i++)
    if ((all[i].places == 0) == leaf && skip-- == 0)
      return &all[i];
  return NULL;
}

static Frame
open_node (EspBuilder *builder, const GArray *kinds, guint height, GRand *random)
{
  const EspNodeKind *inner = height > 1 ? draw_kind (kinds, FALSE, random) : NULL;
  const EspNodeKind *kind = inner != NULL ? inner : draw_kind (kinds, TRUE, random);
  Frame frame = { kind->places, 0, height };

  if (kind->places != 0)
    do
      frame.carrier = esp_random_between (random, 0, g_bit_storage (kind->places) - 1);
    while ((kind->places >> frame.carrier & 1) == 0);
  esp_builder_open (builder, esp_builder_label (builder, kind->symbol), NULL);
  return frame;
}

void
esp_sample_push (EspBuilder *builder, const GArray *kinds, EspGrowth growth, guint height, GRand *random)
{
  g_autofree Frame *frames = g_new (Frame, height);
  guint depth = 1, n_nodes = 1;

  frames[0] = open_node (builder, kinds, height, random);
  while (depth > 0)
    {
      Frame *top = &frames[depth - 1];
      const guint slot = top->slot++;

      if (top->places >> slot == 0)
        {
          esp_builder_close (builder, NULL);
          depth--;
        }
      else if ((top->places >> slot & 1) == 0)
        esp_builder_push_nil (builder, NULL);
      else
        {
          const guint below = slot == top->carrier || growth == ESP_GROW_COMPLETE ? top->height - 1
                              : growth == ESP_GROW_CHAIN || n_nodes > NODE_BUDGET
                                  ? 1
                                  : esp_random_between (random, 1, top->height - 1);

          frames[depth++] = open_node (builder, kinds, below, random);
          n_nodes++;
        }
    }
}

EspDataset *
esp_sample (const EspSampling *self, GRand *random)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_autoptr (EspNames) seen = esp_names_new ();

  esp_builder_set_tree_targets (builder, self->tree_targets);
  for (guint made = 0, tries = 0; made < self->count && tries < TRIES_FOR_A_NEW_TREE;)
    {
      g_autoptr (EspBuilder) single = esp_builder_new ();

      esp_sample_push (single, self->kinds, self->growth,
                       esp_random_between (random, self->min_height, self->max_height), random);
      esp_builder_end_tree (single, NULL, NULL);

      const EspTree tree = esp_dataset_get_tree (esp_builder_peek (single), 0);
      g_autofree char *term = self->distinct ? esp_term_to_string (&tree) : NULL;
      tries = term != NULL && esp_names_add (seen, term) < made ? tries + 1 : 0;
      if (tries > 0)
        continue;

      g_autofree char *target = self->label != NULL ? self->label (&tree, made, self->data) : NULL;
      esp_builder_add_subtree (builder, &tree, esp_tree_root (&tree), target);
      made++;
    }
  return esp_builder_finish (builder);
}

EspDataset *
esp_sample_digits (guint n_nodes, GRand *random)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint));

  /* The sizes of the subtrees that are still to come; 0 closes a node. */
  for (g_array_append_val (pending, n_nodes); pending->len > 0;)
    {
      const guint size = g_array_index (pending, guint, pending->len - 1);

      g_array_set_size (pending, pending->len - 1);
      if (size == 0)
        {
          esp_builder_close (builder, NULL);
          continue;
        }

      const guint left = size > 2 ? esp_random_between (random, 1, size - 2) : size - 1;
      esp_builder_open (
          builder,
          esp_builder_label (builder, (const char[]){ (char) esp_random_between (random, '1', '9'), '\0' }),
          NULL);
      g_array_append_vals (pending, (const guint[]){ 0, size > 2 ? size - 1 - left : left, left },
                           MIN (size, 3));
    }
  esp_builder_end_tree (builder, NULL, NULL);
  return esp_builder_finish (builder);
}

EspDataset *
esp_sample_shape (guint n_nodes, guint fan_out, GRand *random)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_autofree guint *unplaced =
      g_new (guint, n_nodes); /* for each open node, the nodes still to come below it */

  esp_builder_open (builder, esp_builder_label (builder, ""), NULL);
  unplaced[0] = n_nodes - 1;
  for (guint depth = 1; depth > 0; depth = esp_builder_get_n_open (builder))
    {
      guint *rest = &unplaced[depth - 1];

      if (*rest == 0)
        {
          esp_builder_close (builder, NULL);
          continue;
        }

      const gboolean last = esp_builder_get_open_arity (builder) + 1 == fan_out;
      const guint size = last ? *rest : esp_random_between (random, 0, *rest);
      *rest -= size;
      if (size == 0)
        esp_builder_push_nil (builder, NULL);
      else
        {
          esp_builder_open (builder, esp_builder_label (builder, ""), NULL);
          unplaced[depth] = size - 1;
        }
    }
  esp_builder_end_tree (builder, NULL, NULL);
  return esp_builder_finish (builder);
}

char *
esp_sample_labels (guint count, GRand *random)
{
  char *labels = g_malloc0 (count + 1);

  for (guint t = 0; t < count; t++)
    labels[t] = g_rand_boolean (random) ? '1' : '0';
  return labels;
}

char *
esp_subtree_to_term (const EspTree *tree, guint top)
{
  GString *term = g_string_new (NULL);

  esp_term_write (term, tree, top, G_MAXSIZE);
  return g_string_free (term, FALSE);
}

/* This cannot fail: a part of an existing tree is within the limits. */
void
esp_builder_add_subtree (EspBuilder *builder, const EspTree *tree, guint top, const char *target)
{
  esp_builder_push_subtree (builder, tree, top, NULL);
  esp_builder_end_tree (builder, target, NULL);
}
