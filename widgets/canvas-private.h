/* What canvas.c shares with canvas-paint.c and canvas-input.c. */
#pragma once

#include "camera.h"
#include "canvas.h"

#define ESP_CANVAS_PADDING 8.0
#define ESP_CANVAS_LEGEND_MARGIN 6.0

typedef enum
{
  ESP_CANVAS_SELECTED,
  ESP_CANVAS_HOVERED,
  ESP_CANVAS_ACTIVATED,
  ESP_CANVAS_DRAG,
  ESP_CANVAS_DECORATE,
  ESP_CANVAS_LAID_OUT,
  ESP_CANVAS_N_SIGNALS
} EspCanvasSignal;

extern guint esp_canvas_signals[ESP_CANVAS_N_SIGNALS];

struct _EspCanvas
{
  GtkWidget parent;

  EspFigure *figure; /* as it is laid out for the room */
  EspOrientation orientation;
  gboolean collapses;
  EspWording wording;
  double time, magnification;
  EspRef selected, hovered;
  gboolean shows_legend;
  double legend_height; /* in pixels */

  EspCamera camera;
  guint tick;
  gint64 last_frame;

  /* What was drawn last; NULL once it is out of date. */
  EspScene *scene;
  EspScene *map; /* this lasts as long as the figure and the room */
  const EspPalette *map_palette;
  GskRenderNode *picture;

  EspPoint pointer;
  gboolean pointing;
  enum
  {
    ESP_CANVAS_RESTING,
    ESP_CANVAS_PRESSED,
    ESP_CANVAS_PANNING,
    ESP_CANVAS_LENT /* a handler of "drag" has taken this drag over */
  } grip;
  EspRef pressed;
  double pinch;
};

EspBox esp_canvas_get_room (EspCanvas *self);
const EspScene *esp_canvas_get_scene (EspCanvas *self);
EspScene *esp_canvas_draw_legend (EspCanvas *self);
void esp_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);
void esp_canvas_add_controllers (EspCanvas *self);

gboolean esp_canvas_can_zoom (EspCanvas *self);

/* Moves the camera to its goal, smoothly if @eased and otherwise at once. */
void esp_canvas_move_camera (EspCanvas *self, gboolean eased);
