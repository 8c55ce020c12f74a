/* A small drawing of a molecule, for a row of a list. */
#pragma once

#include <gtk/gtk.h>

#include "tree/dataset.h"

GtkWidget *esp_structure_cell_new (void);

/* @tree: (nullable): the cell stays empty. */
void esp_structure_cell_show (GtkWidget *cell, const EspTree *tree);
