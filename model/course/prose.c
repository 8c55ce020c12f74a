/* Converts Markdown with the md4c parser, and typesets the small part of TeX's mathematics that lessons
 * need. */
#include "course/prose.h"

#include <md4c.h>
#include <string.h>

/* Stands in for the star of a product such as a*b, which Markdown would take for the start of emphasis. */
#define STAR "\xee\x80\x80"
#define NO_BREAK_SPACE "\xc2\xa0"
#define THIN_SPACE "\xe2\x80\x89"

/* Pango reads nested markup by recursion, so deeper nesting is shown without its style. */
#define MAX_DEPTH 16

typedef struct
{
  EspProseFormat format;
  GString *out, *formula; /* the second collects the TeX of the formula that is open */
  GArray *numbers;        /* guint: for each open list, the number of its next item; 0 for bullets */
  GPtrArray *spans;       /* the tag of each open span, or NULL */
  gboolean needs_break, at_item;
} Writer;

/* clang-format off */
static const char *const symbols[][2] = {
  { "alpha", "<i>α</i>" }, { "beta", "<i>β</i>" }, { "gamma", "<i>γ</i>" }, { "delta", "<i>δ</i>" },
  { "epsilon", "<i>ε</i>" }, { "varepsilon", "<i>ε</i>" }, { "eta", "<i>η</i>" }, { "theta", "<i>θ</i>" },
  { "lambda", "<i>λ</i>" }, { "mu", "<i>μ</i>" }, { "pi", "<i>π</i>" }, { "rho", "<i>ρ</i>" },
  { "sigma", "<i>σ</i>" }, { "tau", "<i>τ</i>" }, { "phi", "<i>φ</i>" }, { "omega", "<i>ω</i>" },
  { "Delta", "Δ" }, { "Sigma", "Σ" }, { "Omega", "Ω" }, { "sum", "∑" }, { "prod", "∏" }, { "partial", "∂" },
  { "nabla", "∇" }, { "infty", "∞" }, { "sqrt", "√" }, { "cdot", "·" }, { "times", "×" }, { "odot", "⊙" },
  { "otimes", "⊗" }, { "oplus", "⊕" }, { "ast", "∗" }, { "circ", "∘" }, { "pm", "±" }, { "le", "≤" },
  { "leq", "≤" }, { "ge", "≥" }, { "geq", "≥" }, { "ne", "≠" }, { "neq", "≠" }, { "approx", "≈" },
  { "in", "∈" }, { "to", "→" }, { "rightarrow", "→" }, { "leftarrow", "←" }, { "mapsto", "↦" },
  { "dots", "…" }, { "ldots", "…" }, { "cdots", "⋯" }, { "neg", "¬" }, { "land", "∧" }, { "lor", "∨" },
  { "top", "⊤" }, { "quad", "\xe2\x80\x83" }, { "left", "" }, { "right", "" }, { "tanh", "tanh" }, { "exp", "exp" },
  { "log", "log" }, { "max", "max" }, { "min", "min" }, { "sin", "sin" }, { "cos", "cos" },
};
/* clang-format on */

static void
add_escaped (GString *out, const char *text, gsize length)
{
  g_autofree char *escaped = g_markup_escape_text (text, (gssize) length);

  g_string_append (out, escaped);
}

/* Typesets the command after a backslash. One that is unknown is shown as it was typed. Returns: where it
 * ends.
 *  */
static const char *
set_command (GString *out, const char *name)
{
  gsize length = 0;

  while (g_ascii_isalpha (name[length]))
    length++;
  if (length == 0 && *name != '\0')
    {
      if (strchr (",;: ", *name) != NULL)
        g_string_append (out, THIN_SPACE);
      else
        add_escaped (out, name, (gsize) (g_utf8_next_char (name) - name));
      return g_utf8_next_char (name);
    }
  if (g_str_has_prefix (name, "text{") || g_str_has_prefix (name, "mathrm{"))
    {
      const char *words = name + length + 1, *end = words + strcspn (words, "}");

      add_escaped (out, words, (gsize) (end - words));
      return end + (*end == '}');
    }
  for (gsize i = 0; i < G_N_ELEMENTS (symbols); i++)
    if (strlen (symbols[i][0]) == length && g_str_has_prefix (name, symbols[i][0]))
      {
        g_string_append (out, symbols[i][1]);
        return name + length;
      }
  add_escaped (out, name - 1, length + 1);
  return name + length;
}

/* Typesets one character or command. Returns: where it ends. */
static const char *
set_atom (GString *out, const char *at)
{
  if (*at == '\\')
    return set_command (out, at + 1);
  if (g_ascii_isalpha (*at))
    g_string_append_printf (out, "<i>%c</i>", *at);
  else if (*at == '-' || *at == '\'')
    g_string_append (out, *at == '-' ? "−" : "′");
  else
    add_escaped (out, at, (gsize) (g_utf8_next_char (at) - at));
  return g_utf8_next_char (at);
}

/* TRUE if the group that begins at @brace needs parentheses as a part of a fraction on one line. */
static gboolean
is_compound (const char *brace)
{
  return brace[1 + strcspn (brace + 1, "}+-")] != '}';
}

static void
set_formula (GString *out, const char *at)
{
  const char *closers[MAX_DEPTH]; /* what each open brace ends with */
  guint depth = 0;

  while (*at != '\0')
    {
      const gboolean is_script = (*at == '^' || *at == '_') && at[1] != '\0', has_room = depth < MAX_DEPTH;

      if (is_script && has_room)
        {
          const char *closer = *at == '^' ? "</sup>" : "</sub>";

          g_string_append (out, *at++ == '^' ? "<sup>" : "<sub>");
          if (*at == '{')
            {
              closers[depth++] = closer;
              at++;
            }
          else
            {
              at = set_atom (out, at);
              g_string_append (out, closer);
            }
        }
      else if (g_str_has_prefix (at, "\\frac{") && has_room)
        {
          at += strlen ("\\frac{");
          g_string_append (out, is_compound (at - 1) ? "(" : "");
          closers[depth++] = is_compound (at - 1) ? ") / " : " / ";
        }
      else if (*at == '{' && has_room)
        {
          const gboolean is_enclosed =
              is_compound (at++) && (g_str_has_suffix (out->str, " / ") || g_str_has_suffix (out->str, "√"));

          g_string_append (out, is_enclosed ? "(" : "");
          closers[depth++] = is_enclosed ? ")" : "";
        }
      else if (*at == '}' && depth > 0)
        {
          g_string_append (out, closers[--depth]);
          at++;
        }
      else
        at = set_atom (out, at);
    }
  while (depth > 0)
    g_string_append (out, closers[--depth]);
}

/* Without blocks, a line break is written only once there is something to follow it. */
static void
begin_content (Writer *self)
{
  if (self->needs_break && self->out->len > 0 && self->format != ESP_PROSE_HTML)
    g_string_append (self->out, self->format == ESP_PROSE_PANGO ? "\n" : " ");
  self->needs_break = self->at_item = FALSE;
}

static const char *
html_tag_of (MD_BLOCKTYPE type)
{
  static const char *const tags[] = { [MD_BLOCK_QUOTE] = "blockquote",
                                      [MD_BLOCK_UL] = "ul",
                                      [MD_BLOCK_OL] = "ol",
                                      [MD_BLOCK_LI] = "li",
                                      [MD_BLOCK_H] = "h3",
                                      [MD_BLOCK_CODE] = "pre",
                                      [MD_BLOCK_P] = "p" };

  return (gsize) type < G_N_ELEMENTS (tags) ? tags[type] : NULL;
}

static void
begin_item (Writer *self)
{
  guint *number = &g_array_index (self->numbers, guint, self->numbers->len - 1);

  self->needs_break = TRUE;
  begin_content (self);
  g_string_append_printf (self->out, "%*s", 4 * (int) MIN (self->numbers->len - 1, MAX_DEPTH), "");
  if (*number > 0)
    g_string_append_printf (self->out, "%u. ", (*number)++);
  else
    g_string_append (self->out, "•  ");
  self->at_item = TRUE;
}

static int
enter_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Writer *self = data;
  const guint first = type == MD_BLOCK_OL ? ((const MD_BLOCK_OL_DETAIL *) detail)->start : 0;

  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    g_array_append_val (self->numbers, first);
  if (self->format == ESP_PROSE_HTML)
    {
      if (html_tag_of (type) != NULL)
        g_string_append_printf (self->out, first > 1 ? "<%s start=\"%u\">" : "<%s>", html_tag_of (type),
                                first);
      return 0;
    }
  self->needs_break = !self->at_item;
  if (type == MD_BLOCK_LI)
    begin_item (self);
  else if (type == MD_BLOCK_H || type == MD_BLOCK_CODE)
    {
      begin_content (self);
      g_string_append (self->out, type == MD_BLOCK_H ? "<b>" : "<tt>");
    }
  return 0;
}

static void
close_span (Writer *self)
{
  const char *tag = g_ptr_array_steal_index (self->spans, self->spans->len - 1);

  if (tag != NULL)
    g_string_append_printf (self->out, "</%s>", tag);
}

/* md4c 0.4 may leave a span open where emphasis and a link overlap. */
static int
leave_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Writer *self = data;

  while (self->spans->len > 0)
    close_span (self);
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    g_array_set_size (self->numbers, self->numbers->len - 1);
  if (self->format == ESP_PROSE_HTML && html_tag_of (type) != NULL)
    g_string_append_printf (self->out, "</%s>", html_tag_of (type));
  else if (type == MD_BLOCK_H || type == MD_BLOCK_CODE)
    g_string_append (self->out, type == MD_BLOCK_H ? "</b>" : "</tt>");
  self->needs_break = TRUE;
  return 0;
}

static const char *
tag_of (const Writer *self, MD_SPANTYPE type)
{
  if (self->spans->len >= MAX_DEPTH)
    return NULL;
  if (type == MD_SPAN_CODE)
    return self->format == ESP_PROSE_PANGO ? "tt" : "code";
  return type == MD_SPAN_EM ? "i" : type == MD_SPAN_STRONG ? "b" : NULL;
}

static int
enter_span (MD_SPANTYPE type, void *detail, void *data)
{
  Writer *self = data;

  self->needs_break |= type == MD_SPAN_LATEXMATH_DISPLAY && !self->at_item;
  begin_content (self);
  if (tag_of (self, type) != NULL)
    g_string_append_printf (self->out, "<%s>", tag_of (self, type));
  g_ptr_array_add (self->spans, (gpointer) tag_of (self, type));
  return 0;
}

static void
end_formula (Writer *self, gboolean is_displayed)
{
  g_autoptr (GString) set = g_string_new (NULL);

  set_formula (set, g_strstrip (self->formula->str));
  if (self->format != ESP_PROSE_PANGO)
    g_string_append (self->out, is_displayed ? "<span class=\"math formula\">" : "<span class=\"math\">");
  else if (is_displayed)
    g_string_append (self->out, "\xe2\x80\x83\xe2\x80\x83<span size=\"108%\">");
  else
    {
      g_string_append (self->out, "<span>");
      g_string_replace (set, " ", NO_BREAK_SPACE, 0);
    }
  g_string_append (self->out, set->str);
  g_string_append (self->out, "</span>");
  g_string_truncate (self->formula, 0);
  self->needs_break = is_displayed;
}

/* A link is shown as its words and its address, which serves on paper and offline too. */
static int
leave_span (MD_SPANTYPE type, void *detail, void *data)
{
  Writer *self = data;

  if (type == MD_SPAN_LATEXMATH || type == MD_SPAN_LATEXMATH_DISPLAY)
    end_formula (self, type == MD_SPAN_LATEXMATH_DISPLAY);
  else if (type == MD_SPAN_A)
    {
      const MD_ATTRIBUTE *address = &((const MD_SPAN_A_DETAIL *) detail)->href;

      add_escaped (g_string_append (self->out, " ("), address->size > 0 ? address->text : "", address->size);
      g_string_append_c (self->out, ')');
    }
  if (self->spans->len > 0)
    close_span (self);
  return 0;
}

static int
add_text (MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data)
{
  Writer *self = data;
  const gboolean is_html = self->format == ESP_PROSE_HTML;

  if (type == MD_TEXT_LATEXMATH)
    g_string_append_len (self->formula, text, size);
  else if (!is_html && (type == MD_TEXT_BR || (type == MD_TEXT_CODE && *text == '\n')))
    self->needs_break = TRUE;
  else if (type == MD_TEXT_BR || type == MD_TEXT_SOFTBR)
    g_string_append (self->out, type == MD_TEXT_BR ? "<br>" : " ");
  else
    {
      const gsize skipped = self->needs_break && type == MD_TEXT_NORMAL && size > 0 && *text == ' ';

      if (size > skipped)
        begin_content (self);
      add_escaped (self->out, text + skipped, size - skipped);
    }
  return 0;
}

char *
esp_prose_convert (const char *text, EspProseFormat format)
{
  static const MD_PARSER parser = {
    0, MD_FLAG_NOHTML | MD_FLAG_LATEXMATHSPANS, enter_block, leave_block, enter_span, leave_span, add_text
  };
  g_autoptr (GRegex) product = g_regex_new ("(?<=[\\w)])\\*(?=[\\w(])", 0, 0, NULL);
  g_autofree char *guarded = g_regex_replace_literal (product, text, -1, 0, STAR, 0, NULL);
  g_autoptr (GString) formula = g_string_new (NULL);
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GPtrArray) spans = g_ptr_array_new ();
  Writer self = { format, g_string_new (NULL), formula, numbers, spans };

  md_parse (guarded, (MD_SIZE) strlen (guarded), &parser, &self);
  g_string_replace (self.out, STAR, "*", 0);
  return g_string_free (self.out, FALSE);
}
