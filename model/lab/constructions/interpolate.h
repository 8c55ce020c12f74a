/* The bench interpolate: the digit-writing f, and an h with one steep step between any two neighbouring
 * codes. */
#pragma once

#include "lab/bench.h"

/* Returns: (nullable): the classes, which stand in the table as their places; NULL for targets that are
 * numbers. */
const EspNames *esp_interpolation_get_classes (const EspOutcome *outcome);
