/* Reads a lesson and checks the setup of each step, as opening one does. */
#include "course/lesson.h"

#include "course/prose.h"
#include "fuzz.h"
#include "session/setup.h"

static void
check_step (const EspLessonStep *step)
{
  g_autoptr (GError) error = NULL;

  g_autofree char *markup = esp_prose_convert (step->text, ESP_PROSE_PANGO);

  g_assert_true (step->task != NULL || step->project != NULL);
  g_assert_true (g_utf8_validate (markup, -1, NULL));
  g_assert_true (g_utf8_validate (step->text, -1, NULL));

  const gboolean sound = esp_setup_check (&(EspSetup){ step->task, step->settings, step->show }, &error);
  esp_fuzz_check_outcome (sound ? step : NULL, error);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (EspSource) source = esp_source_new ("input", bytes, NULL, &error);
  g_autoptr (EspLesson) lesson =
      source != NULL ? esp_lesson_read (source, (const char *const[]){ "de", "C", NULL }, &error) : NULL;

  esp_fuzz_check_outcome (lesson, error);
  if (lesson == NULL)
    return 0;
  g_assert_cmpuint (lesson->cover, <, lesson->steps->len);
  g_assert_true (g_utf8_validate (lesson->title, -1, NULL));
  for (guint i = 0; i < lesson->steps->len; i++)
    check_step (esp_lesson_get_step (lesson, i));
  return 0;
}
