/* The geometry of a cell, which cell.c works out and cell-draw.c draws. */
#pragma once

#include "scene/network/cell.h"

/* From this size on, neurons are drawn one by one. */
#define ESP_NEURON_PIXELS 9.0

/* A larger alphabet shows only the one input that is on. */
#define ESP_MAX_ONE_HOT 12

typedef struct
{
  EspStrip strip;
  EspBox box;
} EspPart;

/* All sizes are multiples of this. */
double esp_cell_get_unit (const EspCell *self);
guint esp_cell_count_tiers (const EspCell *self);
gboolean esp_cell_has_bank (const EspCell *self, guint bank);

/* The strips of these two have no entries where the labels have no such part. */
EspPart esp_cell_get_symbols (const EspCell *self);
EspPart esp_cell_get_values (const EspCell *self);
EspPart esp_cell_get_bank (const EspCell *self, guint bank);

/* What fills a port. Where codes grow, a short one fills only the beginning. */
EspPart esp_cell_get_filling (const EspCell *self, guint slot);

/* A first bank that is only looked up by the label stands over it, and leaves the children's way free. */
gboolean esp_cell_looks_up_label (const EspCell *self);

/* The alphabet's row of the first symbol that is shown. */
guint esp_cell_get_first_symbol (const EspCell *self);

/* Where the input of @addend is; FALSE if it is not in this cell. */
gboolean esp_cell_locate_input (const EspCell *self, const EspAddend *addend, EspBox *box);
