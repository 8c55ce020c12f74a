/* What the files of the session share with each other. */
#pragma once

#include "project/run-list.h"
#include "session/session.h"
#include "worker.h"

struct _EspSession
{
  GObject parent;

  EspProject *project;
  EspSettings *settings;
  char *title, *path;
  guint64 revision, saved_revision;
  guint64 opened_revision; /* earlier revisions belong to another file */
  guint64 n_edits;
  gboolean disposable; /* see ESP_OPEN_DISPOSABLE */
  GQueue undo, redo;   /* the most recent step first */

  EspWorker *preparer;
  EspSnapshot *to_carry_over; /* (nullable): a run on earlier data, which the preparer is moving to the new */
  EspTrainer *trainer;
  GSource *snapshot_ready; /* the trainer's thread wakes the main loop through this */
  gboolean wants_to_run;
  char *trouble;
  EspCheckpoints *checkpoints;
  EspCheckpoint *checkpoint; /* (nullable): the one that the user has rewound to */

  EspDataset *tree;

  gboolean resetting; /* the run's entry is closed, but the trainer has not yet gone back to the start */
  EspWorker *unpacker;

  /* With several targets, the run as the views see it. A worker usually supplies the problem; what
   * is missing is made when it is first needed. */
  EspWorker *selector;
  EspProblem *whole_problem, *shown_problem;
  guint shown_column;
  EspSnapshot *whole_run, *shown_run;

  EspWorker *assessor;
  guint assessor_rest;  /* a timeout */
  EspReport *report;    /* (nullable): the latest, which may be of an earlier run */
  EspWeights *assessed; /* the weights that it is of */

  EspStudy study;
  guint study_ticker;
  EspWorker *validator;
  EspSearch *search;
  guint best_found; /* the number of the search's best entry so far */
};

/* Which results a change replaces. Undoing any other change leaves the results as they are. */
typedef enum
{
  ESP_CHANGE_PLAIN = 0,
  ESP_CHANGE_COMPARISON = 1 << 0,
  ESP_CHANGE_CROSS_VALIDATION = 1 << 1,
  ESP_CHANGE_LIST = 1 << 2, /* an entry was deleted */
} EspChange;

/* session.c: both mark the project as unsaved. Progress is what training does by itself. */
void esp_session_count_progress (EspSession *self);
void esp_session_count_edit (EspSession *self);

/* Restarts the run after the project has changed, and emits the signals. */
void esp_session_renew (EspSession *self, gboolean data_changed);

/* session-undo.c: call it before a change, to make that change a step that can be undone. */
void esp_session_push_undo (EspSession *self, EspChange change);
void esp_session_clear_undo (EspSession *self);

/* session-run.c */
void esp_session_init_run (EspSession *self);
void esp_session_clear_run (EspSession *self);

/* Starts a trainer on the project's snapshot. If there is none, it first prepares a network in the
 * background. */
void esp_session_start_run (EspSession *self);

/* session-view.c: builds the tree that the view names. */
void esp_session_find_tree (EspSession *self);

/* session-view.c: forgets the run as the views see it. */
void esp_session_clear_shown_run (EspSession *self);

/* session-view.c: @shown is @whole for the target in @column. */
void esp_session_offer_shown_problem (EspSession *self, const EspProblem *whole, guint column,
                                      const EspProblem *shown);

/* session-list.c: like the functions of run-list.h, and they emit "list-changed". */
void esp_session_update_entry (EspSession *self, EspEntryKind kind);
void esp_session_close_entry (EspSession *self, EspEntryKind kind);

/* session-report.c */
void esp_session_init_report (EspSession *self);
void esp_session_clear_report (EspSession *self);
void esp_session_renew_report (EspSession *self);
