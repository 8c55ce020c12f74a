/* What unfolded.c, which draws, shares with unfolded-layout.c. */
#pragma once

#include "scene/network/cell.h"
#include "scene/network/network-figures.h"

#define ESP_NIL_HEIGHT 19.0

typedef struct
{
  EspFigure figure;
  EspTrace *trace;
  EspTreeStyle style;
  EspDrawing drawing;
  guint first_level; /* the richest level of detail that was tried */
  EspCell head;      /* its trace is NULL if there is no h */
  EspBox key;        /* it has no size if there is no room for it */
} EspUnfolded;

static inline gboolean
esp_unfolded_shows_cells (const EspUnfolded *self)
{
  return self->first_level + self->drawing.level == ESP_COPY_LARGE;
}

double esp_unfolded_get_room_below (const EspTrace *trace, guint node);
double esp_unfolded_measure_small_head (const EspTrace *trace);

/* Places the copies, h and the key. */
void esp_unfolded_arrange (EspUnfolded *self, const EspRoom *room);
