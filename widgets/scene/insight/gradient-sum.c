/* Draws how the shares of the copies add up to the gradient. */
#include "scene/insight/gradient-sum.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/tree/words.h"

#define WIDTH 250.0
#define PADDING 12.0
#define GAP 7.0
#define MAP_TOP 56.0
#define MAP_HEIGHT 64.0
#define STAIRS_HEIGHT 60.0
#define NAME_HEIGHT 46.0
#define NAME_PITCH 13.5
#define MAX_STAIRS 200
#define MAX_JUDGED_COPIES 8

/* A frame adds up no more products than this; the maps of a larger tree wait for its last copy. */
#define MAX_PRODUCTS 4e6

static guint
count_copies (const EspGradientSum *self)
{
  return self->backward->trace->tree.n_nodes;
}

static guint
node_of (const EspGradientSum *self, guint copy)
{
  return self->backward->trace->nodes[count_copies (self) - 1 - copy];
}

static gboolean
reads_children (const EspNet *net, const EspWire *wire)
{
  const EspOperation *operation =
      wire->origin == ESP_FROM_BANK ? &esp_net_get_bank (net, wire->bank)->operation : NULL;

  return wire->origin == ESP_FROM_CHILD
         || (operation != NULL && operation->operands[0].origin == ESP_FROM_CHILD);
}

/* The first bank that reads the children, and by preference one that is no gate. That wire is a bank's last.
 */
static const EspShelf *
choose_shelf (const EspGradientSum *self)
{
  const EspNet *net = self->backward->trace->net;
  const EspShelf *chosen = &g_array_index (self->shelves, EspShelf, 0);

  for (guint i = self->shelves->len, best = 0; i-- > 0;)
    {
      const EspShelf *shelf = &g_array_index (self->shelves, EspShelf, i);
      const EspBank *bank = shelf->bank != ESP_NONE ? esp_net_get_bank (net, shelf->bank) : NULL;
      const guint merit = bank != NULL && reads_children (net, &bank->wires[bank->n_wires - 1])
                              ? 1 + (bank->activation != ESP_LOGISTIC)
                              : 0;

      chosen = merit >= best ? shelf : chosen;
      best = MAX (best, merit);
    }
  return chosen;
}

static void
place_blocks (EspGradientSum *self)
{
  const double room = WIDTH - 2 * PADDING, gaps = (self->n_blocks - 1) * GAP,
               columns = self->n_blocks * self->blocks->columns;
  const double cell = MIN (MIN ((room - gaps) / columns, MAP_HEIGHT / self->blocks->rows), 24);
  const double width = cell * self->blocks->columns, height = cell * self->blocks->rows;

  for (guint b = 0; b < self->n_blocks; b++)
    self->blocks[b].box =
        (EspBox){ (WIDTH - cell * columns - gaps) / 2 + b * (width + GAP), MAP_TOP, width, height };
  self->stairs = (EspBox){ PADDING + 10, MAP_TOP + height + 46, room - 10, STAIRS_HEIGHT };
  self->box = (EspBox){ 0, 0, WIDTH, self->stairs.y + STAIRS_HEIGHT + NAME_HEIGHT + 28 };
}

static double *
add_shares (const EspGradientSum *self, gsize parameter)
{
  double *sums = g_new0 (double, count_copies (self) + 1);
  EspSynapse synapse;

  esp_net_find_synapse (self->backward->trace->net, parameter, &synapse);
  for (guint copy = 0; copy < count_copies (self); copy++)
    sums[copy + 1] = sums[copy] + esp_backward_get_share (self->backward, &synapse, node_of (self, copy));
  return sums;
}

/* How much the first copies add to the weight's gradient, apart from the one that adds most. That one counts
 * a little, for a tree in which only one has a share. */
static double
measure_sharing (const EspGradientSum *self, gsize parameter)
{
  double sum = 0, largest = 0;
  EspSynapse synapse;

  esp_net_find_synapse (self->backward->trace->net, parameter, &synapse);
  for (guint copy = 0; copy < MIN (count_copies (self), MAX_JUDGED_COPIES); copy++)
    {
      const double size = fabs (esp_backward_get_share (self->backward, &synapse, node_of (self, copy)));

      sum += size;
      largest = fmax (largest, size);
    }
  return sum - 0.99 * largest;
}

void
esp_gradient_sum_init (EspGradientSum *self, const EspBackward *backward)
{
  const float *gradient = backward->gradient.values;
  double largest = 0, best = -1;

  *self = (EspGradientSum){ backward, esp_shelves_new (backward->trace) };

  const EspShelf *shelf = choose_shelf (self);
  guint first = shelf->blocks->len - 1;
  while (first > 0 && esp_shelf_get_block (shelf, first - 1)->origin == ESP_FROM_CHILD)
    first--;
  self->bank = shelf->bank;
  self->blocks = esp_shelf_get_block (shelf, first);
  self->n_blocks = shelf->blocks->len - first;
  self->followed = self->blocks->parameters[0];
  for (const EspBlock *block = self->blocks; block < self->blocks + self->n_blocks; block++)
    for (guint i = 0; i < block->rows * block->columns; i++)
      {
        const gsize parameter = esp_block_get_parameter (block, i % block->rows, i / block->rows);
        const double sharing = measure_sharing (self, parameter);

        block->values[i] = gradient[parameter];
        largest = fmax (largest, fabsf (gradient[parameter]));
        self->followed = sharing > best ? parameter : self->followed;
        best = fmax (best, sharing);
      }
  self->range = (float) esp_round_up (0.6 * largest);
  self->sums = add_shares (self, self->followed);
  place_blocks (self);
}

void
esp_gradient_sum_clear (EspGradientSum *self)
{
  g_array_unref (self->shelves);
  g_free (self->sums);
}

gsize
esp_gradient_sum_choose (const EspGradientSum *self, EspRef selected, EspSynapse *synapse)
{
  const EspNet *net = self->backward->trace->net;

  if (selected.kind == ESP_REF_WEIGHT && esp_net_find_synapse (net, selected.parameter, synapse)
      && !esp_net_get_bank (net, synapse->bank)->in_head && esp_backward_has_bank (net, synapse->bank))
    return selected.parameter;
  esp_net_find_synapse (net, self->followed, synapse);
  return self->followed;
}

char *
esp_gradient_sum_format (double share)
{
  return g_strconcat (share > 0 ? "+" : "", esp_numeral_rounded (share, 2).text, NULL);
}

static void
draw_block (const EspGradientSum *self, EspScene *scene, const EspView *view, const EspBlock *block,
            guint n_added)
{
  const EspTrace *trace = self->backward->trace;
  const gboolean complete = n_added == count_copies (self),
                 affordable = (double) count_copies (self) * self->n_blocks * block->rows * block->columns
                              <= MAX_PRODUCTS;
  g_autofree float *partial = g_new0 (float, (gsize) block->rows * block->columns);

  for (guint column = 0; !complete && affordable && column < block->columns; column++)
    {
      EspSynapse synapse;

      esp_net_find_synapse (trace->net, block->parameters[column], &synapse);
      for (guint copy = 0; copy < n_added; copy++)
        esp_add (partial + (gsize) column * block->rows,
                 esp_backward_get_deltas (self->backward, node_of (self, copy), self->bank).values,
                 esp_synapse_get_input (&synapse, trace, node_of (self, copy)), block->rows);
    }
  esp_block_draw (block, scene, view, complete ? block->values : partial, self->range, FALSE,
                  (EspRef){ ESP_REF_WEIGHT, esp_tree_root (&trace->tree), self->bank });
  esp_scene_add_text_within (scene, block->title,
                             (EspPoint){ block->box.x + block->box.width / 2, block->box.y - 8 },
                             (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->muted, 0.5 },
                             self->n_blocks > 1 ? block->box.width + GAP - 1 : WIDTH - 2 * PADDING);
}

/* One stair for each copy, or for each few. */
typedef struct
{
  guint count, copies_each;
  double levels[MAX_STAIRS + 1]; /* the sum before each */
  double low, high, so_far;
} Stairs;

static Stairs
add_up (const EspGradientSum *self, gsize parameter, guint n_added)
{
  g_autofree double *own = parameter != self->followed ? add_shares (self, parameter) : NULL;
  const double *sums = own != NULL ? own : self->sums;
  Stairs stairs = { .copies_each = (count_copies (self) + MAX_STAIRS - 1) / MAX_STAIRS,
                    .so_far = sums[n_added] };

  while (stairs.count * stairs.copies_each < count_copies (self))
    {
      const double sum = sums[MIN ((stairs.count + 1) * stairs.copies_each, count_copies (self))];

      stairs.levels[++stairs.count] = isfinite (sum) ? sum : 0;
      stairs.low = MIN (stairs.low, stairs.levels[stairs.count]);
      stairs.high = MAX (stairs.high, stairs.levels[stairs.count]);
    }
  return stairs;
}

static double
height_of (const EspGradientSum *self, const Stairs *stairs, double level)
{
  return esp_box_at (self->stairs, 0,
                     stairs->high > stairs->low ? (stairs->high - level) / (stairs->high - stairs->low) : 0.5)
      .y;
}

/* Writes the name of each copy under its bar. Where the bars are too close for that, the largest come first.
 */
static void
name_stairs (const EspGradientSum *self, EspScene *scene, const EspView *view, const Stairs *stairs,
             guint n_shown)
{
  const EspTree *tree = &self->backward->trace->tree;
  const double pitch = self->stairs.width / stairs->count;
  float sizes[MAX_STAIRS];

  for (guint i = 0; i < stairs->count; i++)
    sizes[i] = (float) fabs (stairs->levels[i + 1] - stairs->levels[i]);
  while (stairs->copies_each == 1)
    {
      const guint largest = (guint) esp_argmax (sizes, stairs->count), node = node_of (self, largest);

      if (sizes[largest] < 0)
        return;
      for (guint i = 0; i < stairs->count; i++)
        sizes[i] = fabs ((double) i - largest) * pitch < NAME_PITCH ? -1 : sizes[i];
      if (largest >= n_shown)
        continue;

      g_autofree char *label = esp_words_for_label (tree, node);
      g_autofree char *name = *label != 0 ? g_strdup (label) : esp_words_for_leaves (tree, node, 40);
      const gboolean upright = esp_type_measure (name, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN) > pitch - 2;
      esp_scene_add_text_within (
          scene, name,
          (EspPoint){ self->stairs.x + (largest + 0.5) * pitch,
                      self->stairs.y + self->stairs.height + (upright ? 5 : 11) },
          (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->ink, upright ? 1 : 0.5, .upward = upright },
          NAME_HEIGHT);
    }
}

static EspPoint
draw_stairs (const EspGradientSum *self, EspScene *scene, const EspView *view, const Stairs *stairs,
             guint n_added)
{
  const EspPalette *palette = view->palette;
  const EspBox box = self->stairs;
  const double pitch = box.width / stairs->count, zero = height_of (self, stairs, 0);
  const guint n_shown = n_added == count_copies (self) ? stairs->count : n_added / stairs->copies_each;

  esp_scene_add_line (scene, (EspPoint){ box.x, zero }, (EspPoint){ box.x + box.width, zero },
                      (EspInk){ 0, palette->line, 0.8, TRUE });
  esp_scene_add_text (scene, "0", (EspPoint){ box.x - 4, zero },
                      (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted, 1 });
  for (guint i = 0; i < n_shown; i++)
    {
      const double from = height_of (self, stairs, stairs->levels[i]),
                   to = height_of (self, stairs, stairs->levels[i + 1]);
      const EspBox column = { box.x + i * pitch, box.y - 2, pitch, box.height + 4 };
      const guint node = node_of (self, i * stairs->copies_each);

      if ((view->selected.kind == ESP_REF_NODE && view->selected.node == node)
          || (view->hovered.kind == ESP_REF_NODE && view->hovered.node == node))
        esp_scene_add_box (scene, column, 2, (EspInk){ esp_color_fade (palette->accent, 0.2) });
      esp_scene_add_box (scene,
                         (EspBox){ column.x + 0.12 * pitch, MIN (from, to), 0.76 * pitch, fabs (to - from) },
                         0, (EspInk){ to > from ? palette->negative : palette->positive });
      esp_scene_add_line (scene, (EspPoint){ column.x + 0.12 * pitch, to },
                          (EspPoint){ MIN (column.x + 1.12 * pitch, box.x + box.width), to },
                          (EspInk){ 0, palette->ink, 0.9 });
      esp_scene_add_hit (scene, column, (EspRef){ ESP_REF_NODE, node });
    }
  name_stairs (self, scene, view, stairs, n_shown);
  return (EspPoint){ box.x + (n_shown + 0.5) * pitch, height_of (self, stairs, stairs->levels[n_shown]) };
}

EspPoint
esp_gradient_sum_draw (const EspGradientSum *self, EspScene *scene, const EspView *view, guint n_added)
{
  const EspPalette *palette = view->palette;
  const double room = WIDTH - 2 * PADDING;
  EspView marked = *view;
  EspSynapse synapse;

  marked.selected =
      (EspRef){ ESP_REF_WEIGHT, .parameter = esp_gradient_sum_choose (self, view->selected, &synapse) };

  const Stairs stairs = add_up (self, marked.selected.parameter, n_added);
  g_autofree char *name = esp_words_for_synapse (self->backward->trace, marked.selected.parameter);
  g_autofree char *sum = esp_gradient_sum_format (stairs.so_far);
  g_autofree char *total =
      g_strdup_printf (_ ("%u of %u shares add up to %s"), n_added, count_copies (self), sum);
  g_autofree char *into = g_strdup_printf (_ ("from the children into: %s"),
                                           esp_net_get_bank (self->backward->trace->net, self->bank)->name);

  esp_scene_set_group (scene, "sum");
  esp_scene_add_box (scene, self->box, 9, (EspInk){ palette->paper, palette->line, 1 });
  esp_scene_add_text_within (scene, _ ("Gradient of the shared weights"), (EspPoint){ PADDING, 16 },
                             (EspType){ 12, palette->ink, 0, ESP_FACE_BOLD }, room);
  esp_scene_add_text_within (scene, into, (EspPoint){ PADDING, 31 },
                             (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted }, room);
  for (guint b = 0; b < self->n_blocks; b++)
    draw_block (self, scene, &marked, &self->blocks[b], n_added);
  esp_scene_add_text_within (scene, _ ("One weight, copy by copy"),
                             (EspPoint){ PADDING, self->stairs.y - 30 },
                             (EspType){ 12, palette->ink, 0, ESP_FACE_BOLD }, room);
  esp_scene_add_text_within (scene, name, (EspPoint){ PADDING, self->stairs.y - 15 },
                             (EspType){ ESP_SMALL_TYPE_SIZE, palette->accent }, room);
  esp_scene_add_text_within (scene, total, (EspPoint){ WIDTH - PADDING, self->box.height - 15 },
                             (EspType){ 12, palette->ink, 1 }, room);
  return draw_stairs (self, scene, view, &stairs, n_added);
}
