/* Keeps the user's answers to each lesson, and how far they have come, in a file in their state folder. */
#pragma once

#include "course/answers.h"

/* Returns: (transfer full): the answers so far; empty ones if there are none. */
json_t *esp_record_load_answers (const EspLesson *lesson);

/* Keeps @answer to @step, in place of any earlier one. */
gboolean esp_record_keep_answer (const EspLesson *lesson, guint step, json_t *answer, GError **error);

/* How many steps the user has seen, if they have gone past the first; otherwise 0. */
guint esp_record_count_steps (const EspLesson *lesson);
void esp_record_reach_step (const EspLesson *lesson, guint step);

/* Forgets the answers and the steps. */
void esp_record_clear (const EspLesson *lesson);
