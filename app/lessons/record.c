/* Reads and writes the record of a lesson. It is a file of answers, with the number of steps seen added. */
#include "lessons/record.h"

#include <glib/gstdio.h>

/* A lesson whose exercises have changed starts with a new record. */
static char *
find_path (const EspLesson *lesson)
{
  g_autofree char *sum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, lesson->name, -1);
  g_autofree char *name = g_strdup_printf ("%.12s-%s" ESP_ANSWERS_EXTENSION, sum, lesson->version);

  return g_build_filename (g_get_user_state_dir (), "espalier", "lessons", name, NULL);
}

json_t *
esp_record_load_answers (const EspLesson *lesson)
{
  g_autofree char *path = find_path (lesson);
  json_t *answers = esp_answers_load (path, lesson, NULL);

  return answers != NULL ? answers : esp_answers_new (lesson);
}

static gboolean
save (const EspLesson *lesson, const json_t *answers, GError **error)
{
  g_autofree char *path = find_path (lesson), *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  return esp_answers_save (answers, path, error);
}

gboolean
esp_record_keep_answer (const EspLesson *lesson, guint step, json_t *answer, GError **error)
{
  g_autoptr (json_t) answers = esp_record_load_answers (lesson);

  esp_answers_set (answers, step, answer);
  return save (lesson, answers, error);
}

guint
esp_record_count_steps (const EspLesson *lesson)
{
  g_autoptr (json_t) answers = esp_record_load_answers (lesson);
  const json_int_t seen = json_integer_value (json_object_get (answers, "seen"));

  return (guint) CLAMP (seen, 0, lesson->steps->len);
}

void
esp_record_reach_step (const EspLesson *lesson, guint step)
{
  g_autoptr (json_t) answers = esp_record_load_answers (lesson);

  if (json_integer_value (json_object_get (answers, "seen")) > step)
    return;
  json_object_set_new (answers, "seen", json_integer (step + 1));
  save (lesson, answers, NULL);
}

void
esp_record_clear (const EspLesson *lesson)
{
  g_autofree char *path = find_path (lesson);

  g_remove (path);
}
