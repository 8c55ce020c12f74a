/* Shows any figure with its legend. The user can zoom, pan, hover and select, with the pointer or the
 * keyboard.
 *
 * Properties: "time", the number of animation steps that are done.
 * Signals, which are emitted only while there is a figure. The first three report only what the user does.
 *   selected ()                    a click or a key has changed the selection
 *   hovered ()
 *   activated () -> handled        a double click on the selection, or Enter; if unhandled, it zooms in there
 *   drag (EspDragPhase, const EspPoint *) -> handled
 *                                  in the figure's units; if its beginning is handled, the drag does not pan
 *   decorate (EspScene *)          after the figure has drawn itself, so that a handler can add to it
 *   laid-out ()                    the figure has been fitted to the room anew */
#pragma once

#include <gtk/gtk.h>

#include "scene/core/figure.h"

#define ESP_TYPE_CANVAS (esp_canvas_get_type ())
G_DECLARE_FINAL_TYPE (EspCanvas, esp_canvas, ESP, CANVAS, GtkWidget)

typedef enum
{
  ESP_DRAG_BEGIN,
  ESP_DRAG_MOVE,
  ESP_DRAG_END
} EspDragPhase;

GtkWidget *esp_canvas_new (void);

/* Keeps the zoom, the time and the selection. @figure: (nullable) */
void esp_canvas_set_figure (EspCanvas *self, const EspFigure *figure);

/* Returns: (nullable): the figure as it is laid out for this canvas, which may be another than was set. */
const EspFigure *esp_canvas_get_figure (EspCanvas *self);

/* Shows a figure of something else, so the zoom is reset. */
void esp_canvas_show_anew (EspCanvas *self, const EspFigure *figure);

/* How the figure is drawn now. */
EspView esp_canvas_get_view (EspCanvas *self);

/* Any time past the last step shows the end. That is the default. */
void esp_canvas_set_time (EspCanvas *self, double time);

/* Brings @ref into sight, if not all of the figure is. */
void esp_canvas_set_selected (EspCanvas *self, EspRef ref);
void esp_canvas_set_hovered (EspCanvas *self, EspRef ref);

/* What lies at a point in the figure's units. */
EspRef esp_canvas_pick (EspCanvas *self, EspPoint point);

/* From the figure's units to the widget's pixels. */
EspTransform esp_canvas_get_transform (EspCanvas *self);

void esp_canvas_zoom (EspCanvas *self, double factor);
void esp_canvas_fit (EspCanvas *self);

/* TRUE if the user has zoomed in so far that a network shows its neurons. */
gboolean esp_canvas_is_zoomed_in (EspCanvas *self);

/* Larger type and heavier lines, for a projector; 1 is normal. Below 1 the canvas is a thumbnail, which shows
 * the whole figure however small its type becomes. */
void esp_canvas_set_magnification (EspCanvas *self, double magnification);

/* @orientation: how a tree should lie, unless the user has chosen. @collapses: a tree that is too large
 * collapses, and is not followed by the camera. */
void esp_canvas_set_tree_layout (EspCanvas *self, EspOrientation orientation, gboolean collapses);
void esp_canvas_set_wording (EspCanvas *self, const EspWording *wording);
void esp_canvas_set_shows_legend (EspCanvas *self, gboolean shows_legend);

/* For a handler of "decorate" that has something new to draw. */
void esp_canvas_redraw (EspCanvas *self);
