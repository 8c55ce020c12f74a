/* The comparison of one session: the variants that its view asks for, and the runs under way or over.
 *
 * Signals:
 *   planned ()      another variants would start now
 *   changed ()      other comparison; some ten times a second while it runs */
#pragma once

#include "compare/comparison.h"
#include "session/session.h"

#define ESP_TYPE_COMPARER (esp_comparer_get_type ())
G_DECLARE_FINAL_TYPE (EspComparer, esp_comparer, ESP, COMPARER, GObject)

/* Keys of the view, as settings. */
extern const EspSetting esp_comparer_seeds, esp_comparer_epochs;

EspComparer *esp_comparer_new (EspSession *session);
EspSession *esp_comparer_get_session (EspComparer *self);

/* Returns: (nullable): the setting that varies; NULL only without data. */
const EspSetting *esp_comparer_get_variable (EspComparer *self);

/* Returns: (nullable): its values, as the user has typed or ticked them. */
const char *esp_comparer_get_values (EspComparer *self);

/* Returns: (nullable): the variants that would start now; if there is none, the mistake says why. */
const EspVariants *esp_comparer_get_plan (EspComparer *self);
const char *esp_comparer_get_mistake (EspComparer *self);

/* Returns: (nullable): of the last start on this data, or else those of the plan, which have not begun. */
const EspComparison *esp_comparer_get_comparison (EspComparer *self);

void esp_comparer_start (EspComparer *self);

/* What has been measured so far stays. */
void esp_comparer_cancel (EspComparer *self);
gboolean esp_comparer_is_running (EspComparer *self);

/* Puts a run that has begun on the workbench, and shows that. */
void esp_comparer_adopt (EspComparer *self, guint variant, guint seed);
