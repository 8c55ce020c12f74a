/* Draws f, g and h as blocks, with strips for what goes in and what comes out. */
#include "scene/network/folded-blocks.h"

#include <glib/gi18n.h>

#include "scene/network/copies.h"
#include "scene/tree/words.h"

#define MAX_CHILDREN 3
#define WIDTH 256.0
#define CODE_WIDTH 110.0
#define STRIP 15.0
#define LOOP_PITCH 8.0

/* The heights of the rows. */
#define CODE 18.0
#define FUNNEL 55.0
#define FUNNEL_HEIGHT 58.0
#define PORTS 135.0
#define FIRST_LOOP 177.0

void
esp_draw_wire (EspScene *scene, const EspPoint *corners, guint count, EspInk ink)
{
  EspPoint shaft[ESP_ROUTE_POINTS];
  const EspPoint tip = corners[count - 1], before = corners[count - 2];
  const guint n_points = esp_round_corners (corners, count, 10, shaft);

  shaft[n_points - 1] =
      esp_point_mix (tip, before, MIN (5 / hypot (tip.x - before.x, tip.y - before.y), 0.3));
  esp_scene_add_path (scene, ESP_ITEM_CURVE, shaft, n_points, ink);
  esp_scene_add_arrowhead (scene, before, tip, 8, ink.stroke);
}

EspBox
esp_block_get_code (EspPoint origin)
{
  return (EspBox){ origin.x + (WIDTH - CODE_WIDTH) / 2, origin.y + CODE, CODE_WIDTH, STRIP };
}

/* Port 0 is the label. */
static EspBox
get_port (EspPoint origin, guint port, guint n_children)
{
  const double pitch = (WIDTH + 8) / (1 + n_children);

  return (EspBox){ origin.x + port * pitch, origin.y + PORTS, pitch - 8, STRIP };
}

static gsize
count_weights (const EspNet *net, char letter)
{
  gsize count = 0;

  for (guint i = 0; i < net->tensors->len; i++)
    {
      const EspTensor *tensor = esp_net_get_tensor (net, i);

      count +=
          tensor->owner != ESP_OWNER_NOBODY && *tensor->name == letter ? tensor->rows * tensor->columns : 0;
    }
  return count;
}

/* A trapezium that is @top of the box's width wide at its top, with a letter and its number of weights. */
static void
draw_funnel (const EspNet *net, EspScene *scene, const EspView *view, EspBox box, double top,
             const char *letter, gboolean active)
{
  const EspPalette *palette = view->palette;
  const EspPoint corners[] = { esp_box_at (box, (1 - top) / 2, 0), esp_box_at (box, (1 + top) / 2, 0),
                               esp_box_at (box, 1, 1), esp_box_at (box, 0, 1) };
  const gsize count = count_weights (net, *letter);
  g_autofree char *weights = count > 0
                                 ? g_strdup_printf (ngettext ("%zu weight", "%zu weights", count), count)
                                 : g_strdup (_ ("nothing to learn"));

  esp_scene_add_path (scene, ESP_ITEM_POLYGON, corners, 4,
                      (EspInk){ palette->panel, active ? palette->accent : palette->line, active ? 2 : 1.2 });
  esp_scene_add_text (scene, letter, (EspPoint){ box.x + box.width / 2, box.y + box.height / 2 - 8 },
                      (EspType){ 20, palette->ink, 0.5, ESP_FACE_ITALIC });
  esp_scene_add_text (scene, weights, (EspPoint){ box.x + box.width / 2, box.y + box.height / 2 + 13 },
                      (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted, 0.5 });
  esp_scene_add_hit (scene, box, esp_ref_for_letter (*letter));
}

static void
name_port (EspScene *scene, const EspView *view, EspBox port, const char *name)
{
  esp_scene_add_text_within (scene, name, (EspPoint){ port.x, port.y + port.height + 10 },
                             (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->muted }, port.width - 13);
}

static void
draw_label (EspScene *scene, const EspView *view, EspBox port, const char *label)
{
  esp_scene_add_box (scene, esp_box_grow (port, 1), STRIP,
                     (EspInk){ view->palette->paper, view->palette->line, 1 });
  esp_scene_add_text_within (scene, label, esp_box_centre (port),
                             (EspType){ 12, view->palette->ink, 0.5, ESP_FACE_BOLD }, port.width - 4);
  name_port (scene, view, port, _ ("label"));
}

/* From the code round the right of the block to the port of child @slot. The last child's is the innermost.
 */
static void
route_loop (EspPoint origin, guint slot, guint n_children, EspPoint corners[5])
{
  const EspBox port = get_port (origin, 1 + slot, n_children);
  const double out = (n_children - 1 - slot) * LOOP_PITCH, x = port.x + port.width - 7;

  corners[0] = esp_box_at (esp_block_get_code (origin), 1, 0.5);
  corners[1] = (EspPoint){ origin.x + WIDTH + 16 + out, corners[0].y };
  corners[2] = (EspPoint){ corners[1].x, origin.y + FIRST_LOOP + out };
  corners[3] = (EspPoint){ x, corners[2].y };
  corners[4] = (EspPoint){ x, port.y + port.height };
}

static char *
name_child (guint slot, guint n_shown, guint n_children)
{
  return slot + 1 == n_shown && n_children > n_shown ? g_strdup_printf ("%u … %u", slot + 1, n_children)
                                                     : g_strdup_printf (_ ("child %u"), slot + 1);
}

static void
draw_input (const EspCell *cell, EspScene *scene, const EspView *view, EspPoint origin, guint slot,
            guint n_children, double progress)
{
  const EspNet *net = cell->trace->net;
  const guint child = esp_tree_get_child (&cell->trace->tree, cell->node, slot);
  const gboolean used = child != ESP_NONE;
  const EspBox port = get_port (origin, 1 + slot, n_children);
  const double share = esp_ease (progress, 0, ESP_TRAVEL_TIME);
  g_autofree char *name = used ? name_child (slot, n_children, esp_cell_count_ports (cell))
                               : g_strdup (net->context != ESP_NO_WEIGHT ? _ ("nil: y") : _ ("nil: 0"));
  EspPoint corners[5], curve[ESP_ROUTE_POINTS];

  route_loop (origin, slot, n_children, corners);
  esp_draw_wire (scene, corners, 5,
                 (EspInk){ 0,
                           !used          ? view->palette->line
                           : cell->active ? view->palette->accent
                                          : view->palette->muted,
                           used ? 1.5 : 1.1, !used });
  esp_copy_draw_strip (esp_cell_get_input (cell, slot), scene, view, port, used ? cell->arrived : 1,
                       used ? (EspRef){ ESP_REF_NEURON, child, net->child_bank }
                            : (EspRef){ ESP_REF_NIL, cell->node, .unit = slot });
  name_port (scene, view, port, name);
  if (used && share > 0 && share < 1)
    esp_copy_draw_in_transit (
        esp_cell_get_input (cell, slot), scene, view,
        esp_box_around (esp_curve_along (curve, esp_round_corners (corners, 5, 10, curve), share), 18, 11));
}

/* The arrows between the ports, the funnel and the code. */
static void
draw_arrows (EspScene *scene, const EspView *view, EspPoint origin, guint n_children, gboolean upward)
{
  for (guint port = 0; port <= n_children + 1; port++)
    {
      const gboolean is_code = port > n_children;
      const double x =
          is_code ? origin.x + WIDTH / 2 : esp_box_centre (get_port (origin, port, n_children)).x;
      const EspPoint low = { x, origin.y + (is_code ? FUNNEL : PORTS - 1) },
                     high = { x, origin.y + (is_code ? CODE + STRIP : FUNNEL + FUNNEL_HEIGHT) };

      esp_scene_add_arrow (scene, upward ? low : high, upward ? high : low,
                           (EspInk){ 0, view->palette->muted, 1.3 });
    }
}

static void
name_code (EspScene *scene, const EspView *view, EspPoint origin)
{
  const EspBox code = esp_block_get_code (origin);

  esp_scene_add_text_within (scene, _ ("code"), (EspPoint){ code.x - 6, code.y + STRIP / 2 },
                             (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->muted, 1 }, 60);
}

void
esp_encoder_block_draw (const EspCell *cell, EspScene *scene, const EspView *view, EspPoint origin,
                        double progress)
{
  const guint n_children = CLAMP (esp_cell_count_ports (cell), 1, MAX_CHILDREN);
  g_autofree char *label = esp_words_for_label (&cell->trace->tree, cell->node);

  esp_scene_set_group (scene, "encoder");
  draw_funnel (cell->trace->net, scene, view, (EspBox){ origin.x, origin.y + FUNNEL, WIDTH, FUNNEL_HEIGHT },
               CODE_WIDTH / WIDTH, "f", cell->active);
  draw_arrows (scene, view, origin, n_children, TRUE);
  draw_label (scene, view, get_port (origin, 0, n_children), label);
  esp_copy_draw_strip (esp_cell_get_code (cell), scene, view, esp_block_get_code (origin), cell->fill,
                       (EspRef){ ESP_REF_NEURON, cell->node, cell->trace->net->code_bank });
  name_code (scene, view, origin);
  for (guint slot = 0; slot < n_children; slot++)
    draw_input (cell, scene, view, origin, slot, n_children, progress);
}

static EspStrip
get_decoded_code (const EspSubject *subject, guint node)
{
  const EspNet *net = subject->trace->net;
  const EspDecodingStep *step = esp_decoding_get_step (subject->decoding, subject->decoding->step_of[node]);

  return (EspStrip){ esp_decoding_get_floats (subject->decoding, step->code), step->width,
                     subject->trace->ranges[net->output != NULL ? net->answer_bank : net->code_bank],
                     .limit = esp_strip_get_limit (net) };
}

void
esp_decoder_block_draw (const EspSubject *subject, EspScene *scene, const EspView *view, EspPoint origin)
{
  const EspTree tree = esp_dataset_get_tree (subject->decoding->tree, 0);
  const guint root = esp_tree_root (&tree), fan_out = subject->decoding->decoder->alphabet->fan_out,
              n_children = MIN (fan_out, MAX_CHILDREN);
  const double fill = view->time >= esp_trace_count_steps (subject->trace);
  g_autofree char *label = esp_words_for_label (&tree, root);

  esp_scene_set_group (scene, "decoder");
  draw_funnel (subject->trace->net, scene, view,
               (EspBox){ origin.x, origin.y + FUNNEL, WIDTH, FUNNEL_HEIGHT }, CODE_WIDTH / WIDTH, "g", FALSE);
  draw_arrows (scene, view, origin, n_children, FALSE);
  draw_label (scene, view, get_port (origin, 0, n_children), fill > 0 ? label : "");
  esp_copy_draw_strip (get_decoded_code (subject, root), scene, view, esp_block_get_code (origin), fill,
                       esp_ref_for_letter ('g'));
  name_code (scene, view, origin);
  for (guint slot = 0; slot < n_children; slot++)
    {
      const guint child = esp_tree_get_child (&tree, root, slot);
      const gboolean stops = child == ESP_NONE && fill > 0;
      const EspBox port = get_port (origin, 1 + slot, n_children);
      g_autofree char *name = stops ? g_strdup ("nil") : name_child (slot, n_children, fan_out);
      EspPoint loop[5];

      route_loop (origin, slot, n_children, loop);
      esp_draw_wire (
          scene, (const EspPoint[]){ loop[4], loop[3], loop[2], loop[1], loop[0] }, 5,
          (EspInk){ 0, stops ? view->palette->line : view->palette->muted, stops ? 1.1 : 1.5, stops });
      esp_copy_draw_strip (child != ESP_NONE ? get_decoded_code (subject, child) : (EspStrip){ 0 }, scene,
                           view, port, fill, esp_ref_for_letter ('g'));
      name_port (scene, view, port, name);
    }
}

void
esp_head_block_draw (const EspCell *head, EspScene *scene, const EspView *view, EspBox box)
{
  const EspBox funnel = { box.x + box.width / 2 - 70, box.y + box.height - 46, 140, 46 };

  esp_scene_set_group (scene, "head");
  draw_funnel (head->trace->net, scene, view, funnel, 0.7, "h", head->active);
  if (!head->trace->net->schema.target->has_trees)
    {
      esp_scene_add_arrow (scene, esp_box_at (funnel, 0.5, 0),
                           (EspPoint){ funnel.x + funnel.width / 2, funnel.y - 11 },
                           (EspInk){ 0, view->palette->muted, 1.3 });
      esp_cell_draw_answer (head, scene, view, (EspPoint){ box.x + box.width / 2, box.y + 10 }, 16,
                            box.width);
    }
}
