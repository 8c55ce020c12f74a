/* Quotes text for TeX. */
#include "scene/export/tex-text.h"

#include <string.h>

typedef struct
{
  gunichar character;
  const char *tex;
} Spelling;

/* clang-format off */
static const Spelling symbols[] = {
  { ' ', "\\ " }, { '#', "\\#" }, { '%', "\\%" }, { '&', "\\&" }, { '$', "{\\char36}" }, { '-', "{-}" },
  { '\'', "\\ascii{13}" }, { '`', "\\ascii{18}" },
  { 0xa0, "~" }, { 0x2009, "\\," }, { 0x202f, "\\," }, { L'…', "\\ldots{}" }, { L'–', "{--}" }, { L'—', "{---}" },
  { L'‘', "{`}" }, { L'’', "{'}" }, { L'“', "{``}" }, { L'”', "{''}" }, { L'„', "{,\\kern-.1em,}" },
  { L'ß', "\\ss{}" }, { L'æ', "\\ae{}" }, { L'Æ', "\\AE{}" }, { L'ø', "\\o{}" }, { L'Ø', "\\O{}" }, { L'œ', "\\oe{}" },
  { L'−', "\\kern-.06em$-$\\kern-.06em{}" }, { L'×', "$\\times$" }, { L'·', "$\\cdot$" }, { L'±', "$\\pm$" }, { L'≈', "$\\approx$" },
  { L'≤', "$\\leq$" }, { L'≥', "$\\geq$" }, { L'≠', "$\\neq$" }, { L'∞', "$\\infty$" }, { L'∂', "$\\partial$" },
  { L'→', "$\\rightarrow$" }, { L'←', "$\\leftarrow$" }, { L'⊗', "$\\otimes$" }, { L'⊙', "$\\odot$" },
  { L'↑', "$\\uparrow$" }, { L'↓', "$\\downarrow$" }, { L'¬', "$\\neg$" }, { L'∧', "$\\wedge$" }, { L'∨', "$\\vee$" },
  { L'α', "$\\alpha$" }, { L'β', "$\\beta$" }, { L'δ', "$\\delta$" }, { L'ε', "$\\varepsilon$" },
  { L'λ', "$\\lambda$" }, { L'σ', "$\\sigma$" }, { L'Σ', "$\\Sigma$" },
  { L'⁰', "\\textsuperscript{0}" }, { L'¹', "\\textsuperscript{1}" }, { L'²', "\\textsuperscript{2}" },
  { L'³', "\\textsuperscript{3}" }, { L'⁴', "\\textsuperscript{4}" }, { L'⁵', "\\textsuperscript{5}" },
  { L'⁶', "\\textsuperscript{6}" }, { L'⁷', "\\textsuperscript{7}" }, { L'⁸', "\\textsuperscript{8}" },
  { L'⁹', "\\textsuperscript{9}" }, { L'⁻', "\\textsuperscript{$-$}" },
  { L'₀', "\\textsubscript{0}" }, { L'₁', "\\textsubscript{1}" }, { L'₂', "\\textsubscript{2}" },
  { L'₃', "\\textsubscript{3}" }, { L'₄', "\\textsubscript{4}" }, { L'₅', "\\textsubscript{5}" },
  { L'₆', "\\textsubscript{6}" }, { L'₇', "\\textsubscript{7}" }, { L'₈', "\\textsubscript{8}" },
  { L'₉', "\\textsubscript{9}" },
  { 0 },
};

static const Spelling accents[] = {
  { 0x300, "\\`" }, { 0x301, "\\'" }, { 0x302, "\\^" }, { 0x303, "\\~" }, { 0x304, "\\=" }, { 0x306, "\\u" },
  { 0x307, "\\." }, { 0x308, "\\\"" }, { 0x30a, "\\r" }, { 0x30b, "\\H" }, { 0x30c, "\\v" }, { 0x327, "\\c" },
  { 0 },
};
/* clang-format on */

static const char *
find (const Spelling *table, gunichar character)
{
  while (table->character != 0 && table->character != character)
    table++;
  return table->tex;
}

static gboolean
add_character (GString *out, gunichar c)
{
  gunichar letter, mark;

  if (find (symbols, c) != NULL)
    g_string_append (out, find (symbols, c));
  else if (c > ' ' && c < 0x7f)
    g_string_append_printf (out, strchr ("\"<>\\^_{|}~", (int) c) != NULL ? "\\ascii{%d}" : "%c", (int) c);
  else if (g_unichar_decompose (c, &letter, &mark) && letter < 0x7f && g_ascii_isalpha (letter)
           && find (accents, mark) != NULL)
    g_string_append_printf (out, "%s{%c}", find (accents, mark), (char) letter);
  else
    return FALSE;
  return TRUE;
}

char *
esp_tex_quote (const char *text)
{
  g_autoptr (GString) out = g_string_new (NULL);

  for (const char *c = text; *c != 0; c = g_utf8_next_char (c))
    {
      /* Only a space at an end, or after another, would be dropped. */
      if (*c == ' ' && c > text && c[-1] != ' ' && c[1] != 0)
        g_string_append_c (out, ' ');
      else if (!add_character (out, g_utf8_get_char (c)))
        return NULL;
    }
  return g_string_free (g_steal_pointer (&out), FALSE);
}
