/* Settings are texts under keys. One description of each serves the command line, the window and the file. */
#pragma once

#include "base/error.h"
#include "tree/dataset.h"

#define ESP_MAX_HIDDEN_LAYERS 8
#define ESP_MAX_THREADS 64

/* By the number of symbols, the defaults distinguish toy alphabets, real-world labels, and words (most of
 * which are rare). */
#define ESP_FEW_SYMBOLS 12
#define ESP_MANY_SYMBOLS 1000

typedef struct EspSettings EspSettings;

typedef enum
{
  ESP_SETTING_WHOLE,
  ESP_SETTING_REAL,
  ESP_SETTING_CHOICE,
  ESP_SETTING_WIDTHS, /* of layers: "16,8", or "none" */
  ESP_SETTING_COLUMN, /* the name of a column of the data, or "none" */
} EspSettingType;

typedef enum
{
  ESP_GROUP_MODEL,
  ESP_GROUP_TRAINING,
  ESP_GROUP_DATA
} EspSettingGroup;

typedef enum
{
  ESP_SETTING_LIVE = 1 << 0,      /* may change in mid-run */
  ESP_SETTING_ADVANCED = 1 << 1,  /* folded away in the window */
  ESP_SETTING_AUTOMATIC = 1 << 2, /* 0 leaves the value to the program, and shows as “auto” */
} EspSettingFlags;

typedef struct
{
  const char *name, *title;
} EspChoice;

/* Titles and help are untranslated. */
typedef struct
{
  const char *key, *title, *help;
  EspSettingGroup group;
  guint flags;
  EspSettingType type;
  const char *fallback; /* where neither the user nor the data suggest a value */
  double min, max;
  const EspChoice *choices; /* ends with a NULL name */

  /* (nullable): FALSE where the setting has no effect. */
  gboolean (*applies) (const EspSettings *settings, const EspDataset *data);
} EspSetting;

/* Returns: (transfer full): @text in its canonical form, or NULL with a usage error that names the option. */
char *esp_setting_check (const EspSetting *self, const char *text, GError **error);

/* Shared settings are not changed: a change is made to a copy. */
EspSettings *esp_settings_new (void);
EspSettings *esp_settings_copy (const EspSettings *self);
EspSettings *esp_settings_ref (const EspSettings *self);
void esp_settings_unref (EspSettings *self);

/* From now on, reading a key for which @is_known is FALSE is a programmer's error, in copies of @self too. So
 * a misspelt key cannot silently read as 0. */
void esp_settings_declare_keys (EspSettings *self, gboolean (*is_known) (const char *key));

/* A NULL @value removes the key. */
void esp_settings_set (EspSettings *self, const char *key, const char *value);

/* These set @key only if it has no value yet. */
void esp_settings_suggest (EspSettings *self, const char *key, const char *value);
void esp_settings_suggest_number (EspSettings *self, const char *key, double value);

/* Returns: (nullable) */
const char *esp_settings_get (const EspSettings *self, const char *key);
gboolean esp_settings_is (const EspSettings *self, const char *key, const char *value);
double esp_settings_get_real (const EspSettings *self, const char *key);
guint esp_settings_get_whole (const EspSettings *self, const char *key);

/* The place of the value among the setting's choices. */
guint esp_settings_get_choice (const EspSettings *self, const EspSetting *setting);
guint esp_settings_get_widths (const EspSettings *self, const char *key, guint widths[ESP_MAX_HIDDEN_LAYERS]);

/* Returns: (transfer container): the keys in alphabetical order, ending with NULL. */
const char **esp_settings_list_keys (const EspSettings *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspSettings, esp_settings_unref)
