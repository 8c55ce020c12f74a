/* Loads lessons, and turns their steps into projects. */
#include "lessons/player.h"

#include "base/text.h"
#include "session/setup.h"
#include "session/view-state.h"

#define FOLDER "/io/github/espalier/Espalier/lessons/"

static EspLesson *
read_bytes (const char *name, GBytes *bytes, GError **error)
{
  g_autoptr (EspSource) source = esp_source_new (name, bytes, NULL, error);

  return source != NULL ? esp_lesson_read (source, g_get_language_names (), error) : NULL;
}

static int
by_name (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

GPtrArray *
esp_player_list_lessons (void)
{
  g_auto (GStrv) names = g_resources_enumerate_children (FOLDER, 0, NULL);
  GPtrArray *lessons = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_lesson_free);

  qsort (names, g_strv_length (names), sizeof *names, by_name);
  for (char **name = names; *name != NULL; name++)
    {
      g_autofree char *path = g_strconcat (FOLDER, *name, NULL);
      g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);
      g_autoptr (GError) error = NULL;

      g_ptr_array_add (lessons, read_bytes (*name, bytes, &error));
      g_assert_no_error (error);
    }
  return lessons;
}

static EspSetup
setup_of (const EspLessonStep *step)
{
  return (EspSetup){ step->task, step->settings, step->show };
}

gboolean
esp_player_is_lesson (const char *path)
{
  g_autofree char *lowered = g_ascii_strdown (path, -1);

  return g_str_has_suffix (lowered, ESP_LESSON_EXTENSION)
         || g_str_has_suffix (lowered, ESP_LESSON_EXTENSION ".txt");
}

EspLesson *
esp_player_load (const char *path, GError **error)
{
  g_autoptr (EspSource) source = esp_source_load (path, NULL, error);
  g_autoptr (EspLesson) lesson =
      source != NULL ? esp_lesson_read (source, g_get_language_names (), error) : NULL;

  for (guint i = 0; lesson != NULL && i < lesson->steps->len; i++)
    {
      const EspSetup setup = setup_of (esp_lesson_get_step (lesson, i));

      if (!esp_setup_check (&setup, error))
        {
          g_prefix_error (error, "%s:%u: ", source->name, esp_lesson_get_step (lesson, i)->line);
          return NULL;
        }
    }
  return g_steal_pointer (&lesson);
}

EspLesson *
esp_player_get_lesson (EspSession *session, guint *step)
{
  const char *text = esp_session_get_view (session, "lesson");
  g_autoptr (GBytes) bytes = text != NULL ? g_bytes_new (text, strlen (text)) : NULL;
  EspLesson *lesson = bytes != NULL ? read_bytes ("lesson", bytes, NULL) : NULL;
  const double number = esp_view_state_get_number (esp_session_get_views (session), "lesson-step", 1);

  if (lesson != NULL)
    *step = (guint) CLAMP (number, 1, lesson->steps->len) - 1;
  return lesson;
}

EspProject *
esp_player_make_project (const EspLesson *lesson, guint step, EspOpenFlags *flags, GError **error)
{
  const EspLessonTraining training = esp_lesson_get_step (lesson, step)->training;
  const EspSetup setup = setup_of (esp_lesson_get_step (lesson, step));
  EspProject *project = esp_setup_make_project (&setup, error);

  if (project == NULL)
    return NULL;
  esp_view_state_set (project->view, "lesson", lesson->source);
  esp_view_state_set (project->view, "lesson-step", esp_numeral_fixed (step + 1.0, 0).text);
  if (training == ESP_LESSON_FINISH)
    esp_settings_suggest (project->view, "pace", "0");
  *flags = ESP_OPEN_DISPOSABLE | (training != ESP_LESSON_UNTRAINED ? ESP_OPEN_TRAIN : 0);
  return project;
}

gboolean
esp_player_go (EspSession *session, const EspLesson *lesson, guint step, GError **error)
{
  const EspLessonStep *wanted = esp_lesson_get_step (lesson, step);
  const EspSnapshot *run = esp_session_get_snapshot (session);
  EspOpenFlags flags;
  g_autoptr (EspProject) project = esp_player_make_project (lesson, step, &flags, error);

  if (project == NULL)
    return FALSE;

  const gboolean same_setup = g_strcmp0 (esp_session_get_view (session, "task"), wanted->task) == 0
                              && esp_setup_pairs_equal (project->chosen, esp_session_get_chosen (session));
  const gboolean is_untrained = run != NULL && run->epoch == 0 && run->position == 0;
  if (run != NULL && same_setup && (wanted->training == ESP_LESSON_FINISH || is_untrained))
    {
      esp_data_clear (&project->data);
      esp_data_copy (&project->data, esp_session_get_data (session));
      project->snapshot = esp_snapshot_ref (run);
      esp_project_set_comparison (project, esp_session_get_comparison (session));
      esp_project_set_cross_validation (project, esp_session_get_cross_validation (session));
      if (esp_snapshot_is_complete (run))
        flags &= ~ESP_OPEN_TRAIN;
    }
  esp_session_open (session, project, lesson->title, esp_session_get_path (session),
                    flags | ESP_OPEN_UNDOABLE);
  return TRUE;
}

void
esp_player_leave (EspSession *session)
{
  esp_session_set_view (session, "lesson", NULL);
  esp_session_set_view (session, "lesson-step", NULL);
}
