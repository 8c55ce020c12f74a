/* A line in which a tree is typed. It is read at each key, and a mistake is marked where it is.
 *
 * Signals: typed (const EspDataset *tree), when the user has made the text a whole tree. */
#pragma once

#include <adwaita.h>

#include "tree/dataset.h"

#define ESP_TYPE_TERM_ENTRY (esp_term_entry_get_type ())
G_DECLARE_FINAL_TYPE (EspTermEntry, esp_term_entry, ESP, TERM_ENTRY, AdwBin)

GtkWidget *esp_term_entry_new (void);

/* Shows the first tree of @tree as a term. If the text already describes that tree, it stays as it was typed.
 */
void esp_term_entry_set_tree (EspTermEntry *self, const EspDataset *tree);

/* Returns: (nullable): what is wrong with the text. */
const char *esp_term_entry_get_mistake (EspTermEntry *self);
