/* Looks up the new name that a user has given to a class or a legend entry. */
#include "scene/core/wording.h"

#include <string.h>

char *
esp_wording_rename (const char *list, const char *name, guint index)
{
  if (list == NULL)
    return g_strdup (name);

  g_auto (GStrv) entries = g_strsplit (list, strchr (list, ';') != NULL ? ";" : ",", -1);
  const char *by_position = name;

  for (guint i = 0; entries[i] != NULL; i++)
    {
      char *entry = g_strstrip (entries[i]), *equals = strrchr (entry, '=');

      if (equals == NULL)
        {
          by_position = i == index && *entry != 0 ? entry : by_position;
          continue;
        }
      *equals = 0;
      if (g_str_equal (g_strchomp (entry), name))
        return g_strdup (g_strchug (equals + 1));
    }
  return g_strdup (by_position);
}
