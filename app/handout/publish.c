/* Chooses the writer for a format, and saves what it makes. */
#include "handout/publish.h"

#include "base/file.h"
#include "handout/paper.h"
#include "handout/web-page.h"
#include "lessons/rehearsal.h"

gboolean
esp_publish_is_web_page (const char *path)
{
  g_autofree char *lowered = g_ascii_strdown (path != NULL ? path : "", -1);

  return g_str_has_suffix (lowered, ESP_WEB_EXTENSION) || g_str_has_suffix (lowered, ".htm");
}

static GString *
copy_source (const EspLesson *lesson, EspProgress *progress, GError **error)
{
  return g_string_new (lesson->source);
}

gboolean
esp_publish_lesson (const EspLesson *lesson, EspPublishing format, gboolean for_students, const char *path,
                    EspProgress *progress, GError **error)
{
  static GString *(*const writers[]) (const EspLesson *lesson, EspProgress *progress, GError **error) = {
    [ESP_PUBLISH_WEB] = esp_web_page_for_lesson,
    [ESP_PUBLISH_HANDOUT] = esp_paper_make_handout,
    [ESP_PUBLISH_SLIDES] = esp_paper_make_slides,
    [ESP_PUBLISH_LESSON] = copy_source,
  };
  g_autoptr (EspLesson) copy =
      for_students ? esp_lesson_copy_for_students (lesson, g_get_language_names ()) : esp_lesson_ref (lesson);
  g_autoptr (GString) contents = writers[format](copy, progress, error);

  return contents != NULL && esp_progress_report (progress, 1, error)
         && esp_file_replace (path, contents, error);
}

gboolean
esp_publish_exhibit (EspExhibit *exhibit, const char *title, const char *path, EspProgress *progress,
                     GError **error)
{
  if (exhibit->subject != NULL && exhibit->subject->snapshot != NULL && exhibit->stages == NULL)
    exhibit->stages = esp_rehearsal_find_stages (exhibit->subject->snapshot, progress);

  g_autoptr (GString) contents = esp_web_page_for_exhibit (exhibit, title, progress, error);
  return contents != NULL && esp_progress_report (progress, 1, error)
         && esp_file_replace (path, contents, error);
}
