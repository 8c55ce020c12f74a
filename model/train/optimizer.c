/* The update rules, as loops that vectorise, and their division among threads. */
#include "train/optimizer.h"

#include <string.h>

#define EPSILON 1e-8f
#define ADAM_FIRST 0.9f
#define ADAM_SECOND 0.999f
#define RPROP_LARGEST 1.0f
#define RPROP_SMALLEST 1e-6f

const char *const *
esp_optimizer_get_moment_names (EspOptimizerKind kind)
{
  static const char *const names[][3] = {
    { "velocity" }, { "squares" }, { "mean", "squares" }, { "slope", "step" }
  };

  return names[kind];
}

typedef struct
{
  EspOptimizer rule;
  float scale, unbias;
  gboolean skipped;
  float *weights, *gradient, *first, *second;
  double squares;
} Step;

ESP_INLINE void
sgd (const Step step, float *restrict w, const float *restrict g, float *restrict velocity, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      velocity[i] = step.rule.momentum * velocity[i] + step.scale * g[i];
      w[i] -= step.rule.rate * (velocity[i] + step.rule.decay * w[i]);
    }
}

ESP_INLINE void
adagrad (const Step step, float *restrict w, const float *restrict g, float *restrict squares, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      const float slope = step.scale * g[i];

      squares[i] += slope * slope;
      w[i] -= step.rule.rate * (slope / (sqrtf (squares[i]) + EPSILON) + step.rule.decay * w[i]);
    }
}

ESP_INLINE void
adam (const Step step, float *restrict w, const float *restrict g, float *restrict mean,
      float *restrict squares, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      const float slope = step.scale * g[i];

      mean[i] += (1 - ADAM_FIRST) * (slope - mean[i]);
      squares[i] += (1 - ADAM_SECOND) * (slope * slope - squares[i]);
      w[i] -=
          step.rule.rate * (step.unbias * mean[i] / (sqrtf (squares[i]) + EPSILON) + step.rule.decay * w[i]);
    }
}

/* iRprop-: a weight's own step grows while its slope keeps its sign; when the sign flips, the step shrinks
 * and one update is skipped. */
ESP_INLINE void
rprop (const Step step, float *restrict w, const float *restrict g, float *restrict signs,
       float *restrict sizes, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      const float sign = (float) ((g[i] > 0) - (g[i] < 0));
      const float turn = sign * signs[i];

      if (sizes[i] == 0)
        sizes[i] = step.rule.rate;
      if (turn != 0)
        sizes[i] = turn > 0 ? MIN (1.2f * sizes[i], RPROP_LARGEST) : MAX (0.5f * sizes[i], RPROP_SMALLEST);
      signs[i] = turn < 0 ? 0 : sign;
      w[i] -= sizes[i] * signs[i] + step.rule.rate * step.rule.decay * w[i];
    }
}

/* Some rows of a tensor, or all of it as one row. */
typedef struct
{
  gsize offset, width;
  const guint *rows;
  guint n_rows;
} Part;

ESP_VECTORISED static void
measure (Step *step, Part part)
{
  EspLanes lanes = { 0 };
  float rest = 0;

  for (guint r = 0; r < part.n_rows; r++)
    {
      const float *g = step->gradient + part.offset + part.rows[r] * part.width, *end = g + part.width;

      for (; g + ESP_N_LANES <= end; g += ESP_N_LANES)
        lanes += *(const EspLanes *) g * *(const EspLanes *) g;
      for (; g < end; g++)
        rest += *g * *g;
    }
  for (guint lane = 0; lane < ESP_N_LANES; lane++)
    rest += lanes[lane];
  step->squares += rest;
}

ESP_INLINE void
update_range (const Step step, gsize offset, gsize count)
{
  float *w = step.weights + offset, *g = step.gradient + offset, *first = step.first + offset;

  if (!step.skipped)
    switch (step.rule.kind)
      {
      case ESP_SGD:
        sgd (step, w, g, first, count);
        break;
      case ESP_ADAGRAD:
        adagrad (step, w, g, first, count);
        break;
      case ESP_ADAM:
        adam (step, w, g, first, step.second + offset, count);
        break;
      case ESP_RPROP:
        rprop (step, w, g, first, step.second + offset, count);
        break;
      }
  memset (g, 0, count * sizeof (float));
}

ESP_VECTORISED static void
update (const Step *step, Part part)
{
  const Step taken = *step;

  for (guint r = 0; r < part.n_rows; r++)
    {
      gsize at = part.offset + part.rows[r] * part.width;
      const gsize end = at + part.width;

      for (; at + ESP_N_WIDE_LANES <= end; at += ESP_N_WIDE_LANES)
        update_range (taken, at, ESP_N_WIDE_LANES);
      if (at + ESP_N_LANES <= end)
        {
          update_range (taken, at, ESP_N_LANES);
          at += ESP_N_LANES;
        }
      if (at < end)
        update_range (taken, at, end - at);
    }
}

/* The step is divided like the batch was. The division is fixed, so threads change no sum. A share takes a
 * slice of each ordinary tensor. Of the symbol table it takes the rows that it has touched and no earlier
 * share has, since most of those are in the cache of its own core alone. */
typedef struct
{
  const EspNet *net;
  EspPhase phase;
  EspGradients gradient;
  Step step;
  double squares[ESP_MAX_THREADS];
} Job;

static const guint only_row = 0;

static gboolean
learns_now (const Job *job, const EspTensor *tensor)
{
  return tensor->owner != ESP_OWNER_NOBODY
         && (job->phase == ESP_PHASE_JOINT
             || (tensor->owner == ESP_OWNER_HEAD) == (job->phase == ESP_PHASE_HEAD));
}

/* Returns: what @share takes of a tensor; no rows if the tensor does not learn now. */
static Part
find_share (const Job *job, guint tensor_index, guint share)
{
  const EspTensor *tensor = esp_net_get_tensor (job->net, tensor_index);
  const EspGradient *own = &job->gradient.each[share];
  const gsize total = tensor->rows * tensor->columns;
  const gsize first = total * share / job->gradient.count, end = total * (share + 1) / job->gradient.count;

  if (!learns_now (job, tensor))
    return (Part){ 0 };
  if (tensor_index == job->net->table)
    return (Part){ tensor->offset, tensor->columns, own->owned, own->n_owned };
  return (Part){ tensor->offset + first, end - first, &only_row, 1 };
}

/* Moves @part of the gradient @from into @to. */
ESP_VECTORISED static void
absorb (float *to, float *from, Part part)
{
  for (guint r = 0; r < part.n_rows; r++)
    {
      const gsize at = part.offset + part.rows[r] * part.width;

      esp_row_sum (to + at, to + at, from + at, part.width);
      memset (from + at, 0, part.width * sizeof (float));
    }
}

/* Writes those touched rows of @from to @rows that are marked in @marks, and returns their number. */
static guint
list_marked (const EspGradient *from, const guint8 *marks, guint *rows)
{
  guint count = 0;

  for (guint t = 0; t < from->n_touched; t++)
    {
      rows[count] = from->touched[t];
      count += marks[from->touched[t]];
    }
  return count;
}

/* Finds the rows of the symbol table that @share owns, and adds to them what the later shares have there. */
static void
gather_table (const Job *job, guint share)
{
  const EspTensor *table = esp_net_get_tensor (job->net, job->net->table);
  EspGradient *own = &job->gradient.each[share];

  for (const EspGradient *earlier = job->gradient.each; earlier < own; earlier++)
    for (guint t = 0; t < earlier->n_touched; t++)
      own->is_touched[earlier->touched[t]] = FALSE;
  for (const EspGradient *later = own + 1; later < job->gradient.each + job->gradient.count; later++)
    absorb (own->values, later->values,
            (Part){ table->offset, table->columns, own->owned,
                    list_marked (later, own->is_touched, own->owned) });
  own->n_owned = list_marked (own, own->is_touched, own->owned);
  esp_fetch_rows ((EspRows){ job->step.first + table->offset, table->columns }, own->owned, own->n_owned);
}

/* Adds what the other shares have in @share's slice of an ordinary tensor to its own gradient. */
static void
gather_slice (const Job *job, guint tensor_index, guint share)
{
  const Part slice = find_share (job, tensor_index, share);

  for (guint other = 0; other < job->gradient.count; other++)
    if (other != share)
      absorb (job->gradient.each[share].values, job->gradient.each[other].values, slice);
}

static void
gather_share (guint share, gpointer data)
{
  Job *job = data;
  const guint mode = esp_kernels_enter ();
  Step step = job->step;

  step.gradient = job->gradient.each[share].values;
  for (guint i = 0; i < job->net->tensors->len; i++)
    {
      if (i == job->net->table)
        gather_table (job, share);
      else
        gather_slice (job, i, share);
      measure (&step, find_share (job, i, share));
    }
  job->squares[share] = step.squares;
  esp_kernels_leave (mode);
}

static void
update_share (guint share, gpointer data)
{
  const Job *job = data;
  const guint mode = esp_kernels_enter ();
  Step step = job->step;

  step.gradient = job->gradient.each[share].values;
  for (guint i = 0; i < job->net->tensors->len; i++)
    update (&step, find_share (job, i, share));
  esp_gradient_forget_rows (&job->gradient.each[share]);
  esp_kernels_leave (mode);
}

gboolean
esp_optimizer_step (const EspOptimizer *self, const EspNet *net, EspPhase phase, EspGradients gradient,
                    double scale, guint64 step, EspWeights *weights, EspWeights *const moments[2])
{
  Job job = { net,
              phase,
              gradient,
              { *self,
                .unbias = (float) (sqrt (1 - pow (ADAM_SECOND, (double) step))
                                   / (1 - pow (ADAM_FIRST, (double) step))),
                .weights = weights->values, .first = moments[0]->values,
                .second = moments[1] != NULL ? moments[1]->values : NULL } };
  double squares = 0;

  esp_thread_pool_share (gradient.pool, gradient.count, gather_share, &job);
  for (guint share = 0; share < gradient.count; share++)
    squares += job.squares[share];

  const double length = scale * sqrt (squares);
  job.step.skipped = !isfinite (length);
  job.step.scale = (float) (self->clip > 0 && length > self->clip ? scale * self->clip / length : scale);
  esp_thread_pool_share (gradient.pool, gradient.count, update_share, &job);
  return !job.step.skipped;
}
