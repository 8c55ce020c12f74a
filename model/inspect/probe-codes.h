/* The codes of many subtrees, placed in a plane: as they are if they have at most two entries, and else along
 * their first two principal components. */
#pragma once

#include "inspect/probe.h"

/* One of the distinct subtrees of a sample of the training trees. */
typedef struct
{
  guint tree, node; /* where it stands in the space's examples; by preference, where it has a target */
  float at[2];
  EspAnswer answer; /* if h can be read */
} EspCodePoint;

typedef struct
{
  EspProblem *problem;
  const EspExamples *examples;
  GArray *points; /* EspCodePoint: the same subtrees whatever the weights */

  gboolean direct;
  float *centre;       /* [dim] */
  float *axes;         /* [2, dim] */
  double explained[2]; /* each axis's share of the variance */
} EspCodeSpace;

/* @before: (nullable). The sign of a principal component is arbitrary. If @before is for the same problem,
 * each component keeps the direction that it had there. Otherwise it points toward the higher subtrees. */
EspCodeSpace *esp_code_space_new (const EspProblem *problem, const EspWeights *weights,
                                  const EspCodeSpace *before);
void esp_code_space_free (EspCodeSpace *self);

void esp_code_space_project (const EspCodeSpace *self, EspSpan code, float at[2]);

static inline const EspCodePoint *
esp_code_space_get_point (const EspCodeSpace *self, guint index)
{
  return &g_array_index (self->points, EspCodePoint, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspCodeSpace, esp_code_space_free)
