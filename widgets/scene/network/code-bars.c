/* A code as bars that can be dragged. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/core/marks.h"
#include "scene/network/decoding-figures.h"

#define AXIS_WIDTH 30.0

typedef struct
{
  EspFigure figure;
  EspSubject *subject;
  const float *code;
  EspSpan original;
  guint count;
  double range;
} Bars;

static EspBox
frame_in (EspBox room)
{
  return (EspBox){ room.x + AXIS_WIDTH, room.y + 7, MAX (room.width - AXIS_WIDTH - 2, 1),
                   MAX (room.height - 14, 1) };
}

static double
height_of (const Bars *self, EspBox frame, double value)
{
  return frame.y + frame.height * (1 - CLAMP (value / self->range, -1, 1)) / 2;
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Bars *self = (const Bars *) figure;
  const EspPalette *palette = view->palette;
  const EspBox frame = frame_in (view->visible);
  const double pitch = frame.width / self->count, zero = height_of (self, frame, 0);

  for (int level = -1; level <= 1; level++)
    {
      const double y = height_of (self, frame, level * self->range);

      esp_scene_add_line (scene, (EspPoint){ frame.x, y }, (EspPoint){ frame.x + frame.width, y },
                          (EspInk){ 0, level == 0 ? palette->line : palette->grid, 1 });
      esp_scene_add_text (scene, esp_numeral_rounded (level * self->range, 2).text,
                          (EspPoint){ frame.x - 4, y }, (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted, 1 });
    }
  for (guint i = 0; i < self->count; i++)
    {
      const EspRef ref = { ESP_REF_ITEM, .unit = i };
      const EspBox column = { frame.x + i * pitch, frame.y, pitch, frame.height };
      const double y = height_of (self, frame, self->code[i]),
                   before = height_of (self, frame, i < self->original.width ? self->original.values[i] : 0);

      if (esp_ref_equal (ref, view->hovered) || esp_ref_equal (ref, view->selected))
        esp_scene_add_box (scene, column, 2, (EspInk){ esp_color_fade (palette->accent, 0.18) });
      esp_scene_add_box (scene,
                         (EspBox){ column.x + 0.14 * pitch, MIN (y, zero), 0.72 * pitch, fabs (y - zero) }, 0,
                         (EspInk){ self->code[i] < 0 ? palette->negative : palette->positive });
      if (self->subject->edited)
        esp_scene_add_line (scene, (EspPoint){ column.x + 0.06 * pitch, before },
                            (EspPoint){ column.x + 0.94 * pitch, before }, (EspInk){ 0, palette->ink, 1.2 });
      esp_scene_add_hit (scene, column, ref);
    }
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const Bars *self = (const Bars *) figure;

  if (ref.kind != ESP_REF_ITEM || ref.unit >= self->count)
    return NULL;
  return g_strdup_printf (_ ("Entry %zu: %s. Drag to change it"), ref.unit + 1,
                          esp_numeral_fixed (self->code[ref.unit], 3).text);
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const gsize unit =
      from.kind == ESP_REF_ITEM ? from.unit + (step == ESP_MOVE_RIGHT) - (step == ESP_MOVE_LEFT) : 0;

  return unit < ((const Bars *) figure)->count ? (EspRef){ ESP_REF_ITEM, .unit = unit } : from;
}

static void
clear (EspFigure *figure)
{
  esp_subject_unref (((Bars *) figure)->subject);
}

static const EspFigureKind kind = { draw, .describe = describe, .move = move, .clear = clear };

EspFigure *
esp_code_bars_figure_new (const EspSubject *subject)
{
  Bars *self = esp_figure_new (&kind, sizeof (Bars));
  const EspDecodingStep *root = esp_decoding_get_step (subject->decoding, 0);
  const EspNet *net = subject->trace->net;

  self->figure.elastic = TRUE;
  self->figure.bounds = (EspBox){ 0, 0, 440, 90 };
  self->subject = esp_subject_ref (subject);
  self->code = esp_decoding_get_floats (subject->decoding, root->code);
  self->original = esp_trace_get_decoder_input (subject->trace);
  self->count = (guint) MIN (root->width, ESP_MAX_STRIP);
  self->range = subject->trace->ranges[net->output != NULL ? net->answer_bank : net->code_bank];
  return &self->figure;
}

gboolean
esp_code_bars_pick (const EspFigure *figure, EspBox room, EspPoint point, guint *unit, float *value)
{
  const Bars *self = (const Bars *) figure;
  const EspBox frame = frame_in (room);

  if (figure->kind != &kind)
    return FALSE;
  *unit = (guint) CLAMP ((point.x - frame.x) / frame.width * self->count, 0, self->count - 1);
  *value = (float) (self->range * CLAMP (1 - 2 * (point.y - frame.y) / frame.height, -1, 1));
  return TRUE;
}
