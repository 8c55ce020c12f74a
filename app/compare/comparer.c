/* Plans a comparison, runs it in a pool of threads, and polls that pool for its state. */
#include "compare/comparer.h"

#include "session/view-keys.h"
#include "worker.h"

#define POLL_MILLISECONDS 100

struct _EspComparer
{
  GObject parent;
  EspSession *session;
  const EspSetting *variable;
  EspVariants *plan;
  GError *mistake;
  EspComparison *comparison;
  EspRunPool *pool; /* while it runs */
  guint poll;
};

G_DEFINE_FINAL_TYPE (EspComparer, esp_comparer, G_TYPE_OBJECT)

EspSession *
esp_comparer_get_session (EspComparer *self)
{
  return self->session;
}
const EspSetting *
esp_comparer_get_variable (EspComparer *self)
{
  return self->variable;
}
const EspVariants *
esp_comparer_get_plan (EspComparer *self)
{
  return self->plan;
}
const char *
esp_comparer_get_mistake (EspComparer *self)
{
  return self->mistake != NULL ? self->mistake->message : NULL;
}
const EspComparison *
esp_comparer_get_comparison (EspComparer *self)
{
  return self->comparison;
}
gboolean
esp_comparer_is_running (EspComparer *self)
{
  return self->pool != NULL;
}

static void
stop (EspComparer *self)
{
  g_clear_handle_id (&self->poll, g_source_remove);
  if (self->pool == NULL)
    return;

  /* Freeing the pool waits for its threads, which may be in the middle of building a network. */
  esp_run_pool_cancel (self->pool);
  esp_free_in_background (g_steal_pointer (&self->pool), (GDestroyNotify) esp_run_pool_free);
}

/* @variants: (nullable) */
static void
renew_comparison (EspComparer *self, const EspVariants *variants)
{
  g_autoptr (EspComparison) old = self->comparison;

  self->comparison = variants != NULL ? esp_comparison_new (variants, self->pool) : NULL;
  if (self->pool != NULL)
    esp_session_keep_comparison (self->session, self->comparison);
  if (self->pool != NULL && esp_comparison_count_ended (self->comparison) == variants->chosen->len)
    stop (self);
  g_signal_emit_by_name (self, "changed");
}

/* Returns: 0 if the key is missing or invalid. A project file may hold any text. */
static guint
read_whole (EspComparer *self, const char *key)
{
  const EspSetting *setting = esp_view_key_get_setting (key);
  const char *text = esp_session_get_view (self->session, setting->key);
  g_autofree char *value = text != NULL ? esp_setting_check (setting, text, NULL) : NULL;

  return value != NULL ? (guint) g_ascii_strtod (value, NULL) : 0;
}

/* The values are ignored if they were given for a setting that this model does not have. */
const char *
esp_comparer_get_values (EspComparer *self)
{
  const char *wanted = esp_session_get_view (self->session, "compare-vary");

  return wanted == NULL || g_str_equal (wanted, self->variable->key)
             ? esp_session_get_view (self->session, "compare-values")
             : NULL;
}

static void
make_plan (EspComparer *self, const EspDataset *trees)
{
  g_autoptr (GPtrArray) variables =
      esp_variants_list_variables (esp_session_get_settings (self->session), trees);
  const char *wanted = esp_session_get_view (self->session, "compare-vary");

  self->variable = g_ptr_array_index (variables, 0);
  for (guint i = 0; i < variables->len; i++)
    if (g_strcmp0 (((const EspSetting *) g_ptr_array_index (variables, i))->key, wanted) == 0)
      self->variable = g_ptr_array_index (variables, i);

  const EspVariantsRequest request = {
    self->variable->key,
    esp_comparer_get_values (self),
    read_whole (self, "compare-seeds"),
    read_whole (self, "compare-epochs"),
    g_strcmp0 (esp_session_get_view (self->session, "compare-budget"), "own") == 0,
    esp_session_get_data (self->session)->sets[ESP_TEST] == NULL ? read_whole (self, "compare-folds") : 0
  };
  self->plan = esp_variants_new (&request, esp_session_get_chosen (self->session), trees, &self->mistake);
}

static void
replan (EspComparer *self)
{
  g_clear_pointer (&self->plan, esp_variants_unref);
  g_clear_error (&self->mistake);
  self->variable = NULL;
  if (esp_session_has_data (self->session))
    make_plan (self, esp_session_get_data (self->session)->sets[ESP_TRAIN]);
  if (self->comparison == NULL || !self->comparison->begun)
    renew_comparison (self, self->plan);
  g_signal_emit_by_name (self, "planned");
}

/* Shows the session's comparison, and stops the runs of any other. */
static void
follow_session (EspComparer *self)
{
  const EspComparison *kept = esp_session_get_comparison (self->session);

  if (kept != NULL && kept == self->comparison)
    return;
  stop (self);
  g_clear_pointer (&self->comparison, esp_comparison_unref);
  if (kept != NULL)
    self->comparison = esp_comparison_ref (kept);
  replan (self);
  if (kept != NULL)
    g_signal_emit_by_name (self, "changed");
}

static gboolean
poll (gpointer data)
{
  EspComparer *self = data;

  renew_comparison (self, self->comparison->variants);
  return G_SOURCE_CONTINUE;
}

void
esp_comparer_start (EspComparer *self)
{
  g_return_if_fail (self->plan != NULL);

  stop (self);
  esp_session_begin_comparison (self->session);
  self->pool =
      esp_run_pool_new (esp_session_get_data (self->session), self->plan->chosen, ESP_POOL_WITH_BASELINES);
  self->poll = g_timeout_add (POLL_MILLISECONDS, poll, self);
  renew_comparison (self, self->plan);
}

void
esp_comparer_cancel (EspComparer *self)
{
  if (self->pool == NULL)
    return;

  /* Keep what has been measured so far, without waiting for the threads to notice. */
  g_autoptr (EspComparison) old = self->comparison;
  self->comparison = esp_comparison_new (old->variants, self->pool);
  for (guint i = 0; i < old->variants->chosen->len; i++)
    self->comparison->runs[i].ended = TRUE;
  stop (self);
  esp_session_keep_comparison (self->session, self->comparison);
  g_signal_emit_by_name (self, "changed");
}

void
esp_comparer_adopt (EspComparer *self, guint variant, guint seed)
{
  /* An open menu may still list the runs of an earlier comparison. */
  if (self->comparison == NULL || variant >= self->comparison->variants->n_variants
      || seed >= self->comparison->variants->n_seeds
      || esp_comparison_get_run (self->comparison, variant, seed)->snapshot == NULL)
    return;

  const EspRunState *run = esp_comparison_get_run (self->comparison, variant, seed);
  g_autoptr (EspSnapshot) snapshot = esp_snapshot_copy (run->snapshot);

  if (snapshot->status == ESP_RUNNING)
    snapshot->status = ESP_PAUSED;
  esp_session_adopt (self->session, snapshot,
                     g_ptr_array_index (self->comparison->variants->chosen, run - self->comparison->runs));
  esp_session_set_view (self->session, "page", "workbench");
}

static void
esp_comparer_finalize (GObject *object)
{
  EspComparer *self = ESP_COMPARER (object);

  stop (self);
  g_clear_pointer (&self->comparison, esp_comparison_unref);
  g_clear_pointer (&self->plan, esp_variants_unref);
  g_clear_error (&self->mistake);
  g_object_unref (self->session);
  G_OBJECT_CLASS (esp_comparer_parent_class)->finalize (object);
}

static void
esp_comparer_class_init (EspComparerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_comparer_finalize;
  g_signal_new ("planned", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
esp_comparer_init (EspComparer *self)
{
}

EspComparer *
esp_comparer_new (EspSession *session)
{
  EspComparer *self = g_object_new (ESP_TYPE_COMPARER, NULL);

  self->session = g_object_ref (session);
  g_object_connect (session, "swapped-object-signal::data-changed", follow_session, self,
                    "swapped-object-signal::results-changed", follow_session, self,
                    "swapped-object-signal::settings-changed", replan, self,
                    "swapped-object-signal::view-changed::compare-vary", replan, self,
                    "swapped-object-signal::view-changed::compare-values", replan, self,
                    "swapped-object-signal::view-changed::compare-seeds", replan, self,
                    "swapped-object-signal::view-changed::compare-epochs", replan, self,
                    "swapped-object-signal::view-changed::compare-budget", replan, self,
                    "swapped-object-signal::view-changed::compare-folds", replan, self, NULL);
  follow_session (self);
  return self;
}
