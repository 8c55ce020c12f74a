/* The numbers behind a part of a picture, in words and lines: for a neuron, its formula. */
#pragma once

#include "scene/core/scene.h"
#include "scene/network/subject.h"

#define ESP_ACCOUNT_LINES 20

/* Each text may be NULL. */
typedef struct
{
  char *title, *result, *lead;
  struct
  {
    char *numbers, *source;
  } lines[ESP_ACCOUNT_LINES];
  guint n_lines;
  char *note;
} EspAccount;

/* For a @ref that is no part of the subject, it is the account of the whole tree. */
EspAccount esp_account_for (const EspSubject *subject, EspRef ref);
void esp_account_clear (EspAccount *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspAccount, esp_account_clear)
