/* The gallery's examples. Their data is generated. */
#pragma once

#include "session/setup.h"

typedef struct
{
  const char *title, *summary; /* untranslated */
  EspSetup setup;
  const char *thumbnail; /* the view on its card */
} EspExample;

/* Ends with a NULL title. */
extern const EspExample esp_gallery_examples[];
