/* The session's network: prepared in a worker, then trained in the trainer's thread. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "project/packed.h"
#include "session/carry-over.h"
#include "session/session-private.h"

/* The pace "auto" starts slowly, because most is learned early. Then it speeds up by the share GROWTH each
 * second. */
#define FIRST_BATCHES_PER_SECOND 25.0
#define GROWTH 0.25
#define LONGEST_EPOCH_SECONDS 1.5

typedef struct
{
  EspProject *project;
  EspSnapshot *to_carry_over; /* (nullable) */
  EspSnapshot *start;
  guint column;
  EspProblem *shown; /* (nullable): with several targets, the problem for the one in @column */
  gboolean carried_over, unpacked;
  GError *error;
} Preparation;

const EspSnapshot *
esp_session_get_whole_run (EspSession *self)
{
  return self->project->snapshot;
}
const char *
esp_session_get_trouble (EspSession *self)
{
  return self->trouble;
}

gboolean
esp_session_is_running (EspSession *self)
{
  return self->wants_to_run
         || (self->project->snapshot != NULL && self->project->snapshot->status == ESP_RUNNING);
}

static void
set_pace (EspSession *self)
{
  const EspSnapshot *snapshot = self->project->snapshot;
  const char *pace = esp_session_get_view (self, "pace");
  double rate = 0;

  if (self->trainer == NULL)
    return;
  if (pace == NULL || g_str_equal (pace, "auto"))
    {
      const guint batch = esp_settings_get_whole (snapshot->settings, "batch");
      const double per_epoch =
          batch > 0 ? ceil ((double) snapshot->problem->sets[ESP_TRAIN]->count / batch) : 1;

      rate = MAX (MAX (FIRST_BATCHES_PER_SECOND, per_epoch / LONGEST_EPOCH_SECONDS),
                  GROWTH * per_epoch * snapshot->epoch);
    }
  else if (esp_parse_number (pace, &rate) && rate > 0)
    rate = MAX (rate, 0.01);
  esp_trainer_set_pace (self->trainer, rate);
}

static void
wake_main_loop (gpointer snapshot_ready)
{
  g_source_set_ready_time (snapshot_ready, 0);
}

static gboolean
take_snapshot (GSource *snapshot_ready, GSourceFunc unused, gpointer data)
{
  EspSession *self = data;

  g_source_set_ready_time (snapshot_ready, -1);

  EspSnapshot *snapshot = self->trainer != NULL ? esp_trainer_take_snapshot (self->trainer) : NULL;
  if (snapshot == NULL)
    return G_SOURCE_CONTINUE;

  g_autoptr (EspSnapshot) old = self->project->snapshot;
  self->project->snapshot = snapshot;
  esp_checkpoints_add (self->checkpoints, snapshot);
  if (snapshot->status != ESP_PAUSED && snapshot->status != ESP_RUNNING)
    self->wants_to_run = FALSE;
  if (snapshot->epoch != old->epoch)
    set_pace (self);
  if (!self->disposable && (snapshot->epoch != old->epoch || snapshot->position != old->position))
    esp_session_count_progress (self);
  if (esp_snapshot_count_epochs (snapshot) < esp_snapshot_count_epochs (old))
    self->resetting = FALSE;
  if (snapshot->status != ESP_RUNNING || self->project->open[ESP_ENTRY_RUN] == 0)
    esp_session_update_entry (self, ESP_ENTRY_RUN);
  g_signal_emit_by_name (self, "run-changed");
  return G_SOURCE_CONTINUE;
}

static void
start_trainer (EspSession *self)
{
  /* The checkpoints of another network must go now, since a rewind may come before the trainer's first news.
   */
  esp_checkpoints_add (self->checkpoints, self->project->snapshot);
  self->trainer = esp_trainer_new (self->project->snapshot, wake_main_loop, self->snapshot_ready);
  set_pace (self);
  if (self->wants_to_run)
    esp_trainer_command (self->trainer, ESP_TRAINER_RUN);
}

static void
find_start (Preparation *job, EspProgress *progress)
{
  const EspRunEntry *open = esp_project_get_open_entry (job->project, ESP_ENTRY_RUN);

  if (job->to_carry_over != NULL)
    job->start = esp_carry_over (job->to_carry_over, &job->project->data, progress);
  job->carried_over = job->start != NULL;
  if (job->to_carry_over == NULL && open != NULL && open->packed != NULL)
    job->start = esp_unpack_run (open->packed, &job->project->data, NULL);
  job->unpacked = job->start != NULL && !job->carried_over;
  if (job->unpacked)
    esp_snapshot_tune (job->start, open->settings);
  if (job->start != NULL || esp_progress_is_cancelled (progress))
    return;

  g_autoptr (EspProblem) problem = esp_problem_new (&job->project->data, job->project->chosen, &job->error);
  if (problem != NULL && esp_problem_check_purpose (problem, &job->error)
      && !esp_progress_is_cancelled (progress))
    job->start = esp_snapshot_new (problem);
}

static void
prepare (gpointer data, EspProgress *progress)
{
  Preparation *job = data;

  find_start (job, progress);
  if (job->start != NULL && job->column < job->start->problem->net->schema.n_columns
      && !esp_progress_is_cancelled (progress))
    job->shown = esp_problem_select_target (job->start->problem, job->column);
}

static void
on_prepared (gpointer data, gpointer owner)
{
  Preparation *job = data;
  EspSession *self = owner;
  const gboolean lacks_run = !job->carried_over && !job->unpacked && self->project->open[ESP_ENTRY_RUN] != 0;
  if (lacks_run && (job->start != NULL || job->to_carry_over == NULL))
    self->project->open[ESP_ENTRY_RUN] = 0;

  /* After a failure the old run is still kept, so that removing the unusable file brings it back. */
  if (job->start != NULL)
    g_clear_pointer (&self->to_carry_over, esp_snapshot_unref);
  if (job->start == NULL)
    {
      self->trouble = g_strdup (job->error->message);
      self->wants_to_run = FALSE;
    }
  else
    {
      if (job->shown != NULL)
        esp_session_offer_shown_problem (self, job->start->problem, job->column, job->shown);
      self->project->snapshot = g_steal_pointer (&job->start);
      esp_settings_unref (self->settings);
      self->settings = esp_settings_ref (self->project->snapshot->settings);
      start_trainer (self);
      g_signal_emit_by_name (self, "settings-changed");
    }

  /* A save in the meantime did not include the network. */
  if (job->carried_over)
    esp_session_count_edit (self);
  else if (job->to_carry_over != NULL)
    g_signal_emit_by_name (self, "notice", _ ("The network does not fit the new sets. Undo brings it back."));
  else if (lacks_run)
    g_signal_emit_by_name (
        self, "notice", _ ("That network does not fit the current trees. Press Train to use its settings."));
  esp_project_update_entry (self->project, ESP_ENTRY_RUN, NULL);
  g_signal_emit_by_name (self, "list-changed");
  g_signal_emit_by_name (self, "run-changed");
}

static void
preparation_free (gpointer data)
{
  Preparation *job = data;

  esp_project_free (job->project);
  g_clear_pointer (&job->start, esp_snapshot_unref);
  g_clear_pointer (&job->shown, esp_problem_unref);
  g_clear_pointer (&job->to_carry_over, esp_snapshot_unref);
  g_clear_error (&job->error);
  g_free (job);
}

void
esp_session_start_run (EspSession *self)
{
  static const EspJobKind kind = { prepare, on_prepared, preparation_free };

  g_clear_pointer (&self->trainer, esp_trainer_free);
  g_clear_pointer (&self->trouble, g_free);
  g_clear_pointer (&self->checkpoint, esp_checkpoint_unref);
  esp_worker_cancel (self->preparer);
  if (self->project->snapshot != NULL)
    start_trainer (self);
  else if (esp_session_has_data (self))
    {
      Preparation *job = g_new0 (Preparation, 1);

      job->project = esp_project_copy (self->project);
      job->column = esp_session_get_target_column (self);
      job->to_carry_over = self->to_carry_over != NULL ? esp_snapshot_ref (self->to_carry_over) : NULL;
      esp_worker_submit (self->preparer, &kind, job);
    }
}

/* Doubles the number of epochs. */
static void
add_epochs (EspSession *self)
{
  const guint epochs = CLAMP (2 * self->project->snapshot->epoch, 1, 1000000);

  esp_session_choose (self, "epochs", esp_numeral_fixed (epochs, 0).text);
}

/* Training after a reset is another run in the list. */
static void
close_for_reset (EspSession *self)
{
  esp_session_push_undo (self, ESP_CHANGE_PLAIN);
  esp_session_close_entry (self, ESP_ENTRY_RUN);
  self->resetting = esp_snapshot_count_epochs (self->project->snapshot) > 0;
}

void
esp_session_command (EspSession *self, EspTrainerCommand command)
{
  const EspSnapshot *snapshot = self->project->snapshot;
  const gboolean stopped_early = snapshot != NULL && snapshot->status == ESP_STOPPED_EARLY;

  if (!esp_session_has_data (self) || self->trouble != NULL)
    return;
  self->wants_to_run = command == ESP_TRAINER_RUN;
  if (command != ESP_TRAINER_PAUSE)
    g_clear_pointer (&self->checkpoint, esp_checkpoint_unref);
  if (self->trainer != NULL)
    {
      if (command == ESP_TRAINER_RUN && esp_snapshot_can_learn (snapshot)
          && snapshot->epoch >= esp_settings_get_whole (self->settings, "epochs"))
        add_epochs (self);

      /* Otherwise it would stop again after one epoch. */
      if (command == ESP_TRAINER_RUN && stopped_early)
        esp_session_choose (self, "patience", "0");
      if (command == ESP_TRAINER_RESET)
        close_for_reset (self);
      esp_trainer_command (self->trainer, command);
    }
  g_signal_emit_by_name (self, "run-changed");
}

void
esp_session_init_run (EspSession *self)
{
  static GSourceFuncs funcs = { .dispatch = take_snapshot };

  self->preparer = esp_worker_new (self);
  self->checkpoints = esp_checkpoints_new (ESP_MAX_CHECKPOINT_BYTES);
  self->snapshot_ready = g_source_new (&funcs, sizeof (GSource));
  g_source_set_callback (self->snapshot_ready, NULL, self, NULL);
  g_source_attach (self->snapshot_ready, NULL);
  g_signal_connect (self, "view-changed::pace", G_CALLBACK (set_pace), NULL);
}

void
esp_session_clear_run (EspSession *self)
{
  g_clear_pointer (&self->trainer, esp_trainer_free);
  g_clear_pointer (&self->preparer, esp_worker_free);
  g_clear_pointer (&self->to_carry_over, esp_snapshot_unref);
  g_clear_pointer (&self->checkpoints, esp_checkpoints_free);
  g_clear_pointer (&self->checkpoint, esp_checkpoint_unref);
  g_clear_pointer (&self->trouble, g_free);
  if (self->snapshot_ready != NULL)
    g_source_destroy (self->snapshot_ready);
  g_clear_pointer (&self->snapshot_ready, g_source_unref);
}
