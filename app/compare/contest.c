#include "compare/contest.h"

#include <glib/gi18n.h>

#define POLL_MILLISECONDS 100

const EspSetting esp_contest_seeds = { "compare-seeds",
                                       N_ ("Seeds for each"),
                                       N_ ("Train each from so many random starts, to see how much is luck"),
                                       .type = ESP_SETTING_WHOLE,
                                       .fallback = "1",
                                       1,
                                       ESP_MAX_SEEDS };
const EspSetting esp_contest_epochs = {
  "compare-epochs",
  N_ ("Epochs for all"),
  N_ ("Give every run this many epochs; left empty, each takes its own number"),
  .type = ESP_SETTING_WHOLE,
  .min = 1,
  .max = 1e6
};

struct _EspContest
{
  GObject parent;
  EspSession *session;
  const EspSetting *variable;
  EspLineup *plan;
  GError *mistake;
  EspStandings *standings;
  EspComparison *comparison; /* while it runs */
  guint poll;
};

G_DEFINE_FINAL_TYPE (EspContest, esp_contest, G_TYPE_OBJECT)

EspSession *
esp_contest_get_session (EspContest *self)
{
  return self->session;
}
const EspSetting *
esp_contest_get_variable (EspContest *self)
{
  return self->variable;
}
const EspLineup *
esp_contest_get_plan (EspContest *self)
{
  return self->plan;
}
const char *
esp_contest_get_mistake (EspContest *self)
{
  return self->mistake != NULL ? self->mistake->message : NULL;
}
const EspStandings *
esp_contest_get_standings (EspContest *self)
{
  return self->standings;
}
gboolean
esp_contest_is_running (EspContest *self)
{
  return self->comparison != NULL;
}

static void
stop (EspContest *self)
{
  g_clear_handle_id (&self->poll, g_source_remove);
  g_clear_pointer (&self->comparison, esp_comparison_free);
}

/* @lineup: (nullable) */
static void
renew_standings (EspContest *self, const EspLineup *lineup)
{
  g_autoptr (EspStandings) old = self->standings;

  self->standings = lineup != NULL ? esp_standings_new (lineup, self->comparison) : NULL;
  if (self->comparison != NULL)
    esp_session_keep_standings (self->session, self->standings);
  if (self->comparison != NULL && esp_standings_count_ended (self->standings) == lineup->chosen->len)
    stop (self);
  g_signal_emit_by_name (self, "changed");
}

/* A project file may hold any text under a key. Returns: 0 for one that is no good. */
static guint
read_whole (EspContest *self, const EspSetting *setting)
{
  const char *text = esp_session_get_view (self->session, setting->key);
  g_autofree char *value = text != NULL ? esp_setting_check (setting, text, NULL) : NULL;

  return value != NULL ? (guint) g_ascii_strtod (value, NULL) : 0;
}

/* Values that were meant for a setting which this model lacks do not count. */
const char *
esp_contest_get_values (EspContest *self)
{
  const char *wanted = esp_session_get_view (self->session, "compare-vary");

  return wanted == NULL || g_str_equal (wanted, self->variable->key)
             ? esp_session_get_view (self->session, "compare-values")
             : NULL;
}

static void
make_plan (EspContest *self, const EspDataset *trees)
{
  g_autoptr (GPtrArray) variables =
      esp_lineup_list_variables (esp_session_get_settings (self->session), trees);
  const char *wanted = esp_session_get_view (self->session, "compare-vary");

  self->variable = g_ptr_array_index (variables, 0);
  for (guint i = 0; i < variables->len; i++)
    if (g_strcmp0 (((const EspSetting *) g_ptr_array_index (variables, i))->key, wanted) == 0)
      self->variable = g_ptr_array_index (variables, i);

  const EspLineupRequest request = { self->variable->key, esp_contest_get_values (self),
                                     read_whole (self, &esp_contest_seeds),
                                     read_whole (self, &esp_contest_epochs) };
  self->plan = esp_lineup_new (&request, esp_session_get_chosen (self->session), trees, &self->mistake);
}

static void
replan (EspContest *self)
{
  g_clear_pointer (&self->plan, esp_lineup_unref);
  g_clear_error (&self->mistake);
  self->variable = NULL;
  if (esp_session_has_data (self->session))
    make_plan (self, esp_session_get_data (self->session)->sets[ESP_TRAIN]);
  if (self->standings == NULL || !self->standings->begun)
    renew_standings (self, self->plan);
  g_signal_emit_by_name (self, "planned");
}

static void
on_data_changed (EspContest *self)
{
  const EspStandings *kept = esp_session_get_standings (self->session);

  stop (self);
  g_clear_pointer (&self->standings, esp_standings_unref);
  if (kept != NULL)
    self->standings = esp_standings_ref (kept);
  replan (self);
  if (kept != NULL)
    g_signal_emit_by_name (self, "changed");
}

static gboolean
poll (gpointer data)
{
  EspContest *self = data;

  renew_standings (self, self->standings->lineup);
  return G_SOURCE_CONTINUE;
}

void
esp_contest_start (EspContest *self)
{
  g_return_if_fail (self->plan != NULL);

  stop (self);
  self->comparison = esp_comparison_new (esp_session_get_data (self->session), self->plan->chosen);
  self->poll = g_timeout_add (POLL_MILLISECONDS, poll, self);
  renew_standings (self, self->plan);
}

void
esp_contest_cancel (EspContest *self)
{
  if (self->comparison != NULL)
    esp_comparison_cancel (self->comparison);
}

void
esp_contest_adopt (EspContest *self, guint entrant, guint seed)
{
  const EspContender *run = esp_standings_get_run (self->standings, entrant, seed);
  g_autoptr (EspSnapshot) snapshot = esp_snapshot_copy (run->snapshot);

  if (snapshot->status == ESP_RUNNING)
    snapshot->status = ESP_PAUSED;
  esp_session_adopt (self->session, snapshot,
                     g_ptr_array_index (self->standings->lineup->chosen, run - self->standings->runs));
  esp_session_set_view (self->session, "page", "workbench");
}

static void
esp_contest_finalize (GObject *object)
{
  EspContest *self = ESP_CONTEST (object);

  stop (self);
  g_clear_pointer (&self->standings, esp_standings_unref);
  g_clear_pointer (&self->plan, esp_lineup_unref);
  g_clear_error (&self->mistake);
  g_object_unref (self->session);
  G_OBJECT_CLASS (esp_contest_parent_class)->finalize (object);
}

static void
esp_contest_class_init (EspContestClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_contest_finalize;
  g_signal_new ("planned", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
esp_contest_init (EspContest *self)
{
}

EspContest *
esp_contest_new (EspSession *session)
{
  EspContest *self = g_object_new (ESP_TYPE_CONTEST, NULL);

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
