/* Checks, stores and reads the values of settings. */
#include "net/settings.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct EspSettings
{
  EspShared shared;
  GHashTable *values; /* key -> GRefString. Copies share the texts, since a lesson's may be large. */
  gboolean (*is_known) (const char *key); /* (nullable) */
};

static char *
check_number (const EspSetting *self, const char *text, GError **error)
{
  g_autofree char *plain = g_strdelimit (g_strdup (text), self->type == ESP_SETTING_REAL ? "," : "", '.');
  double value;

  if (esp_parse_number (plain, &value) && value >= self->min && value <= self->max
      && (self->type == ESP_SETTING_REAL || value == floor (value)))
    return g_strdup (esp_numeral_exact (value).text);
  esp_fail (error, ESP_ERROR_USAGE,
            self->type == ESP_SETTING_REAL ? _ ("--%s takes a number from %s to %s, not “%s”")
                                           : _ ("--%s takes a whole number from %s to %s, not “%s”"),
            self->key, esp_numeral_exact (self->min).text, esp_numeral_exact (self->max).text, text);
  return NULL;
}

static char *
check_choice (const EspSetting *self, const char *text, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const EspChoice *choice = self->choices; choice->name != NULL; choice++)
    {
      if (g_ascii_strcasecmp (choice->name, text) == 0)
        return g_strdup (choice->name);
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", choice->name);
    }
  esp_fail (error, ESP_ERROR_USAGE, _ ("--%s takes one of %s; not “%s”"), self->key, names->str, text);
  return NULL;
}

static char *
check_widths (const EspSetting *self, const char *text, GError **error)
{
  g_auto (GStrv) parts = g_strsplit_set (text, ", ", -1);
  g_autoptr (GString) widths = g_string_new (NULL);
  guint n_layers = 0;
  guint64 width;

  if (*text == '\0' || strcmp (text, "0") == 0 || g_ascii_strcasecmp (text, "none") == 0)
    return g_strdup ("none");
  for (guint i = 0; parts[i] != NULL; i++)
    {
      if (*parts[i] == '\0')
        continue;
      if (++n_layers > ESP_MAX_HIDDEN_LAYERS
          || !g_ascii_string_to_unsigned (parts[i], 10, 1, ESP_MAX_DIM, &width, NULL))
        {
          esp_fail (error, ESP_ERROR_USAGE,
                    _ ("--%s takes none, or up to %u sizes from 1 to %u such as 16,8; not “%s”"), self->key,
                    ESP_MAX_HIDDEN_LAYERS, ESP_MAX_DIM, text);
          return NULL;
        }
      g_string_append_printf (widths, "%s%u", n_layers > 1 ? "," : "", (guint) width);
    }
  return g_strdup (n_layers > 0 ? widths->str : "none");
}

char *
esp_setting_check (const EspSetting *self, const char *text, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));

  if (self->type == ESP_SETTING_COLUMN)
    return g_strdup (*trimmed != 0 ? trimmed : "none");
  if (self->type == ESP_SETTING_CHOICE)
    return check_choice (self, trimmed, error);
  return self->type == ESP_SETTING_WIDTHS ? check_widths (self, trimmed, error)
                                          : check_number (self, trimmed, error);
}

EspSettings *
esp_settings_new (void)
{
  EspSettings *self = g_new0 (EspSettings, 1);

  self->values =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ref_string_release);
  return self;
}

static void
copy_entry (gpointer key, gpointer value, gpointer copy)
{
  g_hash_table_insert (((EspSettings *) copy)->values, g_strdup (key), g_ref_string_acquire (value));
}

EspSettings *
esp_settings_copy (const EspSettings *self)
{
  EspSettings *copy = esp_settings_new ();

  g_hash_table_foreach (self->values, copy_entry, copy);
  copy->is_known = self->is_known;
  return copy;
}

EspSettings *
esp_settings_ref (const EspSettings *self)
{
  return esp_shared_acquire (self);
}

void
esp_settings_unref (EspSettings *self)
{
  if (!esp_shared_release (self))
    return;
  g_hash_table_unref (self->values);
  g_free (self);
}

void
esp_settings_set (EspSettings *self, const char *key, const char *value)
{
  if (value == NULL)
    g_hash_table_remove (self->values, key);
  else
    g_hash_table_replace (self->values, g_strdup (key), g_ref_string_new (value));
}

void
esp_settings_suggest (EspSettings *self, const char *key, const char *value)
{
  if (esp_settings_get (self, key) == NULL)
    esp_settings_set (self, key, value);
}

void
esp_settings_suggest_number (EspSettings *self, const char *key, double value)
{
  esp_settings_suggest (self, key, esp_numeral_exact (value).text);
}

const char *
esp_settings_get (const EspSettings *self, const char *key)
{
  const char *value = g_hash_table_lookup (self->values, key);

  if (value == NULL && self->is_known != NULL && !self->is_known (key))
    g_critical ("there is no setting called %s", key);
  return value;
}

void
esp_settings_declare_keys (EspSettings *self, gboolean (*is_known) (const char *key))
{
  self->is_known = is_known;
}

gboolean
esp_settings_is (const EspSettings *self, const char *key, const char *value)
{
  return g_strcmp0 (esp_settings_get (self, key), value) == 0;
}

double
esp_settings_get_real (const EspSettings *self, const char *key)
{
  const char *value = esp_settings_get (self, key);

  return value != NULL ? g_ascii_strtod (value, NULL) : 0;
}

guint
esp_settings_get_whole (const EspSettings *self, const char *key)
{
  return (guint) esp_settings_get_real (self, key);
}

guint
esp_settings_get_choice (const EspSettings *self, const EspSetting *setting)
{
  for (guint i = 0; setting->choices[i].name != NULL; i++)
    if (esp_settings_is (self, setting->key, setting->choices[i].name))
      return i;
  return 0;
}

guint
esp_settings_get_widths (const EspSettings *self, const char *key, guint widths[ESP_MAX_HIDDEN_LAYERS])
{
  const char *text = esp_settings_get (self, key);
  guint n_layers = 0;

  for (char *end; text != NULL && g_ascii_isdigit (*text); text = end + (*end == ','))
    widths[n_layers++] = (guint) g_ascii_strtoull (text, &end, 10);
  return n_layers;
}

static int
compare_keys (const void *a, const void *b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

const char **
esp_settings_list_keys (const EspSettings *self)
{
  guint n_keys;
  const char **keys = (const char **) g_hash_table_get_keys_as_array (self->values, &n_keys);

  qsort (keys, n_keys, sizeof *keys, compare_keys);
  return keys;
}
