#include "compare/comparer.h"

#include <glib/gi18n.h>

#define POLL_MILLISECONDS 100

const EspSetting esp_comparer_seeds = { "compare-seeds",
                                        N_ ("Seeds for each"),
                                        N_ ("Train each from so many random starts, to see how much is luck"),
                                        .type = ESP_SETTING_WHOLE,
                                        .fallback = "1",
                                        1,
                                        ESP_MAX_SEEDS };
const EspSetting esp_comparer_epochs = {
  "compare-epochs",
  N_ ("Epochs for all"),
  N_ ("Give every run this many epochs; left empty, each takes its own number"),
  .type = ESP_SETTING_WHOLE,
  .min = 1,
  .max = 1e6
};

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
  g_clear_pointer (&self->pool, esp_run_pool_free);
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

/* A project file may hold any text under a key. Returns: 0 for one that is no good. */
static guint
read_whole (EspComparer *self, const EspSetting *setting)
{
  const char *text = esp_session_get_view (self->session, setting->key);
  g_autofree char *value = text != NULL ? esp_setting_check (setting, text, NULL) : NULL;

  return value != NULL ? (guint) g_ascii_strtod (value, NULL) : 0;
}

/* Values that were meant for a setting which this model lacks do not count. */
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

  const EspVariantsRequest request = { self->variable->key, esp_comparer_get_values (self),
                                       read_whole (self, &esp_comparer_seeds),
                                       read_whole (self, &esp_comparer_epochs) };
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

static void
on_data_changed (EspComparer *self)
{
  const EspComparison *kept = esp_session_get_comparison (self->session);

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
  self->pool = esp_run_pool_new (esp_session_get_data (self->session), self->plan->chosen);
  self->poll = g_timeout_add (POLL_MILLISECONDS, poll, self);
  renew_comparison (self, self->plan);
}

void
esp_comparer_cancel (EspComparer *self)
{
  if (self->pool != NULL)
    esp_run_pool_cancel (self->pool);
}

void
esp_comparer_adopt (EspComparer *self, guint variant, guint seed)
{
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
  g_object_connect (session, "swapped-object-signal::data-changed", on_data_changed, self,
                    "swapped-object-signal::settings-changed", replan, self,
                    "swapped-object-signal::view-changed::compare-vary", replan, self,
                    "swapped-object-signal::view-changed::compare-values", replan, self,
                    "swapped-object-signal::view-changed::compare-seeds", replan, self,
                    "swapped-object-signal::view-changed::compare-epochs", replan, self, NULL);
  on_data_changed (self);
  return self;
}
