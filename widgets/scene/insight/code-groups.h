/* The few groups, each with a name and a colour, into which a picture sorts the points of a code space. */
#pragma once

#include "inspect/probe-codes.h"
#include "scene/network/view-options.h"

typedef struct
{
  EspColorBy by;    /* what was asked for, if this network has it */
  GPtrArray *names; /* the last is that of the rest, which are grey */
  guint *of_point;
  const EspNames *classes; /* (nullable): the groups are these classes */

  /* Numbers fall into bands: band i begins at low + i * step. Else @step is 0. */
  double low, step;
} EspCodeGroups;

void esp_code_groups_init (EspCodeGroups *self, const EspCodeSpace *space, EspColorBy by);
void esp_code_groups_clear (EspCodeGroups *self);

static inline guint
esp_code_groups_get_rest (const EspCodeGroups *self)
{
  return self->names->len - 1;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspCodeGroups, esp_code_groups_clear)
