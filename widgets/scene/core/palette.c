/* The palettes, and the scales of colour. */
#include "scene/core/palette.h"

#include <math.h>

/* The class colours are Okabe and Ito's, which stay apart in each common kind of colour blindness. */

/* clang-format off */
const EspPalette esp_palette_light = {
  "light", 0xffffffff, 0xf6f5f2ff,
  0x22252aff, 0x62666dff, 0x92969dff, 0xe4e3e0ff,
  0x7a3fc4ff, 0x00795aff, 0xc01c28ff,
  0x1d5fa8ff, 0xfdfcfaff, 0xd4590bff,
  { 0x0072b2ff, 0xe69f00ff, 0x009e73ff, 0xcc79a7ff, 0xd55e00ff, 0x56b4e9ff, 0xb8a900ff, 0x666666ff },
};

const EspPalette esp_palette_dark = {
  "dark", 0x1e1e1eff, 0x2d2e31ff,
  0xeeeeecff, 0xb0b3b8ff, 0x7d8188ff, 0x38393cff,
  0xc79bffff, 0x57d6a6ff, 0xff7b72ff,
  0x58aaf7ff, 0x232426ff, 0xffa040ff,
  { 0x56b4e9ff, 0xe69f00ff, 0x1fbf92ff, 0xdd8fbbff, 0xf0742aff, 0x4a86d8ff, 0xf0e442ff, 0xaaaaaaff },
};

const EspPalette esp_palette_contrast = {
  "contrast", 0xffffffff, 0xffffffff,
  0x000000ff, 0x1a1a1aff, 0x000000ff, 0xb0b0b0ff,
  0x5a00c8ff, 0x005a40ff, 0xa50000ff,
  0x003c8fff, 0xffffffff, 0xb83c00ff,
  { 0x004f8aff, 0xb36b00ff, 0x00704fff, 0xa23c78ff, 0xa63c00ff, 0x2a86bdff, 0x7a7000ff, 0x000000ff },
  TRUE,
};

const EspPalette esp_palette_dark_contrast = {
  "dark-contrast", 0x000000ff, 0x000000ff,
  0xffffffff, 0xf0f0f0ff, 0xffffffff, 0x666666ff,
  0xdcb8ffff, 0x70ffc8ff, 0xff9c94ff,
  0x70c0ffff, 0x000000ff, 0xffb050ff,
  { 0x70c8ffff, 0xffb820ff, 0x30e0a8ff, 0xf5a0d0ff, 0xff8840ff, 0x80a0ffff, 0xfff060ff, 0xffffffff },
  TRUE,
};

const EspPalette esp_palette_grey = {
  "grey", 0xffffffff, 0xf5f5f5ff,
  0x000000ff, 0x505050ff, 0x707070ff, 0xddddddff,
  0x000000ff, 0x000000ff, 0x000000ff,
  0x202020ff, 0xffffffff, 0x202020ff,
  { 0x101010ff, 0x909090ff, 0x505050ff, 0xb8b8b8ff, 0x303030ff, 0x707070ff, 0xa4a4a4ff, 0xccccccff },
  TRUE,
};
/* clang-format on */

EspColor
esp_color_mix (EspColor from, EspColor to, double share)
{
  const guint weight = (guint) (256 * CLAMP (share, 0, 1));
  EspColor mixed = 0;

  for (guint shift = 0; shift < 32; shift += 8)
    mixed |= ((from >> shift & 0xff) * (256 - weight) + (to >> shift & 0xff) * weight) >> 8 << shift;
  return mixed;
}

EspColor
esp_color_fade (EspColor color, double opacity)
{
  return esp_color_mix (color & ~0xffU, color, opacity);
}

EspColor
esp_color_on (EspColor background)
{
  const double lightness = 0.3 * esp_color_get (background, 0) + 0.59 * esp_color_get (background, 1)
                           + 0.11 * esp_color_get (background, 2);

  return lightness > 0.52 ? 0x000000ff : 0xffffffff;
}

EspColor
esp_palette_signed (const EspPalette *self, double value)
{
  return isnan (value)
             ? self->bad
             : esp_color_mix (self->zero, value < 0 ? self->negative : self->positive, fabs (value));
}

EspColor
esp_palette_class (const EspPalette *self, guint index)
{
  if (index < ESP_HUE_DIVERGING || index == G_MAXUINT)
    return self->classes[index % ESP_N_CLASS_COLORS];

  const guint step = (index - ESP_HUE_DIVERGING) / 5;
  const double value = 2.0 * step / ESP_HUE_STEPS - 1;
  const EspColor neutral = esp_color_mix (self->grid, self->line, 0.35);

  /* Without hues, the classes run from light to dark. */
  if (self->negative == self->positive)
    return esp_color_mix (self->grid, self->ink, (value + 1) / 2);
  return esp_color_mix (neutral, value < 0 ? self->negative : self->positive, fabs (value));
}

EspColor
esp_palette_ordered (const EspPalette *self, double share)
{
  static const EspColor on_light[] = { 0x2b2a7aff, 0x1f6fa8ff, 0x1a9c8aff, 0x7bb53cff, 0xe8b000ff };
  static const EspColor on_dark[] = { 0x6466e0ff, 0x3d9be0ff, 0x2cc4adff, 0xa4dc5aff, 0xffe860ff };
  const EspColor *stops = esp_color_on (self->paper) == 0x000000ff ? on_light : on_dark;
  const double along = 4 * CLAMP (share, 0, 1);
  const guint stop = MIN ((guint) along, 3);

  return self->negative == self->positive ? esp_color_mix (self->ink, 0xb0b0b0ff, share)
                                          : esp_color_mix (stops[stop], stops[stop + 1], along - stop);
}
