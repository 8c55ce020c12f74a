/* The table of trees. It shows the entries in the order in which it gets them, so its owner does the sorting.
 *
 * Signals: sorted (); and opened, edit and delete (const EspEntry *entry). */
#pragma once

#include <adwaita.h>

#include "inspect/query.h"

#define ESP_TYPE_TREE_LIST (esp_tree_list_get_type ())
G_DECLARE_FINAL_TYPE (EspTreeList, esp_tree_list, ESP, TREE_LIST, AdwBin)

GtkWidget *esp_tree_list_new (void);

/* @numbers: the indices (guint) of the entries to show. If @anew is TRUE, it scrolls to the top. */
void esp_tree_list_show (EspTreeList *self, const EspListing *listing, GArray *numbers, gboolean anew);

/* Fills in the order that the user has chosen. */
void esp_tree_list_get_order (EspTreeList *self, EspQuery *query);

/* Returns: (transfer full) (nullable): the trees that are listed, in their order. */
EspDataset *esp_tree_list_gather (EspTreeList *self);
