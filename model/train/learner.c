/* The table of learners. */
#include "train/learner.h"

extern const EspLearner esp_learner_with_head, esp_learner_to_decode, esp_learner_head_only,
    esp_learner_ridge;

const EspLearner *
esp_learner_of (const EspFamily *family)
{
  static const EspLearner *const learners[] = {
    [ESP_LEARNS_WITH_HEAD] = &esp_learner_with_head,
    [ESP_LEARNS_TO_DECODE] = &esp_learner_to_decode,
    [ESP_LEARNS_HEAD_ONLY] = &esp_learner_head_only,
    [ESP_LEARNS_HEAD_AT_ONCE] = &esp_learner_ridge,
  };

  return learners[family->learning];
}
