/* The start of a file, in the import dialog. A table is shown as cells, with a list above each column that
 * says what it holds. Any other file is shown as lines.
 *
 * Signals: chosen (guint column, EspColumnRole role). */
#pragma once

#include <adwaita.h>

#include "import/attempt.h"

typedef enum
{
  ESP_ROLE_IGNORED,
  ESP_ROLE_TREE,
  ESP_ROLE_TARGET
} EspColumnRole;

#define ESP_TYPE_FILE_VIEW (esp_file_view_get_type ())
G_DECLARE_FINAL_TYPE (EspFileView, esp_file_view, ESP, FILE_VIEW, AdwBin)

GtkWidget *esp_file_view_new (void);
void esp_file_view_show (EspFileView *self, const EspAttempt *attempt);

guint esp_file_view_count_columns (EspFileView *self);
EspColumnRole esp_file_view_get_role (EspFileView *self, guint column);
