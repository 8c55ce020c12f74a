/* A table as a book sets one: rules above and below, a column for each variant, and a title for each row.
 * Column c is the EspRef { ESP_REF_ITEM, .unit = c }. */
#pragma once

#include "scene/core/figure.h"

typedef struct EspTableFigure EspTableFigure;

typedef struct
{
  const char *text; /* a line break makes a second line */
  gboolean strong;
  double share; /* above 0, a bar of this length in the column's colour lies under the text */
} EspTableCell;

/* @colors: (nullable): for esp_palette_class(), one for each column. The table copies them, and all texts. */
EspTableFigure *esp_table_figure_new (const char *corner, const char *const *headings, const guint *colors,
                                      guint n_columns);

/* Each begins a group of rows. The second tints its group in the colour of the test set. */
void esp_table_figure_add_section (EspTableFigure *self, const char *title);
void esp_table_figure_add_marked_section (EspTableFigure *self, const char *title);
void esp_table_figure_add_row (EspTableFigure *self, const char *title, const EspTableCell *cells);

/* A row with one @text that holds for all columns. */
void esp_table_figure_add_wide_row (EspTableFigure *self, const char *title, const char *text);

/* One line of small print below the table. */
void esp_table_figure_set_note (EspTableFigure *self, const char *note);

/* Returns: (transfer full): the table, which takes no more changes. */
EspFigure *esp_table_figure_finish (EspTableFigure *self);
