/* The pictures that show why a network answers and learns as it does. Each needs the subject's trace. */
#pragma once

#include "scene/network/view-options.h"

/* The code of each of many subtrees as a point, and the subject's tree as a path among them. */
EspFigure *esp_codes_figure_new (const EspSubject *subject, const EspViewOptions *options);

/* Returns: (transfer full) (nullable): a data set of the subtree that @ref stands for in a figure of codes.
 * If the network reads a reshaped tree of which that part cannot be written alone, it is the whole tree. */
EspDataset *esp_codes_figure_get_subtree (const EspFigure *figure, EspRef ref);

/* All weights as heat maps or Hinton diagrams. One that is on no wire has the bank ESP_NONE in its EspRef. */
EspFigure *esp_weights_figure_new (const EspSubject *subject, const EspViewOptions *options);

/* The error's way down the tree, a copy of f a step, and the sum of their shares in the gradient. */
EspFigure *esp_backward_figure_new (const EspSubject *subject, const EspViewOptions *options);

/* The size of the gradient by depth, beside that of new networks with and without gates. */
EspFigure *esp_gradient_plot_new (const EspSubject *subject, const EspViewOptions *options);

/* The subtrees without which the answer would change most. */
EspFigure *esp_ranking_figure_new (const EspSubject *subject, const EspViewOptions *options);
