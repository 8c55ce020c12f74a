/* Copies the session's project, and writes it as the keys of a step. */
#include "authoring/capture.h"

#include "canvas.h"
#include "controls.h"
#include "course/attachment.h"
#include "session/view-state.h"

/* A step always has trees, even one that shows only a bench. */
#define SPARE_TASK "boolean count=100"

/* The view's key can name a node, or a neuron of its code. */
static void
note_selection (EspProject *project, GtkWidget *near)
{
  g_autoptr (GPtrArray) canvases =
      esp_widget_find_all (GTK_WIDGET (gtk_widget_get_root (near)), ESP_TYPE_CANVAS);

  esp_view_state_set (project->view, "select", NULL);
  for (guint i = 0; i < canvases->len && project->snapshot != NULL; i++)
    {
      const gboolean is_shown =
          gtk_widget_get_mapped (canvases->pdata[i]) && esp_canvas_get_figure (canvases->pdata[i]) != NULL;
      const EspRef ref = is_shown ? esp_canvas_get_view (canvases->pdata[i]).selected : (EspRef){ 0 };
      const gboolean is_of_code =
          ref.kind == ESP_REF_NEURON && ref.bank == project->snapshot->problem->net->code_bank;
      g_autofree char *text = is_of_code ? g_strdup_printf ("%u,%u", ref.node + 1, (guint) ref.unit + 1)
                                         : g_strdup_printf ("%u", ref.node + 1);

      if (ref.kind == ESP_REF_NODE || ref.kind == ESP_REF_NEURON)
        esp_view_state_set (project->view, "select", text);
    }
}

/* A run that is going on, or has been rewound, becomes a paused one with the weights that are shown. */
static void
freeze_run (EspProject *project, const EspWeights *shown, gboolean is_rewound)
{
  g_autoptr (EspSnapshot) live = project->snapshot;
  EspSnapshot *run = project->snapshot = esp_snapshot_copy (live);

  if (run->status == ESP_RUNNING || is_rewound)
    run->status = ESP_PAUSED;
  if (shown == esp_snapshot_get_final_weights (live) && !is_rewound)
    return;
  g_clear_pointer (&run->best, esp_weights_unref);
  run->best_epoch = 0;
  if (!is_rewound)
    return;
  run->changed_by_hand = TRUE;
  memcpy (run->weights->values, shown->values, shown->count * sizeof (float));
  if (run->average != NULL)
    memcpy (run->average->values, shown->values, shown->count * sizeof (float));
}

/* The lecturer's other runs would make the file large, and may hold the solution of an exercise. */
static void
drop_unseen_results (EspProject *project)
{
  if (!esp_settings_is (project->view, "page", "lab"))
    esp_project_set_lab (project, NULL);
  if (esp_settings_is (project->view, "page", "results")
      || esp_settings_is (project->view, "page", "compare"))
    return;
  esp_project_set_comparison (project, NULL);
  esp_project_set_cross_validation (project, NULL);
  g_ptr_array_set_size (project->entries, 0);
  memset (project->open, 0, sizeof project->open);
  esp_view_state_set (project->view, "overlay", NULL);
}

EspProject *
esp_capture_project (EspSession *session, GtkWidget *near)
{
  EspProject *project = esp_session_copy_project (session);

  if (project->snapshot != NULL)
    freeze_run (project, esp_session_get_weights (session), esp_session_get_checkpoint (session) != NULL);
  note_selection (project, near);
  drop_unseen_results (project);
  for (const EspViewKey *key = esp_view_keys; key->setting.key != NULL; key++)
    if (g_str_has_prefix (key->setting.key, "lesson") || g_str_has_suffix (key->setting.key, "-origin"))
      esp_view_state_set (project->view, key->setting.key, NULL);
  esp_view_state_set (project->view, "pace", NULL);
  return project;
}

static char *
write_pairs (const EspSettings *settings)
{
  g_autofree const char **keys = esp_settings_list_keys (settings);
  GString *line = g_string_new (NULL);

  for (const char **key = keys; *key != NULL; key++)
    {
      const char *value = esp_settings_get (settings, *key);
      g_autofree char *quoted = g_shell_quote (value);

      g_string_append_printf (line, "%s%s=%s", line->len > 0 ? " " : "", *key,
                              g_regex_match_simple ("^[\\w.,+-]+$", value, 0, 0) ? value : quoted);
    }
  return g_string_free (line, FALSE);
}

static gboolean
needs_attachment (const EspProject *project)
{
  const EspSnapshot *run = project->snapshot;
  const EspData *data = &project->data;

  if (data->sets[ESP_TRAIN] == NULL)
    return FALSE;

  const gboolean has_own_data = esp_view_state_get (project->view, "task") == NULL
                                || data->sets[ESP_VALID] != NULL || data->sets[ESP_TEST] != NULL
                                || data->vectors != NULL;
  const gboolean has_results =
      project->comparison != NULL || project->lab != NULL || project->entries->len > 0;
  const gboolean has_own_weights =
      run != NULL && (run->epoch > 0 || run->position > 0 || run->changed_by_hand);

  return has_own_data || has_results || has_own_weights;
}

EspSettings *
esp_capture_describe (const EspProject *project, char **attachment, GError **error)
{
  const char *task = esp_view_state_get (project->view, "task");
  g_autoptr (EspSettings) keys = esp_settings_new ();
  g_autoptr (EspProject) bare = esp_project_copy (project);
  g_autoptr (EspSettings) view = g_steal_pointer (&bare->view);

  /* The attachment has no view of its own, so steps that show the same network can share it. */
  bare->view = esp_settings_new ();
  esp_view_state_set (bare->view, "task", task);
  esp_view_state_set (view, "task", NULL);

  g_autofree char *show = write_pairs (view), *settings = write_pairs (project->chosen);
  esp_settings_set (keys, "show", *show != '\0' ? show : NULL);
  if (needs_attachment (project))
    return (*attachment = esp_attachment_pack (bare, error)) != NULL ? g_steal_pointer (&keys) : NULL;
  esp_settings_set (keys, "task", task != NULL ? task : SPARE_TASK);
  esp_settings_set (keys, "settings", *settings != '\0' ? settings : NULL);
  return g_steal_pointer (&keys);
}

void
esp_capture_apply (EspDraft *draft, EspSettings *step, const EspSettings *keys, const char *attachment)
{
  static const char *const replaced[] = { "task", "project", "settings", "train", "show", "check" };

  for (gsize i = 0; i < G_N_ELEMENTS (replaced); i++)
    {
      esp_draft_remove_key (step, replaced[i]);
      esp_settings_set (step, replaced[i], esp_settings_get (keys, replaced[i]));
    }
  if (attachment == NULL)
    return;

  g_autofree char *sum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, attachment, -1);
  g_autofree char *name = g_strndup (sum, 10);
  esp_settings_set (draft->attachments, name, attachment);
  esp_settings_set (step, "project", name);
}
