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

/* One job. The caller fills in what is asked, with references of the job's own. */
typedef struct
{
  EspDataset *tree;
  EspSnapshot *snapshot; /* (nullable) */
  EspWeights *weights;
  EspCheckpoint *checkpoint; /* (nullable) */
  EspCodeEdit edit;
  EspViewOptions options;
  double aspects[ESP_N_PANES];
  EspPicture before[ESP_N_PANES];

  EspPicture pictures[ESP_N_PANES];
  EspSubject *subject;
  double seconds; /* that it took */
} EspPictures;

/* For what @session shows now. */
EspPictures *esp_pictures_new (EspSession *session);

/* These two fit an EspJobKind. */
void esp_pictures_build (gpointer pictures, EspProgress *progress);
void esp_pictures_free (gpointer pictures);
