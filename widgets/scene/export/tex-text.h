/* Plain text for pdfLaTeX, with no packages and only the Computer Modern fonts. */
#pragma once

#include <glib.h>

/* The texts rely on this. Of those fonts, only the typewriter's has a glyph for each ASCII character. */
#define ESP_TEX_MACROS "\\def\\ascii#1{{\\usefont{OT1}{cmtt}{m}{n}\\char#1}}\n"

/* Returns: (transfer full) (nullable): what typesets @text literally; NULL if those fonts cannot. */
char *esp_tex_quote (const char *text);
