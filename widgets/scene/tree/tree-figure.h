/* A tree as a textbook draws it. */
#pragma once

#include "inspect/trace.h"
#include "scene/tree/outline.h"

/* TRUE if the network reads its trees as sequences. */
static inline gboolean
esp_trace_is_sequence (const EspTrace *trace)
{
  return trace->net->schema.input.fan_out == 1 && !trace->net->any_fan_out
         && trace->tree.nodes[esp_tree_root (&trace->tree)].height == trace->tree.n_nodes;
}

/* A dashed frame around @box, for a symbol that the network has not seen; and its entry in a legend, if
 * @trace has such a symbol. */
void esp_mark_unknown (EspScene *scene, const EspPalette *palette, EspBox box);
void esp_legend_add_unknown (EspScene *scene, const EspPalette *palette, double *x, const EspTrace *trace);

/* What a picture adds to one node. Zero adds nothing. */
typedef struct
{
  guint step;        /* from 1: the node is faint until this step */
  guint color;       /* 1 + a class of the palette */
  const char *badge; /* (nullable): a few characters on a disc of that colour */
  gboolean flagged;  /* wrong, or different: it gets a cross */
  const char *truth; /* (nullable): the badge that it should have had, which is shown beside the wrong one */
  guint truth_color;
  gboolean shaded; /* it has a disc in the colour of @shade, from -1 to 1 */
  double shade;
} EspNodeMark;

/* @marks: (nullable): one for each node. The figure has as many steps as the last of them. */
EspFigure *esp_tree_figure_new (const EspTree *tree, const EspNodeMark *marks, const EspTreeStyle *style);

/* The same as a k-tree: if the style shows nils, every node has @fan_out places. It is for a figure of
 * @n_steps that draws it as one of its parts. */
EspFigure *esp_tree_figure_new_padded (const EspTree *tree, const EspNodeMark *marks, guint fan_out,
                                       guint n_steps, const EspTreeStyle *style);

/* A legend lists at most this many classes. */
#define ESP_MAX_LISTED_CLASSES 12

/* With its targets as badges, if they stand at inner nodes too. */
EspFigure *esp_tree_figure_new_with_targets (const EspTree *tree, const EspTreeStyle *style);

/* With the steps of encoding, and with h's answers where it gives one at each node. */
EspFigure *esp_tree_figure_new_traced (const EspTrace *trace, const EspTreeStyle *style);

/* With @marks of the caller's own, and no steps. */
EspFigure *esp_tree_figure_new_marked (const EspTrace *trace, const EspNodeMark *marks,
                                       const EspTreeStyle *style);

/* With what h says of each node's code, even if it has learned from roots alone. */
EspFigure *esp_tree_figure_new_answered (const EspTrace *trace, const EspTreeStyle *style);
