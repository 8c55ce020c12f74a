/* The dialog that shows how a file is understood, and lets that be changed.
 *
 * Signals: imported (EspUse use, const EspDataset *dataset, const char *name), just before it closes. */
#pragma once

#include <adwaita.h>

#include "tree/dataset.h"

typedef enum
{
  ESP_USE_PROJECT, /* the training trees of a new project */
  ESP_USE_MORE,    /* beside this project's training trees */
  ESP_USE_TRAIN,
  ESP_USE_VALID,
  ESP_USE_TEST,
  ESP_USE_VECTORS,
} EspUse;

#define ESP_TYPE_IMPORT_DIALOG (esp_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (EspImportDialog, esp_import_dialog, ESP, IMPORT_DIALOG, AdwWindow)

/* Of the file at @path, or else of the text @pasted. @present: (nullable): the open project's training trees.
 */
GtkWindow *esp_import_dialog_new (GtkWindow *parent, const char *path, const char *pasted,
                                  const EspDataset *present, EspUse use);

/* In place of presenting it: it imports by itself if the whole file is read without a doubt or a note. */
void esp_import_dialog_trust (EspImportDialog *self);
