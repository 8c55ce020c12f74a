/* A comparison as CSV tables, with every seed's own scores. Each appends to @out. */
#pragma once

#include "compare/comparison.h"

/* A row a run. */
void esp_comparison_write_runs (GString *out, const EspComparison *comparison);

/* A row for each run and height. */
void esp_comparison_write_heights (GString *out, const EspComparison *comparison);

/* A row for each run and epoch. */
void esp_comparison_write_curves (GString *out, const EspComparison *comparison);
