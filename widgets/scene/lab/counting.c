/* The marks of a tree in a row, and under them the count of b less e, which is 0 where a subtree ends. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "lab/constructions/decode.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"
#include "scene/tree/words.h"

#define CELL_HEIGHT 26.0
#define BARS 64.0
#define LINE (CELL_HEIGHT + BARS + 44)

/* There is a step for each look at a mark, and a last one that shows the root's counts again. */
typedef struct
{
  EspPlate plate;
  const EspDecode *decode;
  EspNodeMark *marks;
  EspBox *boxes; /* for each mark */
  guint *found;  /* for each mark, the step in which its subtree is cut out */
  guint highest; /* count */
} Counting;

static const EspMark *
get_mark (const Counting *self, guint index)
{
  return &g_array_index (self->decode->marks, EspMark, index);
}

/* For a @step from 0. */
static const EspScan *
get_scan (const Counting *self, guint step)
{
  const GArray *scans = self->decode->scans;

  return &g_array_index (scans, EspScan, step < scans->len ? step : self->decode->marks->len - 4);
}

static EspRef
ref_of (const EspToken *token)
{
  return token->is_nil ? (EspRef){ ESP_REF_NIL, token->node, .unit = token->slot }
                       : (EspRef){ ESP_REF_NODE, token->node };
}

static char *
text_of (const Counting *self, const EspMark *mark)
{
  return mark->kind == ESP_MARK_LABEL && !mark->token.is_nil
             ? esp_words_for_label (&self->decode->tree, mark->token.node)
             : esp_mark_to_text (mark, &self->decode->tree);
}

static void
draw_mark (const Counting *self, EspScene *scene, const EspView *view, guint index, const EspScan *scan)
{
  const EspMark *mark = get_mark (self, index);
  const gboolean running = view->time > 0 && view->time <= self->decode->scans->len;
  const gboolean found = view->time >= self->found[index] - 0.5;
  g_autofree char *text = text_of (self, mark);

  esp_chip_draw (
      &(EspChip){ text, found && !mark->token.is_nil ? self->marks[mark->token.node].color : 0,
                  index >= scan->first && index <= scan->last ? 1 : 0.15, !found || mark->token.is_nil,
                  (running && index == scan->at) || esp_view_points_at (view, ref_of (&mark->token)) },
      scene, view, self->boxes[index]);
  esp_scene_add_hit (scene, self->boxes[index], ref_of (&mark->token));
}

/* A bar takes the colour of its subtree once that has ended. */
static void
draw_count (const Counting *self, EspScene *scene, const EspView *view, const EspScan *scan, double grown)
{
  const EspPalette *palette = view->palette;
  const EspBox box = self->boxes[scan->at];
  const EspToken *top = &get_mark (self, scan->from)->token;
  const EspColor color = view->time < self->found[scan->from] - 0.5 ? palette->accent
                         : top->is_nil                              ? palette->line
                                       : esp_palette_class (palette, self->marks[top->node].color - 1);
  const double base = box.y + box.height + 8, height = grown * scan->count * MIN (BARS / self->highest, 14);

  esp_scene_add_box (scene, (EspBox){ box.x, base, box.width, MAX (height, 1.5) }, 1.5,
                     (EspInk){ esp_color_fade (color, scan->count > 0 ? 0.5 : 1) });
  if (esp_view_shows_text (view))
    esp_scene_add_text (scene, esp_numeral_exact (scan->count).text,
                        (EspPoint){ box.x + box.width / 2, base + height + 10 },
                        (EspType){ scan->count > 0 ? ESP_SMALL_TYPE_SIZE : ESP_TYPE_SIZE,
                                   scan->count > 0 ? palette->muted : palette->ink, 0.5,
                                   scan->count > 0 ? ESP_FACE_PLAIN : ESP_FACE_BOLD });
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Counting *self = (const Counting *) figure;
  const guint step = esp_view_get_step (view, figure->n_steps);
  const EspScan *now = get_scan (self, step);

  esp_plate_draw_tree (&self->plate, scene, view);
  esp_scene_set_group (scene, "marks");
  for (guint i = 0; i < self->decode->marks->len; i++)
    if (esp_box_meets (self->boxes[i], view->visible))
      draw_mark (self, scene, view, i, now);
  esp_scene_set_group (scene, "counts");
  for (const EspScan *scan = now - (now->at - now->first - 2); scan <= now && view->time > 0; scan++)
    draw_count (self, scene, view, scan,
                scan < now ? 1 : esp_ease (esp_view_get_progress (view, step), 0, 0.6));
  esp_plate_add_note (scene, view, _ ("marks"), (EspPoint){ -8, CELL_HEIGHT / 2 }, 1);
  esp_plate_add_note (scene, view, "b − e", (EspPoint){ -8, CELL_HEIGHT + 16 }, 1);
}

static char *
caption (const EspFigure *figure, guint step)
{
  const Counting *self = (const Counting *) figure;

  if (step == 0)
    return g_strdup (
        _ ("Each subtree stands between a b and an e; the root’s label comes right after the first b"));
  if (step == figure->n_steps)
    return g_strdup (
        _ ("Every subtree is cut out, so the tree is back; the bars show the counts under the root"));

  const EspScan *scan = get_scan (self, step - 1);
  const EspToken *sought = &get_mark (self, scan->from)->token;
  g_autofree char *name = esp_words_for_node (&self->decode->tree, scan->node);
  if (scan->count == 0 && sought->is_nil)
    return g_strdup_printf (_ ("The count is 0 again: child %u of %s is empty"), sought->slot + 1, name);
  if (scan->count == 0)
    return g_strdup_printf (_ ("The count is 0 again: child %u of %s ends here"), sought->slot + 1, name);

  const EspMarkKind met = get_mark (self, scan->at)->kind;
  return g_strdup_printf (met == ESP_MARK_BEGIN ? _ ("Seeking child %u of %s: a b raises the count to %u")
                          : met == ESP_MARK_END ? _ ("Seeking child %u of %s: an e lowers the count to %u")
                                                : _ ("Seeking child %u of %s: the count stays at %u"),
                          sought->slot + 1, name, scan->count);
}

static EspRef
focus (const EspFigure *figure, guint step)
{
  return (EspRef){ ESP_REF_ITEM, .unit = get_scan ((const Counting *) figure, MAX (step, 1) - 1)->at };
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  const Counting *self = (const Counting *) figure;

  if (ref.kind != ESP_REF_ITEM || ref.unit >= self->decode->marks->len)
    return esp_plate_locate (figure, ref, box);
  *box = self->boxes[ref.unit];
  return TRUE;
}

static void
clear (EspFigure *figure)
{
  const Counting *self = (const Counting *) figure;

  g_free (self->marks);
  g_free (self->boxes);
  g_free (self->found);
  esp_plate_clear (figure);
}

static const EspFigureKind kind = { draw,  NULL,   caption,        esp_plate_describe,
                                    focus, locate, esp_plate_move, clear };

static void
note_findings (Counting *self)
{
  self->found = g_new0 (guint, self->decode->marks->len);
  for (guint step = 0; step < self->decode->scans->len; step++)
    {
      const EspScan *scan = get_scan (self, step);
      const EspToken *token = &get_mark (self, scan->from)->token;

      self->highest = MAX (self->highest, scan->count);
      if (scan->count > 0)
        continue;
      self->found[scan->from] = self->found[scan->from + 1] = self->found[scan->at] = step + 1;
      if (!token->is_nil)
        self->marks[token->node].step = step + 1;
    }
}

/* Returns: the box around the lines of marks. */
static EspBox
arrange (Counting *self)
{
  const guint count = self->decode->marks->len;
  const double limit = MAX (780, sqrt (3 * 19 * count * LINE));
  EspBox all = { 0 };
  EspPoint at = { 0 };

  self->boxes = g_new (EspBox, count);
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *text = text_of (self, get_mark (self, i));
      const double width = CLAMP (esp_type_measure (text, ESP_TYPE_SIZE, ESP_FACE_PLAIN) + 5, 14, 70);

      at = at.x + width > limit ? (EspPoint){ 0, at.y + LINE } : at;
      self->boxes[i] = (EspBox){ at.x, at.y, width, CELL_HEIGHT };
      all = esp_box_union (all, self->boxes[i]);
      at.x += width + 2;
    }
  all.height += MIN (BARS, 14 * self->highest) + 28;
  return all;
}

EspFigure *
esp_counting_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspDecode *decode = (const EspDecode *) outcome;
  Counting *self = esp_plate_new (&kind, sizeof (Counting), outcome, decode->scans->len + 1);

  self->decode = decode;
  self->marks = esp_marks_new_colored (&decode->tree);
  note_findings (self);

  const EspBox rows = arrange (self);
  const double room = MAX (rows.width, 400), tall = MAX (240, room / 4),
               margin = MAX (esp_plate_measure_note (_ ("marks")), 30) + 10;
  const EspBox tree = esp_plate_set_tree (&self->plate, &decode->tree, self->marks, decode->fan_out,
                                          (EspBox){ (rows.width - room) / 2, -18 - tall, room, tall }, 1);
  self->plate.figure.bounds =
      esp_box_union (tree, (EspBox){ -margin, 0, rows.width + margin + 4, rows.height });
  return &self->plate.figure;
}
