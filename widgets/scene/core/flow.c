/* Breaks legends and captions into lines. */
#include "scene/core/flow.h"

#include <string.h>

#define ENTRY_GAP 10.0
#define MAX_LINES 4
#define LONG_WORD 50.0

static void
move_items (EspScene *scene, guint first, guint end, EspPoint by)
{
  const EspTransform shift = { 1, by };

  for (guint i = first; i < end; i++)
    {
      EspItem *item = &g_array_index (scene->items, EspItem, i);

      item->box = esp_transform_box (shift, item->box);
      if (item->kind == ESP_ITEM_TEXT)
        item->at = esp_transform_point (shift, item->at);
      for (guint j = 0; j < item->count && item->kind != ESP_ITEM_CELLS; j++)
        {
          EspPoint *point = &g_array_index (scene->points, EspPoint, item->first + j);

          *point = esp_transform_point (shift, *point);
        }
    }
}

/* Returns the item after the entry that begins with @first. An entry ends with a text. */
static guint
find_entry (const EspScene *legend, guint first, EspBox *box)
{
  guint end = first + 1;

  for (*box = esp_scene_get_item (legend, first)->box; end < legend->items->len; end++)
    {
      const EspBox next = esp_scene_get_item (legend, end)->box;

      if (esp_scene_get_item (legend, end - 1)->kind == ESP_ITEM_TEXT
          && next.x >= box->x + box->width + ENTRY_GAP)
        break;
      *box = esp_box_union (*box, next);
    }
  return end;
}

void
esp_flow_legend (EspScene *legend, double width, double align)
{
  for (guint first = 0, n_rows = 0; first < legend->items->len; n_rows++)
    {
      EspBox row, entry;
      guint end = find_entry (legend, first, &row);

      while (end < legend->items->len)
        {
          const guint further = find_entry (legend, end, &entry);

          if (esp_box_union (row, entry).width > width)
            break;
          row = esp_box_union (row, entry);
          end = further;
        }
      move_items (legend, first, end, (EspPoint){ -esp_box_at (row, align, 0).x, n_rows * ESP_FLOW_LINE });
      first = end;
    }
}

/* The length of the first line, which has at least one word. */
static gsize
break_line (const char *text, double size, EspFace face, double width)
{
  gsize length = strcspn (text, " ");

  while (text[length] != 0)
    {
      const gsize further = length + 1 + strcspn (text + length + 1, " ");
      g_autofree char *line = g_strndup (text, further);

      if (esp_type_measure (line, size, face) > width)
        break;
      length = further;
    }
  return length;
}

double
esp_flow_text (EspScene *scene, const char *text, EspBox box, EspColor color)
{
  /* Lines of about equal length leave no word alone in the last. */
  const double whole = esp_type_measure (text, ESP_TYPE_SIZE, ESP_FACE_PLAIN);
  const double even = MIN (box.width, whole / ceil (whole / box.width) + LONG_WORD);
  guint n_lines = 0;

  for (; *text != 0; n_lines++)
    {
      const gsize length =
          n_lines + 1 < MAX_LINES ? break_line (text, ESP_TYPE_SIZE, ESP_FACE_PLAIN, even) : strlen (text);
      g_autofree char *line = g_strndup (text, length);

      esp_scene_add_text_within (scene, line,
                                 (EspPoint){ box.x + box.width / 2, box.y + (n_lines + 0.5) * ESP_FLOW_LINE },
                                 (EspType){ ESP_TYPE_SIZE, color, 0.5 }, box.width);
      text += length + (text[length] == ' ');
    }
  return n_lines * ESP_FLOW_LINE;
}

double
esp_flow_paragraph (EspScene *scene, const char *text, EspBox box, EspType type)
{
  const double pitch = 1.28 * type.size;
  guint n_lines = 0;

  for (; *text != 0; n_lines++)
    {
      const gsize length =
          n_lines + 1 < MAX_LINES ? break_line (text, type.size, type.face, box.width) : strlen (text);
      g_autofree char *line = g_strndup (text, length);

      if (scene != NULL)
        esp_scene_add_text_within (scene, line, (EspPoint){ box.x, box.y + (n_lines + 0.5) * pitch }, type,
                                   box.width);
      text += length + (text[length] == ' ');
    }
  return n_lines * pitch;
}
