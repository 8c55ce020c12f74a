/* The table of trees. It shows the entries in the order in which it gets them, so its owner does the sorting.
 *
 * Signals:
 *   sorted (), listed ()
 *   opened, edit, delete (const EspEntry *entry)
 *   edit-target (const EspEntry *entry, const GdkRectangle *cell) */
#pragma once

#include <adwaita.h>

#include "inspect/query.h"

#define ESP_TYPE_TREE_LIST (esp_tree_list_get_type ())
G_DECLARE_FINAL_TYPE (EspTreeList, esp_tree_list, ESP, TREE_LIST, AdwBin)

GtkWidget *esp_tree_list_new (void);

/* @numbers: the indices (guint) of the entries to show. If @anew is TRUE, the list scrolls to the top. */
void esp_tree_list_show (EspTreeList *self, const EspListing *listing, GArray *numbers, gboolean anew);

/* Fills in the order that the user has chosen. */
void esp_tree_list_get_order (EspTreeList *self, EspQuery *query);

/* Returns: (transfer full) (nullable): the trees that are listed, in their order. */
EspDataset *esp_tree_list_gather (EspTreeList *self);

/* Both return NULL if there is none. */
const EspListing *esp_tree_list_get_listing (EspTreeList *self);
const EspEntry *esp_tree_list_get_entry (EspTreeList *self, guint position);
guint esp_tree_list_count (EspTreeList *self);

/* While trees are labelled, a click selects a row, and only a double click opens it. */
void esp_tree_list_set_labelling (EspTreeList *self, gboolean labelling);

/* Selecting scrolls to the row. A position past the end is ignored. */
guint esp_tree_list_get_selected (EspTreeList *self);
void esp_tree_list_select (EspTreeList *self, guint position);

/* Emits "edit-target" for the selected row. */
void esp_tree_list_edit_target (EspTreeList *self);
