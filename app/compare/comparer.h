/* Runs the comparison of one session. It plans the variants that the view's keys ask for, starts their runs,
 * and follows them.
 *
 * Signals:
 *   planned ()      the plan has changed, so Train All would now start other runs
 *   changed ()      the comparison has a new state; about ten times a second while it runs */
#pragma once

#include "compare/comparison.h"
#include "session/session.h"

#define ESP_TYPE_COMPARER (esp_comparer_get_type ())
G_DECLARE_FINAL_TYPE (EspComparer, esp_comparer, ESP, COMPARER, GObject)

EspComparer *esp_comparer_new (EspSession *session);
EspSession *esp_comparer_get_session (EspComparer *self);

/* Returns: (nullable): the setting that varies; NULL only without data. */
const EspSetting *esp_comparer_get_variable (EspComparer *self);

/* Returns: (nullable): the values to compare, as the user has typed or ticked them. */
const char *esp_comparer_get_values (EspComparer *self);

/* Returns: (nullable): the variants that would start now. If the settings allow none, the second function
 * says why. */
const EspVariants *esp_comparer_get_plan (EspComparer *self);
const char *esp_comparer_get_mistake (EspComparer *self);

/* Returns: (nullable): the last comparison that was started on this data. If there is none, a comparison of
 * the planned variants that has not begun. */
const EspComparison *esp_comparer_get_comparison (EspComparer *self);

void esp_comparer_start (EspComparer *self);

/* Stops the runs, and keeps what has been measured so far. */
void esp_comparer_cancel (EspComparer *self);
gboolean esp_comparer_is_running (EspComparer *self);

/* Makes one of the runs the session's own, and shows the workbench. */
void esp_comparer_adopt (EspComparer *self, guint variant, guint seed);
