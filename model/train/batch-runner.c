/* Decides how many shares a batch gets, divides its trees among them, and adds up their scores. */
#include "train/batch-runner.h"

#include "base/thread-pool.h"

/* Measuring goes in passes of at least this many trees, however small a batch is. */
#define LEAST_TREES_PER_PASS 32

/* A node costs about as much as this many multiplications, besides its own. */
#define NODE_OVERHEAD 300

/* A batch is split once it has this many multiplications. Small shares make poor matrix products, so there
 * are fewer of them than a large processor has cores. */
#define WORK_FOR_TWO_SHARES 4e5
#define WORK_FOR_FOUR_SHARES 1e9
#define WORK_FOR_EIGHT_SHARES 8e9

typedef struct
{
  EspTally tally;
  guint first, end; /* in the work's indices */
} Share;

struct EspBatchRunner
{
  const EspNet *net;
  const EspProgress *halt;
  const EspWork *work;
  EspThreadPool *pool;
  guint n_threads, count;
  EspPass **passes;       /* [n_threads] */
  Share *each;            /* [count] */
  EspGradient *gradients; /* [count] */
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

static guint
count_shares (const EspProblem *problem, guint batch)
{
  const EspExamples *train = problem->sets[ESP_TRAIN];
  const EspDataset *dataset = train->input.dataset;
  const guint chosen = esp_settings_get_whole (problem->settings, "shares");
  const double nodes = (double) batch * dataset->nodes->len / dataset->n_trees;
  const double work = nodes * (double) (esp_net_count_products (problem->net) + NODE_OVERHEAD);

  /* Each share has a gradient as large as the weights. */
  const guint affordable =
      (guint) MIN (ESP_MAX_MODEL_BYTES / 4 / (problem->net->n_weights * sizeof (float) + 1), batch);
  const guint wanted = work >= WORK_FOR_EIGHT_SHARES  ? 8
                       : work >= WORK_FOR_FOUR_SHARES ? 4
                       : work >= WORK_FOR_TWO_SHARES  ? 2
                                                      : 1;
  return chosen > 0 ? chosen : MAX (MIN (wanted, affordable), 1);
}

EspBatchRunner *
esp_batch_runner_new (const EspProblem *problem, guint batch, const EspProgress *halt)
{
  EspBatchRunner *self = g_new0 (EspBatchRunner, 1);
  const guint count = count_shares (problem, batch), largest = largest_tree (problem);
  const guint chosen = esp_settings_get_whole (problem->settings, "threads");
  const guint n_threads = MIN (count, chosen > 0 ? chosen : g_get_num_processors ());

  *self = (EspBatchRunner){ problem->net,
                            halt,
                            NULL,
                            esp_thread_pool_new (n_threads),
                            n_threads,
                            count,
                            g_new (EspPass *, n_threads),
                            g_new0 (Share, count),
                            g_new (EspGradient, count) };
  for (guint i = 0; i < n_threads; i++)
    self->passes[i] = esp_pass_new (self->net, ESP_PASS_TRAIN, largest,
                                    (gsize) largest * MAX (batch, LEAST_TREES_PER_PASS));
  for (guint i = 0; i < count; i++)
    esp_gradient_init (&self->gradients[i], self->net);
  return self;
}

void
esp_batch_runner_free (EspBatchRunner *self)
{
  esp_thread_pool_free (self->pool);
  for (guint i = 0; i < self->n_threads; i++)
    esp_pass_free (self->passes[i]);
  for (guint i = 0; i < self->count; i++)
    esp_gradient_clear (&self->gradients[i]);
  g_free (self->passes);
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
  for (guint number = 0; number < self->count; number++)
    {
      self->each[number].first = at;
      for (; number + 1 < self->count && at < work->count; at++)
        {
          const guint size = esp_examples_get_tree (examples, work->indices[at]).n_nodes;

          if (given + size / 2 >= total * (number + 1) / self->count)
            break;
          given += size;
        }
      self->each[number].end = number + 1 < self->count ? at : work->count;
    }
}

static void
do_share (guint number, gpointer data)
{
  const EspBatchRunner *self = data;
  const EspWork *work = self->work;
  Share *share = &self->each[number];
  EspPass *pass = self->passes[number % self->n_threads];

  share->tally = (EspTally){ 0 };
  pass->weights = work->weights->values;
  pass->gradient = work->learns ? &self->gradients[number] : NULL;
  for (guint at = share->first; at < share->end && !esp_progress_is_cancelled (self->halt);)
    at += work->evaluate (&work->objective, pass, work->indices + at, share->end - at, &share->tally);
}

const EspTally *
esp_batch_runner_run (EspBatchRunner *self, const EspWork *work)
{
  self->work = work;
  divide (self, work);
  esp_thread_pool_share (self->pool, self->count, do_share, self);
  for (Share *share = self->each + 1; share < self->each + self->count; share++)
    esp_tally_add (&self->each->tally, &share->tally);
  return &self->each->tally;
}

EspGradients
esp_batch_runner_get_gradient (EspBatchRunner *self)
{
  return (EspGradients){ self->gradients, self->count, self->pool };
}
