/* A baseline that ignores the shape of a tree: ridge regression on how often each symbol occurs in it, and on
 * the sums of its labels' values. The answer at an inner node comes from the counts in its subtree. */
#pragma once

#include "base/progress.h"
#include "compare/selection.h"

/* With more classes than this, fitting would take too long. */
#define ESP_MAX_COUNT_MODEL_CLASSES 256

typedef struct EspCountModel EspCountModel;

/* Fits the trees @train to their targets, which @schema says are classes or numbers. The penalty is the one
 * that does best on a fifth of those trees. Returns: (nullable): NULL if it was cancelled. */
EspCountModel *esp_count_model_new (const EspSchema *schema, const EspSelection *train,
                                    const EspProgress *halt);
void esp_count_model_free (EspCountModel *self);

void esp_count_model_answer (const EspCountModel *self, const EspSelection *trees, EspAnswerSheet *sheet);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspCountModel, esp_count_model_free)
