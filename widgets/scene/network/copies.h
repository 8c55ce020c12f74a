/* What the pictures of encoding, decoding and the backward pass share. Each has a copy of a network at every
 * node of a tree. Where there is no room for its own large form of a copy, that becomes a plain box with a
 * strip of numbers, then only the strip, and at last a small mark. */
#pragma once

#include "scene/core/marks.h"
#include "scene/tree/drawing.h"

/* The levels of detail. */
enum
{
  ESP_COPY_LARGE, /* the picture's own form */
  ESP_COPY_BOX,
  ESP_COPY_STRIP, /* and ever shorter ones */
  ESP_N_COPY_LEVELS = ESP_COPY_STRIP + 4
};

/* Within a step, numbers travel along the edges for this share of the time; then the copy fills. */
#define ESP_TRAVEL_TIME 0.55

/* Below this zoom a very large tree shows only its shape. */
#define ESP_COPY_SKETCH_SCALE 0.07

/* @head: the size of the box beyond the root, at every level. */
void esp_copies_list_details (EspDetail details[ESP_N_COPY_LEVELS], EspPoint head);

/* The size of the mark at a level from ESP_COPY_BOX on. */
EspPoint esp_copy_measure (const EspTree *tree, guint node, guint level);

/* Returns: as much of @strip as can be seen in @box. */
EspStrip esp_copy_cut_strip (EspStrip strip, EspBox box);

/* Where the copy at @place has its strip. */
EspBox esp_copy_get_strip_box (const EspDrawing *drawing, guint place);

/* The state of one copy. */
typedef struct
{
  EspRef ref;
  EspStrip strip;
  double fill; /* 0 to 1: how far it has been computed */
  gboolean active;
  EspRef neurons; /* if its kind is ESP_REF_NEURON, the first one of the strip */
} EspCopy;

void esp_copy_draw_frame (const EspCopy *self, EspScene *scene, const EspView *view, EspBox box);

/* Draws it at a level from ESP_COPY_BOX on, with its label. */
void esp_copy_draw (const EspCopy *self, EspScene *scene, const EspView *view, const EspDrawing *drawing,
                    guint place);

/* As much of @strip as can be seen in @box. If @first is a neuron, each entry stands for its own, and the one
 * that is selected or pointed at is marked; otherwise the whole strip stands for @first. */
void esp_copy_draw_strip (EspStrip strip, EspScene *scene, const EspView *view, EspBox box, double fill,
                          EspRef first);

/* A strip on its way, with a frame in the colour of the current step. */
void esp_copy_draw_in_transit (EspStrip strip, EspScene *scene, const EspView *view, EspBox box);

/* The same on the edge above @place. At a @share of 0 it is at the parent, and at 1 at @place. */
void esp_copy_draw_on_edge (EspStrip strip, EspScene *scene, const EspView *view, const EspDrawing *drawing,
                            guint place, double share);

/* Adds @card, which is drawn within @size from the origin, beside the small copy at @place, as that copy
 * opened up. It is kept in sight, and lies toward the root or away from it, where the work has not come yet.
 */
void esp_copy_open (const EspScene *card, EspPoint size, EspScene *scene, const EspView *view,
                    const EspDrawing *drawing, guint place, gboolean toward_root);

/* The colour scale of @strip under @name, and how much of it is shown in @box if that is not all. */
void esp_copies_add_legend (EspScene *scene, const EspPalette *palette, double *x, const char *name,
                            EspStrip strip, EspBox box);
