/* A tree as a textbook draws it. */
#pragma once

#include "inspect/trace.h"
#include "scene/tree/outline.h"

/* What a picture adds to one node. Zero adds nothing. */
typedef struct
{
  guint step;        /* from 1: the node is faint until this step */
  guint color;       /* 1 + a class of the palette */
  const char *badge; /* (nullable): a few characters on a disc of that colour */
  gboolean flagged;  /* wrong, or different: it gets a cross */
} EspNodeMark;

/* @marks: (nullable): one for each node. The figure has as many steps as the last of them. */
EspFigure *esp_tree_figure_new (const EspTree *tree, const EspNodeMark *marks, const EspTreeStyle *style);

/* The same as a k-tree: if the style shows nils, every node has @fan_out places. */
EspFigure *esp_tree_figure_new_padded (const EspTree *tree, const EspNodeMark *marks, guint fan_out,
                                       const EspTreeStyle *style);

/* With its targets as badges, if they stand at inner nodes too. */
EspFigure *esp_tree_figure_new_with_targets (const EspTree *tree, const EspTreeStyle *style);

/* With the steps of encoding, and with h's answers where it gives one at each node. */
EspFigure *esp_tree_figure_new_traced (const EspTrace *trace, const EspTreeStyle *style);

/* With what h says of each node's code, even if it has learned from roots alone. */
EspFigure *esp_tree_figure_new_answered (const EspTrace *trace, const EspTreeStyle *style);
