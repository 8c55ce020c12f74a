/* The colours of the models that a plot or a table compares. */
#pragma once

#include "compare/variants.h"

/* Each family has a colour of its own, which goes to the first of its @models. Further models of that family,
 * and those that are NULL, get colours that are still free. @colors: [count], for esp_palette_class(). */
void esp_models_choose_colors (const EspSettings *const *models, guint count, guint *colors);

void esp_variants_choose_colors (const EspVariants *variants, guint colors[ESP_MAX_VARIANTS]);
