/* Draws one copy of f with its parts named, and the lines that explain the letters. */
#include "scene/network/key.h"

#include <glib/gi18n.h>

#include "scene/network/copies.h"
#include "scene/tree/words.h"

#define MAX_CHILDREN 3
#define MAX_LINES 4
#define PADDING 8.0
#define STRIP 13.0
#define LINE 16.0

/* The heights of the card's rows. */
#define CODE_NAME 12.0
#define CODE 21.0
#define NETWORK 46.0
#define NETWORK_HEIGHT 24.0
#define INPUTS 86.0
#define INPUT_NAMES 110.0

typedef struct
{
  const char *letter, *meaning;
} Line;

/* Returns: (transfer full): its name. */
static char *
draw_child (const EspCell *cell, EspScene *scene, const EspView *view, guint slot, EspBox box)
{
  const EspNet *net = cell->trace->net;
  const guint child = esp_tree_get_child (&cell->trace->tree, cell->node, slot);

  if (child == ESP_NONE)
    {
      esp_copy_draw_strip (esp_cell_get_input (cell, slot), scene, view, box, 1,
                           (EspRef){ ESP_REF_NIL, cell->node, .unit = slot });
      return g_strdup (net->context != ESP_NO_WEIGHT ? _ ("nil: y") : _ ("nil: 0"));
    }
  esp_copy_draw_strip (esp_cell_get_input (cell, slot), scene, view, box, cell->arrived,
                       (EspRef){ ESP_REF_NEURON, child, net->child_bank });
  return g_strdup_printf (_ ("child %u"), slot + 1);
}

static void
draw_inputs (const EspCell *cell, EspScene *scene, const EspView *view)
{
  const EspPalette *palette = view->palette;
  const guint n_ports = esp_cell_count_ports (cell), n_columns = 1 + MIN (n_ports, MAX_CHILDREN);
  const double pitch = (ESP_CARD_SIZE.x - 2 * PADDING + 5) / n_columns;
  g_autofree char *label = esp_words_for_label (&cell->trace->tree, cell->node);

  for (guint column = 0; column < n_columns; column++)
    {
      const EspBox box = { PADDING + column * pitch, INPUTS, pitch - 5, STRIP };
      const double x = box.x + box.width / 2;
      g_autofree char *name = NULL;

      if (column == 0)
        {
          esp_scene_add_box (scene, esp_box_grow (box, 1.5), STRIP,
                             (EspInk){ palette->paper, palette->line, 0.8 });
          esp_scene_add_text_within (scene, label, esp_box_centre (box),
                                     (EspType){ ESP_SMALL_TYPE_SIZE, palette->ink, 0.5, ESP_FACE_BOLD },
                                     box.width - 2);
          name = g_strdup (*label != 0 ? _ ("label") : _ ("no label"));
        }
      else if (column == MAX_CHILDREN && n_ports > MAX_CHILDREN)
        {
          esp_scene_add_text (scene, "…", esp_box_centre (box),
                              (EspType){ ESP_TYPE_SIZE, palette->muted, 0.5 });
          name = g_strdup_printf ("+%u", n_ports - MAX_CHILDREN + 1);
        }
      else
        name = draw_child (cell, scene, view, column - 1, box);
      esp_scene_add_arrow (scene, (EspPoint){ x, INPUTS - 2 }, (EspPoint){ x, NETWORK + NETWORK_HEIGHT },
                           (EspInk){ 0, palette->line, 1 });
      esp_scene_add_text_within (scene, name, (EspPoint){ x, INPUT_NAMES },
                                 (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted, 0.5 }, pitch - 2);
    }
}

void
esp_card_draw (const EspCell *cell, EspScene *scene, const EspView *view)
{
  const EspPalette *palette = view->palette;
  const EspPoint size = ESP_CARD_SIZE;
  const EspBox code = { size.x / 2 - 50, CODE, 100, STRIP },
               network = { PADDING, NETWORK, size.x - 2 * PADDING, NETWORK_HEIGHT };
  const EspPoint funnel[] = { { code.x, NETWORK },
                              { code.x + code.width, NETWORK },
                              esp_box_at (network, 1, 1),
                              esp_box_at (network, 0, 1) };
  g_autofree char *name = esp_words_for_node (&cell->trace->tree, cell->node);
  g_autofree char *title = g_strdup_printf (_ ("the code of %s"), name);

  esp_scene_add_box (
      scene, (EspBox){ 0, 0, size.x, size.y }, 6,
      (EspInk){ palette->panel, cell->active ? palette->accent : palette->line, cell->active ? 2 : 1 });
  esp_scene_add_hit (scene, (EspBox){ 0, 0, size.x, size.y }, (EspRef){ ESP_REF_NODE, cell->node });
  esp_scene_add_text_within (scene, title, (EspPoint){ size.x / 2, CODE_NAME },
                             (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted, 0.5 }, size.x - PADDING);
  esp_copy_draw_strip (esp_cell_get_code (cell), scene, view, code, cell->fill,
                       (EspRef){ ESP_REF_NEURON, cell->node, cell->trace->net->code_bank });
  esp_scene_add_arrow (scene, (EspPoint){ size.x / 2, NETWORK }, esp_box_at (code, 0.5, 1),
                       (EspInk){ 0, palette->line, 1 });
  esp_scene_add_path (scene, ESP_ITEM_POLYGON, funnel, G_N_ELEMENTS (funnel),
                      (EspInk){ palette->paper, palette->line, 1 });
  esp_scene_add_text (scene, "f", esp_box_centre (network),
                      (EspType){ 16, palette->ink, 0.5, ESP_FACE_ITALIC });
  esp_scene_add_hit (scene, network, esp_ref_for_letter ('f'));
  draw_inputs (cell, scene, view);
}

static guint
list_lines (const EspNet *net, Line lines[MAX_LINES])
{
  guint count = 0;

  lines[count++] = (Line){ "f", _ ("the same network at every node") };
  if (net->schema.target->has_head)
    lines[count++] = (Line){ "h", net->sum_bank != ESP_NONE ? _ ("reads the sum over all atoms")
                                                            : _ ("answers from the root’s code") };
  if (net->context != ESP_NO_WEIGHT && !net->any_fan_out)
    lines[count++] = (Line){ "y", _ ("the code of an empty place") };
  if (net->schema.atom_depth > 0)
    lines[count++] = (Line){ "°", _ ("marks an atom in a ring") };
  return count;
}

EspPoint
esp_key_measure (const EspTrace *trace)
{
  Line lines[MAX_LINES];
  const guint count = list_lines (trace->net, lines);
  EspPoint size = { ESP_CARD_SIZE.x, ESP_CARD_SIZE.y + 5 + count * LINE };

  for (guint i = 0; i < count; i++)
    size.x = MAX (size.x, 22 + esp_type_measure (lines[i].meaning, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN));
  return size;
}

void
esp_key_draw (const EspCell *cell, EspScene *scene, const EspView *view, EspBox box)
{
  g_autoptr (EspScene) card = esp_scene_new ();
  Line lines[MAX_LINES];
  const guint count = list_lines (cell->trace->net, lines);

  esp_scene_set_group (card, "key");
  esp_card_draw (cell, card, view);
  esp_scene_append (scene, card, (EspTransform){ 1, { box.x, box.y } });
  esp_scene_set_group (scene, "key");
  for (guint i = 0; i < count; i++)
    {
      const EspBox row = { box.x, box.y + ESP_CARD_SIZE.y + 5 + i * LINE, box.width, LINE };
      const double y = row.y + LINE / 2;

      esp_scene_add_text (scene, lines[i].letter, (EspPoint){ row.x + 11, y },
                          (EspType){ ESP_TYPE_SIZE, view->palette->ink, 0.5, ESP_FACE_ITALIC });
      esp_scene_add_text (scene, lines[i].meaning, (EspPoint){ row.x + 22, y },
                          (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->muted });
      if (g_ascii_isalpha (*lines[i].letter))
        esp_scene_add_hit (scene, row, esp_ref_for_letter (*lines[i].letter));
    }
}
