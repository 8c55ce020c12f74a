/* Keeps each node's children in a linked list, and finds cycles with a union-find structure. */
#include "tree/links.h"

typedef struct
{
  guint parent, first_child, last_child, next_sibling;
  guint ancestor; /* some ancestor, or the node itself at a root; a short cut to the root */
} Link;

struct EspLinks
{
  GArray *links;
};

EspLinks *
esp_links_new (void)
{
  EspLinks *self = g_new (EspLinks, 1);

  self->links = g_array_new (FALSE, FALSE, sizeof (Link));
  return self;
}

void
esp_links_free (EspLinks *self)
{
  g_array_unref (self->links);
  g_free (self);
}

static Link
get_link (const EspLinks *self, guint node)
{
  return node < self->links->len ? g_array_index (self->links, Link, node)
                                 : (Link){ ESP_NONE, ESP_NONE, ESP_NONE, ESP_NONE, node };
}

guint
esp_links_get_parent (const EspLinks *self, guint node)
{
  return get_link (self, node).parent;
}

gboolean
esp_links_join (EspLinks *self, guint parent, guint child)
{
  while (self->links->len <= MAX (parent, child))
    {
      const Link link = get_link (self, self->links->len);

      g_array_append_val (self->links, link);
    }

  Link *links = &g_array_index (self->links, Link, 0);
  guint root = parent;
  for (; links[root].ancestor != root; root = links[root].ancestor)
    links[root].ancestor = links[links[root].ancestor].ancestor;
  if (root == child)
    return FALSE;

  if (links[parent].last_child == ESP_NONE)
    links[parent].first_child = child;
  else
    links[links[parent].last_child].next_sibling = child;
  links[parent].last_child = child;
  links[child].parent = parent;
  links[child].ancestor = root;
  return TRUE;
}

gboolean
esp_links_push (const EspLinks *self, guint root, EspBuilder *builder, EspLabelFunc make_label, gpointer data,
                GError **error)
{
  for (guint node = root;;)
    {
      EspLabel label;

      if (!make_label (data, node, &label, error) || !esp_builder_open (builder, label, error))
        return FALSE;

      guint next = get_link (self, node).first_child;
      for (; next == ESP_NONE; node = get_link (self, node).parent)
        {
          if (!esp_builder_close (builder, error))
            return FALSE;
          if (node == root)
            return TRUE;
          next = get_link (self, node).next_sibling;
        }
      node = next;
    }
}
