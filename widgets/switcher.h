/* A choice among a few named things: tabs where they fit, and a drop-down list where they do not.
 *
 * Signals: chosen (const char *name), when the user chooses. */
#pragma once

#include <adwaita.h>

#define ESP_TYPE_SWITCHER (esp_switcher_get_type ())
G_DECLARE_FINAL_TYPE (EspSwitcher, esp_switcher, ESP, SWITCHER, GtkWidget)

/* The texts are translated, and outlive the switcher. */
typedef struct
{
  const char *name, *title, *help;
} EspTab;

GtkWidget *esp_switcher_new (void);

/* Cheap if nothing changes. */
void esp_switcher_set_tabs (EspSwitcher *self, const EspTab *tabs, guint count, const char *chosen);

/* Returns: (nullable) */
const EspTab *esp_switcher_get_chosen (EspSwitcher *self);
