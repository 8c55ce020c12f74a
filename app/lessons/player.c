/* Loads lessons, and turns their steps into projects. */
#include "lessons/player.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "course/attachment.h"
#include "lessons/restrictions.h"
#include "session/setup.h"
#include "session/view-state.h"

#define FOLDER "/io/github/espalier/Espalier/lessons/"
#define CACHE "esp-lesson"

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
  GPtrArray *lessons = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_lesson_unref);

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

static gboolean
check_step (const EspLessonStep *step, GError **error)
{
  const EspSetup setup = setup_of (step);

  return esp_setup_check (&setup, error) && esp_restrictions_check (step, error);
}

gboolean
esp_player_check (const EspLesson *lesson, GError **error)
{
  for (guint i = 0; i < lesson->steps->len; i++)
    if (!check_step (esp_lesson_get_step (lesson, i), error))
      {
        g_prefix_error (error, _ ("Step %u: "), i + 1);
        return FALSE;
      }
  return TRUE;
}

EspLesson *
esp_player_load (const char *path, GError **error)
{
  g_autoptr (EspSource) source = esp_source_load (path, NULL, error);
  g_autoptr (EspLesson) lesson =
      source != NULL ? esp_lesson_read (source, g_get_language_names (), error) : NULL;

  for (guint i = 0; lesson != NULL && i < lesson->steps->len; i++)
    if (!check_step (esp_lesson_get_step (lesson, i), error))
      {
        g_prefix_error (error, "%s:%u: ", source->name, esp_lesson_get_step (lesson, i)->line);
        return NULL;
      }
  return g_steal_pointer (&lesson);
}

/* The session keeps the lesson that was read last, since reading a large one at every step would be slow. */
const EspLesson *
esp_player_get_lesson (EspSession *session, guint *step)
{
  const char *text = esp_session_get_view (session, "lesson");
  EspLesson *lesson = g_object_get_data (G_OBJECT (session), CACHE);
  const double number = esp_view_state_get_number (esp_session_get_views (session), "lesson-step", 1);

  if (text == NULL)
    return NULL;
  if (lesson == NULL || !g_str_equal (lesson->source, text))
    {
      g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));

      lesson = read_bytes ("lesson", bytes, NULL);
      g_object_set_data_full (G_OBJECT (session), CACHE, lesson, (GDestroyNotify) esp_lesson_unref);
    }
  if (lesson != NULL)
    *step = (guint) CLAMP (number, 1, lesson->steps->len) - 1;
  return lesson;
}

/* Settings of the step's own, and watching from the start, both need a new run on the attachment's data. */
static EspProject *
open_attachment (const EspLesson *lesson, const EspLessonStep *step, GError **error)
{
  g_autoptr (EspProject) project = esp_attachment_unpack (
      step->project, esp_settings_get (lesson->draft->attachments, step->project), error);

  if (project == NULL)
    return NULL;
  if (step->settings != NULL || step->training == ESP_LESSON_WATCH)
    g_clear_pointer (&project->snapshot, esp_snapshot_unref);
  return esp_setup_read_pairs (step->settings, project->chosen, error)
                 && esp_setup_read_pairs (step->show, project->view, error)
             ? g_steal_pointer (&project)
             : NULL;
}

EspProject *
esp_player_make_project (const EspLesson *lesson, guint step, EspOpenFlags *flags, GError **error)
{
  const EspLessonStep *wanted = esp_lesson_get_step (lesson, step);
  const EspLessonTraining training = wanted->training;
  const EspSetup setup = setup_of (wanted);
  EspProject *project = wanted->project != NULL ? open_attachment (lesson, wanted, error)
                                                : esp_setup_make_project (&setup, error);

  if (project == NULL)
    return NULL;
  esp_view_state_set (project->view, "lesson", lesson->source);
  esp_view_state_set (project->view, "lesson-step", esp_numeral_fixed (step + 1.0, 0).text);
  if (training == ESP_LESSON_FINISH)
    esp_settings_suggest (project->view, "pace", "0");

  const gboolean is_trained =
      project->snapshot != NULL
      && (esp_snapshot_is_complete (project->snapshot) || project->snapshot->status == ESP_STOPPED_EARLY);
  *flags = ESP_OPEN_DISPOSABLE | (training != ESP_LESSON_UNTRAINED && !is_trained ? ESP_OPEN_TRAIN : 0);
  return project;
}

/* A step that brings its own network always shows that one. */
static gboolean
can_keep_run (EspSession *session, const EspLessonStep *wanted, const EspProject *project)
{
  const EspSnapshot *run = esp_session_get_snapshot (session);
  guint shown = 0;
  const EspLesson *current = esp_player_get_lesson (session, &shown);
  const gboolean same_data =
      wanted->project != NULL
          ? current != NULL && g_strcmp0 (esp_lesson_get_step (current, shown)->project, wanted->project) == 0
          : g_strcmp0 (esp_session_get_view (session, "task"), wanted->task) == 0;

  if (run == NULL || project->snapshot != NULL || run->changed_by_hand)
    return FALSE;

  const gboolean same_settings = esp_setup_pairs_equal (project->chosen, esp_session_get_chosen (session));
  const gboolean is_untrained = run->epoch == 0 && run->position == 0;

  return same_data && same_settings && (wanted->training == ESP_LESSON_FINISH || is_untrained);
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
  if (can_keep_run (session, wanted, project))
    {
      esp_data_clear (&project->data);
      esp_data_copy (&project->data, esp_session_get_data (session));
      project->snapshot = esp_snapshot_ref (run);
      esp_project_set_comparison (project, esp_session_get_comparison (session));
      esp_project_set_cross_validation (project, esp_session_get_cross_validation (session));
      if (esp_snapshot_is_complete (run) || run->status == ESP_STOPPED_EARLY)
        flags &= ~ESP_OPEN_TRAIN;
    }

  /* A preview must not be saved over the project that the lecturer is working on. */
  const char *path = esp_session_get_view (session, "lesson") != NULL ? esp_session_get_path (session) : NULL;
  g_autofree char *title = g_strdup (lesson->title);
  esp_session_open (session, project, title, path, flags | ESP_OPEN_UNDOABLE);
  return TRUE;
}

void
esp_player_leave (EspSession *session)
{
  esp_session_set_view (session, "lesson", NULL);
  esp_session_set_view (session, "lesson-step", NULL);
}
