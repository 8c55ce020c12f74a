/* A tree as text, in a notation of the user's choice. Brackets are matched, and a mistake is marked.
 *
 * Signals: typed (const EspDataset *tree), after each change; @tree is NULL while the text is no tree. */
#pragma once

#include <adwaita.h>

#include "tree/dataset.h"

#define ESP_TYPE_TREE_TEXT (esp_tree_text_get_type ())
G_DECLARE_FINAL_TYPE (EspTreeText, esp_tree_text, ESP, TREE_TEXT, AdwBin)

GtkWidget *esp_tree_text_new (void);

/* Replaces the text by the single tree in @tree. */
void esp_tree_text_set_tree (EspTreeText *self, const EspDataset *tree);

/* Chooses the notation that suits @dataset. Call it before the first tree is set. @with_targets: targets at
 * inner nodes are shown and typed too. */
void esp_tree_text_set_data (EspTreeText *self, const EspDataset *dataset, gboolean with_targets);
