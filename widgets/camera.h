/* Which part of a figure a canvas shows. */
#pragma once

#include "scene/core/geometry.h"

typedef struct
{
  EspBox content;     /* the figure's bounds */
  EspBox room;        /* the part of the canvas that shows it, in pixels */
  double largest_fit; /* the scale past which a small figure is not enlarged */
  double least_fit;   /* the scale below which a large one is not shrunk; it is then shown around @anchor */
  EspPoint anchor;
  gboolean moved; /* the user has zoomed or panned; until then the whole figure is fitted into the room */
  EspTransform now, goal;
} EspCamera;

/* To be called when the content or the room has changed. */
void esp_camera_frame (EspCamera *self, EspBox content, EspBox room, double least_fit, double largest_fit);

/* TRUE if some of the figure is out of sight. */
gboolean esp_camera_is_cropping (const EspCamera *self);

/* These set the goal. @anchor and @by are in pixels, and @part is in the figure's units. */
void esp_camera_fit (EspCamera *self);
void esp_camera_zoom (EspCamera *self, double factor, EspPoint anchor);
void esp_camera_pan (EspCamera *self, EspPoint by);
void esp_camera_reveal (EspCamera *self, EspBox part);
void esp_camera_close_in (EspCamera *self, EspBox part);

/* Moves toward the goal. Returns: FALSE once it is there. */
gboolean esp_camera_advance (EspCamera *self, double seconds);
