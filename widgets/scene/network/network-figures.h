/* The two pictures of a network at work on a tree. Their steps are the trace's. */
#pragma once

#include "inspect/trace.h"
#include "scene/tree/outline.h"

/* One copy of f at each node, y at each nil, and h above the root. */
EspFigure *esp_unfolded_figure_new (const EspTrace *trace, const EspTreeStyle *style);

/* The one f with its k feedback loops, and h. It shows the numbers of the current step. */
EspFigure *esp_folded_figure_new (const EspTrace *trace);

/* Within a step, the children's codes travel for this share of the time; then the parent fills. */
#define ESP_TRAVEL_TIME 0.55
