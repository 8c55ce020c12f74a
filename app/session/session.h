/* What one window has open: data, settings, the run, the tree on the workbench, and how it is all shown.
 * Pages read it, change it, and follow its signals; they do not know each other.
 *
 * Signals:
 *   data-changed ()
 *   settings-changed ()
 *   run-changed ()                  another snapshot, or none; up to 30 times a second
 *   tree-changed ()
 *   view-changed::KEY (const char *key)
 *   status-changed ()               the title, the path, unsaved work, or what can be undone
 *   opened ()                       after all of those, when a project has replaced what was there */
#pragma once

#include <gio/gio.h>

#include "project/project.h"
#include "train/checkpoints.h"
#include "train/trainer.h"

#define ESP_TYPE_SESSION (esp_session_get_type ())
G_DECLARE_FINAL_TYPE (EspSession, esp_session, ESP, SESSION, GObject)

typedef enum
{
  ESP_OPEN_TRAIN = 1 << 0,      /* begin to train at once */
  ESP_OPEN_DISPOSABLE = 1 << 1, /* one click makes it again, so training alone is no unsaved work */
  ESP_OPEN_UNSAVED = 1 << 2,    /* it is in no file as it is */
  ESP_OPEN_UNDOABLE = 1 << 3,   /* it is a change like any other, not a new start */
} EspOpenFlags;

EspSession *esp_session_new (void);

/* The project */

/* @path: (nullable): the project file to save to. */
void esp_session_open (EspSession *self, const EspProject *project, const char *title, const char *path,
                       EspOpenFlags flags);

/* Returns: (transfer full): all of it, as it is now. */
EspProject *esp_session_copy_project (EspSession *self);

/* Both are NULL if there is none. */
const char *esp_session_get_title (EspSession *self);
const char *esp_session_get_path (EspSession *self);

/* Grows with each change that is work. */
guint64 esp_session_get_revision (EspSession *self);
gboolean esp_session_is_modified (EspSession *self);
void esp_session_mark_saved (EspSession *self, const char *path, guint64 revision);

/* Changes. Each can be undone, which also brings back the run as it was. */

gboolean esp_session_has_data (EspSession *self);
const EspData *esp_session_get_data (EspSession *self);

/* Begins a new run. */
void esp_session_set_data (EspSession *self, const EspData *data);

/* What the user has set; and a value for every setting, or NULL without data. */
const EspSettings *esp_session_get_chosen (EspSession *self);
const EspSettings *esp_session_get_settings (EspSession *self);

/* A NULL @value asks for the default. A setting that is not live begins a new run, and another model starts
 * from its own defaults. */
void esp_session_choose (EspSession *self, const char *key, const char *value);

/* Goes on from @snapshot, a run on this data, paused. @chosen: (nullable): the settings stay. */
void esp_session_adopt (EspSession *self, const EspSnapshot *snapshot, const EspSettings *chosen);

gboolean esp_session_can_undo (EspSession *self);
gboolean esp_session_can_redo (EspSession *self);
void esp_session_undo (EspSession *self);
void esp_session_redo (EspSession *self);

/* The run */

/* Returns: (nullable): NULL while a network is prepared, or if there can be none; the trouble says why. */
const EspSnapshot *esp_session_get_snapshot (EspSession *self);
const char *esp_session_get_trouble (EspSession *self);

/* Returns: (nullable): the weights to show: the latest, but those of the best epoch once training has ended.
 */
const EspWeights *esp_session_get_weights (EspSession *self);

/* Makes those the weights of the kept checkpoint nearest to @epoch, until the run is told to go on or is
 * replaced. INFINITY returns to the present, whose checkpoint is NULL. */
void esp_session_rewind (EspSession *self, double epoch);
const EspCheckpoint *esp_session_get_checkpoint (EspSession *self);

/* Pauses the run, and gives it @weights. It can be undone; if it @amends the last change, together with that.
 */
void esp_session_change_weights (EspSession *self, const EspWeights *weights, gboolean amends);

/* Running a run that is complete gives it more epochs. A reset can be undone. */
void esp_session_command (EspSession *self, EspTrainerCommand command);
gboolean esp_session_is_running (EspSession *self);

/* Returns: (nullable): those of the last comparison on this data. They change only with "data-changed", or
 * when others are kept; that is work, but no step to undo. */
const EspComparison *esp_session_get_comparison (EspSession *self);
void esp_session_keep_comparison (EspSession *self, const EspComparison *comparison);

/* The view: texts under free keys, which a project remembers and a lesson may set. docs/teaching.md lists
 * them. */

/* Returns: (nullable) */
const char *esp_session_get_view (EspSession *self, const char *key);
const EspSettings *esp_session_get_views (EspSession *self);
void esp_session_set_view (EspSession *self, const char *key, const char *value);

/* Returns: (nullable): the one tree on the workbench; NULL only without data. */
const EspDataset *esp_session_get_tree (EspSession *self);

/* Which of the data's trees that is, or was last. Returns: FALSE if it is one of the user's own. */
gboolean esp_session_get_example (EspSession *self, EspSet *set, guint *index);

/* @index counts from 0 in the data's own set @set, whatever is held out of that. */
void esp_session_show_example (EspSession *self, EspSet set, guint index);

/* @tree: a data set of one tree. */
void esp_session_show_tree (EspSession *self, const EspDataset *tree);
