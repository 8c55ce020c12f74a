/* What a network is asked to answer: a class, a number, several of those, a tree, or nothing. Each kind is
 * one file that fills in this struct, and one line in the table of target.c. */
#pragma once

#include "net/objective.h"

/* How an answer compares with its target. */
typedef struct
{
  double error; /* 0 or 1 for a class, the signed difference for a number; NAN without a target */
  gboolean right;
} EspJudgement;

struct EspTarget
{
  const char *name; /* in the project file */

  /* What lists and pictures can rely on. Without a head, all else here but describe() is unused. */
  gboolean has_head;    /* there is an h, and it answers */
  gboolean has_classes; /* h's outputs are the probabilities of the schema's classes */
  gboolean has_scale;   /* the answer is a number, which can stand on an axis */
  gboolean has_trees;   /* h's outputs are a code, from which the net's output decoder grows a tree */

  EspCount main_count; /* the score that says best how well a network does */

  /* Returns: (transfer full): a few words for the task, such as “3 classes”. */
  char *(*describe) (const EspSchema *schema);

  /* Fills in the schema's classes, scaling or output alphabet from the training trees @indices. */
  gboolean (*survey) (EspSchema *schema, const EspSettings *settings, const EspDataset *data,
                      const guint *indices, guint count, GError **error);

  /* The last layer of h. */
  const char *output_name; /* untranslated */
  guint (*count_outputs) (const EspSchema *schema, const EspSettings *settings);
  EspActivation activation;

  /* The loss of h's answers in @pass. If the pass has a gradient, it also sets the deltas of h's last layer.
   */
  EspMean (*loss) (const EspExamples *examples, EspPass *pass);
  double max_loss; /* if above 0: a mean loss past this shows that the net is certain of wrong answers */

  /* Adds the scores of the loaded tree @tree to the height @bin of @tally. */
  void (*count) (const EspObjective *objective, EspPass *pass, guint tree, guint bin, EspTally *tally);

  /* Returns: (transfer full): an answer for people, short and rounded. */
  char *(*word) (const EspSchema *schema, EspAnswer answer);

  /* The rest is for targets that h answers directly, and NULL for trees. */

  /* A target's text as the one number that the examples keep for it; NAN if it is no such target. */
  float (*translate) (const EspSchema *schema, const char *text);

  /* Writes the @outputs that would be exactly right for a translated @target. */
  void (*fill_wanted) (const EspSchema *schema, float target, float *outputs);

  EspJudgement (*judge) (const EspSchema *schema, EspAnswer answer, float target);

  /* Returns: (transfer full): an answer for files and scripts, with all its digits. */
  char *(*write) (const EspSchema *schema, EspAnswer answer);

  /* Returns: (transfer full): a target that @answer misses, to show a backward pass on a tree that has none.
   */
  char *(*suppose) (const EspSchema *schema, EspAnswer answer);

  /* The probability of @answer's class, or its number, minus the same value in @other. */
  double (*compare) (EspAnswer answer, EspAnswer other);
};

extern const EspTarget esp_target_none, esp_target_class, esp_target_number, esp_target_tree;

/* Several targets, one in each column of a table. The first is for columns that all hold numbers. */
extern const EspTarget esp_target_numbers, esp_target_several;

/* The kind of @data's targets. @settings: (nullable): without them, targets that are all numbers count as
 * numbers. */
const EspTarget *esp_target_of (const EspDataset *data, const EspSettings *settings);

/* The value of the setting "target-kind" that suits @data: words and a few whole numbers are classes. */
const char *esp_target_suggest_kind (const EspDataset *data);

/* Turns the sums in @count rows of h's last layer into probabilities, wherever they are for classes. */
void esp_target_normalise (const EspSchema *schema, EspRows outputs, guint count);

/* What h's @outputs say for @schema, which may be one column of several. */
EspAnswer esp_target_read_answer (const EspSchema *schema, const float *outputs, gsize width);

/* The part of @answer that is for one of the @schema's columns. */
EspAnswer esp_target_get_column_answer (const EspSchema *schema, guint column, EspAnswer answer);

/* Returns: (transfer full): a leaf for each tree of @data, whose target is that tree's cell in @column. */
EspDataset *esp_target_extract_column (const EspDataset *data, guint column);

/* The place of the @schema's @column among the targets of @data, or ESP_NONE. Columns are found by their
 * names, where @data has names. */
guint esp_target_find_column (const EspSchema *schema, guint column, const EspDataset *data);

/* Returns: (transfer full) [targets of @data, columns of @schema]: each cell translated, or NAN for a gap. */
float *esp_target_translate_cells (const EspSchema *schema, const EspDataset *data);

/* TRUE if h itself gives the answer: a class or a number. */
static inline gboolean
esp_target_is_direct (const EspTarget *self)
{
  return self->has_head && !self->has_trees;
}

/* TRUE if a network can learn from a translated @target: it is not missing, nor a class that h lacks. */
static inline gboolean
esp_target_is_reachable (const EspTarget *self, float target)
{
  return !isnan (target) && !(self->has_classes && target == ESP_UNKNOWN_CLASS);
}

/* The translated target of the node in @row of the pass's plan, or NAN. */
static inline float
esp_target_get_at (const EspExamples *examples, const EspPass *pass, guint row)
{
  return pass->plan.targets[row] != ESP_NONE ? examples->targets[pass->plan.targets[row]] : NAN;
}

/* Sets the @target of h's row @answer.
 * Returns: how many nodes share that row, or 0 if it has no usable target. */
static inline guint
esp_target_weigh_answer (const EspExamples *examples, const EspPass *pass, guint answer, float *target)
{
  const EspSchema *schema = &pass->net->schema;

  *target = esp_target_get_at (examples, pass, schema->every_node ? answer : pass->plan.roots[answer]);
  if (!esp_target_is_reachable (schema->target, *target))
    return 0;
  return schema->every_node ? pass->plan.repeats[answer] : 1;
}

/* The same for one of several targets, in the schema's @column. */
static inline guint
esp_target_weigh_cell (const EspExamples *examples, const EspPass *pass, guint answer, guint column,
                       float *target)
{
  const EspSchema *schema = &pass->net->schema;
  const guint row = pass->plan.targets[pass->plan.roots[answer]];

  *target = row != ESP_NONE ? examples->cells[(gsize) row * schema->n_columns + column] : NAN;
  return esp_target_is_reachable (schema->columns[column].target, *target);
}
