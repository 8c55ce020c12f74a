/* Hides and locks the controls that a step names, and keeps those that it needs in a presentation. */
#pragma once

#include <gtk/gtk.h>

#include "course/lesson.h"

/* The controls that a step can name, besides single settings. Ends with a NULL name. */
extern const EspChoice esp_lesson_controls[];

/* Fails if the step names a control that does not exist. */
gboolean esp_restrictions_check (const EspLessonStep *step, GError **error);

/* TRUE if @list, which is (nullable), has the word @name. */
gboolean esp_restrictions_has (const char *list, const char *name);

/* TRUE if @step, which is (nullable), hides or locks the control @name. */
gboolean esp_restrictions_forbid (const EspLessonStep *step, const char *name);

/* Applies them to the widgets in @top, and lifts those of earlier steps. @step: (nullable) */
void esp_restrictions_apply (GtkWidget *top, const EspLessonStep *step);
