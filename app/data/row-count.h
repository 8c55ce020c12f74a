/* A list model that has a length but no contents. A view fills each row from its position. So a million rows
 * cost no memory, and changing the contents disturbs neither the scrolling nor the focus. */
#pragma once

#include <gio/gio.h>

#define ESP_TYPE_ROW_COUNT (esp_row_count_get_type ())
G_DECLARE_FINAL_TYPE (EspRowCount, esp_row_count, ESP, ROW_COUNT, GObject)

EspRowCount *esp_row_count_new (void);
void esp_row_count_set (EspRowCount *self, guint count);
