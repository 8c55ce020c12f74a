/* What board.c, which has the commands, shares with board-drag.c. */
#pragma once

#include "canvas.h"
#include "editor/board.h"
#include "tree/edit.h"

typedef struct
{
  guint node; /* or ESP_NONE */
  EspPoint start, at;
  gboolean moving;
  EspSlot landing; /* its parent is ESP_NONE where a drop would do nothing */
} EspBoardDrag;

struct _EspBoard
{
  AdwBin parent;
  EspCanvas *canvas;
  GtkWidget *entry;
  EspDataset *dataset;
  EspTree tree;
  guint renamed; /* or ESP_NONE */
  EspBoardDrag drag;
  gboolean likes_pairs; /* the data are binary trees with labels only on their leaves */
};

/* Takes ownership of @edited, and shows it. If it is NULL, the edit has failed, and @error is shown. */
void esp_board_commit (EspBoard *self, EspDataset *edited, guint selected, const GError *error);
void esp_board_move (EspBoard *self, guint node, EspSlot to);

/* In the figure's units. */
EspBox esp_board_locate (EspBoard *self, guint node);

void esp_board_connect_drag (EspBoard *self);
