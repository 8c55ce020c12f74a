/* Writes a lesson as a PDF: a handout on A4 with the answers at its end, or slides. */
#pragma once

#include "base/progress.h"
#include "course/lesson.h"

/* Any thread may call these. @progress: (nullable) */
GString *esp_paper_make_handout (const EspLesson *lesson, EspProgress *progress, GError **error);
GString *esp_paper_make_slides (const EspLesson *lesson, EspProgress *progress, GError **error);
