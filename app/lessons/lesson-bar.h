/* The bar above the pages that shows the current step of a lesson. It is hidden when there is no lesson.
 *
 * Signals: shown (), after it has changed to another step, or to none. */
#pragma once

#include <adwaita.h>

#include "course/lesson.h"
#include "session/session.h"

#define ESP_TYPE_LESSON_BAR (esp_lesson_bar_get_type ())
G_DECLARE_FINAL_TYPE (EspLessonBar, esp_lesson_bar, ESP, LESSON_BAR, AdwBin)

GtkWidget *esp_lesson_bar_new (EspSession *session);

/* Both return NULL without a lesson. */
const EspLesson *esp_lesson_bar_get_lesson (EspLessonBar *self);
const EspLessonStep *esp_lesson_bar_get_step (EspLessonBar *self);

/* For a presentation clicker. Going forward first shows the answer, and then the next step. Returns: FALSE if
 * there is no step in that direction. */
gboolean esp_lesson_bar_advance (EspLessonBar *self, int direction);

/* TRUE in a step that has no animation to go through. */
gboolean esp_lesson_bar_is_still (EspLessonBar *self);

/* Offers the lesson to @session, at the step where the user left it unfinished. An error is shown over the
 * window of @near. */
void esp_lesson_begin (GtkWidget *near, EspSession *session, const EspLesson *lesson);
