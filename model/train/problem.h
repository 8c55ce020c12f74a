/* Data and settings, made ready for training: split, reshaped, and with a net built for them. Immutable. */
#pragma once

#include "math/weights.h"
#include "net/family.h"
#include "net/target.h"

typedef enum
{
  ESP_TRAIN,
  ESP_VALID,
  ESP_TEST,
  ESP_N_SETS
} EspSet;

/* "train", "valid" and "test", as they are named in files and scripts. */
extern const char *const esp_set_names[ESP_N_SETS];
const char *esp_set_get_title (EspSet set);

/* The user's data. A validation or test set that is NULL may be held out of the first. */
typedef struct
{
  EspDataset *sets[ESP_N_SETS];
  char *names[ESP_N_SETS];
  EspDataset *vectors; /* (nullable): starting vectors, one leaf per symbol with the vector as its values */
} EspData;

void esp_data_copy (EspData *self, const EspData *from);
void esp_data_clear (EspData *self);

/* TRUE if both hold the very same trees and vectors. */
gboolean esp_data_is_same (const EspData *self, const EspData *other);

typedef struct EspProblem
{
  EspShared shared;
  EspData data;
  EspSettings *settings; /* a value for each */
  EspNet *net;
  EspExamples *sets[ESP_N_SETS]; /* only the first is never NULL */
  guint bin_width;
} EspProblem;

EspProblem *esp_problem_new (const EspData *data, const EspSettings *chosen, GError **error);

/* 1, unless there are several. */
guint esp_problem_count_targets (const EspProblem *self);

/* For a problem with several targets: the same problem with only the one in @column. Its net has the same
 * block of weights, so any weights of @self serve it too. For a problem with one target, this is @self. */
EspProblem *esp_problem_select_target (const EspProblem *self, guint column);

EspProblem *esp_problem_ref (const EspProblem *self);
void esp_problem_unref (EspProblem *self);

/* Fails if there is nothing to learn or to measure: a family without a decoder has no targets, or one class.
 */
gboolean esp_problem_check_purpose (const EspProblem *self, GError **error);

/* Reshapes, translates and checks other trees for this problem's net. */
EspExamples *esp_problem_bind (const EspProblem *self, const EspDataset *dataset, GError **error);

/* The starting weights for the setting "seed". */
EspWeights *esp_problem_draw_weights (const EspProblem *self);

/* The score that says best how well the network does. */
EspCount esp_problem_get_main_count (const EspProblem *self);

/* Returns: (transfer full): the model and its task, in a line. */
char *esp_problem_describe (const EspProblem *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspProblem, esp_problem_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspData, esp_data_clear)
