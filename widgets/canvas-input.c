/* What the pointer and the keys do on a canvas. */
#include "base/system.h"
#include "canvas-private.h"

#define ZOOM_STEP 1.3
#define PAN_STEP 60.0
#define DRAG_THRESHOLD 4.0

static EspPoint
in_figure (EspCanvas *self, EspPoint pixel)
{
  return esp_transform_point (esp_transform_invert (esp_canvas_get_transform (self)), pixel);
}

static void
choose (EspCanvas *self, EspRef ref)
{
  if (self->figure == NULL)
    return;
  esp_canvas_set_selected (self, ref);
  g_signal_emit (self, esp_canvas_signals[ESP_CANVAS_SELECTED], 0);
}

static void
hover (EspCanvas *self, EspRef ref)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (esp_ref_equal (ref, self->hovered))
    return;
  esp_canvas_set_hovered (self, ref);
  g_signal_emit (self, esp_canvas_signals[ESP_CANVAS_HOVERED], 0);
}

static gboolean
offer_activation (EspCanvas *self)
{
  gboolean handled = FALSE;

  if (self->figure != NULL && self->selected.kind != ESP_REF_NONE)
    g_signal_emit (self, esp_canvas_signals[ESP_CANVAS_ACTIVATED], 0, &handled);
  return handled;
}

static gboolean
offer_drag (EspCanvas *self, EspDragPhase phase)
{
  const EspPoint point = in_figure (self, self->pointer);
  gboolean handled = FALSE;

  if (self->figure != NULL)
    g_signal_emit (self, esp_canvas_signals[ESP_CANVAS_DRAG], 0, phase, &point, &handled);
  return handled;
}

static void
on_motion (EspCanvas *self, double x, double y)
{
  /* GTK repeats the last motion after each frame. */
  if (self->grip != ESP_CANVAS_RESTING || (x == self->pointer.x && y == self->pointer.y))
    return;
  self->pointer = (EspPoint){ x, y };
  self->pointing = TRUE;
  hover (self, esp_canvas_pick (self, in_figure (self, self->pointer)));
}

static void
on_leave (EspCanvas *self)
{
  self->pointing = FALSE;
  hover (self, (EspRef){ 0 });
}

static void
on_pressed (EspCanvas *self, int n_presses)
{
  EspBox box;

  if (n_presses != 2 || offer_activation (self) || !esp_canvas_can_zoom (self))
    return;
  if (self->figure->kind->locate != NULL && self->figure->kind->locate (self->figure, self->selected, &box))
    esp_camera_close_in (&self->camera, box);
  else
    esp_camera_fit (&self->camera);
  esp_canvas_move_camera (self, TRUE);
}

static void
on_drag_begin (EspCanvas *self, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->pointer = (EspPoint){ x, y };
  self->pointing = TRUE;
  self->grip = offer_drag (self, ESP_DRAG_BEGIN) ? ESP_CANVAS_LENT : ESP_CANVAS_PRESSED;
  self->pressed = esp_canvas_pick (self, in_figure (self, self->pointer));
  if (self->grip == ESP_CANVAS_LENT)
    choose (self, self->pressed);
}

static void
on_drag_update (EspCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  const EspPoint before = self->pointer;

  if (self->grip == ESP_CANVAS_PRESSED && (hypot (dx, dy) < DRAG_THRESHOLD || !esp_canvas_can_zoom (self)))
    return;
  gtk_gesture_drag_get_start_point (gesture, &self->pointer.x, &self->pointer.y);
  self->pointer = (EspPoint){ self->pointer.x + dx, self->pointer.y + dy };
  if (self->grip == ESP_CANVAS_LENT)
    {
      offer_drag (self, ESP_DRAG_MOVE);
      hover (self, esp_canvas_pick (self, in_figure (self, self->pointer)));
    }
  else if (esp_canvas_can_zoom (self))
    {
      self->grip = ESP_CANVAS_PANNING;
      gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
      esp_camera_pan (&self->camera, (EspPoint){ self->pointer.x - before.x, self->pointer.y - before.y });
      esp_canvas_move_camera (self, FALSE);
    }
}

static void
on_drag_end (EspCanvas *self)
{
  if (self->grip == ESP_CANVAS_LENT)
    offer_drag (self, ESP_DRAG_END);
  else if (self->grip == ESP_CANVAS_PRESSED)
    choose (self, self->pressed);
  self->grip = ESP_CANVAS_RESTING;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
}

static void
zoom_at (EspCanvas *self, double factor, EspPoint anchor)
{
  esp_camera_zoom (&self->camera, factor, anchor);
  esp_canvas_move_camera (self, TRUE);
}

static gboolean
on_scroll (EspCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  const gboolean by_pixels = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE;

  if (esp_canvas_can_zoom (self))
    zoom_at (self, pow (ZOOM_STEP, by_pixels ? -dy / 40 : -dy), self->pointer);
  return esp_canvas_can_zoom (self);
}

static void
on_pinch_begin (EspCanvas *self)
{
  self->pinch = 1;
}

static void
on_pinch (EspCanvas *self, double scale, GtkGesture *gesture)
{
  EspPoint centre;

  if (esp_canvas_can_zoom (self) && gtk_gesture_get_bounding_box_center (gesture, &centre.x, &centre.y))
    zoom_at (self, scale / self->pinch, centre);
  self->pinch = scale;
}

static gboolean
move_selection (EspCanvas *self, EspMove move)
{
  if (self->figure == NULL || self->figure->kind->move == NULL)
    return FALSE;
  on_leave (self);
  choose (self, self->figure->kind->move (self->figure, self->selected, move));
  return TRUE;
}

static gboolean
on_arrow (EspCanvas *self, EspMove move, GdkModifierType state)
{
  if ((state & GDK_SHIFT_MASK) == 0 && move_selection (self, move))
    return TRUE;
  if (!esp_canvas_can_zoom (self))
    return FALSE;
  esp_camera_pan (&self->camera, (EspPoint){ PAN_STEP * ((move == ESP_MOVE_LEFT) - (move == ESP_MOVE_RIGHT)),
                                             PAN_STEP * ((move == ESP_MOVE_UP) - (move == ESP_MOVE_DOWN)) });
  esp_canvas_move_camera (self, TRUE);
  return TRUE;
}

static gboolean
on_key (EspCanvas *self, guint key, guint code, GdkModifierType state)
{
  if ((state & (ESP_PRIMARY_MASK | GDK_ALT_MASK)) != 0)
    return FALSE;
  switch (key)
    {
    case GDK_KEY_Up:
      return on_arrow (self, ESP_MOVE_UP, state);
    case GDK_KEY_Down:
      return on_arrow (self, ESP_MOVE_DOWN, state);
    case GDK_KEY_Left:
      return on_arrow (self, ESP_MOVE_LEFT, state);
    case GDK_KEY_Right:
      return on_arrow (self, ESP_MOVE_RIGHT, state);
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
      return offer_activation (self) || move_selection (self, ESP_MOVE_IN);
    case GDK_KEY_Escape:
      return self->selected.kind != ESP_REF_NONE && move_selection (self, ESP_MOVE_OUT);
    case GDK_KEY_plus:
    case GDK_KEY_equal:
    case GDK_KEY_KP_Add:
      esp_canvas_zoom (self, ZOOM_STEP);
      return TRUE;
    case GDK_KEY_minus:
    case GDK_KEY_KP_Subtract:
      esp_canvas_zoom (self, 1 / ZOOM_STEP);
      return TRUE;
    case GDK_KEY_0:
    case GDK_KEY_KP_0:
      esp_canvas_fit (self);
      return TRUE;
    default:
      return FALSE;
    }
}

static gpointer
add (EspCanvas *self, gpointer controller)
{
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

void
esp_canvas_add_controllers (EspCanvas *self)
{
  g_object_connect (add (self, gtk_event_controller_motion_new ()), "swapped-signal::motion", on_motion, self,
                    "swapped-signal::leave", on_leave, self, NULL);
  g_object_connect (add (self, gtk_gesture_drag_new ()), "swapped-signal::drag-begin", on_drag_begin, self,
                    "swapped-signal::drag-update", on_drag_update, self, "swapped-signal::drag-end",
                    on_drag_end, self, NULL);
  g_object_connect (add (self, gtk_gesture_zoom_new ()), "swapped-signal::begin", on_pinch_begin, self,
                    "swapped-signal::scale-changed", on_pinch, self, NULL);
  g_signal_connect_swapped (add (self, gtk_gesture_click_new ()), "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (
      add (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL)), "scroll",
      G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (add (self, gtk_event_controller_key_new ()), "key-pressed", G_CALLBACK (on_key),
                            self);
}
