/* The dialog in which one tree is built or changed, as a picture and as text. It has its own undo.
 *
 * Signals: applied (const EspDataset *tree). */
#pragma once

#include <adwaita.h>

#include "tree/dataset.h"

#define ESP_TYPE_EDITOR (esp_editor_get_type ())
G_DECLARE_FINAL_TYPE (EspEditor, esp_editor, ESP, EDITOR, AdwWindow)

/* Edits tree @index of @dataset, or a new tree for it if @index is ESP_NONE. If @dataset is NULL, it edits
 * the first tree of a new project.
 * @numeric: the targets are numbers, not classes. */
GtkWindow *esp_editor_new (GtkWindow *parent, const EspDataset *dataset, guint index, gboolean numeric);

/* Edits @tree, a data set of one tree, only to try it on a network that has learned from @dataset. */
GtkWindow *esp_editor_new_for_trial (GtkWindow *parent, const EspDataset *dataset, const EspDataset *tree);
