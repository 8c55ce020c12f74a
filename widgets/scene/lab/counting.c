/* The marks of a tree in a row, and under them the count of b less e, which is 0 where a subtree ends. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "lab/constructions/decode.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"
#include "scene/tree/words.h"

/* There is a step for each look at a mark, and a last one that shows the root's counts again. */
typedef struct
{
  EspPlate plate;
  const EspDecode *decode;
  EspNodeMark *marks;
  guint *found;  /* for each mark, the step in which its subtree is cut out */
  guint highest; /* count */

  EspBox *boxes; /* for each mark; the plate's layout */
  guint n_shown;
  double bars; /* the height of the highest */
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

static double
get_line_height (const Counting *self)
{
  return self->boxes[0].height + self->bars + 26;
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
  const double base = box.y + box.height + 4, height = grown * scan->count * self->bars / self->highest;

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
  for (guint i = 0; i < self->n_shown; i++)
    if (esp_box_meets (self->boxes[i], view->visible))
      draw_mark (self, scene, view, i, now);
  esp_scene_set_group (scene, "counts");
  for (const EspScan *scan = now - (now->at - now->first - 2);
       scan <= now && scan->at < self->n_shown && view->time > 0; scan++)
    draw_count (self, scene, view, scan,
                scan < now ? 1 : esp_ease (esp_view_get_progress (view, step), 0, 0.6));
  esp_plate_add_note (scene, view, _ ("marks"), (EspPoint){ -8, self->boxes[0].height / 2 }, 1);
  esp_plate_add_note (scene, view, "b − e", (EspPoint){ -8, self->boxes[0].height + 13 }, 1);
  esp_plate_add_rest (scene, view, self->decode->marks->len - self->n_shown,
                      (EspPoint){ 0, self->boxes[self->n_shown - 1].y + get_line_height (self) + 2 }, 0);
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

  if (ref.kind != ESP_REF_ITEM || ref.unit >= self->n_shown)
    return esp_plate_locate (figure, ref, box);
  *box = self->boxes[ref.unit];
  return TRUE;
}

static void
release (EspPlate *plate)
{
  const Counting *self = (const Counting *) plate;

  g_free (self->marks);
  g_free (self->found);
}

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

/* Sets the marks in lines of at most @limit, and returns the number of lines. */
static guint
wrap (Counting *self, double limit, gboolean compact)
{
  const double height = self->boxes[0].height = compact ? 19 : 26;
  guint line = 0;
  double x = 0;

  self->bars = compact ? MIN (18, 5 * self->highest) : MIN (64, 14 * self->highest);
  for (guint i = 0; i < self->decode->marks->len; i++)
    {
      g_autofree char *text = text_of (self, get_mark (self, i));
      const double width = compact
                               ? CLAMP (esp_plate_measure_note (text) + 3, 12, 60)
                               : CLAMP (esp_type_measure (text, ESP_TYPE_SIZE, ESP_FACE_PLAIN) + 5, 14, 70);

      if (x + width > limit)
        {
          line++;
          x = 0;
        }
      self->boxes[i] = (EspBox){ x, line * get_line_height (self), width, height };
      x += width + (compact ? 1 : 2);
    }
  return line + 1;
}

static void
arrange (EspPlate *plate)
{
  Counting *self = (Counting *) plate;
  const guint count = self->decode->marks->len;
  const double margin = MAX (esp_plate_measure_note (_ ("marks")), 30) + 10,
               limit = plate->room.width - margin - 4;
  double width = 0;

  plate->layout = self->boxes = g_new0 (EspBox, count);

  guint n_lines = wrap (self, limit, FALSE);
  if (n_lines * get_line_height (self) > 0.45 * plate->room.height)
    n_lines = wrap (self, limit, TRUE);

  const double height =
      esp_plate_count_lines (plate, n_lines, get_line_height (self), 0) * get_line_height (self);
  for (self->n_shown = 0; self->n_shown < count && self->boxes[self->n_shown].y < height - 1; self->n_shown++)
    width = MAX (width, self->boxes[self->n_shown].x + self->boxes[self->n_shown].width);
  esp_plate_frame (
      plate,
      (EspBox){ -margin, 0, margin + width + 4, height + (self->n_shown < count ? ESP_PLATE_NOTE : 0) },
      FALSE);
}

static const EspPlateKind kind = { { draw, NULL, caption, esp_plate_describe, focus, locate, esp_plate_move,
                                     ESP_PLATE_METHODS },
                                   sizeof (Counting),
                                   arrange,
                                   release };

EspFigure *
esp_counting_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspDecode *decode = (const EspDecode *) outcome;
  Counting *self = esp_plate_new (&kind, outcome, decode->scans->len + 1);

  self->decode = decode;
  self->marks = esp_marks_new_colored (&decode->tree);
  note_findings (self);
  esp_plate_set_tree (&self->plate, &decode->tree, self->marks, decode->fan_out);
  return esp_plate_finish (&self->plate);
}
