/* Plays a figure's steps: play, pause, step both ways, scrub, speed, and a caption a step.
 *
 * Properties: "time", the steps done; it is fractional while one is under way.
 * Signals: rested (), when the user has brought it to a stop. */
#pragma once

#include <adwaita.h>

#include "canvas.h"

#define ESP_TYPE_TIMELINE (esp_timeline_get_type ())
G_DECLARE_FINAL_TYPE (EspTimeline, esp_timeline, ESP, TIMELINE, AdwBin)

GtkWidget *esp_timeline_new (void);

/* @canvas follows the time from now on. */
void esp_timeline_drive (EspTimeline *self, EspCanvas *canvas);

/* The figure that has the steps and the captions. If it was at the end, it stays there. @figure: (nullable)
 */
void esp_timeline_set_figure (EspTimeline *self, const EspFigure *figure);

/* Stops, and jumps. A time past the last step is the end, also of later figures. */
void esp_timeline_set_time (EspTimeline *self, double time);
double esp_timeline_get_time (EspTimeline *self);
gboolean esp_timeline_is_at_end (EspTimeline *self);

/* Plays one step, forward for 1 and back for -1. Returns: FALSE if there is none that way. */
gboolean esp_timeline_step (EspTimeline *self, int direction);

/* From the end, playing begins anew. */
void esp_timeline_set_playing (EspTimeline *self, gboolean playing);
gboolean esp_timeline_is_playing (EspTimeline *self);
