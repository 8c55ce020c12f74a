/* The table of the workbench's pictures, by the names that --view and the project file know. */
#pragma once

#include "scene/network/view-options.h"

/* Where the window shows it. */
typedef enum
{
  ESP_PANE_TREE,
  ESP_PANE_NETWORK,
  ESP_PANE_ERROR,
  ESP_PANE_SCORE,
  ESP_N_PANES
} EspPane;

typedef struct
{
  const char *name;
  const char *title, *help; /* untranslated */
  EspPane pane;
  gboolean needs_trace;

  /* (nullable): FALSE for a problem of which it has nothing to show. */
  gboolean (*applies) (const EspProblem *problem);
  EspFigure *(*build) (const EspSubject *subject, const EspViewOptions *options);

  /* (nullable): the view that the tree's pane shows beside it. */
  const char *companion;

  gboolean by_epoch;   /* a plot whose x is the epoch */
  gboolean draws_tree; /* it shows the tree itself, so a presentation needs no other picture of it */
  gboolean is_repeat;  /* it stands in another pane too, earlier in the table */
} EspViewKind;

/* Ends with a NULL name. */
extern const EspViewKind esp_views[];

/* Returns: (nullable): a usage error lists the views. */
const EspViewKind *esp_view_find (const char *name, GError **error);

/* @problem: (nullable) */
gboolean esp_view_applies (const EspViewKind *self, const EspProblem *problem);

/* Fails if the subject has no network, or one that lacks this view or cannot take its tree. */
EspFigure *esp_view_build (const EspViewKind *self, const EspSubject *subject, const EspViewOptions *options,
                           GError **error);
