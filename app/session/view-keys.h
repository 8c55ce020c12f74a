/* The table of view keys. The view is everything that says how a project is shown: the page, the tree, the
 * step, and so on. It is stored as texts under these keys. A project saves them, and a lesson sets them.
 *
 * To add a key, add a line to the table in view-keys.c, and to the one in docs/teaching.md. The Lab's benches
 * declare their own keys, which are written BENCH.KEY (see lab-request.h). */
#pragma once

#include "scene/views.h"

typedef enum
{
  ESP_KEY_TEXT,      /* any text */
  ESP_KEY_CHOICE,    /* one of the setting's choices */
  ESP_KEY_NUMBER,    /* whoever reads it brings it into range */
  ESP_KEY_PACE,      /* a number, or "auto" */
  ESP_KEY_TERM,      /* a tree, written as a term */
  ESP_KEY_SELECTION, /* "NODE" or "NODE,NEURON", both counted from 1 */
  ESP_KEY_VIEW,      /* the name of a view that belongs in the key's pane */
  ESP_KEY_SETTING,   /* the name of a setting of training */
  ESP_KEY_DATA,      /* a text that says where the data came from, so Undo restores it with the data */
} EspViewKeyType;

typedef struct
{
  EspViewKeyType type;
  EspSetting setting;   /* the key's name; and its title, help and range if a form shows it */
  const char *views[8]; /* the views that offer it as an option; ends with NULL */
  EspPane pane;         /* for ESP_KEY_VIEW */
} EspViewKey;

/* Ends with a NULL name. */
extern const EspViewKey esp_view_keys[];

/* TRUE for a key in the table, and for any key of a bench. */
gboolean esp_view_key_exists (const char *name);

/* Returns: the description from which a form makes a row for the key. */
const EspSetting *esp_view_key_get_setting (const char *name);

/* Returns: the key that names the view shown in @pane. */
const char *esp_view_key_of_pane (EspPane pane);

/* Returns: (transfer container): the EspSetting of each key that @kind offers as an option. */
GPtrArray *esp_view_keys_list_options (const EspViewKind *kind);

/* Checks a view that a person has written. Fails on an unknown key, or a value of the wrong type. */
gboolean esp_view_keys_check (const EspSettings *view, GError **error);
