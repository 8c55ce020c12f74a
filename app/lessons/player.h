/* Playing a lesson in a session. Its text and the number of the step are keys of the view, so a project that
 * is saved in mid-lesson carries the lesson with it. */
#pragma once

#include "project/lesson.h"
#include "session/session.h"

/* Returns: (transfer full): the EspLesson that come with the program, in their order. */
GPtrArray *esp_player_list_lessons (void);

/* By its extension, behind which a text editor may have put its own. */
gboolean esp_player_is_lesson (const char *path);

/* Also checks the setup of each step, so that no mistake shows in front of a class. */
EspLesson *esp_player_load (const char *path, GError **error);

/* Returns: (transfer full) (nullable): the lesson that @session is in, and its @step, counted from 0. */
EspLesson *esp_player_get_lesson (EspSession *session, guint *step);

/* What a session opens to be at @step, and how. */
EspProject *esp_player_make_project (const EspLesson *lesson, guint step, EspOpenFlags *flags,
                                     GError **error);

/* Keeps the run if @step can go on with it. Whatever it replaces can be brought back by undoing. */
gboolean esp_player_go (EspSession *session, const EspLesson *lesson, guint step, GError **error);

/* All stays as it is, without the lesson. */
void esp_player_leave (EspSession *session);
