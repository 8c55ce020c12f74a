/* The pictures that show why a network answers and learns as it does. Each needs the subject's trace. */
#pragma once

#include "scene/views.h"

/* The code of each of many subtrees as a point, and the subject's tree as a path among them. */
EspFigure *esp_codes_figure_new (const EspSubject *subject, const EspViewOptions *options);

/* Returns: (transfer full) (nullable): a data set of the subtree that @ref stands for in a figure of codes.
 * If the network reads a reshaped tree of which that part cannot be written alone, it is the whole tree. */
EspDataset *esp_codes_figure_get_subtree (const EspFigure *figure, EspRef ref);
