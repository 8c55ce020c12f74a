/* Plays a figure's steps. It has buttons to play, pause and step, a slider, a speed, and a caption for each
 * step.
 *
 * Properties: "time", the number of steps that are done; it has a fraction while a step is playing.
 * Signals: rested (), when it has stopped after something that the user did. */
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

/* Stops playing, and jumps to @time. A time past the last step means the end, also for later figures. */
void esp_timeline_set_time (EspTimeline *self, double time);
double esp_timeline_get_time (EspTimeline *self);
gboolean esp_timeline_is_at_end (EspTimeline *self);

/* Plays one step, forward for 1 and back for -1. Returns: FALSE if there is none that way. */
gboolean esp_timeline_step (EspTimeline *self, int direction);

/* If it is at the end, playing starts again from the beginning. */
void esp_timeline_set_playing (EspTimeline *self, gboolean playing);
gboolean esp_timeline_is_playing (EspTimeline *self);
