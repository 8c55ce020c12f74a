/* Colours by what they mean. */
#pragma once

#include <glib.h>

/* 0xRRGGBBAA; 0 draws nothing. */
typedef guint32 EspColor;

#define ESP_N_CLASS_COLORS 8

typedef struct
{
  const char *name;
  EspColor paper, panel;           /* the background, and a box on it */
  EspColor ink, muted, line, grid; /* text, lesser text, edges, and the faintest lines */
  EspColor accent, good, bad;      /* the selection and the current step; right; wrong */
  EspColor negative, zero, positive;
  EspColor classes[ESP_N_CLASS_COLORS];
  gboolean patterned; /* hue cannot be relied on, so negative weights are dashed */
} EspPalette;

extern const EspPalette esp_palette_light, esp_palette_dark, esp_palette_contrast, esp_palette_dark_contrast,
    esp_palette_grey;

/* The diverging scale, for @value from -1 to 1. */
EspColor esp_palette_signed (const EspPalette *self, double value);

/* A class's colour is given by a number: its index, or for a class that has an order, this plus five times
 * its step on the diverging scale, plus a number below five for the shape of its marker. See
 * esp_class_get_hue(). */
#define ESP_HUE_DIVERGING 1000000U
#define ESP_HUE_STEPS 200U

EspColor esp_palette_class (const EspPalette *self, guint index);

/* The scale for what has an order but no sign, for @share from 0 to 1. It grows steadily lighter. */
EspColor esp_palette_ordered (const EspPalette *self, double share);

EspColor esp_color_mix (EspColor from, EspColor to, double share);
EspColor esp_color_fade (EspColor color, double opacity);

/* Black or white, whichever reads better on @background. */
EspColor esp_color_on (EspColor background);

/* @channel: 0 to 3, for red, green, blue and opacity. Returns 0 to 1. */
static inline double
esp_color_get (EspColor color, guint channel)
{
  return (color >> (24 - 8 * channel) & 0xff) / 255.0;
}
