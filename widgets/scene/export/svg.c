/* Cairo's own SVG turns text into outlines, and knows no groups. One user unit here is one point. */
#include "scene/export/output.h"

static void
add_number (const EspOutput *self, const char *name, double value)
{
  g_string_append_printf (self->out, " %s=\"%s\"", name, esp_output_number (self, value).text);
}

static void
add_color (const EspOutput *self, const char *name, EspColor color)
{
  if (color == 0)
    return;
  g_string_append_printf (self->out, " %s=\"#%06x\"", name, color >> 8);
  if ((color & 0xff) != 0xff)
    g_string_append_printf (self->out, " %s-opacity=\"%s\"", name,
                            esp_numeral_fixed (esp_color_get (color, 3), 2).text);
}

static void
end_shape (const EspOutput *self, EspInk ink)
{
  const double width = ink.width * self->sheet->transform.scale;

  add_color (self, "fill", ink.fill);
  add_color (self, "stroke", ink.stroke);
  if (ink.stroke != 0)
    add_number (self, "stroke-width", width);
  if (ink.stroke != 0 && ink.dashed)
    g_string_append_printf (self->out, " stroke-dasharray=\"%s %s\"",
                            esp_output_number (self, ESP_DASH * width).text,
                            esp_output_number (self, ESP_DASH_GAP * width).text);
  g_string_append (self->out, "/>\n");
}

static void
write_box (const EspOutput *self, EspBox drawn, double radius, EspInk ink)
{
  const EspBox box = esp_transform_box (self->sheet->transform, drawn);

  if (radius > 0 && 2 * radius >= MAX (drawn.width, drawn.height) - 1e-9)
    {
      g_string_append (self->out, "    <circle");
      add_number (self, "cx", esp_box_centre (box).x);
      add_number (self, "cy", esp_box_centre (box).y);
      add_number (self, "r", box.width / 2);
    }
  else
    {
      g_string_append (self->out, "    <rect");
      add_number (self, "x", box.x);
      add_number (self, "y", box.y);
      add_number (self, "width", box.width);
      add_number (self, "height", box.height);
      if (radius > 0)
        add_number (self, "rx", radius * self->sheet->transform.scale);
    }
  end_shape (self, ink);
}

static void
write_path (const EspOutput *self, const EspScene *scene, const EspItem *item)
{
  g_string_append (self->out, "    <path d=\"");
  for (guint i = 0; i < item->count; i++)
    {
      const EspPoint point =
          esp_transform_point (self->sheet->transform, esp_scene_get_points (scene, item)[i]);
      const char verb = i == 0 || (item->kind == ESP_ITEM_SEGMENTS && i % 2 == 0) ? 'M'
                        : item->kind != ESP_ITEM_CURVE                            ? 'L'
                        : i % 3 == 1                                              ? 'C'
                                                                                  : ' ';

      g_string_append_printf (self->out, "%c%s %s", verb, esp_output_number (self, point.x).text,
                              esp_output_number (self, point.y).text);
    }
  g_string_append (self->out, item->kind == ESP_ITEM_POLYGON ? "Z\"" : "\"");
  end_shape (self, item->ink);
}

/* Some characters cannot stand in XML even as references. */
static void
add_escaped (GString *out, const char *text)
{
  for (; *text != 0; text = g_utf8_next_char (text))
    {
      const gunichar c = g_utf8_get_char (text);

      if (c == '<' || c == '>' || c == '&')
        g_string_append (out, c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;");
      else
        g_string_append_unichar (out, c < ' ' || c == 0xfffe || c == 0xffff ? 0xfffd : c);
    }
}

static void
write_text (const EspOutput *self, const EspItem *item)
{
  const EspType *type = &item->type;
  const EspPoint at = esp_transform_point (self->sheet->transform, item->at);
  const double size = type->size * self->sheet->transform.scale;

  g_string_append (self->out, "    <text");
  add_number (self, "x", at.x);
  add_number (self, "y", at.y + ESP_TYPE_DROP * size);
  add_number (self, "font-size", size);
  if (type->align > 0.25)
    g_string_append_printf (self->out, " text-anchor=\"%s\"", type->align < 0.75 ? "middle" : "end");
  if (type->face >= ESP_FACE_SERIF)
    g_string_append (self->out, " font-family=\"" ESP_SERIF_FAMILIES "\"");
  if (type->face % ESP_FACE_SERIF != ESP_FACE_PLAIN)
    g_string_append (self->out, type->face % ESP_FACE_SERIF == ESP_FACE_BOLD ? " font-weight=\"600\""
                                                                             : " font-style=\"italic\"");
  if (type->upward)
    g_string_append_printf (self->out, " transform=\"rotate(-90 %s %s)\"",
                            esp_output_number (self, at.x).text, esp_output_number (self, at.y).text);
  add_color (self, "fill", type->color);
  g_string_append (self->out, " xml:space=\"preserve\">");

  g_autofree char *isolated = esp_type_isolate (item->text);
  add_escaped (self->out, isolated);
  g_string_append (self->out, "</text>\n");
}

void
esp_svg_write_item (const EspOutput *self, const EspScene *scene, const EspItem *item)
{
  if (item->kind == ESP_ITEM_TEXT)
    write_text (self, item);
  else if (item->kind == ESP_ITEM_BOX)
    write_box (self, item->box, item->radius, item->ink);
  else if (item->kind == ESP_ITEM_CELLS)
    for (EspCellRun run = { 0 }; esp_cell_run_next (&run, scene, item);)
      write_box (self, run.box, 0, (EspInk){ run.color });
  else
    write_path (self, scene, item);
}

/* A name may come back after other groups have been drawn over it. Its class stays, and its id is counted. */
static void
open_group (const EspOutput *self, GHashTable *counts, const char *name)
{
  const guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, name)) + 1;

  g_hash_table_insert (counts, (char *) name, GUINT_TO_POINTER (count));
  g_string_append_printf (self->out, "  <g id=\"%s", name);
  if (count > 1)
    g_string_append_printf (self->out, "-%u", count);
  g_string_append_printf (self->out, "\" class=\"%s\">\n", name);
}

static void
write_head (const EspOutput *self)
{
  const EspSheet *sheet = self->sheet;

  g_string_append_printf (
      self->out,
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%smm\" height=\"%smm\" viewBox=\"0 0 %s %s\"\n"
      "     font-family=\"" ESP_FONT_FAMILY
      ", Helvetica, Arial, sans-serif\" style=\"font-variant-ligatures: none\"\n"
      "     fill=\"none\" stroke-linejoin=\"round\">\n",
      esp_output_number (self, sheet->width / ESP_POINTS_PER_MM).text,
      esp_output_number (self, sheet->height / ESP_POINTS_PER_MM).text,
      esp_output_number (self, sheet->width).text, esp_output_number (self, sheet->height).text);
  if (sheet->options.transparent)
    return;
  g_string_append (self->out, "  <rect id=\"background\"");
  add_number (self, "width", sheet->width);
  add_number (self, "height", sheet->height);
  end_shape (self, (EspInk){ sheet->options.palette->paper });
}

gboolean
esp_write_svg (const EspOutput *output, GError **error)
{
  g_autoptr (EspScene) scene = esp_sheet_draw (output->sheet, output->page);
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  const guint count = scene->items->len;

  write_head (output);
  for (guint i = 0; i < count; i++)
    {
      const EspItem *item = esp_scene_get_item (scene, i);

      if (!esp_output_report (output, output->page + (double) i / count, error))
        return FALSE;
      if (i == 0 || !g_str_equal (item[-1].group, item->group))
        open_group (output, counts, item->group);
      esp_svg_write_item (output, scene, item);
      if (i + 1 == count || !g_str_equal (item[1].group, item->group))
        g_string_append (output->out, "  </g>\n");
    }
  g_string_append (output->out, "</svg>\n");
  return TRUE;
}
