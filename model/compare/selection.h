/* Some trees as the user has them, before any reshaping, and the answers that a model gives for them. */
#pragma once

#include "base/progress.h"
#include "compare/metrics.h"
#include "net/target.h"
#include "train/problem.h"

/* It borrows all of its members. */
typedef struct
{
  const EspDataset *dataset;
  const guint *indices; /* (nullable): all trees */
  guint count;
} EspSelection;

/* The trees of @set. The count is 0 if @problem has no such set. */
EspSelection esp_selection_of (const EspProblem *problem, EspSet set);

static inline EspTree
esp_selection_get_tree (const EspSelection *self, guint place)
{
  return esp_dataset_get_tree (self->dataset, self->indices != NULL ? self->indices[place] : place);
}

/* Returns: (transfer full): each of the data set's targets as an EspAnswerPair has it. */
double *esp_selection_translate_targets (const EspSelection *self, const EspSchema *schema);

typedef enum
{
  ESP_AT_ROOTS,
  ESP_AT_ALL_NODES,
  ESP_N_SCOPES
} EspScope;

/* The roots' answers are in the order of the trees. The others are NULL unless every node has a target. */
typedef struct
{
  EspAnswerList *answers[ESP_N_SCOPES];
} EspAnswerSheet;

/* An empty sheet for the classes or numbers of @schema. */
EspAnswerSheet esp_answer_sheet_begin (const EspSchema *schema);
void esp_answer_sheet_clear (EspAnswerSheet *self);

/* Takes @number or @scores, whichever the sheet is for. */
void esp_answer_sheet_add (EspAnswerSheet *self, EspScope scope, double wanted, double number,
                           const float *scores);

/* It runs for each batch of trees. Tree t of the pass's plan is @indices[t]. */
typedef void (*EspAnsweredFunc) (const EspPass *pass, const guint *indices, gpointer data);

/* Runs a network that answers with classes or numbers over @examples. Returns: FALSE if it was cancelled. */
gboolean esp_ask_network (const EspNet *net, const EspWeights *weights, const EspExamples *examples,
                          EspAnsweredFunc func, gpointer data, const EspProgress *halt);

/* These treat a network with one target like one with several. */
static inline guint
esp_schema_count_targets (const EspSchema *self)
{
  return MAX (self->n_columns, 1);
}

static inline const EspSchema *
esp_schema_get_target (const EspSchema *self, guint target)
{
  return self->n_columns > 0 ? &self->columns[target] : self;
}

/* What h says about @target at the root of the pass's tree @tree. */
EspAnswer esp_pass_get_target_answer (const EspPass *pass, guint tree, guint target);

/* Returns: (transfer full): the @target of each tree's root in @dataset, as an EspAnswerPair has it. */
double *esp_list_wanted (const EspSchema *schema, guint target, const EspDataset *dataset);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspAnswerSheet, esp_answer_sheet_clear)
