/* Plays the steps of a lesson without a window, for marking and for exports. It keeps what it has computed.
 * One thread at a time may use it. */
#pragma once

#include "base/progress.h"
#include "course/lesson.h"
#include "project/project.h"
#include "train/checkpoints.h"

typedef struct EspRehearsal EspRehearsal;

EspRehearsal *esp_rehearsal_new (const EspLesson *lesson);
EspRehearsal *esp_rehearsal_ref (EspRehearsal *self);
void esp_rehearsal_unref (EspRehearsal *self);

const EspLesson *esp_rehearsal_get_lesson (const EspRehearsal *self);

/* Returns: (transfer none): the data, the settings and the view of @step. It may not have its run yet. */
const EspProject *esp_rehearsal_prepare (EspRehearsal *self, guint step, GError **error);

/* Returns: (transfer none): the same with its run, which is trained if the step says so. */
const EspProject *esp_rehearsal_play (EspRehearsal *self, guint step, EspProgress *progress, GError **error);

/* Returns: (transfer full): a few EspCheckpoint from before the end of @run, the earliest first. To find
 * them, a short run is trained again. Of a long one, or one that does not come out the same, only the start
 * is known.
 */
GPtrArray *esp_rehearsal_find_stages (const EspSnapshot *run, EspProgress *progress);

/* Returns: (transfer full): the same for a step that has been played. */
GPtrArray *esp_rehearsal_get_stages (EspRehearsal *self, guint step, EspProgress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspRehearsal, esp_rehearsal_unref)
