/* All that one window has open: the data, the settings, the run, the results, and how they are shown. Pages
 * read it, change it and follow its signals. They know neither each other nor the window.
 *
 * Signals:
 *   data-changed ()
 *   settings-changed ()
 *   run-changed ()                  there is a new snapshot, or none; up to 30 times a second
 *   results-changed ()              the comparison or the cross-validation has been replaced
 *   report-changed ()
 *   list-changed ()                 the list of runs
 *   study-changed ()                a study has begun, gone on or ended
 *   tree-changed ()
 *   view-changed::KEY (const char *key)
 *   status-changed ()               the title, the path, what is unsaved, or what can be undone
 *   opened ()                       after all of those, when another project has been opened
 *   offered (const EspProject *project, const char *title, EspOpenFlags flags)
 *                                   see esp_session_offer()
 *   notice (const char *text)       something that the window should tell the user */
#pragma once

#include <gio/gio.h>

#include "compare/search.h"
#include "compare/verdict.h"
#include "datafile/reader.h"
#include "project/project.h"
#include "scene/plot/plot.h"
#include "train/checkpoints.h"
#include "train/trainer.h"

#define ESP_TYPE_SESSION (esp_session_get_type ())
G_DECLARE_FINAL_TYPE (EspSession, esp_session, ESP, SESSION, GObject)

typedef enum
{
  ESP_OPEN_TRAIN = 1 << 0,      /* begin to train at once */
  ESP_OPEN_DISPOSABLE = 1 << 1, /* an example that is easily made again, so its training need not be saved */
  ESP_OPEN_UNSAVED = 1 << 2,    /* no file holds it in this state */
  ESP_OPEN_UNDOABLE = 1 << 3,   /* Undo brings the previous project back */
} EspOpenFlags;

EspSession *esp_session_new (void);

/* The project */

/* @path: (nullable): the project file to save to. */
void esp_session_open (EspSession *self, const EspProject *project, const char *title, const char *path,
                       EspOpenFlags flags);

/* Asks the window to open @project. The window first lets the user save any unsaved work, or cancel. */
void esp_session_offer (EspSession *self, const EspProject *project, const char *title, EspOpenFlags flags);

/* Returns: (transfer full): the whole project in its present state. */
EspProject *esp_session_copy_project (EspSession *self);

/* Both are NULL if there is none. */
const char *esp_session_get_title (EspSession *self);
const char *esp_session_get_path (EspSession *self);

/* The revision grows with every change that should be saved. The count of edits leaves out the progress of
 * training, which goes on without the user. */
guint64 esp_session_get_revision (EspSession *self);
guint64 esp_session_count_edits (EspSession *self);
gboolean esp_session_is_modified (EspSession *self);
void esp_session_mark_saved (EspSession *self, const char *path, guint64 revision);

/* Changes. Each can be undone, which also brings back the run as it was. */

gboolean esp_session_has_data (EspSession *self);
const EspData *esp_session_get_data (EspSession *self);

/* Begins a new run, unless only targets, or the validation or test set, have changed (see carry-over.h). */
void esp_session_set_data (EspSession *self, const EspData *data);

/* Notes which file a part of the data has just been read from (see origin.h). */
void esp_session_record_origin (EspSession *self, guint part, const char *path,
                                const EspReadOptions *options);

/* The first returns only what the user has set. The second has a value for every setting, and is NULL without
 * data. */
const EspSettings *esp_session_get_chosen (EspSession *self);
const EspSettings *esp_session_get_settings (EspSession *self);

/* A NULL @value asks for the default. A setting that cannot change in mid-run begins a new run, and another
 * model starts from its own defaults. */
void esp_session_choose (EspSession *self, const char *key, const char *value);

/* Makes @snapshot, a run on this data, the session's run, and pauses it. @chosen: (nullable): its settings;
 * NULL keeps the present ones. */
void esp_session_adopt (EspSession *self, const EspSnapshot *snapshot, const EspSettings *chosen);

gboolean esp_session_can_undo (EspSession *self);
gboolean esp_session_can_redo (EspSession *self);
void esp_session_undo (EspSession *self);
void esp_session_redo (EspSession *self);

/* The run */

/* Returns: (nullable): NULL while the network is being built, or if it cannot be built. In that case
 * esp_session_get_trouble() says why. */
const EspSnapshot *esp_session_get_snapshot (EspSession *self);
const char *esp_session_get_trouble (EspSession *self);

/* With several targets, esp_session_get_snapshot() has only the one in this column, which the view key
 * "target-column" chooses. The whole run has them all. */
guint esp_session_get_target_column (EspSession *self);
const EspSnapshot *esp_session_get_whole_run (EspSession *self);

/* Sets that key, once a worker has made the run ready for the views. */
void esp_session_show_target_column (EspSession *self, guint column);

/* Returns: (nullable): the weights to show: the latest, but those of the best epoch once training has ended.
 */
const EspWeights *esp_session_get_weights (EspSession *self);

/* Shows the weights of the checkpoint nearest to @epoch, until training goes on or the run is replaced.
 * INFINITY returns to the present, where esp_session_get_checkpoint() is NULL. */
void esp_session_rewind (EspSession *self, double epoch);
const EspCheckpoint *esp_session_get_checkpoint (EspSession *self);

/* Pauses the run, and gives it @weights. If @amends is TRUE, Undo takes this back together with the previous
 * change. */
void esp_session_change_weights (EspSession *self, const EspWeights *weights, gboolean amends);

/* ESP_TRAINER_RUN on a finished run gives it more epochs. A reset can be undone. */
void esp_session_command (EspSession *self, EspTrainerCommand command);
gboolean esp_session_is_running (EspSession *self);

/* Results. They are saved with the project, and replacing one can be undone. */

/* Returns: (nullable): the last comparison on this data. */
const EspComparison *esp_session_get_comparison (EspSession *self);

/* Call the first when a comparison starts, and the second with each new state of it. */
void esp_session_begin_comparison (EspSession *self);
void esp_session_keep_comparison (EspSession *self, const EspComparison *comparison);

/* Returns: (nullable): the last cross-validation on this data. */
const EspFolds *esp_session_get_cross_validation (EspSession *self);
void esp_session_keep_cross_validation (EspSession *self, const EspFolds *folds);

/* Returns: (nullable): the scores of the whole run and of the baselines. They are worked out in the
 * background, so the network's may be those of an earlier epoch. The second function returns NULL then. */
const EspReport *esp_session_get_report (EspSession *self);
const EspReport *esp_session_get_final_report (EspSession *self);

/* The baselines' scores on the set that the run is judged on, as lines for the plot of its score. */
void esp_session_list_baselines (EspSession *self, EspPlotLevel levels[ESP_MAX_PLOT_LEVELS]);

/* Returns: (transfer full): the verdict on a run that has ended. */
EspRunVerdict esp_session_get_verdict (EspSession *self);

/* A study is a cross-validation or a search for settings. It trains networks of its own in the background,
 * with the current settings. Starting one stops the other, and so does a change of the data. */
typedef enum
{
  ESP_STUDY_NONE,
  ESP_STUDY_FOLDS,
  ESP_STUDY_SEARCH
} EspStudy;

void esp_session_cross_validate (EspSession *self);
void esp_session_search (EspSession *self);
void esp_session_stop_study (EspSession *self);
EspStudy esp_session_get_study (EspSession *self);
double esp_session_get_study_progress (EspSession *self);

/* How many folds a cross-validation would have. */
guint esp_session_count_folds (EspSession *self);

/* The list of runs (see project/run-list.h). Restoring and deleting can be undone. */

/* Returns: the EspRunEntry, the oldest first. */
const GPtrArray *esp_session_get_entries (EspSession *self);
gboolean esp_session_is_entry_open (EspSession *self, const EspRunEntry *entry);
gsize esp_session_count_packed_bytes (EspSession *self);

/* If the entry is no longer packed, this begins a new run with its settings. */
void esp_session_restore_entry (EspSession *self, guint number);
void esp_session_delete_entry (EspSession *self, guint number);
void esp_session_annotate_entry (EspSession *self, guint number, const char *note, gboolean starred);

/* The view. Each key must be in the table of view-keys.h. */

/* Returns: (nullable) */
const char *esp_session_get_view (EspSession *self, const char *key);
const EspSettings *esp_session_get_views (EspSession *self);
void esp_session_set_view (EspSession *self, const char *key, const char *value);

/* Returns: (nullable): the one tree on the workbench; NULL only without data. */
const EspDataset *esp_session_get_tree (EspSession *self);

/* Tells which tree of the data is shown, or was shown last. Returns: FALSE if the user has typed a tree
 * instead. */
gboolean esp_session_get_example (EspSession *self, EspSet *set, guint *index);

/* @index counts from 0 in the set as it was read, before any trees are held out of it. */
void esp_session_show_example (EspSession *self, EspSet set, guint index);

/* @tree: a data set of one tree. */
void esp_session_show_tree (EspSession *self, const EspDataset *tree);
