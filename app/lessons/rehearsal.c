/* Builds and trains the network of each step, and notes the stages that training goes through. */
#include "lessons/rehearsal.h"

#include <math.h>

#include "lessons/player.h"
#include "train/run.h"

#define N_STAGES 10
#define LONGEST_REPLAY_SECONDS 60

typedef struct
{
  EspProject *project; /* (nullable) */
  gboolean must_train, is_played;
  GPtrArray *stages; /* (nullable) */
} Played;

struct EspRehearsal
{
  EspShared shared;
  EspLesson *lesson;
  Played *steps;
};

EspRehearsal *
esp_rehearsal_new (const EspLesson *lesson)
{
  EspRehearsal *self = g_new0 (EspRehearsal, 1);

  self->lesson = esp_lesson_ref (lesson);
  self->steps = g_new0 (Played, lesson->steps->len);
  return self;
}

EspRehearsal *
esp_rehearsal_ref (EspRehearsal *self)
{
  return esp_shared_acquire (self);
}

void
esp_rehearsal_unref (EspRehearsal *self)
{
  if (!esp_shared_release (self))
    return;
  for (guint i = 0; i < self->lesson->steps->len; i++)
    {
      g_clear_pointer (&self->steps[i].project, esp_project_free);
      g_clear_pointer (&self->steps[i].stages, g_ptr_array_unref);
    }
  g_free (self->steps);
  esp_lesson_unref (self->lesson);
  g_free (self);
}

const EspLesson *
esp_rehearsal_get_lesson (const EspRehearsal *self)
{
  return self->lesson;
}

const EspProject *
esp_rehearsal_prepare (EspRehearsal *self, guint step, GError **error)
{
  Played *played = &self->steps[step];
  EspOpenFlags flags = 0;

  if (played->project == NULL)
    {
      played->project = esp_player_make_project (self->lesson, step, &flags, error);
      played->must_train = (flags & ESP_OPEN_TRAIN) != 0;
    }
  return played->project;
}

/* Keeps more of the early epochs, where the weights change fastest. */
static void
note_stage (const EspSnapshot *state, gpointer data)
{
  GPtrArray *stages = data;
  const double share = (double) stages->len / N_STAGES;

  if (state->epoch < share * share * esp_settings_get_whole (state->settings, "epochs")
      || esp_snapshot_is_complete (state))
    return;

  EspCheckpoint *stage = g_new0 (EspCheckpoint, 1);
  stage->epoch = state->epoch;
  stage->weights = esp_weights_copy (esp_snapshot_get_latest_weights (state));
  stage->loss = esp_snapshot_get_epoch (state, state->epoch)->scores[ESP_TRAIN].loss;
  memcpy (stage->tallies, state->tallies, sizeof stage->tallies);
  g_ptr_array_add (stages, stage);
}

static GPtrArray *
stages_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) esp_checkpoint_unref);
}

/* Returns: (transfer full) (nullable): @start with the scores of the untrained network; NULL if cancelled.
 *  */
static EspSnapshot *
measure_start (const EspSnapshot *start, EspProgress *progress)
{
  g_autoptr (EspRun) run = esp_run_new (start, progress);

  return esp_run_step (run) != ESP_STEP_CANCELLED ? esp_run_snapshot (run, ESP_PAUSED) : NULL;
}

GPtrArray *
esp_rehearsal_find_stages (const EspSnapshot *run, EspProgress *progress)
{
  GPtrArray *stages = stages_new ();

  if (run->epoch == 0)
    return stages;

  g_autoptr (EspSnapshot) start = esp_snapshot_new (run->problem);
  g_autoptr (EspSettings) settings = esp_settings_copy (run->settings);
  esp_snapshot_tune (start, settings);

  g_autoptr (EspRun) replay = esp_run_new (start, progress);
  const guint last = esp_snapshot_get_seconds (run) < LONGEST_REPLAY_SECONDS ? run->epoch - 1 : 0;
  for (EspStep step; (step = esp_run_step (replay)) != ESP_STEP_CANCELLED && step != ESP_STEP_DIVERGED;)
    {
      const EspSnapshot *state = esp_run_peek (replay);

      if (step == ESP_STEP_BATCH)
        continue;

      const double loss = esp_snapshot_get_epoch (run, state->epoch)->scores[ESP_TRAIN].loss;
      if (fabs (esp_snapshot_get_epoch (state, state->epoch)->scores[ESP_TRAIN].loss - loss)
          > 1e-4 * fabs (loss))
        break;
      note_stage (state, stages);
      if (state->epoch >= last)
        break;
    }
  return stages;
}

/* Returns: (nullable): a step that has been played with the same network as @step needs. */
static const Played *
find_twin (const EspRehearsal *self, guint step)
{
  const EspLessonStep *a = esp_lesson_get_step (self->lesson, step);

  for (guint i = 0; i < self->lesson->steps->len; i++)
    {
      const EspLessonStep *b = esp_lesson_get_step (self->lesson, i);

      if (self->steps[i].is_played && self->steps[i].must_train == self->steps[step].must_train
          && g_strcmp0 (a->task, b->task) == 0 && g_strcmp0 (a->project, b->project) == 0
          && g_strcmp0 (a->settings, b->settings) == 0)
        return &self->steps[i];
    }
  return NULL;
}

static EspSnapshot *
compute_run (Played *played, EspProgress *progress, GError **error)
{
  const EspProject *project = played->project;
  g_autoptr (EspProblem) problem =
      project->snapshot == NULL ? esp_problem_new (&project->data, project->chosen, error) : NULL;

  if (project->snapshot == NULL && (problem == NULL || !esp_problem_check_purpose (problem, error)))
    return NULL;

  g_autoptr (EspSnapshot) start =
      problem != NULL ? esp_snapshot_new (problem) : esp_snapshot_ref (project->snapshot);
  g_autoptr (GPtrArray) stages = stages_new ();
  EspSnapshot *run = played->must_train        ? esp_run_to_end (start, progress, note_stage, stages)
                     : start->history->len > 0 ? esp_snapshot_ref (start)
                                               : measure_start (start, progress);
  if (run == NULL)
    esp_progress_report (progress, 0, error);
  else if (problem != NULL)
    played->stages = g_steal_pointer (&stages);
  return run;
}

const EspProject *
esp_rehearsal_play (EspRehearsal *self, guint step, EspProgress *progress, GError **error)
{
  Played *played = &self->steps[step];

  if (esp_rehearsal_prepare (self, step, error) == NULL || played->is_played)
    return played->project;

  const Played *twin = find_twin (self, step);
  EspSnapshot *run =
      twin != NULL ? esp_snapshot_ref (twin->project->snapshot) : compute_run (played, progress, error);
  if (run == NULL)
    return NULL;
  if (twin != NULL && twin->stages != NULL)
    played->stages = g_ptr_array_ref (twin->stages);
  g_clear_pointer (&played->project->snapshot, esp_snapshot_unref);
  played->project->snapshot = run;
  played->is_played = TRUE;
  return played->project;
}

GPtrArray *
esp_rehearsal_get_stages (EspRehearsal *self, guint step, EspProgress *progress)
{
  Played *played = &self->steps[step];

  if (played->stages == NULL)
    played->stages = esp_rehearsal_find_stages (played->project->snapshot, progress);
  return g_ptr_array_ref (played->stages);
}
