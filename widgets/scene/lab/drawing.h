/* The workbench's view Drawing: a tree of regions beside the picture that it stands for. */
#pragma once

#include "inspect/trace.h"
#include "scene/core/figure.h"

/* Returns: (transfer full) (nullable): NULL if the trace's tree is no drawing. */
EspFigure *esp_drawing_figure_new_traced (const EspTrace *trace);

/* TRUE if @figure, which is (nullable), shows a drawing beside its tree. */
gboolean esp_figure_is_drawing (const EspFigure *figure);
