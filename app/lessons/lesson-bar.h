/* The bar above the pages that shows the current step of a lesson. It is hidden when there is no lesson. */
#pragma once

#include <adwaita.h>

#include "project/lesson.h"
#include "session/session.h"

#define ESP_TYPE_LESSON_BAR (esp_lesson_bar_get_type ())
G_DECLARE_FINAL_TYPE (EspLessonBar, esp_lesson_bar, ESP, LESSON_BAR, AdwBin)

GtkWidget *esp_lesson_bar_new (EspSession *session);

/* For a presentation clicker. Going forward first shows the answer, and then the next step. Returns: FALSE if
 * there is no step in that direction. */
gboolean esp_lesson_bar_advance (EspLessonBar *self, int direction);

/* TRUE in a step that has no animation to go through. */
gboolean esp_lesson_bar_is_still (EspLessonBar *self);

/* Offers the lesson's first step to @session. An error is shown over the window of @near. */
void esp_lesson_begin (GtkWidget *near, EspSession *session, const EspLesson *lesson);
