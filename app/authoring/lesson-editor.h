/* The pane beside the pages in which a lesson is written. The window stays live, so the lecturer sets up each
 * picture there, and adds it as a step. The pane is hidden until a lesson is begun. */
#pragma once

#include <adwaita.h>

#include "course/lesson.h"
#include "session/session.h"

#define ESP_TYPE_LESSON_EDITOR (esp_lesson_editor_get_type ())
G_DECLARE_FINAL_TYPE (EspLessonEditor, esp_lesson_editor, ESP, LESSON_EDITOR, AdwBin)

GtkWidget *esp_lesson_editor_new (EspSession *session);

/* Begins to edit a copy of @lesson, or a new lesson for NULL. It first asks about any unsaved one. */
void esp_lesson_editor_begin (EspLessonEditor *self, const EspLesson *lesson);

/* For the window's "close-request". Returns: TRUE if it must first ask about an unsaved lesson. It then
 * closes the window itself, unless the user cancels. */
gboolean esp_lesson_editor_holds_window (EspLessonEditor *self);
