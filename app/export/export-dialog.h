/* Exporting the figure of a panel, as it is shown. */
#pragma once

#include "panel.h"

void esp_export_dialog_show (GtkWindow *parent, EspPanel *panel);
