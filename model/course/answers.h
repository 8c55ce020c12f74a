/* A student's answers to a lesson, as the JSON that is handed in. The web page of a lesson writes the same.
 * It holds only what the student gave, and never whether that is right. docs/exercises.md has the format. */
#pragma once

#include "course/lesson.h"
#include "math/weights.h"
#include "notation/json.h"

#define ESP_ANSWERS_EXTENSION ".answers"
#define ESP_ANSWERS_FORMAT "espalier-answers"
#define ESP_MAX_ANSWERS_BYTES ((gsize) 256 << 20)

/* Without any answer yet. */
json_t *esp_answers_new (const EspLesson *lesson);

/* Fails if the file is damaged, or belongs to a lesson with another title. */
json_t *esp_answers_load (const char *path, const EspLesson *lesson, GError **error);
gboolean esp_answers_save (const json_t *self, const char *path, GError **error);

/* Returns: (transfer none) (nullable): the answer to @step, which counts from 0. */
json_t *esp_answers_get (const json_t *self, guint step);
void esp_answers_set (json_t *self, guint step, json_t *answer);

/* One answer. @value: (nullable): the number of a choice, a number or a tree, as text. */
json_t *esp_answer_new (const char *value);
void esp_answer_set_network (json_t *answer, const EspSettings *settings, const EspWeights *weights);

/* All three return NULL if the answer, which is (nullable), has no such part. The last two transfer it. */
const char *esp_answer_get_value (const json_t *answer);
EspSettings *esp_answer_get_settings (const json_t *answer);
EspWeights *esp_answer_get_weights (const json_t *answer);
