/* Paints a canvas: its figure, legend, map and hover text. */
#include "appearance.h"
#include "canvas-private.h"
#include "scene/core/flow.h"
#include "scene/core/overview.h"
#include "scene/core/paint.h"

#define BUBBLE_WIDTH 300
#define BUBBLE_PADDING 7.0f
#define BUBBLE_GAP 16.0

/* The legend keeps its size, and takes as many rows as it needs. */
EspScene *
esp_canvas_draw_legend (EspCanvas *self)
{
  EspView view = esp_canvas_get_view (self);

  view.scale = view.scale > 0 ? view.scale : self->magnification;

  EspScene *legend = esp_figure_draw_legend (self->figure, &view);
  esp_flow_legend (legend, (esp_canvas_get_room (self).width - 2 * ESP_CANVAS_PADDING) / self->magnification,
                   0);
  return legend;
}

static void
paint_legend (EspCanvas *self, cairo_t *cr, EspBox room)
{
  g_autoptr (EspScene) legend = esp_canvas_draw_legend (self);

  esp_paint (cr, legend,
             (EspTransform){
                 self->magnification,
                 { ESP_CANVAS_PADDING,
                   room.height + (ESP_FLOW_LINE + ESP_CANVAS_LEGEND_MARGIN) * self->magnification / 2 } },
             1);
}

static void
paint_overview (EspCanvas *self, cairo_t *cr, EspBox room)
{
  const EspView view = esp_canvas_get_view (self);
  const EspTransform to_map = esp_overview_place (self->figure, room);
  g_autoptr (EspScene) frame = esp_scene_new ();

  if (self->map == NULL || self->map_palette != view.palette)
    {
      g_clear_pointer (&self->map, esp_scene_free);
      self->map = esp_overview_draw (self->figure, view.palette, to_map.scale);
      self->map_palette = view.palette;
    }
  esp_overview_mark (frame, self->figure, view.palette, to_map.scale, view.visible);
  esp_paint (cr, self->map, to_map, 1);
  esp_paint (cr, frame, to_map, 1);
}

/* Device pixels to one of the widget's. From GTK 4.12 on a surface has the property "scale", which may be a
 * fraction such as 1.5; asking for it by name also works in a program that was built with an older GTK. */
static double
get_density (GtkWidget *widget)
{
  GdkSurface *surface = gtk_native_get_surface (gtk_widget_get_native (widget));
  double density = gtk_widget_get_scale_factor (widget);

  if (surface != NULL && g_object_class_find_property (G_OBJECT_GET_CLASS (surface), "scale") != NULL)
    g_object_get (surface, "scale", &density, NULL);
  return density;
}

/* Paints into a node that is kept between frames. It is not a texture, because GTK 4.8 without OpenGL would
 * convert a texture through floats in every frame. */
static GskRenderNode *
paint (EspCanvas *self, int width, int height)
{
  const double density = get_density (GTK_WIDGET (self));
  cairo_surface_t *surface = esp_paint_new_image (width, height, density);
  const EspBox room = esp_canvas_get_room (self);
  cairo_t *cr = cairo_create (surface);
  esp_paint_set_color (cr, esp_appearance_get_palette ()->paper);
  cairo_paint (cr);
  if (self->legend_height > 0)
    paint_legend (self, cr, room);
  cairo_rectangle (cr, 0, 0, ceil (room.width * density) / density, floor (room.height * density) / density);
  cairo_clip (cr);
  esp_paint (cr, esp_canvas_get_scene (self), esp_canvas_get_transform (self), sqrt (self->magnification));
  if (esp_canvas_can_zoom (self) && esp_camera_is_cropping (&self->camera))
    paint_overview (self, cr, room);
  cairo_destroy (cr);

  GskRenderNode *picture = gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, width, height));
  cr = gsk_cairo_node_get_draw_context (picture);
  esp_paint_image (cr, surface);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return picture;
}

/* Draws a hover text. GTK's tooltips appear too late, and do not follow a number that changes. */
static void
show_bubble (EspCanvas *self, GtkSnapshot *snapshot, const char *text, EspPoint at)
{
  const EspPalette *palette = esp_appearance_get_palette ();
  const GdkRGBA ink = esp_appearance_to_rgba (palette->paper),
                paper = esp_appearance_to_rgba (esp_color_fade (palette->ink, 0.92));
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  const EspBox room = esp_canvas_get_room (self);
  int text_width, text_height;
  GskRoundedRect outline;

  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_width (
      layout,
      (int) CLAMP (room.width - 4 * BUBBLE_PADDING, 40, BUBBLE_WIDTH * self->magnification) * PANGO_SCALE);
  pango_layout_get_pixel_size (layout, &text_width, &text_height);

  const float width = text_width + 2 * BUBBLE_PADDING, height = text_height + BUBBLE_PADDING;
  const double x = at.x + BUBBLE_GAP + width < room.width ? at.x + BUBBLE_GAP : at.x - BUBBLE_GAP - width;
  const double y = at.y + BUBBLE_GAP + height < room.height ? at.y + BUBBLE_GAP : at.y - BUBBLE_GAP - height;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT ((float) round (MAX (x, 2)), (float) round (MAX (y, 2))));
  gsk_rounded_rect_init_from_rect (&outline, &GRAPHENE_RECT_INIT (0, 0, width, height), 6);
  gtk_snapshot_push_rounded_clip (snapshot, &outline);
  gtk_snapshot_append_color (snapshot, &paper, &outline.bounds);
  gtk_snapshot_pop (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (BUBBLE_PADDING, floorf (BUBBLE_PADDING / 2)));
  gtk_snapshot_append_layout (snapshot, layout, &ink);
  gtk_snapshot_restore (snapshot);
}

/* Shows the description of what is under the pointer, or of the selection if the keyboard is being used. */
static void
describe (EspCanvas *self, GtkSnapshot *snapshot)
{
  const gboolean by_key = !self->pointing && gtk_widget_has_visible_focus (GTK_WIDGET (self));
  g_autofree char *text = self->pointing || by_key
                              ? esp_figure_describe (self->figure, by_key ? self->selected : self->hovered)
                              : NULL;

  if (text != NULL && self->grip != ESP_CANVAS_PANNING)
    show_bubble (self, snapshot, text, by_key ? (EspPoint){ -BUBBLE_GAP, -BUBBLE_GAP } : self->pointer);
}

void
esp_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  EspCanvas *self = ESP_CANVAS (widget);
  const int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);

  if (self->figure == NULL || width <= 0 || height <= 0)
    return;
  if (self->picture == NULL)
    self->picture = paint (self, width, height);
  gtk_snapshot_append_node (snapshot, self->picture);
  describe (self, snapshot);
}
