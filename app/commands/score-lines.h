/* A network's scores beside those of the baselines, as a table for the terminal or as JSON. */
#pragma once

#include "compare/score-table.h"

/* Both return (transfer full) a text without a final line break. */
char *esp_score_lines_write (const EspScoreTable *table);
char *esp_score_lines_write_json (const EspScoreTable *table);

/* Returns: (transfer full): the rows of @grid, each a GPtrArray of texts, with their columns lined up. */
char *esp_lines_align (const GPtrArray *grid);
