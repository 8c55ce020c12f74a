/* Keeps the weights of earlier epochs, and thins them out as they fill their memory. */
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
checkpoint_at (const EspCheckpoints *self, guint index)
{
  return self->kept->pdata[index];
}

static double
loss_at (const EspSnapshot *snapshot, double epoch)
{
  const double loss = esp_snapshot_get_epoch (snapshot, (guint) epoch)->scores[ESP_TRAIN].loss;

  return isnan (loss) ? 0 : loss;
}

/* Forgets the checkpoints that are not in the past of @snapshot. If the latest one that remains belongs to
 * another course of training, as after an undo, we cannot tell where the two parted, and so forget all. */
static void
keep_past_of (EspCheckpoints *self, const EspSnapshot *snapshot)
{
  guint count = self->problem == snapshot->problem ? self->kept->len : 0;

  while (count > 0 && checkpoint_at (self, count - 1)->epoch >= esp_snapshot_count_epochs (snapshot))
    count--;
  if (count > 0
      && checkpoint_at (self, count - 1)->loss != loss_at (snapshot, checkpoint_at (self, count - 1)->epoch))
    count = 0;
  g_ptr_array_set_size (self->kept, (int) count);

  g_autoptr (EspProblem) old = self->problem;
  self->problem = esp_problem_ref (snapshot->problem);
}

static EspCheckpoint *
checkpoint_new (const EspSnapshot *snapshot, double epoch, const EspWeights *weights)
{
  EspCheckpoint *self = g_new (EspCheckpoint, 1);

  *self = (EspCheckpoint){ .epoch = epoch,
                           .weights = esp_weights_ref (weights),
                           .loss = loss_at (snapshot, epoch) };
  if (epoch == esp_snapshot_count_epochs (snapshot))
    memcpy (self->tallies, snapshot->tallies, sizeof self->tallies);
  return self;
}

/* Keeps more checkpoints from early epochs, where the weights change fastest: the one that is dropped has the
 * closest neighbours, measured in the square root of the epoch. The first and the last always stay. */
static void
drop_closest (GPtrArray *list)
{
  const EspCheckpoint *const *each = (const EspCheckpoint *const *) list->pdata;
  guint closest = 1;
  double least = INFINITY;

  for (guint i = 1; i + 1 < list->len; i++)
    {
      /* Checkpoints from the middle of an epoch are dropped first. */
      const gboolean whole = each[i]->epoch == floor (each[i]->epoch);
      const double gap = (sqrt (each[i + 1]->epoch) - sqrt (each[i - 1]->epoch)) * (whole ? 1 : 0.25);

      closest = gap < least ? i : closest;
      least = MIN (least, gap);
    }
  g_ptr_array_remove_index (list, closest);
}

/* Takes @checkpoint. It replaces those in @list that are not earlier. */
static void
append (GPtrArray *list, EspCheckpoint *checkpoint, gsize max_bytes)
{
  const gsize bytes = sizeof (EspCheckpoint) + checkpoint->weights->count * sizeof (float);

  while (list->len > 0 && ((const EspCheckpoint *) list->pdata[list->len - 1])->epoch >= checkpoint->epoch)
    g_ptr_array_remove_index (list, list->len - 1);
  g_ptr_array_add (list, checkpoint);
  while (list->len > CLAMP (max_bytes / bytes, 2, ESP_MAX_CHECKPOINTS))
    drop_closest (list);
}

void
esp_checkpoints_note_epoch (GPtrArray **passed, const EspSnapshot *state, const EspWeights *weights)
{
  if (*passed == NULL)
    *passed = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_checkpoint_unref);
  append (*passed, checkpoint_new (state, state->epoch, weights), ESP_MAX_CHECKPOINT_BYTES / 4);
}

GPtrArray *
esp_checkpoints_take_passed (GPtrArray *passed, const EspSnapshot *snapshot)
{
  GPtrArray *taken = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_checkpoint_unref);

  while (passed->len > 0 && ((const EspCheckpoint *) passed->pdata[0])->epoch <= snapshot->epoch)
    g_ptr_array_add (taken, g_ptr_array_steal_index (passed, 0));
  return taken;
}

void
esp_checkpoints_add (EspCheckpoints *self, const EspSnapshot *snapshot)
{
  const double now = esp_snapshot_count_epochs (snapshot);

  keep_past_of (self, snapshot);
  if (snapshot->history->len == 0)
    return;
  if (self->kept->len == 0 && now > 0)
    {
      g_autoptr (EspWeights) start = esp_problem_draw_weights (snapshot->problem);

      append (self->kept, checkpoint_new (snapshot, 0, start), self->max_bytes);
      if (snapshot->best != NULL && snapshot->best_epoch > 0)
        append (self->kept, checkpoint_new (snapshot, snapshot->best_epoch, snapshot->best), self->max_bytes);
    }
  for (guint i = 0; snapshot->passed != NULL && i < snapshot->passed->len; i++)
    append (self->kept, esp_checkpoint_ref (snapshot->passed->pdata[i]), self->max_bytes);
  append (self->kept, checkpoint_new (snapshot, now, snapshot->weights), self->max_bytes);
}

const EspCheckpoint *
esp_checkpoints_find (const EspCheckpoints *self, double epoch)
{
  for (guint i = 0; i + 1 < self->kept->len; i++)
    if (epoch <= (checkpoint_at (self, i)->epoch + checkpoint_at (self, i + 1)->epoch) / 2)
      return checkpoint_at (self, i);
  return NULL;
}
