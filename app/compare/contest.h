/* The comparison of one session: the lineup that its view asks for, and the runs under way or over.
 *
 * Signals:
 *   planned ()      another lineup would start now
 *   changed ()      other standings; some ten times a second while it runs */
#pragma once

#include "learn/standings.h"
#include "session.h"

#define ESP_TYPE_CONTEST (esp_contest_get_type ())
G_DECLARE_FINAL_TYPE (EspContest, esp_contest, ESP, CONTEST, GObject)

/* Keys of the view, as settings. */
extern const EspSetting esp_contest_seeds, esp_contest_epochs;

EspContest *esp_contest_new (EspSession *session);
EspSession *esp_contest_get_session (EspContest *self);

/* Returns: (nullable): the setting that varies; NULL only without data. */
const EspSetting *esp_contest_get_variable (EspContest *self);

/* Returns: (nullable): its values, as the user has typed or ticked them. */
const char *esp_contest_get_values (EspContest *self);

/* Returns: (nullable): the lineup that would start now; if there is none, the mistake says why. */
const EspLineup *esp_contest_get_plan (EspContest *self);
const char *esp_contest_get_mistake (EspContest *self);

/* Returns: (nullable): of the last start on this data, or else those of the plan, which have not begun. */
const EspStandings *esp_contest_get_standings (EspContest *self);

void esp_contest_start (EspContest *self);

/* What has been measured so far stays. */
void esp_contest_cancel (EspContest *self);
gboolean esp_contest_is_running (EspContest *self);

/* Puts a run that has begun on the workbench, and shows that. */
void esp_contest_adopt (EspContest *self, guint entrant, guint seed);
