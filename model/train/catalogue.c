#include "train/catalogue.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "coders/families.h"
#include "train/learner.h"

#define MAX_WHOLE_CLASSES 20
#define MAX_FAMILIES 32

static gboolean
has_targets (const EspSettings *settings, const EspDataset *data)
{
  return esp_names_count (data->targets) > 0;
}
static gboolean
has_plain_targets (const EspSettings *settings, const EspDataset *data)
{
  return has_targets (settings, data) && !data->tree_targets;
}
static gboolean
has_tree_targets (const EspSettings *settings, const EspDataset *data)
{
  return data->tree_targets;
}
static gboolean
has_inner_targets (const EspSettings *settings, const EspDataset *data)
{
  return data->inner_targets;
}
static gboolean
has_wide_nodes (const EspSettings *settings, const EspDataset *data)
{
  return data->fan_out > 2;
}
static gboolean
descends (const EspSettings *settings, const EspDataset *data)
{
  return !esp_learner_of (esp_family_of (settings))->solves_at_once;
}
static gboolean
has_head_layers (const EspSettings *settings, const EspDataset *data)
{
  return has_targets (settings, data) && descends (settings, data);
}
static gboolean
has_choice_of_loss (const EspSettings *settings, const EspDataset *data)
{
  const EspTarget *target = esp_target_of (data, settings);

  return descends (settings, data) && (target->has_classes || target->has_trees);
}
static gboolean
uses_momentum (const EspSettings *settings, const EspDataset *data)
{
  return descends (settings, data) && esp_settings_is (settings, "optimizer", "sgd");
}
static gboolean
uses_folds (const EspSettings *settings, const EspDataset *data)
{
  return esp_settings_get_whole (settings, "folds") > 1;
}

/* Each list is in the order of the enumeration that it selects from. */
static const EspChoice optimizers[] = { { "sgd", N_ ("SGD") },
                                        { "adagrad", N_ ("Adagrad") },
                                        { "adam", N_ ("Adam") },
                                        { "rprop", N_ ("Rprop") },
                                        { NULL } };
static const EspChoice shapes[] = { { "none", N_ ("No") },
                                    { "left", N_ ("To the left") },
                                    { "right", N_ ("To the right") },
                                    { "sibling", N_ ("Child, sibling") },
                                    { NULL } };
static const EspChoice splits[] = {
  { "random", N_ ("At random") }, { "order", N_ ("The last") }, { "height", N_ ("The highest") }, { NULL }
};
static const EspChoice target_kinds[] = { { "class", N_ ("Classes") },
                                          { "number", N_ ("Numbers") },
                                          { NULL } };
static const EspChoice target_places[] = { { "root", N_ ("The root") },
                                           { "nodes", N_ ("Every node") },
                                           { NULL } };
static EspChoice models[MAX_FAMILIES];

static const EspSetting model = { "model",
                                  N_ ("Model"),
                                  N_ ("The kind of network that turns a tree into a code"),
                                  ESP_GROUP_MODEL,
                                  0,
                                  ESP_SETTING_CHOICE,
                                  "folding",
                                  .choices = models };

const EspSetting esp_setting_optimizer = {
  "optimizer",
  N_ ("Optimizer"),
  N_ ("The rule that turns the gradient into a change of the weights"),
  ESP_GROUP_TRAINING,
  0,
  ESP_SETTING_CHOICE,
  "adam",
  .choices = optimizers,
  .applies = descends
};
const EspSetting esp_setting_binarise = { "binarise",
                                          N_ ("Binarise"),
                                          N_ ("Split nodes with more than two children into nodes with two"),
                                          ESP_GROUP_DATA,
                                          0,
                                          ESP_SETTING_CHOICE,
                                          "none",
                                          .choices = shapes,
                                          .applies = has_wide_nodes };
const EspSetting esp_setting_split = { "split",
                                       N_ ("Hold out"),
                                       N_ ("Which trees are kept out of training, for validation and test"),
                                       ESP_GROUP_DATA,
                                       0,
                                       ESP_SETTING_CHOICE,
                                       "random",
                                       .choices = splits };

/* clang-format off */
static const EspSetting *const common[] = {
  &(const EspSetting){ "head-hidden", N_("Layers in h"),
    N_("Sizes of the hidden layers in h, which turns the code into the answer; or none"),
    ESP_GROUP_MODEL, 0, ESP_SETTING_WIDTHS, "none", .applies = has_head_layers },
  &esp_setting_head_activation,
  &(const EspSetting){ "decoder-dim", N_("Output code size"),
    N_("The size of the code from which the output tree is decoded"),
    ESP_GROUP_MODEL, 0, ESP_SETTING_WHOLE, "64", 1, ESP_MAX_DIM, .applies = has_tree_targets },
  &(const EspSetting){ ESP_SETTING_DECODER_HIDDEN, .applies = has_tree_targets },

  &esp_setting_optimizer,
  &(const EspSetting){ "rate", N_("Rate"),
    N_("How far each step moves the weights; Rprop takes it as its first step"),
    ESP_GROUP_TRAINING, ESP_SETTING_LIVE, ESP_SETTING_REAL, "0.01", 0, 1e30, .applies = descends },
  &(const EspSetting){ "epochs", N_("Epochs"),
    N_("Stop after this many passes through the training trees"),
    ESP_GROUP_TRAINING, ESP_SETTING_LIVE, ESP_SETTING_WHOLE, "100", 0, 1e6, .applies = descends },
  &(const EspSetting){ "batch", N_("Batch"),
    N_("How many trees make one step; 0 takes them all"),
    ESP_GROUP_TRAINING, 0, ESP_SETTING_WHOLE, "32", 0, 1e9, .applies = descends },
  &(const EspSetting){ "momentum", N_("Momentum"),
    N_("How much of the last step carries over into the next"),
    ESP_GROUP_TRAINING, ESP_SETTING_LIVE, ESP_SETTING_REAL, "0.9", 0, 0.9999, .applies = uses_momentum },
  &(const EspSetting){ "anneal", N_("Rate half-life"),
    N_("The rate halves over this many epochs; 0 keeps it constant"),
    ESP_GROUP_TRAINING, ESP_SETTING_LIVE | ESP_SETTING_ADVANCED, ESP_SETTING_WHOLE, "0", 0, 1e6,
    .applies = descends },
  &(const EspSetting){ "clip", N_("Clip at"),
    N_("A gradient longer than this is shortened to it; 0 never clips"),
    ESP_GROUP_TRAINING, ESP_SETTING_LIVE | ESP_SETTING_ADVANCED, ESP_SETTING_REAL, "1", 0, 1e30,
    .applies = descends },
  &(const EspSetting){ "decay", N_("Weight decay"),
    N_("Each step shrinks the weights by this share of the rate"),
    ESP_GROUP_TRAINING, ESP_SETTING_LIVE | ESP_SETTING_ADVANCED, ESP_SETTING_REAL, "0", 0, 1000,
    .applies = descends },
  &(const EspSetting){ "patience", N_("Stop early after"),
    N_("Stop when validation has not improved for this many epochs; 0 never stops early"),
    ESP_GROUP_TRAINING, ESP_SETTING_LIVE | ESP_SETTING_ADVANCED, ESP_SETTING_WHOLE, "0", 0, 1e6,
    .applies = descends },
  &(const EspSetting){ ESP_SETTING_LOSS, .applies = has_choice_of_loss },
  &(const EspSetting){ "seed", N_("Seed"),
    N_("Decides the starting weights and the order of the trees"),
    ESP_GROUP_TRAINING, ESP_SETTING_ADVANCED, ESP_SETTING_WHOLE, "1", 0, G_MAXUINT32 },
  &(const EspSetting){ "threads", N_("Threads"),
    N_("How many processor cores share each batch"),
    ESP_GROUP_TRAINING, ESP_SETTING_ADVANCED, ESP_SETTING_WHOLE, "1", 1, ESP_MAX_THREADS },

  &(const EspSetting){ "target-kind", N_("Targets are"),
    N_("Whether the network picks a class or estimates a number"),
    ESP_GROUP_DATA, 0, ESP_SETTING_CHOICE, "class", .choices = target_kinds, .applies = has_plain_targets },
  &(const EspSetting){ "targets", N_("Learn from"),
    N_("Whether only the root’s target counts, or every node’s"),
    ESP_GROUP_DATA, 0, ESP_SETTING_CHOICE, "root", .choices = target_places, .applies = has_inner_targets },
  &esp_setting_binarise,
  &esp_setting_split,
  &(const EspSetting){ "hold-valid", N_("For validation"),
    N_("Trees held out to choose the best epoch: a share below 1, or a count"),
    ESP_GROUP_DATA, 0, ESP_SETTING_REAL, "0", 0, 1e9 },
  &(const EspSetting){ "hold-test", N_("For test"),
    N_("Trees held out only to be measured: a share below 1, or a count"),
    ESP_GROUP_DATA, 0, ESP_SETTING_REAL, "0", 0, 1e9 },
  &(const EspSetting){ "folds", N_("Folds"),
    N_("Cut the trees into this many parts, one of which is the test set; 0 does not"),
    ESP_GROUP_DATA, 0, ESP_SETTING_WHOLE, "0", 0, 1000 },
  &(const EspSetting){ "fold", N_("Test fold"),
    N_("Which of the folds is the test set"),
    ESP_GROUP_DATA, 0, ESP_SETTING_WHOLE, "1", 1, 1000, .applies = uses_folds },
  &(const EspSetting){ "split-seed", N_("Split seed"),
    N_("Decides which trees are held out at random"),
    ESP_GROUP_DATA, 0, ESP_SETTING_WHOLE, "1", 0, G_MAXUINT32 },
  NULL,
};
/* clang-format on */

static const EspSetting *
find (const GPtrArray *list, const char *key)
{
  for (guint i = 0; i < list->len; i++)
    if (strcmp (((const EspSetting *) g_ptr_array_index (list, i))->key, key) == 0)
      return g_ptr_array_index (list, i);
  return NULL;
}

static void
add_new (GPtrArray *list, const EspSetting *const *settings)
{
  for (; *settings != NULL; settings++)
    if (find (list, (*settings)->key) == NULL)
      g_ptr_array_add (list, (gpointer) *settings);
}

/* Runs before there are threads. */
__attribute__ ((constructor)) static void
list_models (void)
{
  for (guint i = 0; esp_families[i] != NULL && i + 1 < MAX_FAMILIES; i++)
    models[i] = (EspChoice){ esp_families[i]->name, esp_families[i]->title };
}

GPtrArray *
esp_catalogue_list (const EspSettings *settings)
{
  GPtrArray *list = g_ptr_array_new ();

  g_ptr_array_add (list, (gpointer) &model);
  for (guint i = 0; esp_families[i] != NULL; i++)
    if (settings == NULL || esp_families[i] == esp_family_of (settings))
      add_new (list, esp_families[i]->settings);
  add_new (list, common);
  return list;
}

const EspSetting *
esp_catalogue_find (const EspSettings *settings, const char *key)
{
  g_autoptr (GPtrArray) list = esp_catalogue_list (settings);

  return find (list, key);
}

static gboolean
targets_are_classes (const EspDataset *data)
{
  if (!esp_dataset_has_numeric_targets (data))
    return TRUE;
  for (guint i = 0; i < esp_names_count (data->targets); i++)
    if (fmod (g_ascii_strtod (esp_names_get (data->targets, i), NULL), 1) != 0)
      return FALSE;
  return esp_names_count (data->targets) <= MAX_WHOLE_CLASSES && !data->times.is_series;
}

/* 1, 2 or 5 times a power of ten. */
static double
round_down (double value)
{
  const double power = pow (10, floor (log10 (value)));

  return power * (value >= 5 * power ? 5 : value >= 2 * power ? 2 : 1);
}

static const char *
suggest_model (const EspDataset *data)
{
  if (data->times.is_series)
    return "recurrent";
  return has_targets (NULL, data) ? model.fallback : "lraam";
}

static void
suggest_sizes (EspSettings *self, const EspDataset *data)
{
  const guint n_symbols = esp_names_count (data->symbols);

  if (data->tree_targets)
    esp_settings_suggest (self, "dim", "64");
  esp_settings_suggest_number (self, "dim",
                               n_symbols <= 6 && data->n_values == 0 && esp_names_count (data->targets) <= 2
                                   ? 8
                               : n_symbols <= ESP_FEW_SYMBOLS ? 16
                                                              : 32);
}

/* A series, or numbers over many labels, are most likely measurements, whose noise a long run would learn. */
static double
suggest_steps (const EspSettings *self, const EspDataset *data)
{
  if (data->times.is_series)
    return 1000;
  return has_plain_targets (self, data) && esp_settings_is (self, "target-kind", "number")
                 && esp_names_count (data->symbols) > ESP_FEW_SYMBOLS
             ? 2000
             : 8000;
}

/* Those steps, or as many as a minute allows. */
static double
suggest_epochs (const EspSettings *self, const EspDataset *data)
{
  const guint batch = esp_settings_get_whole (self, "batch");
  const double n_batches = batch > 0 ? ceil ((double) data->n_trees / batch) : 1;

  return round_down (CLAMP (MIN (suggest_steps (self, data) / n_batches, 3e7 / data->nodes->len), 20, 2000));
}

/* Words are rare, so each needs large first steps and the net soon overfits: Adagrad, briefly. Small
 * alphabets get Adam. Both have a falling rate. */
static void
suggest_training (EspSettings *self, const EspDataset *data)
{
  const gboolean words = esp_names_count (data->symbols) > ESP_MANY_SYMBOLS;

  esp_settings_suggest (self, "optimizer", words ? "adagrad" : "adam");
  if (esp_settings_is (self, "optimizer", "rprop"))
    esp_settings_suggest (self, "batch", "0");
  esp_settings_suggest (self, "batch", data->n_trees < 500 ? "16" : "32");

  const gboolean adam = esp_settings_is (self, "optimizer", "adam"),
                 adagrad = esp_settings_is (self, "optimizer", "adagrad");
  if (adagrad || esp_settings_is (self, "optimizer", "sgd"))
    esp_settings_suggest (self, "rate", adagrad && words ? "0.1" : "0.05");
  if (adam && (data->tree_targets || data->times.is_series))
    esp_settings_suggest (self, "rate", "0.005");
  if (adam && data->times.is_series)
    esp_settings_suggest (self, "decay", "0.3");

  const double epochs = words ? 8 : suggest_epochs (self, data);
  esp_settings_suggest_number (self, "epochs", epochs);
  if (words ? adagrad : adam)
    esp_settings_suggest_number (self, "anneal",
                                 floor (MAX (epochs, esp_settings_get_real (self, "epochs")) / 4));
}

EspSettings *
esp_catalogue_resolve (const EspSettings *chosen, const EspDataset *data, GError **error)
{
  g_autoptr (EspSettings) self = esp_settings_new ();
  const char *family = esp_settings_get (chosen, "model");

  esp_settings_set (self, "model", family != NULL ? family : suggest_model (data));

  g_autoptr (GPtrArray) list = esp_catalogue_list (self);
  for (guint i = 0; i < list->len; i++)
    {
      const EspSetting *setting = g_ptr_array_index (list, i);
      const char *text = esp_settings_get (chosen, setting->key);
      g_autofree char *value = text != NULL ? esp_setting_check (setting, text, error) : NULL;

      if (text != NULL && value == NULL)
        return NULL;
      if (text != NULL)
        esp_settings_set (self, setting->key, value);
    }

  esp_settings_suggest (self, "target-kind", targets_are_classes (data) ? "class" : "number");
  esp_settings_suggest (self, "targets", data->inner_targets ? "nodes" : "root");
  esp_settings_suggest (self, "split", data->times.is_series ? "order" : "random");
  if (esp_family_of (self)->suggest != NULL)
    esp_family_of (self)->suggest (self, data);
  if (find (list, "dim") != NULL)
    suggest_sizes (self, data);
  suggest_training (self, data);
  for (guint i = 0; i < list->len; i++)
    {
      const EspSetting *setting = g_ptr_array_index (list, i);

      esp_settings_suggest (self, setting->key, setting->fallback);
    }
  return g_steal_pointer (&self);
}
