/* The question of one step, with the means to answer it, its hints and its explanation. It checks the answer
 * as it is given, and keeps it in the user's record. */
#pragma once

#include <adwaita.h>

#include "lessons/rehearsal.h"
#include "session/session.h"

#define ESP_TYPE_EXERCISE (esp_exercise_get_type ())
G_DECLARE_FINAL_TYPE (EspExercise, esp_exercise, ESP, EXERCISE, AdwBin)

/* @restores: whether to show the answer that the user gave earlier. */
GtkWidget *esp_exercise_new (EspSession *session, EspRehearsal *rehearsal, guint step, gboolean restores);

/* Shows the right answer. Returns: FALSE if there is none, or it is showing already. */
gboolean esp_exercise_reveal (EspExercise *self);

/* A label for a lesson's Markdown. @style: (nullable) */
GtkWidget *esp_prose_label_new (const char *text, const char *style);
