#include "lab/prefix.h"

#include "lab/numbering.h"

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
