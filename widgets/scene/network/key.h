/* One copy of f with its parts named. It is the key of the unfolded network, and what a small copy opens
 * into. */
#pragma once

#include "scene/network/cell.h"

#define ESP_CARD_SIZE ((EspPoint){ 216, 122 })

/* Draws the copy at the node of @cell, as far as that has been computed, from the origin on. */
void esp_card_draw (const EspCell *cell, EspScene *scene, const EspView *view);

/* The key is such a card, and below it a line for each letter that the picture uses. */
EspPoint esp_key_measure (const EspTrace *trace);
void esp_key_draw (const EspCell *cell, EspScene *scene, const EspView *view, EspBox box);
