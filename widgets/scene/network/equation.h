/* Typesets the small markup of net/diagram.h: italic letters, subscripts, and symbols that link to parts. */
#pragma once

#include "scene/core/scene.h"

#define ESP_MATH_SIZE 15.0

/* How symbols are linked. */
typedef struct
{
  const EspPalette *palette;
  guint node;
  guint lit; /* g_str_hash() of the symbol that is lit, or 0 */
} EspMathLinks;

/* What a linked symbol stands for, in an equation and in the diagram alike. */
static inline EspRef
esp_ref_for_symbol (guint node, const char *symbol)
{
  return (EspRef){ ESP_REF_ITEM, node, 1, g_str_hash (symbol) };
}

/* Sets @markup on one line that begins at @at, and returns its width. With a @scene of NULL it only measures.
 */
double esp_math_set (EspScene *scene, const char *markup, EspPoint at, EspColor color,
                     const EspMathLinks *links);

/* The same from the top of @box, broken at spaces to fit its width. Returns its height. */
double esp_math_set_lines (EspScene *scene, const char *markup, EspBox box, EspColor color,
                           const EspMathLinks *links);
