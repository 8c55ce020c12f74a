/* Lists the families, and finds one by its name. */
#include "coders/families.h"

/* The table of families, in the order in which the window offers them. */
#define FAMILIES(X)                                                                                          \
  X (folding)                                                                                                \
  X (recurrent)                                                                                              \
  X (tree_lstm)                                                                                              \
  X (raam)                                                                                                   \
  X (lraam)                                                                                                  \
  X (hrr)                                                                                                    \
  X (tensor) X (reservoir) X (pollack)

#define DECLARE(name) extern const EspFamily esp_family_##name;
#define LIST(name) &esp_family_##name,

FAMILIES (DECLARE)

const EspFamily *const esp_families[] = { FAMILIES (LIST) NULL };

const EspFamily *
esp_family_of (const EspSettings *settings)
{
  const char *name = esp_settings_get (settings, "model");

  for (guint i = 0; name != NULL && esp_families[i] != NULL; i++)
    if (g_ascii_strcasecmp (esp_families[i]->name, name) == 0)
      return esp_families[i];
  return esp_families[0];
}
