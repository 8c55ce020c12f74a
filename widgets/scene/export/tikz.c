/* A whole LaTeX document, whose one picture needs nothing from the preamble but TikZ. */
#include <glib/gi18n.h>

#include "scene/export/output.h"
#include "scene/export/tex-text.h"

/* TeX holds a page in its main memory, of which TeX Live leaves three million words free. The
 * costs are rounded up from its logs. */
#define TEX_WORDS 2.8e6
#define WORDS_PER_SHAPE 150
#define WORDS_PER_OPACITY 120
#define WORDS_PER_TEXT 300
#define WORDS_PER_POINT 16
#define POINTS_PER_GLYPH 150

#define POINTS_PER_LINE 6

/* Type is set at this size and scaled, since TeX's small fonts are too wide for the layout. */
#define DESIGN_SIZE 10

typedef struct
{
  const EspOutput *output;
  GString *body, *definitions;
  GHashTable *defined; /* colours */
  guint n_points;      /* of the path so far */
} Picture;

static gboolean
is_faded (EspColor color)
{
  return color != 0 && (color & 0xff) != 0xff;
}

static void
add_color (Picture *self, const char *key, EspColor color)
{
  if (g_hash_table_add (self->defined, GUINT_TO_POINTER (color >> 8)))
    g_string_append_printf (self->definitions, "\\definecolor{c%06X}{HTML}{%06X}\n", color >> 8, color >> 8);
  g_string_append_printf (self->body, "%s=c%06X", key, color >> 8);
  if (is_faded (color))
    g_string_append_printf (self->body, ", %s opacity=%s", key,
                            esp_numeral_fixed (esp_color_get (color, 3), 2).text);
}

static EspNumeral
length_of (const Picture *self, double units)
{
  return esp_output_number (self->output, units * self->output->sheet->transform.scale);
}

/* TeX reads a line at once, into a buffer of fixed size. */
static void
add_point (Picture *self, const char *before, EspPoint drawn)
{
  const EspPoint point = esp_transform_point (self->output->sheet->transform, drawn);

  if (++self->n_points % POINTS_PER_LINE == 0)
    g_string_append (self->body, "\n   ");
  g_string_append_printf (self->body, "%s(%s,%s)", before, esp_output_number (self->output, point.x).text,
                          esp_output_number (self->output, point.y).text);
}

static void
begin_path (Picture *self, EspInk ink, double radius)
{
  self->n_points = 0;
  g_string_append (self->body, "  \\path[");
  if (ink.fill != 0)
    add_color (self, "fill", ink.fill);
  if (ink.stroke != 0)
    {
      g_string_append (self->body, ink.fill != 0 ? ", " : "");
      add_color (self, "draw", ink.stroke);
      g_string_append_printf (self->body, ", line width=%sbp", length_of (self, ink.width).text);
    }
  if (ink.stroke != 0 && ink.dashed)
    g_string_append_printf (self->body, ", dash pattern=on %sbp off %sbp",
                            length_of (self, ESP_DASH * ink.width).text,
                            length_of (self, ESP_DASH_GAP * ink.width).text);
  if (radius > 0)
    g_string_append_printf (self->body, ", rounded corners=%sbp", length_of (self, radius).text);
  g_string_append_c (self->body, ']');
}

static void
write_box (Picture *self, EspBox box, double radius, EspInk ink)
{
  const gboolean disc = radius > 0 && 2 * radius >= MAX (box.width, box.height) - 1e-9;

  begin_path (self, ink, disc ? 0 : radius);
  add_point (self, " ", disc ? esp_box_centre (box) : esp_box_at (box, 0, 0));
  if (disc)
    g_string_append_printf (self->body, " circle[radius=%sbp]", length_of (self, radius).text);
  else
    add_point (self, " rectangle ", esp_box_at (box, 1, 1));
  g_string_append (self->body, ";\n");
}

static const char *const curve_joints[] = { " .. controls ", " and ", " .. " };

static void
write_path (Picture *self, const EspItem *item, const EspPoint *points)
{
  begin_path (self, item->ink, 0);
  for (guint i = 0; i < item->count; i++)
    add_point (self,
               i == 0 || (item->kind == ESP_ITEM_SEGMENTS && i % 2 == 0) ? " "
               : item->kind == ESP_ITEM_CURVE                            ? curve_joints[(i - 1) % 3]
                                                                         : " -- ",
               points[i]);
  g_string_append (self->body, item->kind == ESP_ITEM_POLYGON ? " -- cycle;\n" : ";\n");
}

/* For the scripts that pdfLaTeX has no font for. */
static void
write_outlines (Picture *self, const EspItem *item)
{
  cairo_path_t *path = esp_type_trace (item->text, &item->type);
  g_autofree char *line = esp_shorten (item->text, 100);

  g_string_append_printf (self->body, "  %% %s\n", line);
  begin_path (self, (EspInk){ item->type.color }, 0);
  for (int i = 0; i < path->num_data; i += path->data[i].header.length)
    {
      const cairo_path_data_t *data = &path->data[i];

      if (data->header.type == CAIRO_PATH_CLOSE_PATH)
        g_string_append (self->body, " -- cycle");
      for (int j = 1; j < data->header.length; j++)
        add_point (self,
                   data->header.type == CAIRO_PATH_CURVE_TO  ? curve_joints[j - 1]
                   : data->header.type == CAIRO_PATH_LINE_TO ? " -- "
                                                             : " ",
                   (EspPoint){ item->at.x + data[j].point.x, item->at.y + data[j].point.y });
    }
  g_string_append (self->body, ";\n");
  cairo_path_destroy (path);
}

static void
write_text (Picture *self, const EspItem *item)
{
  static const char *const faces[ESP_N_FACES] = { "", ", node font=\\bfseries", ", node font=\\slshape",
                                                  "", ", node font=\\bfseries", ", node font=\\itshape" };
  const EspType *type = &item->type;
  const double drop = ESP_TYPE_DROP * type->size;
  g_autofree char *quoted = esp_tex_quote (item->text);

  if (quoted == NULL)
    {
      write_outlines (self, item);
      return;
    }
  self->n_points = 0;
  g_string_append (self->body, "  \\node[");
  add_color (self, "text", type->color);
  g_string_append_printf (
      self->body, ", anchor=base%s%s, scale=%s%s]",
      type->align < 0.25   ? " west"
      : type->align < 0.75 ? ""
                           : " east",
      type->upward ? ", rotate=90" : "",
      esp_output_number (self->output, type->size * self->output->sheet->transform.scale / DESIGN_SIZE).text,
      faces[type->face]);
  add_point (self, " at ",
             (EspPoint){ item->at.x + (type->upward ? drop : 0), item->at.y + (type->upward ? 0 : drop) });
  g_string_append_printf (self->body, " {%s};\n", quoted);
}

static void
write_item (Picture *self, const EspScene *scene, const EspItem *item)
{
  if (item->kind == ESP_ITEM_TEXT)
    write_text (self, item);
  else if (item->kind == ESP_ITEM_BOX)
    write_box (self, item->box, item->radius, item->ink);
  else if (item->kind == ESP_ITEM_CELLS)
    for (EspCellRun run = { 0 }; esp_cell_run_next (&run, scene, item);)
      write_box (self, run.box, 0, (EspInk){ run.color });
  else
    write_path (self, item, esp_scene_get_points (scene, item));
}

static void
write_document (const Picture *self)
{
  const EspSheet *sheet = self->output->sheet;
  const EspNumeral width = esp_output_number (self->output, sheet->width),
                   height = esp_output_number (self->output, sheet->height);
  GString *out = self->output->out;

  g_string_append_printf (
      out,
      "%% Drawn by Espalier. Compile it with pdflatex, or copy the tikzpicture into a document.\n"

      "\\documentclass{article}\n"
      "\\usepackage[papersize={%sbp,%sbp}, margin=0pt, right=-1pt, bottom=-1pt]{geometry}\n"
      "\\usepackage{tikz}\n"
      "\\pagestyle{empty}\n"
      "\\setlength{\\topskip}{0pt}\n"
      "\\begin{document}\n"
      "\\noindent\n"
      "\\begin{tikzpicture}[x=1bp, y=-1bp, line join=round, inner sep=0pt, outer sep=0pt,\n"
      "    font=\\%sfamily\\fontsize{" G_STRINGIFY (
          DESIGN_SIZE) "}{0}\\selectfont]\n"
                       "%s%s\\useasboundingbox (0,0) rectangle (%s,%s);\n",
      width.text, height.text, self->output->sheet->options.wording.serif ? "rm" : "sf", ESP_TEX_MACROS,
      self->definitions->str, width.text, height.text);
  g_string_append_len (out, self->body->str, (gssize) self->body->len);
  g_string_append (out, "\\end{tikzpicture}\n\\end{document}\n");
}

gboolean
esp_write_tikz (const EspOutput *output, GError **error)
{
  const EspSheet *sheet = output->sheet;
  g_autoptr (EspScene) scene = esp_sheet_draw (sheet, output->page);
  g_autoptr (GString) body = g_string_new (NULL), definitions = g_string_new (NULL);
  g_autoptr (GHashTable) defined = g_hash_table_new (NULL, NULL);
  Picture self = { output, body, definitions, defined };
  const guint count = scene->items->len;

  if (!sheet->options.transparent)
    write_box (&self,
               esp_transform_box (esp_transform_invert (sheet->transform),
                                  (EspBox){ 0, 0, sheet->width, sheet->height }),
               0, (EspInk){ sheet->options.palette->paper });
  for (guint i = 0; i < count; i++)
    {
      const EspItem *item = esp_scene_get_item (scene, i);

      if (!esp_output_report (output, output->page + (double) i / count, error))
        return FALSE;
      if (i == 0 || !g_str_equal (item[-1].group, item->group))
        g_string_append_printf (body, "%% %s\n", item->group);
      write_item (&self, scene, item);
    }
  write_document (&self);
  return TRUE;
}

static double
estimate_words (const EspScene *scene, const EspItem *item)
{
  g_autofree char *quoted = item->kind == ESP_ITEM_TEXT ? esp_tex_quote (item->text) : NULL;
  double words = 0;

  if (item->kind == ESP_ITEM_TEXT)
    return WORDS_PER_TEXT
           + (quoted == NULL ? (double) g_utf8_strlen (item->text, -1) * POINTS_PER_GLYPH * WORDS_PER_POINT
                             : 0);
  if (item->kind != ESP_ITEM_CELLS)
    return WORDS_PER_SHAPE + WORDS_PER_OPACITY * (is_faded (item->ink.fill) + is_faded (item->ink.stroke))
           + WORDS_PER_POINT
                 * (item->kind != ESP_ITEM_BOX ? item->count
                    : item->radius > 0         ? 16
                                               : 4);
  for (EspCellRun run = { 0 }; esp_cell_run_next (&run, scene, item);)
    words += WORDS_PER_SHAPE + 4 * WORDS_PER_POINT;
  return words;
}

gboolean
esp_tikz_check (const EspSheet *sheet, GError **error)
{
  g_autoptr (EspScene) scene = esp_sheet_draw (sheet, sheet->n_pages - 1);
  double words = 0;

  for (guint i = 0; i < scene->items->len && words <= TEX_WORDS; i++)
    words += estimate_words (scene, esp_scene_get_item (scene, i));
  return words <= TEX_WORDS
         || esp_fail (error, ESP_ERROR_LIMIT,
                      _ ("the figure has more shapes than TeX has memory for. Choose collapsed subtrees, or "
                         "PDF, which LaTeX can include."));
}
