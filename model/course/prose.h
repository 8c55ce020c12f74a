/* Turns the text of a lesson into markup. The text is Markdown, with mathematics between dollar signs.
 * Whatever else it holds, such as HTML, stays text. */
#pragma once

#include <glib.h>

typedef enum
{
  ESP_PROSE_PANGO, /* for a label or a page: each block on a line of its own */
  ESP_PROSE_HTML,
  ESP_PROSE_HTML_LINE, /* HTML without blocks, for a choice */
} EspProseFormat;

/* Returns: (transfer full) */
char *esp_prose_convert (const char *text, EspProseFormat format);
