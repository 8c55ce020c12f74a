/* Chooses from the data what the user has not chosen. docs/models.md lists the rules. */
#pragma once

#include "net/settings.h"

/* The name of a family that suits @data, and that has all the settings in @chosen if possible. */
const char *esp_defaults_choose_model (const EspSettings *chosen, const EspDataset *data);

/* Gives values to the keys of @settings that have none yet and to which a rule applies. */
void esp_defaults_suggest (EspSettings *settings, const EspDataset *data);
