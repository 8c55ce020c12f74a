/* Draws the panels of a family's diagram. */
#pragma once

#include "net/diagram.h"
#include "scene/core/figure.h"

/* @progress, from 0 to 1, is how far the step has come: the parts fill from the bottom up. @lit is the
 * g_str_hash() of the symbol whose parts are lit, or 0. */
void esp_diagram_draw_panel (const EspDiagram *diagram, guint panel, EspScene *scene, const EspView *view,
                             EspBox box, double progress, guint lit);

/* Returns: (nullable): the part that @ref lies in, or that it names. */
const EspDiagramPart *esp_diagram_find_part (const EspDiagram *diagram, EspRef ref);

/* The mean of the numbers of a part that is one row. */
double esp_diagram_part_get_mean (const EspDiagramPart *part);
