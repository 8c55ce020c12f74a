/* What drawing.c, which chooses a layout, shares with looks.c, which works one out, and drawing-draw.c. */
#pragma once

#include "scene/tree/drawing.h"

#define ESP_ARC_PITCH 17.0
#define ESP_ARC_PITCH_ACROSS 9.0
#define ESP_SCALE_BAR_HEIGHT 24.0
#define ESP_HEAD_GAP 18.0
#define ESP_LINE_GAP 22.0

/* One way to lay a tree out. */
typedef struct
{
  guint level;
  EspLook look;
  gboolean across;
  guint max_depth, collapsed_size;
  double stretch; /* added to the gap between levels */
  double spread;  /* added to the gap between neighbours */
  double width;   /* that a sequence, a list or a phylogeny may take */
} EspArrangement;

/* Replaces the outline, the seats and the boxes of @self. @labels: for each node. */
void esp_drawing_arrange (EspDrawing *self, const EspDrawingPlan *plan, const char *const *labels,
                          const EspArrangement *how);
