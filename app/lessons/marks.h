/* Marks the files that students have handed in, and makes a table with a row for each. */
#pragma once

#include "lessons/judge.h"

#define ESP_MAX_MARKED_FILES 10000u

typedef struct
{
  char *file, *name;
  gboolean is_marked; /* FALSE if the file could not be used */
  guint score;
  EspMark *marks; /* for each step of the lesson */
  GString *problem;
} EspMarksRow;

typedef struct
{
  EspLesson *lesson;
  GArray *rows; /* EspMarksRow */
} EspMarks;

/* @paths: files and folders, ending with NULL. A file that cannot be used is a row that says why. Fails if
 * the lesson cannot be marked, or if @progress, which is (nullable), is cancelled. */
EspMarks *esp_marks_new (const EspLesson *lesson, const char *const *paths, EspProgress *progress,
                         GError **error);
void esp_marks_free (EspMarks *self);

GString *esp_marks_to_csv (const EspMarks *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspMarks, esp_marks_free)
