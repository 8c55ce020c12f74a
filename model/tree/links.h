/* Puts trees together from nodes that name their parents, as in an edge list or a dependency parse. */
#pragma once

#include "tree/builder.h"

/* Nodes are numbered from 0, and come into being when they are first mentioned. */
typedef struct EspLinks EspLinks;

EspLinks *esp_links_new (void);
void esp_links_free (EspLinks *self);

/* Returns: ESP_NONE for a root. */
guint esp_links_get_parent (const EspLinks *self, guint node);

/* Makes @child, which has no parent yet, the last child of @parent. Returns FALSE if that would be a cycle.
 */
gboolean esp_links_join (EspLinks *self, guint parent, guint child);

typedef gboolean (*EspLabelFunc) (gpointer data, guint node, EspLabel *label, GError **error);

/* Pushes the tree below @root onto the builder's stack. */
gboolean esp_links_push (const EspLinks *self, guint root, EspBuilder *builder, EspLabelFunc make_label,
                         gpointer data, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspLinks, esp_links_free)
