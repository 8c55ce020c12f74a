/* What the system's settings mean for the pictures. */
#pragma once

#include <adwaita.h>

#include "scene/core/palette.h"

const EspPalette *esp_appearance_get_palette (void);

/* FALSE if the user has turned animations off, or @widget cannot be seen. */
gboolean esp_appearance_may_move (GtkWidget *widget);

GdkRGBA esp_appearance_to_rgba (EspColor color);
