#include "fuzz.h"
#include "lessons/player.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspLesson) lesson = esp_player_load (esp_fuzz_as_file (data, size), &error);

  esp_fuzz_check_outcome (lesson, error);
  if (lesson == NULL)
    return 0;
  g_assert_cmpuint (lesson->cover, <, lesson->steps->len);
  g_assert_true (g_utf8_validate (lesson->title, -1, NULL));
  for (guint i = 0; i < lesson->steps->len; i++)
    {
      g_assert_nonnull (esp_lesson_get_step (lesson, i)->task);
      g_assert_true (g_utf8_validate (esp_lesson_get_step (lesson, i)->text, -1, NULL));
    }
  return 0;
}
