/* The session's project: opening it, changing its data and settings, and tracking what is unsaved. */
#include "session/carry-over.h"
#include "session/origin.h"
#include "session/session-private.h"
#include "session/view-state.h"
#include "train/catalogue.h"

G_DEFINE_FINAL_TYPE (EspSession, esp_session, G_TYPE_OBJECT)

const char *
esp_session_get_title (EspSession *self)
{
  return self->title;
}
const char *
esp_session_get_path (EspSession *self)
{
  return self->path;
}
guint64
esp_session_get_revision (EspSession *self)
{
  return self->revision;
}
gboolean
esp_session_is_modified (EspSession *self)
{
  return self->revision != self->saved_revision;
}
gboolean
esp_session_has_data (EspSession *self)
{
  return self->project->data.sets[ESP_TRAIN] != NULL;
}
const EspData *
esp_session_get_data (EspSession *self)
{
  return &self->project->data;
}
const EspSettings *
esp_session_get_chosen (EspSession *self)
{
  return self->project->chosen;
}
const EspSettings *
esp_session_get_settings (EspSession *self)
{
  return self->settings;
}
EspProject *
esp_session_copy_project (EspSession *self)
{
  EspProject *copy = esp_project_copy (self->project);

  if (!self->resetting)
    esp_project_update_entry (copy, ESP_ENTRY_RUN, NULL);
  return copy;
}

void
esp_session_count_progress (EspSession *self)
{
  const gboolean was_modified = esp_session_is_modified (self);

  self->revision++;
  if (!was_modified)
    g_signal_emit_by_name (self, "status-changed");
}

guint64
esp_session_count_edits (EspSession *self)
{
  return self->n_edits;
}

void
esp_session_count_edit (EspSession *self)
{
  self->n_edits++;
  self->revision++;
  g_signal_emit_by_name (self, "status-changed");
}

static void
set_names (EspSession *self, const char *title, const char *path)
{
  g_autofree char *old_title = self->title, *old_path = self->path;

  self->title = g_strdup (title);
  self->path = g_strdup (path);
}

void
esp_session_mark_saved (EspSession *self, const char *path, guint64 revision)
{
  g_autofree char *name = g_filename_display_basename (path);

  /* Another project was opened during the save, and must not be saved to that file next. */
  if (revision < self->opened_revision)
    return;
  set_names (self, name, path);
  self->saved_revision = revision;
  self->disposable = FALSE;
  g_signal_emit_by_name (self, "status-changed");
}

static void
resolve_settings (EspSession *self)
{
  const EspProject *project = self->project;

  g_clear_pointer (&self->settings, esp_settings_unref);
  if (project->snapshot != NULL)
    self->settings = esp_settings_ref (project->snapshot->settings);
  else if (esp_session_has_data (self))
    self->settings = esp_catalogue_resolve (project->chosen, project->data.sets[ESP_TRAIN], NULL);

  /* A project file may hold an invalid value. Preparing the network will report it. */
  if (self->settings == NULL && esp_session_has_data (self))
    self->settings = esp_settings_copy (project->chosen);
}

/* The session is fully updated before the first signal, since handlers may read any part of it. */
void
esp_session_renew (EspSession *self, gboolean data_changed)
{
  resolve_settings (self);
  self->resetting = FALSE;
  esp_session_start_run (self);
  if (data_changed)
    {
      esp_session_stop_study (self);
      esp_worker_cancel (self->unpacker);
      esp_worker_cancel (self->selector);
      esp_worker_cancel (self->assessor);
      esp_session_find_tree (self);
      g_signal_emit_by_name (self, "data-changed");
      g_signal_emit_by_name (self, "tree-changed");
    }
  g_signal_emit_by_name (self, "settings-changed");
  g_signal_emit_by_name (self, "run-changed");
}

/* Emits "view-changed" for each key of @views that @unless_in lacks. @unless_in: (nullable) */
static void
announce_views (EspSession *self, const EspSettings *views, const EspSettings *unless_in)
{
  g_autoptr (EspSettings) copy = esp_settings_copy (views);
  g_autofree const char **keys = esp_settings_list_keys (copy);

  for (const char **key = keys; *key != NULL; key++)
    if (unless_in == NULL || esp_settings_get (unless_in, *key) == NULL)
      g_signal_emit (self, g_signal_lookup ("view-changed", ESP_TYPE_SESSION), g_quark_try_string (*key),
                     *key);
}

void
esp_session_open (EspSession *self, const EspProject *project, const char *title, const char *path,
                  EspOpenFlags flags)
{
  const gboolean undoable = (flags & ESP_OPEN_UNDOABLE) != 0;

  /* Unsaved work that now lies in the undo history is still unsaved. */
  const gboolean unsaved = (flags & ESP_OPEN_UNSAVED) != 0 || (undoable && esp_session_is_modified (self));

  if (undoable)
    esp_session_push_undo (self, ESP_CHANGE_COMPARISON | ESP_CHANGE_CROSS_VALIDATION);
  else
    esp_session_clear_undo (self);

  g_autoptr (EspProject) old = self->project;
  self->project = esp_project_copy (project);
  esp_session_clear_shown_run (self);
  for (EspEntryKind kind = 0; kind < ESP_N_ENTRY_KINDS; kind++)
    esp_project_update_entry (self->project, kind, NULL);
  g_clear_pointer (&self->to_carry_over, esp_snapshot_unref);
  self->n_edits++;
  self->revision++;
  if (path == NULL || g_strcmp0 (path, self->path) != 0)
    self->opened_revision = self->revision;
  set_names (self, title, path);
  self->saved_revision = self->revision - unsaved;
  self->disposable = (flags & ESP_OPEN_DISPOSABLE) != 0;
  self->wants_to_run = (flags & ESP_OPEN_TRAIN) != 0;
  esp_session_renew (self, TRUE);
  announce_views (self, old->view, project->view);
  announce_views (self, project->view, NULL);
  g_signal_emit_by_name (self, "results-changed");
  g_signal_emit_by_name (self, "list-changed");
  g_signal_emit_by_name (self, "status-changed");
  g_signal_emit_by_name (self, "opened");
}

void
esp_session_offer (EspSession *self, const EspProject *project, const char *title, EspOpenFlags flags)
{
  g_signal_emit_by_name (self, "offered", project, title, flags);
}

/* Until the caller says otherwise, a part of the data that has changed is in no file. */
static void
forget_origins (EspProject *project, const EspData *before)
{
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    if (project->data.sets[set] != before->sets[set])
      esp_origin_record (project->view, set, NULL, NULL);
  if (project->data.vectors != before->vectors)
    esp_origin_record (project->view, ESP_ORIGIN_VECTORS, NULL, NULL);
  if (project->data.sets[ESP_TRAIN] != before->sets[ESP_TRAIN])
    esp_view_state_set (project->view, "task", NULL);
}

/* Cross-validation makes its own test sets, so a test file does not outdate it. */
static void
outdate_results (EspProject *project, const EspData *before)
{
  const EspData *now = &project->data;
  const EspRunEntry *open = esp_project_get_open_entry (project, ESP_ENTRY_FOLDS);
  const gboolean keeps_folds = now->sets[ESP_TRAIN] == before->sets[ESP_TRAIN]
                               && now->sets[ESP_VALID] == before->sets[ESP_VALID]
                               && now->vectors == before->vectors;
  EspRunEntry *kept = keeps_folds && open != NULL ? esp_run_entry_copy (open) : NULL;

  esp_project_outdate_entries (project);
  esp_project_set_comparison (project, NULL);
  project->open[ESP_ENTRY_COMPARISON] = 0;
  if (kept != NULL)
    esp_project_put_entry (project, kept);
  if (keeps_folds)
    return;
  esp_project_set_cross_validation (project, NULL);
  project->open[ESP_ENTRY_FOLDS] = 0;
}

void
esp_session_set_data (EspSession *self, const EspData *data)
{
  EspProject *project = self->project;
  const EspSnapshot *present = project->snapshot != NULL ? project->snapshot : self->to_carry_over;
  const gboolean carries_over = present != NULL && !self->resetting && esp_carry_over_applies (present, data);

  esp_session_push_undo (self, ESP_CHANGE_PLAIN);
  if (!carries_over)
    esp_session_close_entry (self, ESP_ENTRY_RUN);

  g_auto (EspData) old = project->data;
  g_autoptr (EspSnapshot) run = project->snapshot != NULL ? g_steal_pointer (&project->snapshot)
                                                          : g_steal_pointer (&self->to_carry_over);

  esp_data_copy (&project->data, data);
  forget_origins (project, &old);
  if (carries_over)
    {
      self->to_carry_over = g_steal_pointer (&run);
      esp_carry_over_keep_split (project->chosen, &old, data);
    }
  outdate_results (project, &old);
  esp_session_renew (self, TRUE);
  g_signal_emit_by_name (self, "results-changed");
  g_signal_emit_by_name (self, "list-changed");
}

void
esp_session_record_origin (EspSession *self, guint part, const char *path, const EspReadOptions *options)
{
  esp_origin_record (self->project->view, part, path, options);
}

const EspComparison *
esp_session_get_comparison (EspSession *self)
{
  return self->project->comparison;
}

void
esp_session_begin_comparison (EspSession *self)
{
  if (self->project->comparison != NULL)
    esp_session_push_undo (self, ESP_CHANGE_COMPARISON);
  else
    esp_session_count_edit (self);
  esp_session_close_entry (self, ESP_ENTRY_COMPARISON);
}

void
esp_session_keep_comparison (EspSession *self, const EspComparison *comparison)
{
  esp_project_set_comparison (self->project, comparison);
  esp_session_update_entry (self, ESP_ENTRY_COMPARISON);
  esp_session_count_progress (self);
}

const EspFolds *
esp_session_get_cross_validation (EspSession *self)
{
  return self->project->folds;
}

void
esp_session_keep_cross_validation (EspSession *self, const EspFolds *folds)
{
  if (esp_session_get_cross_validation (self) != NULL)
    esp_session_push_undo (self, ESP_CHANGE_CROSS_VALIDATION);
  else
    esp_session_count_edit (self);
  esp_session_close_entry (self, ESP_ENTRY_FOLDS);
  esp_project_set_cross_validation (self->project, folds);
  esp_session_update_entry (self, ESP_ENTRY_FOLDS);
  g_signal_emit_by_name (self, "results-changed");
}

static void
keep_only_data_settings (EspSettings *chosen)
{
  g_autoptr (GPtrArray) list = esp_catalogue_list (NULL);

  for (guint i = 0; i < list->len; i++)
    {
      const EspSetting *setting = g_ptr_array_index (list, i);

      if (setting->group != ESP_GROUP_DATA)
        esp_settings_set (chosen, setting->key, NULL);
    }
}

static void
tune (EspSession *self, const char *key)
{
  g_autoptr (EspSettings) resolved =
      esp_catalogue_resolve (self->project->chosen, self->project->data.sets[ESP_TRAIN], NULL);
  g_autoptr (EspSettings) old = self->settings;

  self->settings = esp_settings_copy (old);
  if (resolved != NULL)
    esp_settings_set (self->settings, key, esp_settings_get (resolved, key));
  esp_trainer_tune (self->trainer, self->settings);
  g_signal_emit_by_name (self, "settings-changed");
}

void
esp_session_choose (EspSession *self, const char *key, const char *value)
{
  g_return_if_fail (esp_session_has_data (self));

  const EspSetting *setting = esp_catalogue_find (self->settings, key);
  const gboolean is_live =
      setting != NULL && (setting->flags & ESP_SETTING_LIVE) != 0 && self->trainer != NULL;

  esp_session_push_undo (self, ESP_CHANGE_PLAIN);
  if (!is_live)
    esp_session_close_entry (self, ESP_ENTRY_RUN);
  if (g_str_equal (key, "model"))
    keep_only_data_settings (self->project->chosen);
  esp_settings_set (self->project->chosen, key, value);
  if (is_live)
    tune (self, key);
  else
    {
      g_clear_pointer (&self->project->snapshot, esp_snapshot_unref);
      g_clear_pointer (&self->to_carry_over, esp_snapshot_unref);
      esp_session_renew (self, FALSE);
    }
}

void
esp_session_adopt (EspSession *self, const EspSnapshot *snapshot, const EspSettings *chosen)
{
  g_autoptr (EspSnapshot) old = self->project->snapshot;
  g_autoptr (EspSettings) old_chosen = self->project->chosen;

  esp_session_push_undo (self, ESP_CHANGE_PLAIN);
  esp_session_close_entry (self, ESP_ENTRY_RUN);
  g_clear_pointer (&self->to_carry_over, esp_snapshot_unref);
  self->project->snapshot = esp_snapshot_ref (snapshot);
  self->project->chosen = esp_settings_copy (chosen != NULL ? chosen : old_chosen);
  self->wants_to_run = FALSE;
  esp_session_renew (self, FALSE);
  esp_session_update_entry (self, ESP_ENTRY_RUN);
}

static void
esp_session_dispose (GObject *object)
{
  EspSession *self = ESP_SESSION (object);

  esp_session_stop_study (self);
  esp_session_clear_report (self);
  esp_session_clear_run (self);
  g_clear_pointer (&self->validator, esp_worker_free);
  g_clear_pointer (&self->unpacker, esp_worker_free);
  g_clear_pointer (&self->selector, esp_worker_free);
  G_OBJECT_CLASS (esp_session_parent_class)->dispose (object);
}

static void
esp_session_finalize (GObject *object)
{
  EspSession *self = ESP_SESSION (object);

  esp_session_clear_undo (self);
  esp_session_clear_shown_run (self);
  set_names (self, NULL, NULL);
  esp_project_free (self->project);
  g_clear_pointer (&self->settings, esp_settings_unref);
  g_clear_pointer (&self->tree, esp_dataset_unref);
  G_OBJECT_CLASS (esp_session_parent_class)->finalize (object);
}

static void
esp_session_class_init (EspSessionClass *klass)
{
  const char *const plain[] = { "data-changed", "settings-changed", "run-changed", "results-changed",
                                "tree-changed", "status-changed",   "opened",      "report-changed",
                                "list-changed", "study-changed" };

  G_OBJECT_CLASS (klass)->dispose = esp_session_dispose;
  G_OBJECT_CLASS (klass)->finalize = esp_session_finalize;
  for (gsize i = 0; i < G_N_ELEMENTS (plain); i++)
    g_signal_new (plain[i], G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                  0);
  g_signal_new ("view-changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0, NULL,
                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new ("notice", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
  g_signal_new ("offered", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 3,
                G_TYPE_POINTER, G_TYPE_STRING, G_TYPE_UINT);
}

static void
esp_session_init (EspSession *self)
{
  self->project = esp_project_new ();
  self->validator = esp_worker_new (self);
  self->unpacker = esp_worker_new (self);
  self->selector = esp_worker_new (self);
  esp_session_init_run (self);
  esp_session_init_report (self);
}

EspSession *
esp_session_new (void)
{
  return g_object_new (ESP_TYPE_SESSION, NULL);
}
