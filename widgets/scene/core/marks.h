/* Marks that many figures share: heat strips, class markers, and the parts of a legend. */
#pragma once

#include "net/net.h"
#include "scene/core/figure.h"

/* A strip shows no more of a long vector than its beginning. */
#define ESP_MAX_STRIP 64

/* Signed numbers in a row; or in a grid of @rows, filled column by column. */
typedef struct
{
  const float *values; /* (nullable): zeros */
  gsize count;
  float range; /* the magnitude at which the colour saturates */
  guint rows;
  guint limit;     /* the most columns to show; 0 means ESP_MAX_STRIP */
  gboolean meshed; /* with lines between its entries */
} EspStrip;

/* The limit for @net's strips. If they must be cut anyway, they are cut further, so that each entry can be
 * seen. */
guint esp_strip_get_limit (const EspNet *net);

guint esp_strip_count_columns (const EspStrip *self);

/* Where entry @unit is drawn in @box; FALSE if it is past what a strip shows. */
gboolean esp_strip_locate (const EspStrip *self, EspBox box, gsize unit, EspBox *cell);

/* Negative entries carry a minus sign wherever there is room. @fill, 0 to 1, fades the values in. */
void esp_strip_draw (const EspStrip *self, EspScene *scene, const EspView *view, EspBox box, double fill);
void esp_strip_draw_as_neurons (const EspStrip *self, EspScene *scene, const EspView *view, EspBox box,
                                double fill);
void esp_strip_add_hits (const EspStrip *self, EspScene *scene, EspBox box, EspRef first);

/* The number for esp_palette_class(), esp_mark_class() and a plot's series that gives class @index of
 * @classes its colour. It depends only on the names, so a class has the same colour on every page. Three or
 * more classes that are numbers, or grades from "negative" to "positive", diverge from a neutral middle. */
guint esp_class_get_hue (const EspNames *classes, guint index);

/* Classes differ in shape as well as colour. */
void esp_mark_class (EspScene *scene, EspPoint centre, double radius, guint index, EspInk ink);

/* A tick or a cross. */
void esp_mark_verdict (EspScene *scene, const EspPalette *palette, EspPoint centre, double radius,
                       gboolean right);

/* Each draws at *@x on the legend's row, and moves *@x on. */
void esp_legend_add_text (EspScene *scene, const EspPalette *palette, double *x, const char *text);
void esp_legend_add_scale (EspScene *scene, const EspPalette *palette, double *x, double range);

/* A colour scale with the name of what it shows. */
void esp_legend_add_named_scale (EspScene *scene, const EspPalette *palette, double *x, const char *name,
                                 double range);

/* The least of 1, 2 or 5 times a power of ten that is no less than @value. */
double esp_round_up (double value);
