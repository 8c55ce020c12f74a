/* The session's view keys, and the tree that they put on the workbench. */
#include "base/text.h"
#include "notation/term.h"
#include "session/session-private.h"
#include "session/view-state.h"

const char *
esp_session_get_view (EspSession *self, const char *key)
{
  return esp_view_state_get (self->project->view, key);
}
const EspSettings *
esp_session_get_views (EspSession *self)
{
  return self->project->view;
}
const EspDataset *
esp_session_get_tree (EspSession *self)
{
  return self->tree;
}

gboolean
esp_session_get_example (EspSession *self, EspSet *set, guint *index)
{
  esp_view_state_get_example (self->project, set, index);
  return esp_session_get_view (self, "tree") == NULL;
}

void
esp_session_find_tree (EspSession *self)
{
  g_clear_pointer (&self->tree, esp_dataset_unref);
  if (esp_session_has_data (self))
    self->tree = esp_view_state_make_tree (self->project);
}

static void
show_named_tree (EspSession *self)
{
  esp_session_find_tree (self);
  g_signal_emit_by_name (self, "tree-changed");
}

void
esp_session_set_view (EspSession *self, const char *key, const char *value)
{
  g_return_if_fail (esp_view_key_exists (key));

  if (g_strcmp0 (value, esp_session_get_view (self, key)) == 0)
    return;
  esp_view_state_set (self->project->view, key, value);
  if (g_strv_contains ((const char *const[]){ "tree", "target", "set", "index", NULL }, key))
    show_named_tree (self);
  g_signal_emit (self, g_signal_lookup ("view-changed", ESP_TYPE_SESSION), g_quark_try_string (key), key);
}

void
esp_session_show_example (EspSession *self, EspSet set, guint index)
{
  EspSettings *view = self->project->view;

  esp_view_state_set (view, "tree", NULL);
  esp_view_state_set (view, "target", NULL);
  esp_view_state_set (view, "set", esp_set_names[set]);
  esp_view_state_set (view, "index", esp_numeral_fixed (index + 1.0, 0).text);
  show_named_tree (self);
}

void
esp_session_show_tree (EspSession *self, const EspDataset *tree)
{
  const EspTree shown = esp_dataset_get_tree (tree, 0);
  g_autofree char *term = esp_term_to_string (&shown);

  esp_view_state_set (self->project->view, "tree", term);
  esp_view_state_set (self->project->view, "target", esp_tree_get_target (&shown, esp_tree_root (&shown)));
  show_named_tree (self);
}
