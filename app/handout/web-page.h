/* Writes one HTML file that works offline. Its script and its style are resources/web/page.js and page.css.
 */
#pragma once

#include "course/lesson.h"
#include "handout/exhibit.h"

/* Any thread may call these. @progress: (nullable) */
GString *esp_web_page_for_lesson (const EspLesson *lesson, EspProgress *progress, GError **error);
GString *esp_web_page_for_exhibit (const EspExhibit *exhibit, const char *title, EspProgress *progress,
                                   GError **error);
