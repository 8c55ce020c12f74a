/* Typesets an equation, run by run. */
#include "scene/network/equation.h"

#include <string.h>

#define SUBSCRIPT_DROP 4.0
#define LINE 21.0
#define INDENT 22.0
#define SPACE 4.2

/* The length in bytes of the run at @text: a word, or else one character. */
static gsize
measure_run (const char *text)
{
  gsize length = 0;

  while (g_ascii_isalpha (text[length])
         || (length > 1 && g_unichar_isalpha (g_utf8_get_char (text + length))))
    length = (gsize) (g_utf8_next_char (text + length) - text);
  return length > 0 ? length : (gsize) (g_utf8_next_char (text) - text);
}

static double
set_run (EspScene *scene, const char *text, gsize length, EspPoint at, EspType type)
{
  g_autofree char *run = g_strndup (text, length);

  /* A single letter is a variable, and a word is the name of a function. */
  type.face = length == 1 && g_ascii_isalpha (*run) ? ESP_FACE_ITALIC : ESP_FACE_PLAIN;
  if (*run == ' ')
    return SPACE;
  return (scene != NULL ? esp_scene_add_text (scene, run, at, type)
                        : esp_type_measure (run, type.size, type.face))
         + 0.4;
}

/* The same as esp_math_set() for the first @length bytes, which have no links. */
static double
set_plain (EspScene *scene, const char *markup, gsize length, EspPoint at, EspColor color)
{
  const double start = at.x;

  for (const char *c = markup; c < markup + length;)
    {
      if (*c != '_' && *c != '^')
        {
          const gsize run = measure_run (c);

          at.x += set_run (scene, c, run, at, (EspType){ ESP_MATH_SIZE, color });
          c += run;
          continue;
        }

      const gboolean grouped = c[1] == '{';
      const gsize run = grouped ? strcspn (c + 2, "}") : measure_run (c + 1);
      at.x += set_run (scene, c + 1 + grouped, run,
                       (EspPoint){ at.x, at.y + (*c == '_' ? SUBSCRIPT_DROP : -SUBSCRIPT_DROP) },
                       (EspType){ ESP_SMALL_TYPE_SIZE, color });
      c += run + (grouped ? 3 : 1);
    }
  return at.x - start;
}

static double
set_link (EspScene *scene, const char *symbol, EspPoint at, EspColor color, const EspMathLinks *links)
{
  const double width = set_plain (NULL, symbol, strlen (symbol), at, color);
  const EspBox box = { at.x - 2, at.y - 10, width + 4, 21 };
  const gboolean lit = links != NULL && links->lit == g_str_hash (symbol);

  if (scene == NULL)
    return width;
  if (lit)
    esp_scene_add_box (scene, box, 4, (EspInk){ esp_color_fade (links->palette->accent, 0.18) });
  if (links != NULL)
    esp_scene_add_hit (scene, box, esp_ref_for_symbol (links->node, symbol));
  return set_plain (scene, symbol, strlen (symbol), at, lit ? links->palette->accent : color);
}

double
esp_math_set (EspScene *scene, const char *markup, EspPoint at, EspColor color, const EspMathLinks *links)
{
  const double start = at.x;

  while (*markup != 0)
    {
      const gboolean is_link = *markup == '<';
      const gsize length = is_link ? strcspn (markup + 1, ">") : strcspn (markup, "<");
      g_autofree char *symbol = is_link ? g_strndup (markup + 1, length) : NULL;

      at.x +=
          is_link ? set_link (scene, symbol, at, color, links) : set_plain (scene, markup, length, at, color);
      markup += length + (is_link ? 2 : 0);
    }
  return at.x - start;
}

double
esp_math_set_lines (EspScene *scene, const char *markup, EspBox box, EspColor color,
                    const EspMathLinks *links)
{
  g_auto (GStrv) words = g_strsplit (markup, " ", -1);
  EspPoint at = { box.x, box.y + LINE / 2 };

  for (guint i = 0; words[i] != NULL; i++)
    {
      if (i > 0 && at.x + esp_math_set (NULL, words[i], at, color, links) > box.x + box.width)
        at = (EspPoint){ box.x + INDENT, at.y + LINE };
      at.x += esp_math_set (scene, words[i], at, color, links) + SPACE;
    }
  return at.y + LINE / 2 - box.y;
}
