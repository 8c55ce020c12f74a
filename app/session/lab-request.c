/* Reads the Lab's keys from a view, checks them, and runs the bench that they describe. */
#include "session/lab-request.h"

#include <glib/gi18n.h>

#include "tree/builder.h"

static gboolean
with_data (const EspSettings *chosen, const EspDataset *data)
{
  return data != NULL;
}

/* clang-format off */
static const EspChoice sources[] = { { "example", N_("The example") }, { "own", N_("This project") }, { NULL } };
static const EspSetting data_source = { "source", N_("Trees from"),
  N_("Work on the bench’s example, or on the trees that are open in this window"), ESP_ONE_OF ("example", sources) };
static const EspSetting network_source = { "source", N_("Work on"),
  N_("Work on the bench’s example, or on the network that is on the workbench"), ESP_ONE_OF ("example", sources) };
static const EspSetting take = { "take", N_("At most"),
  N_("How many of the project’s trees are used. They are evenly spaced from the first to the last"),
  ESP_WHOLE ("200", 1, 3000), .applies = with_data };
/* clang-format on */

const EspBench *
esp_lab_get_bench (const EspSettings *view)
{
  const char *name = esp_settings_get (view, "lab");
  const EspBench *bench = name != NULL ? esp_bench_find (name, NULL) : NULL;

  return bench != NULL ? bench : esp_benches[0];
}

char *
esp_lab_name_key (const EspBench *bench, const char *key)
{
  return g_strconcat (bench->name, ".", key, NULL);
}

static const char *
look_up (const EspSettings *view, const EspBench *bench, const char *key)
{
  g_autofree char *name = esp_lab_name_key (bench, key);

  return esp_settings_get (view, name);
}

gboolean
esp_lab_is_started (const EspSettings *view, const EspBench *bench)
{
  return !bench->is_experiment || g_strcmp0 (look_up (view, bench, "run"), "yes") == 0;
}

static GPtrArray *
list_all_settings (const EspBench *bench)
{
  GPtrArray *list = g_ptr_array_new ();

  if (bench->takes & ESP_TAKES_NETWORK)
    g_ptr_array_add (list, (gpointer) &network_source);
  if (bench->takes & ESP_TAKES_DATA)
    {
      g_ptr_array_add (list, (gpointer) &data_source);
      g_ptr_array_add (list, (gpointer) &take);
    }
  for (const EspSetting *const *setting = bench->settings; *setting != NULL; setting++)
    g_ptr_array_add (list, (gpointer) *setting);
  return list;
}

static gboolean
check_value (const EspBench *bench, const char *key, const char *value, GError **error)
{
  g_autoptr (GPtrArray) all = list_all_settings (bench);

  for (guint i = 0; i < all->len; i++)
    if (g_str_equal (((const EspSetting *) all->pdata[i])->key, key))
      {
        g_autofree char *checked = esp_setting_check (all->pdata[i], value, error);

        return checked != NULL;
      }
  for (const EspBenchText *text = bench->texts; text->key != NULL; text++)
    if (g_str_equal (text->key, key))
      return TRUE;
  return g_str_equal (key, "run")
         || esp_fail (error, ESP_ERROR_INPUT, _ ("the bench “%s” has no setting “%s”"), bench->name, key);
}

static gboolean
check_picture (const EspBench *bench, const char *name, GError **error)
{
  g_autofree char *names = esp_picture_list (bench, NULL, ", ");

  for (const EspPicture *picture = esp_pictures; picture->name != NULL; picture++)
    if (picture->bench == bench && g_str_equal (picture->name, name))
      return TRUE;
  return g_str_equal (name, ESP_LAB_TABLE)
         || esp_fail (error, ESP_ERROR_INPUT, _ ("the bench “%s” has no view “%s”; its views are %s"),
                      bench->name, name, names);
}

gboolean
esp_lab_check_view (const EspSettings *view, GError **error)
{
  g_autofree const char **keys = esp_settings_list_keys (view);

  for (const char **key = keys; *key != NULL; key++)
    {
      const char *value = esp_settings_get (view, *key);
      g_auto (GStrv) parts = g_strsplit (*key, ".", 2);
      const EspBench *bench = parts[0] != NULL && parts[1] != NULL ? esp_bench_find (parts[0], NULL) : NULL;

      if ((g_str_equal (*key, "lab") && esp_bench_find (value, error) == NULL)
          || (g_str_equal (*key, "lab-view") && !check_picture (esp_lab_get_bench (view), value, error))
          || (bench != NULL && !check_value (bench, parts[1], value, error)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_own (const EspLabRequest *self, EspTakes what)
{
  return (self->bench->takes & what) != 0 && esp_settings_is (self->settings, "source", "own");
}

EspLabRequest *
esp_lab_request_new (const EspBench *bench, const EspSettings *view, const EspData *data,
                     const EspSnapshot *network)
{
  EspLabRequest *self = g_new0 (EspLabRequest, 1);
  g_autoptr (GPtrArray) all = list_all_settings (bench);
  const EspDataset *test = data->sets[data->sets[ESP_TEST] != NULL ? ESP_TEST : ESP_VALID];

  self->bench = bench;
  self->settings = esp_settings_new ();
  for (guint i = 0; i < all->len; i++)
    {
      const EspSetting *setting = g_ptr_array_index (all, i);
      const char *typed = look_up (view, bench, setting->key);
      g_autofree char *value = typed != NULL ? esp_setting_check (setting, typed, NULL) : NULL;

      /* The command line fits all trees of a file by default. The window holds some out, since its purpose is
       * the comparison on unseen trees. */
      esp_settings_set (self->settings, setting->key,
                        value != NULL                            ? value
                        : g_str_equal (setting->key, "hold-out") ? "0.25"
                                                                 : setting->fallback);
    }
  for (const EspBenchText *text = bench->texts; text->key != NULL; text++)
    esp_settings_set (self->settings, text->key, look_up (view, bench, text->key));

  if (is_own (self, ESP_TAKES_DATA) && data->sets[ESP_TRAIN] != NULL)
    self->data = esp_dataset_ref (data->sets[ESP_TRAIN]);
  if (is_own (self, ESP_TAKES_TEST) && test != NULL)
    self->test = esp_dataset_ref (test);
  if (is_own (self, ESP_TAKES_NETWORK) && bench == &esp_bench_automaton)
    esp_settings_set (self->settings, "direction", "extract");
  if (is_own (self, ESP_TAKES_NETWORK) && network != NULL)
    self->network = esp_snapshot_ref (network);
  return self;
}

EspLabRequest *
esp_lab_request_ref (const EspLabRequest *self)
{
  return esp_shared_acquire (self);
}

void
esp_lab_request_unref (EspLabRequest *self)
{
  if (!esp_shared_release (self))
    return;
  esp_settings_unref (self->settings);
  g_clear_pointer (&self->data, esp_dataset_unref);
  g_clear_pointer (&self->test, esp_dataset_unref);
  g_clear_pointer (&self->network, esp_snapshot_unref);
  g_free (self);
}

gboolean
esp_lab_request_equal (const EspLabRequest *self, const EspLabRequest *other)
{
  if (other == NULL || self->bench != other->bench || self->data != other->data || self->test != other->test
      || self->network != other->network)
    return FALSE;

  g_autofree const char **keys = esp_settings_list_keys (self->settings);
  g_autofree const char **other_keys = esp_settings_list_keys (other->settings);
  for (const char **key = keys; *key != NULL; key++)
    if (!esp_settings_is (other->settings, *key, esp_settings_get (self->settings, *key)))
      return FALSE;
  return g_strv_equal (keys, other_keys);
}

static gboolean
is_replaced (const EspLabRequest *self, const char *key)
{
  return (is_own (self, ESP_TAKES_NETWORK) && g_strv_contains (self->bench->replaced_by_network, key))
         || (self->test != NULL && g_str_equal (key, "hold-out"));
}

GPtrArray *
esp_lab_request_list_settings (const EspLabRequest *self)
{
  GPtrArray *list = list_all_settings (self->bench);

  for (guint i = list->len; i-- > 0;)
    {
      const EspSetting *setting = g_ptr_array_index (list, i);

      if (is_replaced (self, setting->key)
          || (setting->applies != NULL && !setting->applies (self->settings, self->data)))
        g_ptr_array_remove_index (list, i);
    }
  return list;
}

const EspBenchText *
esp_lab_request_find_text (const EspLabRequest *self, EspTextKind kind)
{
  for (const EspBenchText *text = self->bench->texts; text->key != NULL; text++)
    if (text->kind == kind && !is_replaced (self, text->key)
        && (text->applies == NULL || text->applies (self->settings, self->data)))
      return text;
  return NULL;
}

/* @all: (nullable) */
static EspDataset *
thin_out (const EspDataset *all, guint count)
{
  if (all == NULL || all->n_trees <= count)
    return all != NULL ? esp_dataset_ref (all) : NULL;

  g_autoptr (EspBuilder) builder = esp_builder_new ();
  esp_builder_set_tree_targets (builder, all->tree_targets);
  for (guint64 i = 0; i < count; i++)
    {
      const EspTree tree = esp_dataset_get_tree (all, (guint) (i * all->n_trees / count));

      esp_builder_add_tree (builder, &tree);
    }
  return esp_builder_finish (builder);
}

EspOutcome *
esp_lab_request_run (const EspLabRequest *self, const json_t *earlier, EspProgress *progress, GError **error)
{
  const guint count = self->data != NULL ? esp_settings_get_whole (self->settings, take.key) : 0;
  g_autoptr (EspDataset) data = thin_out (self->data, count);
  g_autoptr (EspDataset) test = thin_out (self->test, count);

  if (is_own (self, ESP_TAKES_DATA) && data == NULL)
    esp_fail (error, ESP_ERROR_INPUT,
              _ ("there are no trees yet: pick an example in the gallery, or open a file"));
  else if (is_own (self, ESP_TAKES_NETWORK) && self->network == NULL)
    esp_fail (error, ESP_ERROR_INPUT, _ ("there is no network yet: train one on the workbench"));
  else
    return esp_bench_run (
        self->bench, &(EspBenchInput){ self->settings, data, test, self->network, NULL, progress, earlier },
        error);
  return NULL;
}

EspFigure *
esp_lab_draw (const EspSettings *view, const EspData *data)
{
  g_autoptr (EspLabRequest) request = esp_lab_request_new (esp_lab_get_bench (view), view, data, NULL);
  g_autoptr (EspOutcome) outcome = esp_lab_request_run (request, NULL, NULL, NULL);
  const EspPicture *picture =
      outcome != NULL ? esp_picture_find (outcome, esp_settings_get (view, "lab-view"), NULL) : NULL;

  return picture != NULL ? picture->build (outcome, NULL) : NULL;
}
