/* A run in a thread of its own. It takes commands from a queue, and publishes snapshots. */
#pragma once

#include "train/snapshot.h"

typedef struct EspTrainer EspTrainer;

typedef enum
{
  ESP_TRAINER_PAUSE,
  ESP_TRAINER_RUN, /* until the setting "epochs" */
  ESP_TRAINER_ONE_BATCH,
  ESP_TRAINER_ONE_EPOCH,
  ESP_TRAINER_RESET, /* to the same starting weights */
} EspTrainerCommand;

/* Called in the trainer's thread when a snapshot is waiting: no more often than a screen could show it. */
typedef void (*EspTrainerNotify) (gpointer data);

/* It begins paused at @start. */
EspTrainer *esp_trainer_new (const EspSnapshot *start, EspTrainerNotify notify, gpointer data);

/* Interrupts the batch under way, and joins the thread. */
void esp_trainer_free (EspTrainer *self);

void esp_trainer_command (EspTrainer *self, EspTrainerCommand command);

/* Takes over the live settings of @settings from the next batch on. */
void esp_trainer_tune (EspTrainer *self, const EspSettings *settings);

/* Slows it down to be watched; 0 is full speed. The weights do not depend on it. */
void esp_trainer_set_pace (EspTrainer *self, double batches_per_second);

/* Returns: (transfer full) (nullable): the newest snapshot, if it has not been taken yet. */
EspSnapshot *esp_trainer_take_snapshot (EspTrainer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspTrainer, esp_trainer_free)
