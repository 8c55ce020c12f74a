#include "train/batch-runner.h"

#include "base/thread-pool.h"

/* Measuring goes in passes of at least this many trees, however small a batch is. */
#define LEAST_TREES_PER_PASS 32

typedef struct
{
  EspPass *pass;
  EspTally tally;
  guint first, end; /* its share of the work's indices */
} Worker;

struct EspBatchRunner
{
  const EspNet *net;
  const EspProgress *halt;
  const EspWork *work;
  EspThreadPool *pool;
  guint count;
  Worker *each;
  EspGradient *gradients;
};

static guint
largest_tree (const EspProblem *problem)
{
  guint largest = 1;

  for (guint set = 0; set < ESP_N_SETS; set++)
    if (problem->sets[set] != NULL)
      largest = MAX (largest, esp_examples_get_largest (problem->sets[set]));
  return largest;
}

EspBatchRunner *
esp_batch_runner_new (const EspProblem *problem, guint batch, const EspProgress *halt)
{
  EspBatchRunner *self = g_new0 (EspBatchRunner, 1);
  const guint count = esp_settings_get_whole (problem->settings, "threads"), largest = largest_tree (problem);

  *self = (EspBatchRunner){ problem->net,
                            halt,
                            NULL,
                            esp_thread_pool_new (count),
                            count,
                            g_new0 (Worker, count),
                            g_new (EspGradient, count) };
  for (Worker *worker = self->each; worker < self->each + count; worker++)
    {
      worker->pass = esp_pass_new (self->net, ESP_PASS_TRAIN, largest,
                                   (gsize) largest * MAX (batch, LEAST_TREES_PER_PASS));
      esp_gradient_init (&self->gradients[worker - self->each], self->net);
    }
  return self;
}

void
esp_batch_runner_free (EspBatchRunner *self)
{
  esp_thread_pool_free (self->pool);
  for (Worker *worker = self->each; worker < self->each + self->count; worker++)
    {
      esp_pass_free (worker->pass);
      esp_gradient_clear (&self->gradients[worker - self->each]);
    }
  g_free (self->each);
  g_free (self->gradients);
  g_free (self);
}

/* Shares of about as many nodes each. */
static void
divide (EspBatchRunner *self, const EspWork *work)
{
  const EspExamples *examples = work->objective.examples;
  guint64 total = 0, given = 0;
  guint at = 0;

  for (guint i = 0; self->count > 1 && i < work->count; i++)
    total += esp_examples_get_tree (examples, work->indices[i]).n_nodes;
  for (guint member = 0; member < self->count; member++)
    {
      self->each[member].first = at;
      for (; member + 1 < self->count && at < work->count; at++)
        {
          const guint size = esp_examples_get_tree (examples, work->indices[at]).n_nodes;

          if (given + size / 2 >= total * (member + 1) / self->count)
            break;
          given += size;
        }
      self->each[member].end = member + 1 < self->count ? at : work->count;
    }
}

static void
do_share (guint member, gpointer data)
{
  const EspBatchRunner *self = data;
  const EspWork *work = self->work;
  Worker *worker = &self->each[member];

  worker->tally = (EspTally){ 0 };
  worker->pass->weights = work->weights->values;
  worker->pass->gradient = work->learns ? &self->gradients[member] : NULL;
  for (guint at = worker->first; at < worker->end && !esp_progress_is_cancelled (self->halt);)
    at +=
        work->evaluate (&work->objective, worker->pass, work->indices + at, worker->end - at, &worker->tally);
}

const EspTally *
esp_batch_runner_run (EspBatchRunner *self, const EspWork *work)
{
  self->work = work;
  divide (self, work);
  esp_thread_pool_run (self->pool, do_share, self);
  for (Worker *worker = self->each + 1; worker < self->each + self->count; worker++)
    esp_tally_add (&self->each->tally, &worker->tally);
  return &self->each->tally;
}

EspGradients
esp_batch_runner_get_gradient (EspBatchRunner *self)
{
  return (EspGradients){ self->gradients, self->count, self->pool };
}
