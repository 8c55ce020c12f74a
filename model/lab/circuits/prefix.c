/* Writes a tree in prefix order, with or without marks around its subtrees. */
#include "lab/circuits/prefix.h"

#include "lab/circuits/numbering.h"

GArray *
esp_prefix_form (const EspTree *tree, guint fan_out)
{
  GArray *tokens = g_array_new (FALSE, FALSE, sizeof (EspToken));
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (EspToken));
  const EspToken root = { esp_tree_root (tree) };

  for (g_array_append_val (pending, root); pending->len > 0;)
    {
      const EspToken token = g_array_index (pending, EspToken, pending->len - 1);

      g_array_set_size (pending, pending->len - 1);
      g_array_append_val (tokens, token);
      for (guint slot = fan_out; !token.is_nil && slot-- > 0;)
        {
          const guint child = esp_tree_get_child (tree, token.node, slot);
          const EspToken below = { child != ESP_NONE ? child : token.node, child == ESP_NONE, slot,
                                   token.depth + 1 };

          g_array_append_val (pending, below);
        }
    }
  return tokens;
}

guint *
esp_prefix_find_nodes (const GArray *tokens, guint n_nodes)
{
  guint *places = g_new0 (guint, n_nodes);

  for (guint i = 0; i < tokens->len; i++)
    if (!g_array_index (tokens, EspToken, i).is_nil)
      places[g_array_index (tokens, EspToken, i).node] = i;
  return places;
}

char *
esp_prefix_to_digits (const GArray *tokens, const double *numbers, guint n_digits)
{
  GString *digits = g_string_new (NULL);

  for (guint i = 0; i < tokens->len; i++)
    {
      const EspToken *token = &g_array_index (tokens, EspToken, i);

      g_string_append_printf (digits, "%0*" G_GUINT64_FORMAT, (int) n_digits,
                              token->is_nil ? 0 : (guint64) numbers[token->node]);
    }
  return g_string_free (digits, FALSE);
}

char *
esp_token_to_text (const EspToken *self, const EspTree *tree)
{
  return self->is_nil ? g_strdup ("⊥") : esp_label_to_text (tree, self->node);
}

char *
esp_prefix_to_text (const GArray *tokens, const EspTree *tree)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < tokens->len; i++)
    {
      g_autofree char *label = esp_token_to_text (&g_array_index (tokens, EspToken, i), tree);

      g_string_append_printf (text, "%s%s", i > 0 ? " " : "", label);
    }
  return g_string_free (text, FALSE);
}

GArray *
esp_marked_form (const EspTree *tree, guint fan_out)
{
  g_autoptr (GArray) tokens = esp_prefix_form (tree, fan_out);
  g_autofree EspToken *open = g_new (EspToken, tree->nodes[esp_tree_root (tree)].height + 1);
  GArray *marks = g_array_new (FALSE, FALSE, sizeof (EspMark));

  for (guint i = 0; i < tokens->len; i++)
    {
      const EspToken token = g_array_index (tokens, EspToken, i);
      const guint next_depth = i + 1 < tokens->len ? g_array_index (tokens, EspToken, i + 1).depth : 0;

      open[token.depth] = token;
      g_array_append_vals (marks, (const EspMark[]){ { ESP_MARK_BEGIN, token }, { ESP_MARK_LABEL, token } },
                           2);
      for (guint depth = token.depth + 1; depth-- > next_depth;)
        g_array_append_vals (marks, &(const EspMark){ ESP_MARK_END, open[depth] }, 1);
    }
  return marks;
}

char *
esp_mark_to_text (const EspMark *self, const EspTree *tree)
{
  if (self->kind == ESP_MARK_LABEL)
    return esp_token_to_text (&self->token, tree);
  return g_strdup (self->kind == ESP_MARK_BEGIN ? "b" : "e");
}
