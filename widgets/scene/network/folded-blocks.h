/* f, g and h as blocks, for the Folded view of a network whose single neurons and weights would be a tangle.
 */
#pragma once

#include "scene/network/cell.h"
#include "scene/network/subject.h"

/* Each block has its feedback loops within this size. Its code is a strip at the top. */
#define ESP_BLOCK_SIZE ((EspPoint){ 300, 205 })
#define ESP_HEAD_BLOCK_SIZE ((EspPoint){ 236, 78 })

/* The strip of the code in the block at @origin. */
EspBox esp_block_get_code (EspPoint origin);

/* @progress: of the step at the node of @cell. */
void esp_encoder_block_draw (const EspCell *cell, EspScene *scene, const EspView *view, EspPoint origin,
                             double progress);

/* g as it splits the root's code. */
void esp_decoder_block_draw (const EspSubject *subject, EspScene *scene, const EspView *view,
                             EspPoint origin);

/* h fills @box, with its input at the middle of the bottom edge and its answer at the top. */
void esp_head_block_draw (const EspCell *head, EspScene *scene, const EspView *view, EspBox box);

/* A line through @corners, rounded off, with an arrow's head at its end. */
void esp_draw_wire (EspScene *scene, const EspPoint *corners, guint count, EspInk ink);
