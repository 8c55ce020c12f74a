/* Judges the answer to one exercise. The window and the marking both use it, so they agree. */
#pragma once

#include "course/answers.h"
#include "lessons/rehearsal.h"

typedef enum
{
  ESP_MARK_MISSING,
  ESP_MARK_UNREADABLE, /* such as a word where a number was asked for */
  ESP_MARK_WRONG,
  ESP_MARK_RIGHT,
  ESP_MARK_KEPT, /* it can be read, but this copy of the lesson does not know the right answer */
} EspMark;

/* For a choice, a number or a tree. @value: (nullable). Says in @report why it cannot be read. */
EspMark esp_judge_value (const EspLessonStep *step, const char *value, GString *report);

/* For any exercise. A goal is measured on the lesson's own data, which may take a while. Says in @report what
 * was measured. @answer: (nullable) */
EspMark esp_judge (EspRehearsal *rehearsal, guint step, const json_t *answer, EspProgress *progress,
                   GString *report);
