#pragma once

#include "session/session.h"
#include "worker.h"

struct _EspSession
{
  GObject parent;

  EspProject *project;
  EspSettings *settings;
  char *title, *path;
  guint64 revision, saved_revision;
  gboolean disposable;
  GQueue undo, redo; /* EspProject, the nearest first */

  EspWorker *preparer;
  EspTrainer *trainer;
  GSource *alarm; /* the trainer's thread sets it off */
  gboolean wants_to_run;
  char *trouble;
  EspCheckpoints *checkpoints;
  EspCheckpoint *checkpoint; /* (nullable): the one to which it is rewound */

  EspDataset *tree;
};

/* session.c: keeps the present for undoing, before a change. */
void esp_session_remember (EspSession *self);
void esp_session_count_change (EspSession *self);

/* session-run.c */
void esp_session_init_run (EspSession *self);
void esp_session_clear_run (EspSession *self);

/* Goes on from the project's snapshot; without one, prepares a network for its data and settings. */
void esp_session_start_run (EspSession *self);

/* session-view.c: makes the tree that the view names. */
void esp_session_find_tree (EspSession *self);
