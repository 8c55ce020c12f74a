/* The diagrams that the families declare for the Cell view. Each fits the member "diagram" of EspFamily. */
#pragma once

#include "net/diagram.h"

/* For an f made of plain layers: label and children, weights, activation, code. */
void esp_diagram_of_layers (EspDiagram *diagram);

/* For an f with a g that learns to undo it: what comes back, beside what went in. */
void esp_diagram_of_hourglass (EspDiagram *diagram);

void esp_diagram_of_tree_lstm (EspDiagram *diagram);
void esp_diagram_of_hrr (EspDiagram *diagram);
void esp_diagram_of_tensor (EspDiagram *diagram);
