/* The table of trees. It shows the entries that it is given, and leaves sorting to whoever gives them.
 *
 * Signals: sorted (); and opened, edit and delete (const EspEntry *entry). */
#pragma once

#include <adwaita.h>

#include "inspect/query.h"

#define ESP_TYPE_TREE_LIST (esp_tree_list_get_type ())
G_DECLARE_FINAL_TYPE (EspTreeList, esp_tree_list, ESP, TREE_LIST, AdwBin)

GtkWidget *esp_tree_list_new (void);

/* @numbers: of the entries (guint). It stays scrolled where it is, unless these are @anew. */
void esp_tree_list_show (EspTreeList *self, const EspListing *listing, GArray *numbers, gboolean anew);

/* Fills in the order that the user has chosen. */
void esp_tree_list_get_order (EspTreeList *self, EspQuery *query);

/* Returns: (transfer full) (nullable): the trees that are listed, in their order. */
EspDataset *esp_tree_list_gather (EspTreeList *self);
