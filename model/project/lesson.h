/* Lessons: a few steps, each of which sets the window up and says something. docs/teaching.md has the format.
 */
#pragma once

#include "datafile/source.h"

#define ESP_LESSON_EXTENSION ".lesson"
#define ESP_MAX_LESSON_BYTES ((gsize) 1 << 18)

typedef enum
{
  ESP_LESSON_UNTRAINED,
  ESP_LESSON_WATCH,
  ESP_LESSON_FINISH
} EspLessonTraining;

/* What a step takes over from the one before is filled in. All but @task and @text are (nullable). */
typedef struct
{
  guint line;
  const char *task, *settings, *show;
  EspLessonTraining training;
  const char *text, *question, *answer;
  const char *check; /* what the text claims, for a test */
} EspLessonStep;

typedef struct
{
  const char *source; /* all of its text */
  const char *title, *summary;
  guint cover;   /* the step, from 0, that its card shows */
  GArray *steps; /* EspLessonStep, at least one */
  GStringChunk *texts;
} EspLesson;

/* @languages: the best first, ending with NULL. Errors read FILE:LINE:COLUMN: cause. */
EspLesson *esp_lesson_read (const EspSource *source, const char *const *languages, GError **error);
void esp_lesson_free (EspLesson *self);

static inline const EspLessonStep *
esp_lesson_get_step (const EspLesson *self, guint index)
{
  return &g_array_index (self->steps, EspLessonStep, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspLesson, esp_lesson_free)
