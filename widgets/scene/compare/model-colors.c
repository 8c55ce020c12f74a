/* Gives a family of networks the same colour in every comparison. */
#include "scene/compare/model-colors.h"

#include "coders/families.h"
#include "scene/core/palette.h"

/* The order in which free colours are given out. Those of the most used families come last. */
static const guint spares[ESP_N_CLASS_COLORS] = { 4, 3, 5, 6, 1, 2, 0, 7 };

/* Returns: ESP_N_CLASS_COLORS or more if the palette has none left for the family. */
static guint
get_own_color (const EspSettings *model)
{
  guint index = 0;

  while (esp_families[index] != esp_family_of (model))
    index++;
  return index;
}

void
esp_models_choose_colors (const EspSettings *const *models, guint count, guint *colors)
{
  gboolean taken[ESP_N_CLASS_COLORS] = { 0 };

  for (guint i = 0; i < count; i++)
    {
      const guint own = models[i] != NULL ? get_own_color (models[i]) : ESP_N_CLASS_COLORS;

      colors[i] = own < ESP_N_CLASS_COLORS && !taken[own] ? own : ESP_N_CLASS_COLORS;
      if (colors[i] < ESP_N_CLASS_COLORS)
        taken[own] = TRUE;
    }

  /* With more models than colours, the second round repeats them. */
  for (guint i = 0, next = 0; i < count; i++)
    if (colors[i] == ESP_N_CLASS_COLORS)
      {
        while (next < ESP_N_CLASS_COLORS && taken[spares[next]])
          next++;
        colors[i] = spares[next++ % ESP_N_CLASS_COLORS];
      }
}

void
esp_variants_choose_colors (const EspVariants *variants, guint colors[ESP_MAX_VARIANTS])
{
  esp_models_choose_colors ((const EspSettings *const *) variants->chosen->pdata, variants->n_variants,
                            colors);
}
