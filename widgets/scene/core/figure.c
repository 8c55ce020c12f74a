/* What all figures share: counting references, fitting to a room, and drawing. */
#include "scene/core/figure.h"

gpointer
esp_figure_new (const EspFigureKind *kind, gsize size)
{
  EspFigure *self = g_malloc0 (size);

  self->kind = kind;
  return self;
}

EspFigure *
esp_figure_ref (const EspFigure *self)
{
  return esp_shared_acquire (self);
}

void
esp_figure_unref (EspFigure *self)
{
  if (!esp_shared_release (self))
    return;
  if (self->kind->clear != NULL)
    self->kind->clear (self);
  g_free (self);
}

EspFigure *
esp_figure_fit (const EspFigure *self, const EspRoom *room)
{
  return self->kind->fit != NULL ? self->kind->fit (self, room) : esp_figure_ref (self);
}

gboolean
esp_figure_locate_step (const EspFigure *self, double time, EspBox *box)
{
  return self->kind->focus != NULL && self->kind->locate != NULL
         && self->kind->locate (self, self->kind->focus (self, (guint) ceil (MIN (time, self->n_steps))),
                                box);
}

EspView
esp_figure_get_whole_view (const EspFigure *self, const EspPalette *palette)
{
  return (EspView){ palette, self->n_steps, 1, self->bounds };
}

EspScene *
esp_figure_draw (const EspFigure *self, const EspView *view)
{
  EspScene *scene = esp_scene_new ();

  scene->wording = view->wording;
  self->kind->draw (self, scene, view);
  if (self->kind->fit != NULL)
    esp_scene_drop_small_text (scene, esp_view_get_least_type (view));
  return scene;
}

EspScene *
esp_figure_draw_legend (const EspFigure *self, const EspView *view)
{
  EspScene *scene = esp_scene_new ();

  scene->wording = view->wording;
  esp_scene_set_group (scene, "legend");
  if (self->kind->draw_legend != NULL)
    self->kind->draw_legend (self, scene, view);
  return scene;
}

char *
esp_figure_caption (const EspFigure *self, guint step)
{
  g_autofree char *text =
      self->kind->caption != NULL ? self->kind->caption (self, MIN (step, self->n_steps)) : NULL;

  return text != NULL ? esp_type_isolate (text) : NULL;
}

char *
esp_figure_describe (const EspFigure *self, EspRef ref)
{
  g_autofree char *text =
      self->kind->describe != NULL && ref.kind != ESP_REF_NONE ? self->kind->describe (self, ref) : NULL;

  return text != NULL ? esp_type_isolate (text) : NULL;
}
