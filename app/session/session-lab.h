/* The Lab's results in a session's project. Each bench has what its latest outcome kept (see lab/memory.h).
 */
#pragma once

#include "lab/bench.h"
#include "session/session.h"

/* Returns: (transfer none) (nullable): it must not be changed. */
json_t *esp_session_get_lab_result (EspSession *self, const EspBench *bench);

/* A new result of an experiment counts as unsaved work. The other benches are quick to run again. */
void esp_session_keep_lab_result (EspSession *self, const EspOutcome *outcome);

/* Gives the session a title if it has none, so that it can be saved without any trees. */
void esp_session_name_after_lab (EspSession *self);
