/* The dialog in which one tree is built or changed, as a picture and as text. It has its own undo.
 *
 * Signals: applied (const EspDataset *tree). */
#pragma once

#include <adwaita.h>

#include "tree/dataset.h"

#define ESP_TYPE_EDITOR (esp_editor_get_type ())
G_DECLARE_FINAL_TYPE (EspEditor, esp_editor, ESP, EDITOR, AdwWindow)

/* For tree @index of @dataset, or for a new one like its others if that is ESP_NONE. Without @dataset, for
 * the first of a project.
 * @numeric: the targets are estimated as numbers. */
GtkWindow *esp_editor_new (GtkWindow *parent, const EspDataset *dataset, guint index, gboolean numeric);
