/* The dialog that shows how a file is read, and lets the user change that.
 *
 * Signals: imported (const EspImport *import), just before it closes. */
#pragma once

#include <adwaita.h>

#include "datafile/reader.h"

typedef enum
{
  ESP_USE_PROJECT, /* the training trees of a new project */
  ESP_USE_MORE,    /* added to this project's training trees */
  ESP_USE_TRAIN,
  ESP_USE_VALID,
  ESP_USE_TEST,
  ESP_USE_VECTORS,
} EspUse;

/* What the user has accepted. */
typedef struct
{
  EspUse use;
  const EspDataset *dataset;
  const char *name;
  const char *path; /* NULL for pasted text, and for several files */
  const EspReadOptions *options;
} EspImport;

#define ESP_TYPE_IMPORT_DIALOG (esp_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (EspImportDialog, esp_import_dialog, ESP, IMPORT_DIALOG, AdwWindow)

/* Imports the files or folders at @paths as one data set, or if that is NULL, the text @pasted. @present:
 * (nullable): the training trees of the open project. */
GtkWindow *esp_import_dialog_new (GtkWindow *parent, const char *const *paths, const char *pasted,
                                  const EspDataset *present, EspUse use);

/* Call this instead of presenting the dialog. It then imports by itself, unless there is a question, an error
 * or a note. */
void esp_import_dialog_trust (EspImportDialog *self);
