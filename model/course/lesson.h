/* A lesson in one language: a few steps, each of which sets the window up, says something, and may set an
 * exercise. docs/lesson-format.md has the format. A lesson is immutable, so any thread may read it. */
#pragma once

#include "course/draft.h"

#define ESP_MAX_CHOICES 12

typedef enum
{
  ESP_LESSON_UNTRAINED, /* or, with a project, as far as that is trained */
  ESP_LESSON_WATCH,
  ESP_LESSON_FINISH
} EspLessonTraining;

typedef enum
{
  ESP_ASK_NOTHING, /* at most a question to think about */
  ESP_ASK_CHOICE,
  ESP_ASK_NUMBER,
  ESP_ASK_TREE,
  ESP_ASK_GOAL,
} EspAsk;

/* Something to do in the window, which is ticked off but not marked. */
typedef enum
{
  ESP_TRY_NOTHING,
  ESP_TRY_STEP,
  ESP_TRY_NEURON,
  ESP_TRY_WEIGHT,
  ESP_TRY_REWIND,
} EspTry;

/* The words for the values above, as the file has them. Each list ends with NULL. */
extern const char *const esp_training_names[], *const esp_ask_names[], *const esp_try_names[];

/* What a step takes over from the one before is filled in. It has a task or a project. All texts but @text
 * are (nullable). */
typedef struct
{
  guint line;
  const char *task, *project, *settings, *show;
  EspLessonTraining training;
  const char *hide, *lock, *keep; /* names of controls */
  const char *text, *question, *answer;
  EspTry to_try;
  EspAsk ask;
  char **choices, **hints; /* never NULL, but may be empty */
  const char *correct;     /* a students' copy has none */
  const char *goal;
  const char *check; /* what the text claims, for a test */
} EspLessonStep;

typedef struct
{
  EspShared shared;
  EspDraft *draft; /* owns most of the texts */
  char *source;    /* all of its text */
  const char *title, *summary;
  const char *name; /* the title in no particular language */
  char *version;    /* changes when the exercises do, and is the same in the students' copy */
  gboolean is_for_students;
  guint cover;   /* the step, from 0, that its card shows */
  GArray *steps; /* EspLessonStep, at least one */
} EspLesson;

/* @languages: the best first, ending with NULL. Errors read FILE:LINE:COLUMN: cause. */
EspLesson *esp_lesson_read (const EspSource *source, const char *const *languages, GError **error);

/* The same for a draft that is in no file. Errors name the step. */
EspLesson *esp_lesson_new (const EspDraft *draft, const char *const *languages, GError **error);

/* Returns: (transfer full): the same lesson without its answers. */
EspLesson *esp_lesson_copy_for_students (const EspLesson *self, const char *const *languages);

EspLesson *esp_lesson_ref (const EspLesson *self);
void esp_lesson_unref (EspLesson *self);

static inline const EspLessonStep *
esp_lesson_get_step (const EspLesson *self, guint index)
{
  return &g_array_index (self->steps, EspLessonStep, index);
}

guint esp_lesson_count_exercises (const EspLesson *self);

/* Returns: (transfer full): the items of a list with one on each line. @text: (nullable) */
char **esp_lesson_split_list (const char *text);

/* Reads a number as people type it: with a decimal point or comma, as a fraction, or as a percentage. */
gboolean esp_lesson_parse_number (const char *text, double *value);

/* Reads the right answer to a question for a number, such as "0.5" or "0.5 ± 0.1". */
gboolean esp_lesson_parse_range (const char *text, double *value, double *tolerance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspLesson, esp_lesson_unref)
