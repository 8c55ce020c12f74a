#include "train/checkpoints.h"

#include <string.h>

struct EspCheckpoints
{
  EspProblem *problem;
  GPtrArray *kept; /* by rising epoch */
  gsize max_bytes;
};

EspCheckpoint *
esp_checkpoint_ref (const EspCheckpoint *self)
{
  return self != NULL ? esp_shared_acquire (self) : NULL;
}

void
esp_checkpoint_unref (EspCheckpoint *self)
{
  if (self == NULL || !esp_shared_release (self))
    return;
  esp_weights_unref (self->weights);
  g_free (self);
}

double
esp_snapshot_count_epochs (const EspSnapshot *self)
{
  return self->epoch + (double) self->position / self->problem->sets[ESP_TRAIN]->count;
}

EspCheckpoints *
esp_checkpoints_new (gsize max_bytes)
{
  EspCheckpoints *self = g_new (EspCheckpoints, 1);

  *self = (EspCheckpoints){ NULL, g_ptr_array_new_with_free_func ((GDestroyNotify) esp_checkpoint_unref),
                            max_bytes };
  return self;
}

void
esp_checkpoints_free (EspCheckpoints *self)
{
  g_clear_pointer (&self->problem, esp_problem_unref);
  g_ptr_array_unref (self->kept);
  g_free (self);
}

guint
esp_checkpoints_count (const EspCheckpoints *self)
{
  return self->kept->len;
}

static const EspCheckpoint *
moment_at (const EspCheckpoints *self, guint index)
{
  return self->kept->pdata[index];
}

static double
loss_at (const EspSnapshot *snapshot, double epoch)
{
  const double loss = esp_snapshot_get_epoch (snapshot, (guint) epoch)->scores[ESP_TRAIN].loss;

  return isnan (loss) ? 0 : loss;
}

/* If the latest of the earlier checkpoints is of another history, there is no telling where the two parted.
 */
static void
keep_past_of (EspCheckpoints *self, const EspSnapshot *snapshot)
{
  guint count = self->problem == snapshot->problem ? self->kept->len : 0;

  while (count > 0 && moment_at (self, count - 1)->epoch >= esp_snapshot_count_epochs (snapshot))
    count--;
  if (count > 0
      && moment_at (self, count - 1)->loss != loss_at (snapshot, moment_at (self, count - 1)->epoch))
    count = 0;
  g_ptr_array_set_size (self->kept, (int) count);

  g_autoptr (EspProblem) old = self->problem;
  self->problem = esp_problem_ref (snapshot->problem);
}

static EspCheckpoint *
append (EspCheckpoints *self, const EspSnapshot *snapshot, double epoch, const EspWeights *weights)
{
  EspCheckpoint *checkpoint = g_new (EspCheckpoint, 1);

  *checkpoint = (EspCheckpoint){ .epoch = epoch,
                                 .weights = esp_weights_ref (weights),
                                 .loss = loss_at (snapshot, epoch) };
  g_ptr_array_add (self->kept, checkpoint);
  return checkpoint;
}

/* Evenly spaced in the square root of the epoch is what it tends to. */
static void
drop_closest (EspCheckpoints *self)
{
  guint closest = 1;
  double least = INFINITY;

  for (guint i = 1; i + 1 < self->kept->len; i++)
    {
      const double gap = sqrt (moment_at (self, i + 1)->epoch) - sqrt (moment_at (self, i - 1)->epoch);

      closest = gap < least ? i : closest;
      least = MIN (least, gap);
    }
  g_ptr_array_remove_index (self->kept, closest);
}

void
esp_checkpoints_add (EspCheckpoints *self, const EspSnapshot *snapshot)
{
  const double now = esp_snapshot_count_epochs (snapshot);
  const gsize room =
      CLAMP (self->max_bytes / (sizeof (EspCheckpoint) + snapshot->weights->count * sizeof (float)), 2,
             ESP_MAX_CHECKPOINTS);

  keep_past_of (self, snapshot);
  if (snapshot->history->len == 0)
    return;
  if (self->kept->len == 0 && now > 0)
    {
      g_autoptr (EspWeights) start = esp_problem_draw_weights (snapshot->problem);

      append (self, snapshot, 0, start);
      if (snapshot->best != NULL && snapshot->best_epoch > 0 && snapshot->best_epoch < now)
        append (self, snapshot, snapshot->best_epoch, snapshot->best);
    }
  memcpy (append (self, snapshot, now, snapshot->weights)->tallies, snapshot->tallies,
          sizeof snapshot->tallies);
  while (self->kept->len > room)
    drop_closest (self);
}

const EspCheckpoint *
esp_checkpoints_find (const EspCheckpoints *self, double epoch)
{
  for (guint i = 0; i + 1 < self->kept->len; i++)
    if (epoch <= (moment_at (self, i)->epoch + moment_at (self, i + 1)->epoch) / 2)
      return moment_at (self, i);
  return NULL;
}
