/* The part of the backward picture in which the copies' shares add up: the gradient of the weights from the
 * children as heat maps, and below it that of one weight as a staircase. The root's copy comes first. */
#pragma once

#include "inspect/backward.h"
#include "scene/insight/weight-blocks.h"

typedef struct
{
  const EspBackward *backward;
  GArray *shelves;
  guint bank;
  EspBlock *blocks;
  guint n_blocks;
  float range;
  gsize followed; /* the weight that shows best how several copies add up */
  double *sums;   /* [copies + 1]: of its shares, which a frame of a large tree has no time to add up */
  EspBox box, stairs;
} EspGradientSum;

void esp_gradient_sum_init (EspGradientSum *self, const EspBackward *backward);
void esp_gradient_sum_clear (EspGradientSum *self);

/* The weight that the staircase follows: @selected if that is one of f's, else @followed. */
gsize esp_gradient_sum_choose (const EspGradientSum *self, EspRef selected, EspSynapse *synapse);

/* With the shares of the first @n_added copies. Returns where the next one's will stand. */
EspPoint esp_gradient_sum_draw (const EspGradientSum *self, EspScene *scene, const EspView *view,
                                guint n_added);

/* A share, with its sign. */
char *esp_gradient_sum_format (double share);
