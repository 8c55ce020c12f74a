/* Plays a lesson in a session. The lesson's text and the number of the step are view keys, so a project that
 * is saved during a lesson contains the lesson. */
#pragma once

#include "course/lesson.h"
#include "session/session.h"

/* Returns: (transfer full): the EspLesson that come with the program, in their order. The first is the tour.
 */
GPtrArray *esp_player_list_lessons (void);

/* Judges by the extension. NAME.lesson.txt counts too, since some text editors add that. */
gboolean esp_player_is_lesson (const char *path);

/* Also checks the setup of every step, so that a mistake does not first appear in front of a class. */
EspLesson *esp_player_load (const char *path, GError **error);

/* The same check for a lesson that is in no file. Errors name the step. */
gboolean esp_player_check (const EspLesson *lesson, GError **error);

/* Returns: (transfer none) (nullable): the lesson that @session is in, and its @step, counted from 0. */
const EspLesson *esp_player_get_lesson (EspSession *session, guint *step);

/* Returns: (transfer full): the project for @step. Sets the @flags with which to open it. Any thread may call
 * it. */
EspProject *esp_player_make_project (const EspLesson *lesson, guint step, EspOpenFlags *flags,
                                     GError **error);

/* Goes to @step, and keeps the run if that step can continue it. Undo brings back whatever is replaced. */
gboolean esp_player_go (EspSession *session, const EspLesson *lesson, guint step, GError **error);

/* Ends the lesson, and leaves the data and the network as they are. */
void esp_player_leave (EspSession *session);
