/* Text in scenes. Each thread has its own Pango objects, so any thread may measure and paint. */
#pragma once

#include <pango/pangocairo.h>

#include "scene/core/palette.h"

#define ESP_FONT_FAMILY "Inter"
#define ESP_SERIF_FAMILIES "Liberation Serif, Times New Roman, Nimbus Roman, serif"

/* The size of ordinary text in a scene's units. Exports scale a figure by it. */
#define ESP_TYPE_SIZE 13.0

/* No text in a scene should be smaller than this; see EspRoom. */
#define ESP_SMALL_TYPE_SIZE 11.0

/* The baseline lies this many sizes below the point at which a text is placed. */
#define ESP_TYPE_DROP 0.36

typedef enum
{
  ESP_FACE_PLAIN,
  ESP_FACE_BOLD,
  ESP_FACE_ITALIC,
  ESP_FACE_SERIF, /* added to one of the three above */
  ESP_N_FACES = 2 * ESP_FACE_SERIF
} EspFace;

typedef struct
{
  double size;
  EspColor color;
  double align; /* 0 begins at the point, 0.5 is centred on it, 1 ends there */
  EspFace face;
  gboolean upward; /* turned to read from the bottom up */
} EspType;

double esp_type_measure (const char *text, double size, EspFace face);

/* Where the glyphs begin and end, downward from the point at which the text is placed. */
void esp_type_measure_ink (const char *text, const EspType *type, double *top, double *bottom);

/* Returns: (transfer full): @text on one line, cut with an ellipsis so that it is no wider than @width. */
char *esp_type_shorten (const char *text, double size, EspFace face, double width);

/* Returns: (transfer full): @text with invisible left-to-right marks around each run of Hebrew or Arabic
 * words, so that such a label does not reorder the brackets, numbers and other labels around it. */
char *esp_type_isolate (const char *text);

/* Shows @text with its anchor at the origin of @cr, in the current source. */
void esp_type_show (cairo_t *cr, const char *text, const EspType *type);

/* Returns: (transfer full): the outlines of what esp_type_show() would fill. */
cairo_path_t *esp_type_trace (const char *text, const EspType *type);
