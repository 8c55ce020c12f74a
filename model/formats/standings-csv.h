/* A comparison as CSV tables, with every seed's own figures. Each appends to @out. */
#pragma once

#include "learn/standings.h"

/* A row a run. */
void esp_standings_write_runs (GString *out, const EspStandings *standings);

/* A row for each run and height. */
void esp_standings_write_heights (GString *out, const EspStandings *standings);

/* A row for each run and epoch. */
void esp_standings_write_curves (GString *out, const EspStandings *standings);
