#include "session/session-private.h"
#include "train/catalogue.h"

#define MAX_UNDO_STEPS 200
#define MAX_UNDO_BYTES ((gsize) 256 << 20)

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
  return esp_project_copy (self->project);
}
gboolean
esp_session_can_undo (EspSession *self)
{
  return self->undo.length > 0;
}
gboolean
esp_session_can_redo (EspSession *self)
{
  return self->redo.length > 0;
}

void
esp_session_count_change (EspSession *self)
{
  const gboolean was_modified = esp_session_is_modified (self);

  self->revision++;
  if (!was_modified)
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

  set_names (self, name, path);
  self->saved_revision = revision;
  self->disposable = FALSE;
  g_signal_emit_by_name (self, "status-changed");
}

static void
forget (GQueue *states)
{
  g_queue_clear_full (states, (GDestroyNotify) esp_project_free);
}

/* @run: (nullable) */
static gsize
count_run_bytes (const EspSnapshot *run)
{
  return run != NULL ? 4 * sizeof (float) * run->weights->count : 0;
}

/* Roughly what @state holds that @next does not share. */
static gsize
count_bytes (const EspProject *state, const EspProject *next)
{
  const EspComparison *comparison = state->comparison != next->comparison ? state->comparison : NULL;
  gsize bytes = count_run_bytes (state->snapshot);

  for (guint i = 0; comparison != NULL && i < comparison->variants->chosen->len; i++)
    bytes += count_run_bytes (comparison->runs[i].snapshot);

  for (EspSet set = 0; set < ESP_N_SETS; set++)
    if (state->data.sets[set] != NULL && state->data.sets[set] != next->data.sets[set])
      bytes += sizeof (EspNode) * state->data.sets[set]->nodes->len;
  return bytes;
}

void
esp_session_remember (EspSession *self)
{
  const EspProject *next = self->project;
  gsize bytes = 0;
  guint kept = 0;

  forget (&self->redo);
  g_queue_push_head (&self->undo, esp_project_copy (self->project));
  for (const GList *link = self->undo.head; link != NULL && bytes <= MAX_UNDO_BYTES && kept < MAX_UNDO_STEPS;
       link = link->next)
    {
      bytes += count_bytes (link->data, next);
      next = link->data;
      kept++;
    }
  while (self->undo.length > kept)
    esp_project_free (g_queue_pop_tail (&self->undo));
  self->revision++;
  g_signal_emit_by_name (self, "status-changed");
}

static void
resolve (EspSession *self)
{
  const EspProject *project = self->project;

  g_clear_pointer (&self->settings, esp_settings_unref);
  if (project->snapshot != NULL)
    self->settings = esp_settings_ref (project->snapshot->settings);
  else if (esp_session_has_data (self))
    self->settings = esp_catalogue_resolve (project->chosen, project->data.sets[ESP_TRAIN], NULL);

  /* A file may hold a value that is no good; preparing the network will say which. */
  if (self->settings == NULL && esp_session_has_data (self))
    self->settings = esp_settings_copy (project->chosen);
}

/* All is consistent before the first signal goes out. */
static void
renew (EspSession *self, gboolean other_data)
{
  resolve (self);
  esp_session_start_run (self);
  if (other_data)
    {
      esp_session_find_tree (self);
      g_signal_emit_by_name (self, "data-changed");
      g_signal_emit_by_name (self, "tree-changed");
    }
  g_signal_emit_by_name (self, "settings-changed");
  g_signal_emit_by_name (self, "run-changed");
}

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
  if ((flags & ESP_OPEN_UNDOABLE) != 0)
    esp_session_remember (self);
  else
    {
      forget (&self->undo);
      forget (&self->redo);
    }

  g_autoptr (EspProject) old = self->project;
  self->project = esp_project_copy (project);
  set_names (self, title, path);
  self->revision++;
  self->saved_revision = self->revision - ((flags & ESP_OPEN_UNSAVED) != 0);
  self->disposable = (flags & ESP_OPEN_DISPOSABLE) != 0;
  self->wants_to_run = (flags & ESP_OPEN_TRAIN) != 0;
  renew (self, TRUE);
  announce_views (self, old->view, project->view);
  announce_views (self, project->view, NULL);
  g_signal_emit_by_name (self, "status-changed");
  g_signal_emit_by_name (self, "opened");
}

void
esp_session_set_data (EspSession *self, const EspData *data)
{
  g_auto (EspData) old = self->project->data;

  esp_session_remember (self);
  esp_data_copy (&self->project->data, data);
  if (data->sets[ESP_TRAIN] != old.sets[ESP_TRAIN])
    esp_settings_set (self->project->view, "task", NULL);
  g_clear_pointer (&self->project->snapshot, esp_snapshot_unref);
  g_clear_pointer (&self->project->comparison, esp_comparison_unref);
  renew (self, TRUE);
}

const EspComparison *
esp_session_get_comparison (EspSession *self)
{
  return self->project->comparison;
}

/* @comparison: (nullable) */
static void
replace_comparison (EspProject *project, const EspComparison *comparison)
{
  g_autoptr (EspComparison) old = project->comparison;

  project->comparison = comparison != NULL ? esp_comparison_ref (comparison) : NULL;
}

void
esp_session_keep_comparison (EspSession *self, const EspComparison *comparison)
{
  replace_comparison (self->project, comparison);
  if (!self->disposable)
    esp_session_count_change (self);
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

  esp_session_remember (self);
  if (g_str_equal (key, "model"))
    keep_only_data_settings (self->project->chosen);
  esp_settings_set (self->project->chosen, key, value);
  if (setting != NULL && (setting->flags & ESP_SETTING_LIVE) != 0 && self->trainer != NULL)
    tune (self, key);
  else
    {
      g_clear_pointer (&self->project->snapshot, esp_snapshot_unref);
      renew (self, FALSE);
    }
}

void
esp_session_adopt (EspSession *self, const EspSnapshot *snapshot, const EspSettings *chosen)
{
  g_autoptr (EspSnapshot) old = self->project->snapshot;
  g_autoptr (EspSettings) old_chosen = self->project->chosen;

  esp_session_remember (self);
  self->project->snapshot = esp_snapshot_ref (snapshot);
  self->project->chosen = esp_settings_copy (chosen != NULL ? chosen : old_chosen);
  self->wants_to_run = FALSE;
  renew (self, FALSE);
}

static void
travel (EspSession *self, GQueue *from, GQueue *to)
{
  EspProject *left = self->project;

  if (from->length == 0)
    return;
  self->project = g_queue_pop_head (from);
  g_queue_push_head (to, left);

  /* The view is no part of the work, but for what it says of the data. */
  g_autoptr (EspSettings) view = self->project->view;
  self->project->view = esp_settings_copy (left->view);
  esp_settings_set (self->project->view, "task", esp_settings_get (view, "task"));

  /* A comparison lasts as long as its data. */
  const gboolean same_data = esp_data_is_same (&left->data, &self->project->data);
  if (same_data)
    replace_comparison (self->project, left->comparison);

  self->revision++;
  self->wants_to_run = FALSE;
  renew (self, !same_data);
  g_signal_emit_by_name (self, "status-changed");
}

void
esp_session_undo (EspSession *self)
{
  travel (self, &self->undo, &self->redo);
}
void
esp_session_redo (EspSession *self)
{
  travel (self, &self->redo, &self->undo);
}

static void
esp_session_dispose (GObject *object)
{
  esp_session_clear_run (ESP_SESSION (object));
  G_OBJECT_CLASS (esp_session_parent_class)->dispose (object);
}

static void
esp_session_finalize (GObject *object)
{
  EspSession *self = ESP_SESSION (object);

  forget (&self->undo);
  forget (&self->redo);
  set_names (self, NULL, NULL);
  esp_project_free (self->project);
  g_clear_pointer (&self->settings, esp_settings_unref);
  g_clear_pointer (&self->tree, esp_dataset_unref);
  G_OBJECT_CLASS (esp_session_parent_class)->finalize (object);
}

static void
esp_session_class_init (EspSessionClass *klass)
{
  const char *const plain[] = { "data-changed", "settings-changed", "run-changed",
                                "tree-changed", "status-changed",   "opened" };

  G_OBJECT_CLASS (klass)->dispose = esp_session_dispose;
  G_OBJECT_CLASS (klass)->finalize = esp_session_finalize;
  for (gsize i = 0; i < G_N_ELEMENTS (plain); i++)
    g_signal_new (plain[i], G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                  0);
  g_signal_new ("view-changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0, NULL,
                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
esp_session_init (EspSession *self)
{
  self->project = esp_project_new ();
  esp_session_init_run (self);
}

EspSession *
esp_session_new (void)
{
  return g_object_new (ESP_TYPE_SESSION, NULL);
}
