/* The strip in which a lesson speaks. It is hidden while the session is in none. */
#pragma once

#include "project/lesson.h"
#include "shell/window.h"

#define ESP_TYPE_LESSON_BAR (esp_lesson_bar_get_type ())
G_DECLARE_FINAL_TYPE (EspLessonBar, esp_lesson_bar, ESP, LESSON_BAR, AdwBin)

GtkWidget *esp_lesson_bar_new (EspSession *session);

/* For a clicker. Forward, it shows the answer and then the next step. Returns: FALSE if nothing lies that
 * way. */
gboolean esp_lesson_bar_advance (EspLessonBar *self, int direction);

/* TRUE in a step that has no animation to go through. */
gboolean esp_lesson_bar_is_still (EspLessonBar *self);

void esp_lesson_begin (EspWindow *window, const EspLesson *lesson);
