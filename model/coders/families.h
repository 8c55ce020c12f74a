/* The table of all families. */
#pragma once

#include "net/family.h"

/* Ends with NULL. */
extern const EspFamily *const esp_families[];

/* The family that the setting "model" names; the first if it names none. */
const EspFamily *esp_family_of (const EspSettings *settings);
