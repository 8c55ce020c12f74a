/* Draws chips, notes, headings and wires. */
#include "scene/lab/chips.h"

void
esp_chip_draw (const EspChip *self, EspScene *scene, const EspView *view, EspBox box)
{
  const EspPalette *palette = view->palette;
  const EspColor edge = self->color > 0 ? esp_palette_class (palette, self->color - 1) : palette->line;
  const EspColor fill = self->hollow      ? palette->paper
                        : self->color > 0 ? esp_color_mix (palette->paper, edge, 0.28)
                                          : palette->panel;
  const EspColor ink = self->hollow && self->color == 0 ? palette->muted : palette->ink;

  esp_scene_add_box (
      scene, box, MIN (4, box.width / 4),
      (EspInk){ esp_color_mix (palette->paper, fill, self->shown),
                self->lit ? palette->accent
                          : esp_color_mix (palette->grid, edge, self->shown * (self->hollow ? 0.6 : 1)),
                MIN (self->lit ? 2.2 : 1.1, box.width / 4) });
  if (self->text == NULL || !esp_view_shows_text (view))
    return;

  const gboolean roomy =
      box.height >= 20 && esp_type_measure (self->text, ESP_TYPE_SIZE, ESP_FACE_PLAIN) <= box.width - 2;
  esp_scene_add_text_within (scene, self->text, esp_box_centre (box),
                             (EspType){ roomy ? ESP_TYPE_SIZE : ESP_SMALL_TYPE_SIZE,
                                        esp_color_mix (palette->line, ink, self->shown), 0.5 },
                             box.width - 1);
}

double
esp_plate_add_note (EspScene *scene, const EspView *view, const char *text, EspPoint at, double align)
{
  return esp_scene_add_text (scene, text, at, (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->muted, align });
}

double
esp_plate_measure_note (const char *text)
{
  return esp_type_measure (text, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN);
}

double
esp_plate_add_heading (EspScene *scene, const EspView *view, const char *text, EspPoint at, double align)
{
  return esp_scene_add_text (scene, text, at,
                             (EspType){ ESP_TYPE_SIZE, view->palette->ink, align, ESP_FACE_BOLD });
}

double
esp_plate_measure_heading (const char *text)
{
  return esp_type_measure (text, ESP_TYPE_SIZE, ESP_FACE_BOLD);
}

void
esp_plate_add_wire (EspScene *scene, EspPoint from, EspPoint to, gboolean level, EspInk ink)
{
  const EspPoint pull = { level ? 0.45 * (to.x - from.x) : 0, level ? 0 : 0.45 * (to.y - from.y) };
  const EspPoint curve[] = {
    from, { from.x + pull.x, from.y + pull.y }, { to.x - pull.x, to.y - pull.y }, to
  };

  esp_scene_add_path (scene, ESP_ITEM_CURVE, curve, 4, ink);
}
