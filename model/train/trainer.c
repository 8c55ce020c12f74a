/* The trainer’s thread: it takes commands, steps a run, and publishes snapshots. */
#include "train/trainer.h"

#include "train/checkpoints.h"
#include "train/run.h"

#define FRAME_MICROSECONDS (G_USEC_PER_SEC / 30)

/* The pause between two snapshots is at least this many times as long as copying the weights took. */
#define COPY_SHARE 20

typedef struct
{
  EspTrainerCommand command;
  EspSettings *settings; /* if not NULL, this is the command */
} Message;

struct EspTrainer
{
  GThread *thread;
  EspTrainerNotify notify;
  gpointer data;
  EspProgress halt;

  EspMonitor monitor; /* guards these four */
  GQueue messages;
  double pace;
  EspSnapshot *newest;
  GPtrArray *passed; /* (nullable): checkpoints that go out with the next snapshot that is taken */

  /* The thread's own. */
  EspSnapshot *start;
  EspRun *run;
  EspTrainerCommand doing;
  gint64 last_batch, next_snapshot;
};

static void
message_free (gpointer data)
{
  Message *message = data;

  g_clear_pointer (&message->settings, esp_settings_unref);
  g_free (message);
}

static void
publish (EspTrainer *self, EspStatus status)
{
  const gint64 before = g_get_monotonic_time ();
  EspSnapshot *snapshot = esp_run_snapshot (self->run, status);
  const gint64 now = g_get_monotonic_time ();

  self->next_snapshot = now + MAX (FRAME_MICROSECONDS, COPY_SHARE * (now - before));
  esp_monitor_enter (&self->monitor);
  g_autoptr (EspSnapshot) missed = g_steal_pointer (&self->newest);
  self->newest = snapshot;
  esp_monitor_leave (&self->monitor);
  if (missed == NULL)
    self->notify (self->data);
}

static void
stop (EspTrainer *self, EspStatus status)
{
  self->doing = ESP_TRAINER_PAUSE;
  publish (self, status == ESP_PAUSED && esp_snapshot_is_complete (esp_run_peek (self->run)) ? ESP_FINISHED
                                                                                             : status);
}

/* A new run measures its untrained net first, so that the plots have a start. */
static void
begin (EspTrainer *self, const EspSnapshot *start)
{
  self->run = esp_run_new (start, &self->halt);
  if (start->history->len == 0 && esp_run_step (self->run) == ESP_STEP_CANCELLED)
    return;
  stop (self, start->status == ESP_RUNNING ? ESP_PAUSED : start->status);
}

static void
reset (EspTrainer *self)
{
  g_autoptr (EspSnapshot) start = esp_snapshot_new (esp_run_peek (self->run)->problem);

  esp_settings_unref (start->settings);
  start->settings = esp_settings_ref (esp_run_peek (self->run)->settings);
  esp_run_free (self->run);
  esp_monitor_enter (&self->monitor);
  g_clear_pointer (&self->passed, g_ptr_array_unref);
  esp_monitor_leave (&self->monitor);
  begin (self, start);
}

static void
obey (EspTrainer *self, const Message *message)
{
  const EspSnapshot *state = esp_run_peek (self->run);

  if (message->settings != NULL)
    esp_run_tune (self->run, message->settings);
  else if (message->command == ESP_TRAINER_RESET)
    {
      reset (self);
      return;
    }
  else
    self->doing = esp_snapshot_can_learn (state) ? message->command : ESP_TRAINER_PAUSE;

  if (self->doing == ESP_TRAINER_PAUSE
      || (self->doing == ESP_TRAINER_RUN && esp_snapshot_is_complete (state)))
    stop (self, ESP_PAUSED);
  else if (self->doing != ESP_TRAINER_ONE_BATCH)
    publish (self, ESP_RUNNING);
}

static void
take_step (EspTrainer *self)
{
  const EspStep step = esp_run_step (self->run);

  if (step == ESP_STEP_CANCELLED)
    return;
  if (step == ESP_STEP_EPOCH || step == ESP_STEP_STAGNANT)
    {
      esp_monitor_enter (&self->monitor);
      esp_checkpoints_note_epoch (&self->passed, esp_run_peek (self->run),
                                  esp_run_get_epoch_weights (self->run));
      esp_monitor_leave (&self->monitor);
    }
  if (step == ESP_STEP_DIVERGED)
    stop (self, ESP_DIVERGED);
  else if (step == ESP_STEP_STAGNANT && self->doing == ESP_TRAINER_RUN)
    stop (self, ESP_STOPPED_EARLY);
  else if (self->doing == ESP_TRAINER_ONE_BATCH
           || (step != ESP_STEP_BATCH
               && (self->doing == ESP_TRAINER_ONE_EPOCH
                   || esp_snapshot_is_complete (esp_run_peek (self->run)))))
    stop (self, ESP_PAUSED);
  else if (g_get_monotonic_time () >= self->next_snapshot)
    publish (self, ESP_RUNNING);
}

/* The time at which the next batch is due. The caller holds the lock. */
static gint64
next_batch (const EspTrainer *self)
{
  if (self->doing == ESP_TRAINER_PAUSE)
    return ESP_FOREVER;
  return self->doing == ESP_TRAINER_ONE_BATCH || self->pace <= 0
             ? 0
             : self->last_batch + (gint64) (G_USEC_PER_SEC / self->pace);
}

/* Sleeps until there is a message, or a batch is due. A step that was asked for comes before later messages.
 */
static Message *
wait_for_work (EspTrainer *self)
{
  if (self->doing == ESP_TRAINER_ONE_BATCH)
    return NULL;

  esp_monitor_enter (&self->monitor);
  while (g_queue_is_empty (&self->messages) && !esp_progress_is_cancelled (&self->halt)
         && g_get_monotonic_time () < next_batch (self))
    esp_monitor_wait (&self->monitor, next_batch (self));

  Message *message = g_queue_pop_head (&self->messages);
  if (message == NULL)
    self->last_batch = MAX (next_batch (self), g_get_monotonic_time () - FRAME_MICROSECONDS / 10);
  esp_monitor_leave (&self->monitor);
  return message;
}

static gpointer
serve (gpointer data)
{
  EspTrainer *self = data;

  begin (self, self->start);
  g_clear_pointer (&self->start, esp_snapshot_unref);
  while (!esp_progress_is_cancelled (&self->halt))
    {
      Message *message = wait_for_work (self);

      if (message != NULL)
        {
          obey (self, message);
          message_free (message);
        }
      else if (self->doing != ESP_TRAINER_PAUSE)
        take_step (self);
    }
  esp_run_free (self->run);
  return NULL;
}

EspTrainer *
esp_trainer_new (const EspSnapshot *start, EspTrainerNotify notify, gpointer data)
{
  EspTrainer *self = g_new0 (EspTrainer, 1);

  esp_monitor_init (&self->monitor);
  self->notify = notify;
  self->data = data;
  self->start = esp_snapshot_ref (start);
  self->thread = g_thread_new ("trainer", serve, self);
  return self;
}

void
esp_trainer_free (EspTrainer *self)
{
  esp_monitor_enter (&self->monitor);
  esp_progress_cancel (&self->halt);
  esp_monitor_wake (&self->monitor);
  esp_monitor_leave (&self->monitor);
  g_thread_join (self->thread);

  g_queue_clear_full (&self->messages, message_free);
  g_clear_pointer (&self->newest, esp_snapshot_unref);
  g_clear_pointer (&self->passed, g_ptr_array_unref);
  esp_monitor_clear (&self->monitor);
  g_free (self);
}

static void
post (EspTrainer *self, Message message)
{
  esp_monitor_enter (&self->monitor);
  g_queue_push_tail (&self->messages, g_memdup2 (&message, sizeof message));
  esp_monitor_wake (&self->monitor);
  esp_monitor_leave (&self->monitor);
}

void
esp_trainer_command (EspTrainer *self, EspTrainerCommand command)
{
  post (self, (Message){ command });
}

void
esp_trainer_tune (EspTrainer *self, const EspSettings *settings)
{
  post (self, (Message){ .settings = esp_settings_ref (settings) });
}

void
esp_trainer_set_pace (EspTrainer *self, double batches_per_second)
{
  esp_monitor_enter (&self->monitor);
  self->pace = batches_per_second;
  esp_monitor_wake (&self->monitor);
  esp_monitor_leave (&self->monitor);
}

EspSnapshot *
esp_trainer_take_snapshot (EspTrainer *self)
{
  esp_monitor_enter (&self->monitor);
  EspSnapshot *snapshot = g_steal_pointer (&self->newest);
  if (snapshot != NULL && self->passed != NULL)
    snapshot->passed = esp_checkpoints_take_passed (self->passed, snapshot);
  esp_monitor_leave (&self->monitor);
  return snapshot;
}
