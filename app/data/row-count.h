/* A list model that is only a length: its items are blank, and a view fills its rows by their positions. So a
 * million rows cost nothing, and new contents leave the scrolling and the focus alone. */
#pragma once

#include <gio/gio.h>

#define ESP_TYPE_ROW_COUNT (esp_row_count_get_type ())
G_DECLARE_FINAL_TYPE (EspRowCount, esp_row_count, ESP, ROW_COUNT, GObject)

EspRowCount *esp_row_count_new (void);
void esp_row_count_set (EspRowCount *self, guint count);
