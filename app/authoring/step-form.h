/* The fields for the text and the exercise of one step of a lesson.
 *
 * Signals: changed (), when the user has changed the step. */
#pragma once

#include <adwaita.h>

#include "net/settings.h"

#define ESP_TYPE_STEP_FORM (esp_step_form_get_type ())
G_DECLARE_FINAL_TYPE (EspStepForm, esp_step_form, ESP, STEP_FORM, AdwBin)

GtkWidget *esp_step_form_new (void);

/* @values: (nullable): a step of a draft, which the form changes as the user types. Where it has a text in
 * the user's language, that is the one shown. */
void esp_step_form_edit (EspStepForm *self, EspSettings *values);

/* Selects the step's text, so that typing replaces it. */
void esp_step_form_focus (EspStepForm *self);
