/* A tree on a canvas, which the user edits with the mouse and the keyboard.
 *
 * Signals: edited (const EspDataset *tree); selected (), which also follows an edit. */
#pragma once

#include <adwaita.h>

#include "tree/dataset.h"

#define ESP_TYPE_BOARD (esp_board_get_type ())
G_DECLARE_FINAL_TYPE (EspBoard, esp_board, ESP, BOARD, AdwBin)

/* The commonest symbols of @like are offered as buttons. */
GtkWidget *esp_board_new (const EspDataset *like);

/* Shows the single tree in @tree, and selects the node @selected, or the root if there is no such node. */
void esp_board_set_tree (EspBoard *self, const EspDataset *tree, guint selected);
guint esp_board_get_selected (EspBoard *self);

/* Applies the name that is being typed, if there is one. */
void esp_board_finish_renaming (EspBoard *self);
