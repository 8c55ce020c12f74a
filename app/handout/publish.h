/* Writes a lesson, or what a project shows, to a file. The window and the command line both use this, and any
 * thread may call it. @progress is always (nullable). Nothing is written unless all went well. */
#pragma once

#include "course/lesson.h"
#include "handout/exhibit.h"

#define ESP_WEB_EXTENSION ".html"

typedef enum
{
  ESP_PUBLISH_WEB,
  ESP_PUBLISH_HANDOUT,
  ESP_PUBLISH_SLIDES,
  ESP_PUBLISH_LESSON,
} EspPublishing;

/* TRUE if @path, which is (nullable), ends with .html or .htm. */
gboolean esp_publish_is_web_page (const char *path);

gboolean esp_publish_lesson (const EspLesson *lesson, EspPublishing format, gboolean for_students,
                             const char *path, EspProgress *progress, GError **error);

/* As a web page. It adds the stages of training to @exhibit, if that shows a trained network. */
gboolean esp_publish_exhibit (EspExhibit *exhibit, const char *title, const char *path, EspProgress *progress,
                              GError **error);
