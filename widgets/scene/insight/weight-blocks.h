/* A network's weights cut into named blocks, a row for each neuron and a column for each input. */
#pragma once

#include "inspect/probe-weights.h"
#include "scene/core/marks.h"

/* A square smaller than this cannot show its size, so a Hinton diagram turns into a heat map. */
#define ESP_HINTON_PIXELS 3.0

typedef struct
{
  char *title;
  EspOrigin origin;
  guint rows, columns; /* as many as are shown */
  gsize row_stride;
  gsize parameters[ESP_MAX_STRIP]; /* of the first row */
  guint inputs[ESP_MAX_STRIP];     /* the number of each column's input, or its symbol */
  float *values;                   /* column by column */
  EspBox box;
} EspBlock;

/* The blocks that lead into one bank; or, with no @bank, a tensor that no wire uses. */
typedef struct
{
  char *title;
  guint bank;
  GArray *blocks;
  EspBox box;
} EspShelf;

/* Returns: (transfer full): EspShelf, f's first. Of many symbols, only those in the trace's tree are shown.
 */
GArray *esp_shelves_new (const EspTrace *trace);

static inline EspBlock *
esp_shelf_get_block (const EspShelf *self, guint index)
{
  return &g_array_index (self->blocks, EspBlock, index);
}

static inline gsize
esp_block_get_parameter (const EspBlock *self, guint row, guint column)
{
  return self->parameters[column] + row * self->row_stride;
}

/* FALSE if @parameter is not shown in this block. */
gboolean esp_block_find (const EspBlock *self, gsize parameter, guint *row, guint *column);

EspBox esp_block_get_cell (const EspBlock *self, guint row, guint column);

/* Draws @values, laid out like the block's own, and makes each cell stand for its weight as @first does. */
void esp_block_draw (const EspBlock *self, EspScene *scene, const EspView *view, const float *values,
                     float range, gboolean hinton, EspRef first);
