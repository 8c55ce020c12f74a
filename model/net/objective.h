/* The loss of a batch, its gradient, and its scores. */
#pragma once

#include "net/pass.h"
#include "net/score.h"

typedef enum
{
  ESP_PHASE_JOINT, /* f and h learn together from the targets */
  ESP_PHASE_CODER, /* f and g learn to undo each other */
  ESP_PHASE_HEAD,  /* h learns from the targets, on codes that stay as they are */
} EspPhase;

typedef struct
{
  const EspExamples *examples;
  EspPhase phase;
  guint bin_width;
  gboolean decodes_outputs; /* counts tree targets, which takes decoding */

  /* (nullable) [trees of the data set, dim]: the roots' codes, kept while f does not change. */
  float *codes;

  guint32 step_seed; /* differs from one training step to the next, for dropout */
} EspObjective;

/* Loads as many of the trees @indices as fit the pass, works out their codes, and returns how many. */
guint esp_objective_encode (const EspObjective *self, EspPass *pass, const guint *indices, guint count);

/* Adds the scores of the trees @indices to @tally. If the pass has a gradient, it adds the gradient of their
 * summed loss to that. Takes as many trees as fit the pass, and returns how many. */
guint esp_objective_evaluate (const EspObjective *self, EspPass *pass, const guint *indices, guint count,
                              EspTally *tally);

/* The same, but counts only whether each tree comes back from its code. */
guint esp_objective_round_trip (const EspObjective *self, EspPass *pass, const guint *indices, guint count,
                                EspTally *tally);

/* The same, but only fills in the objective's codes. */
guint esp_objective_keep_codes (const EspObjective *self, EspPass *pass, const guint *indices, guint count,
                                EspTally *tally);

/* Runs h, and turns its sums into probabilities where it picks a class. */
void esp_objective_answer (EspPass *pass);

/* What h says in its row @answer. */
typedef struct
{
  guint best_class;
  double probability;
  double number;        /* in the targets' units */
  const float *outputs; /* h's last layer */
  gsize width;
} EspAnswer;

EspAnswer esp_objective_get_answer (const EspPass *pass, guint answer);
