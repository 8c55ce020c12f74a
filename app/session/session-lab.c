/* Keeps the Lab's results in the session's project. */
#include "session/session-lab.h"

#include <glib/gi18n.h>

#include "session/session-private.h"

json_t *
esp_session_get_lab_result (EspSession *self, const EspBench *bench)
{
  return json_object_get (self->project->lab, bench->name);
}

void
esp_session_keep_lab_result (EspSession *self, const EspOutcome *outcome)
{
  if (json_object_size (outcome->kept) == 0
      || json_equal (outcome->kept, esp_session_get_lab_result (self, outcome->bench)))
    return;

  /* A copy of the project that is being saved may share the old object. */
  g_autoptr (json_t) all = self->project->lab != NULL ? json_copy (self->project->lab) : json_object ();
  json_object_set (all, outcome->bench->name, outcome->kept);
  esp_project_set_lab (self->project, all);
  esp_session_name_after_lab (self);
  if (outcome->bench->is_experiment && !self->disposable)
    esp_session_count_edit (self);
}

void
esp_session_name_after_lab (EspSession *self)
{
  if (self->title != NULL)
    return;
  self->title = g_strdup (_ ("Lab"));
  g_signal_emit_by_name (self, "status-changed");
}
