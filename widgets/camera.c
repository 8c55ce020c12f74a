/* The arithmetic of zooming and panning, and of easing from one position to the next. */
#include "camera.h"

#include "scene/core/overview.h"

#define LARGEST_SCALE 12.0
#define CLOSE_SCALE 4.0
#define MARGIN 24.0
#define EASING_SECONDS 0.07

static EspTransform
showing_all (const EspCamera *self)
{
  return esp_transform_fit (self->content, self->room, self->largest_fit);
}

/* Where the camera is until the user moves it. */
static EspTransform
fitted (const EspCamera *self)
{
  const double scale = self->least_fit;

  if (showing_all (self).scale >= scale)
    return showing_all (self);

  const EspBox window = esp_window_around (
      (EspBox){ 0, 0, self->room.width / scale, self->room.height / scale }, self->anchor, self->content);
  return (EspTransform){ scale, { self->room.x - window.x * scale, self->room.y - window.y * scale } };
}

gboolean
esp_camera_is_cropping (const EspCamera *self)
{
  return self->now.scale > 1.02 * showing_all (self).scale;
}

/* Sets the goal, but keeps the figure under the middle of the canvas so that it cannot be panned out of
 * sight. */
static void
aim (EspCamera *self, EspTransform goal)
{
  const EspBox shown = esp_transform_box (goal, self->content);
  const EspPoint middle = esp_box_centre (self->room);

  goal.offset.x += middle.x - CLAMP (middle.x, shown.x, shown.x + shown.width);
  goal.offset.y += middle.y - CLAMP (middle.y, shown.y, shown.y + shown.height);
  self->goal = goal;
  self->moved = TRUE;
}

void
esp_camera_frame (EspCamera *self, EspBox content, EspBox room, double least_fit, double largest_fit)
{
  const gboolean settled = self->now.scale == self->goal.scale && self->now.offset.x == self->goal.offset.x
                           && self->now.offset.y == self->goal.offset.y;

  self->content = content;
  self->room = room;
  self->least_fit = least_fit;
  self->largest_fit = largest_fit;
  if (self->moved)
    aim (self, self->goal);
  else
    self->goal = fitted (self);
  if (self->now.scale == 0 || (settled && !self->moved))
    self->now = self->goal;
}

void
esp_camera_fit (EspCamera *self)
{
  /* A figure that is too large to be read at a glance goes back and forth between all and the usual part. */
  self->moved = !self->moved && showing_all (self).scale < self->least_fit;
  self->goal = self->moved ? showing_all (self) : fitted (self);
}

void
esp_camera_zoom (EspCamera *self, double factor, EspPoint anchor)
{
  const EspPoint held = esp_transform_point (esp_transform_invert (self->goal), anchor);
  const double scale = MIN (self->goal.scale * factor, LARGEST_SCALE);

  if (scale <= showing_all (self).scale * 1.001)
    {
      self->goal = showing_all (self);
      self->moved = self->goal.scale < self->least_fit;
    }
  else
    aim (self, (EspTransform){ scale, { anchor.x - held.x * scale, anchor.y - held.y * scale } });
}

void
esp_camera_pan (EspCamera *self, EspPoint by)
{
  aim (self, (EspTransform){ self->goal.scale, { self->goal.offset.x + by.x, self->goal.offset.y + by.y } });
}

/* Returns: how far an interval must move to lie within the room. If it is too long for that, how far to
 * centre it. */
static double
shift_into (double start, double length, double room_start, double room_length)
{
  if (length > room_length)
    return room_start + (room_length - length) / 2 - start;
  return CLAMP (start, room_start, room_start + room_length - length) - start;
}

void
esp_camera_reveal (EspCamera *self, EspBox part)
{
  const EspBox box = esp_box_grow (esp_transform_box (self->goal, part), MARGIN);

  self->anchor = esp_box_centre (part);
  if (!self->moved)
    self->goal = fitted (self);
  else
    esp_camera_pan (self, (EspPoint){ shift_into (box.x, box.width, self->room.x, self->room.width),
                                      shift_into (box.y, box.height, self->room.y, self->room.height) });
}

void
esp_camera_close_in (EspCamera *self, EspBox part)
{
  aim (self, esp_transform_fit (part, esp_box_grow (self->room, -MARGIN), CLOSE_SCALE));
}

gboolean
esp_camera_advance (EspCamera *self, double seconds)
{
  const double share = 1 - exp (-seconds / EASING_SECONDS);
  const EspPoint middle = esp_box_centre (self->room);

  self->now.scale += share * (self->goal.scale - self->now.scale);
  self->now.offset = esp_point_mix (self->now.offset, self->goal.offset, share);

  const EspPoint drift =
      esp_transform_point (self->now, esp_transform_point (esp_transform_invert (self->goal), middle));
  if (fabs (self->now.scale / self->goal.scale - 1) > 1e-3
      || hypot (drift.x - middle.x, drift.y - middle.y) > 0.5)
    return TRUE;
  self->now = self->goal;
  return FALSE;
}
