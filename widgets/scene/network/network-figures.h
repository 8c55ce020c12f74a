/* The pictures of a network at work on a tree. Their steps are the trace's. */
#pragma once

#include "scene/network/copies.h"
#include "scene/network/subject.h"

/* One copy of f at each node, y at each nil, and h above the root. */
EspFigure *esp_unfolded_figure_new (const EspTrace *trace, const EspTreeStyle *style);

/* The one f with its k feedback loops, and h and g. It shows the numbers of the current step. */
EspFigure *esp_folded_figure_new (const EspSubject *subject, const EspTreeStyle *style);

/* The diagram and the equations of one step, as the family declares them. */
EspFigure *esp_cell_figure_new (const EspTrace *trace);
