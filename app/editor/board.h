/* A tree on a canvas, where the mouse and the keys change it.
 *
 * Signals: edited (const EspDataset *tree); selected (), also after an edit. */
#pragma once

#include <adwaita.h>

#include "tree/dataset.h"

#define ESP_TYPE_BOARD (esp_board_get_type ())
G_DECLARE_FINAL_TYPE (EspBoard, esp_board, ESP, BOARD, AdwBin)

/* The commonest symbols of @like are offered as buttons. */
GtkWidget *esp_board_new (const EspDataset *like);

/* Shows the one tree of @tree. A @selected that it does not have means the root. */
void esp_board_set_tree (EspBoard *self, const EspDataset *tree, guint selected);
guint esp_board_get_selected (EspBoard *self);

/* Takes over a name that is being typed. */
void esp_board_finish_renaming (EspBoard *self);
