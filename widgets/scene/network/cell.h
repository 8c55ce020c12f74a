/* One copy of f, or h: its inputs along the bottom, its banks of neurons in tiers above them, and its
 * output on top. Close up it shows neurons and weights; further off, heat strips; then only its code. */
#pragma once

#include "inspect/trace.h"
#include "scene/core/marks.h"

typedef struct
{
  const EspTrace *trace;
  guint node;
  gboolean head;  /* h, on the code of @node */
  gboolean roomy; /* large, with every part named: the one cell of the folded network */
  EspBox box;

  double arrived; /* 0 to 1: how visible the children's codes are in its inputs */
  double fill;    /* 0 to 1: how far up its tiers have been computed */
  gboolean active;
  guint max_edges;
} EspCell;

/* Sets the size of its box. */
void esp_cell_measure (EspCell *self);

guint esp_cell_count_ports (const EspCell *self);

/* Where the code of the child in @slot goes in, and where the cell's own comes out. */
EspBox esp_cell_get_port (const EspCell *self, guint slot);
EspBox esp_cell_get_output (const EspCell *self);

/* What fills that port, and that output. */
EspStrip esp_cell_get_input (const EspCell *self, guint slot);
EspStrip esp_cell_get_code (const EspCell *self);

/* Where one of its own neurons is; FALSE if that is not shown. */
gboolean esp_cell_locate (const EspCell *self, guint bank, gsize unit, EspBox *box);

/* The next neuron along a bank, or in the bank above or below. */
EspRef esp_cell_move (const EspCell *self, EspRef from, EspMove move);

gboolean esp_cell_shows_neurons (const EspCell *self, double scale);
void esp_cell_draw (const EspCell *self, EspScene *scene, const EspView *view);

/* h's answer with its tick or cross, centred on @at, in type of @size and no wider than @room. */
#define ESP_ANSWER_WIDTH 190.0
#define ESP_ANSWER_HEIGHT 26.0
void esp_cell_draw_answer (const EspCell *self, EspScene *scene, const EspView *view, EspPoint at,
                           double size, double room);
double esp_cell_measure_answer (const EspTrace *trace, double size);
