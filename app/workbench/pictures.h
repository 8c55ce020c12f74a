/* Builds the workbench's figures from the session, off the main thread. */
#pragma once

#include "scene/views.h"
#include "session/session.h"
#include "worker.h"

typedef struct
{
  const EspViewKind *kind; /* (nullable) */
  EspFigure *figure;       /* (nullable): then @trouble says why */
  char *trouble;
} EspPicture;

/* One job. The first group of members is its input, to which it holds its own references; the second is its
 * output. */
typedef struct
{
  EspDataset *tree;
  EspSnapshot *snapshot; /* (nullable) */
  EspWeights *weights;
  EspCheckpoint *checkpoint; /* (nullable) */
  EspCodeEdit edit;
  guint atom;
  EspViewOptions options;
  const char *class_names;
  EspPicture before[ESP_N_PANES];

  EspPicture pictures[ESP_N_PANES];
  EspSubject *subject;
  double seconds; /* how long the job took */
} EspPictures;

/* Makes a job for what @session shows now. */
EspPictures *esp_pictures_new (EspSession *session);

/* The work() and free() of an EspJobKind. */
void esp_pictures_build (gpointer pictures, EspProgress *progress);
void esp_pictures_free (gpointer pictures);
