/* Describes the settings that all families share, and completes what the user has chosen. */
#include "train/catalogue.h"

#include <glib/gi18n.h>
#include <string.h>

#include "coders/families.h"
#include "molecule/molecule.h"
#include "train/defaults.h"
#include "train/learner.h"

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
can_see_atoms (const EspSettings *settings, const EspDataset *data)
{
  return esp_dataset_has_molecules (data) && esp_family_of (settings)->takes_any_fan_out != NULL;
}
static gboolean
sees_atoms (const EspSettings *settings, const EspDataset *data)
{
  return esp_settings_is (settings, "molecules", "atoms");
}
static gboolean
has_many_words (const EspSettings *settings, const EspDataset *data)
{
  return esp_settings_is (settings, "case", "fold")
         || (esp_names_count (data->symbols) > ESP_FEW_SYMBOLS && !esp_dataset_has_molecules (data));
}
static gboolean
has_wide_nodes (const EspSettings *settings, const EspDataset *data)
{
  return data->fan_out > 2 && !sees_atoms (settings, data);
}
static gboolean
descends (const EspSettings *settings, const EspDataset *data)
{
  return !esp_learner_of (esp_family_of (settings))->solves_at_once;
}
static gboolean
learns_with_head (const EspSettings *settings, const EspDataset *data)
{
  return esp_family_of (settings)->learning == ESP_LEARNS_WITH_HEAD;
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
has_other_columns (const EspSettings *settings, const EspDataset *data)
{
  for (guint i = 0; i < esp_records_count_columns (data->records); i++)
    if (esp_records_get_column (data->records, i).use == ESP_USE_OTHER
        || esp_records_get_column (data->records, i).use == ESP_USE_NAME)
      return TRUE;
  return FALSE;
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
static const EspChoice splits[] = { { "random", N_ ("At random") },
                                    { "order", N_ ("The last") },
                                    { "height", N_ ("The highest") },
                                    { "stratified", N_ ("Evenly by class") },
                                    { NULL } };
static const EspChoice target_kinds[] = {
  { "class", N_ ("Classes") }, { "number", N_ ("Numbers") }, { "each", N_ ("As each column looks") }, { NULL }
};
static const EspChoice target_places[] = { { "root", N_ ("The root") },
                                           { "nodes", N_ ("Every node") },
                                           { NULL } };
static const EspChoice molecule_forms[] = { { "written", N_ ("Written trees") },
                                            { "atoms", N_ ("Atoms") },
                                            { NULL } };
static const EspChoice cases[] = { { "keep", N_ ("Matters") }, { "fold", N_ ("Is ignored") }, { NULL } };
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
  &(const EspSetting){ "head-hidden", N_("Hidden layers in h"),
    N_("The sizes of the hidden layers in h, such as 16,8. With none, a single layer turns the code into the answer"),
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
  &(const EspSetting){ "symbol-decay", N_("Symbol decay"),
    N_("Over an epoch, the vectors of all symbols shrink by this many times the rate, so that rare symbols are not learned by heart"),
    ESP_GROUP_TRAINING, ESP_SETTING_LIVE | ESP_SETTING_ADVANCED, ESP_SETTING_REAL, "0", 0, 1000,
    .applies = learns_with_head },
  &(const EspSetting){ "dropout", N_("Dropout"),
    N_("In training, this share of the code that h reads, and of the leaves’ symbol vectors, is set to zero"),
    ESP_GROUP_TRAINING, ESP_SETTING_ADVANCED, ESP_SETTING_REAL, "0", 0, 0.9, .applies = has_head_layers },
  &(const EspSetting){ "average", N_("Average over"),
    N_("Predict with a running average of the weights, in which older weights count half as much after this many epochs; 0 turns this off"),
    ESP_GROUP_TRAINING, ESP_SETTING_ADVANCED, ESP_SETTING_REAL, "0", 0, 1e6, .applies = descends },
  &(const EspSetting){ "patience", N_("Stop early after"),
    N_("Stop when validation has not improved for this many epochs; 0 never stops early"),
    ESP_GROUP_TRAINING, ESP_SETTING_LIVE | ESP_SETTING_ADVANCED, ESP_SETTING_WHOLE, "0", 0, 1e6,
    .applies = descends },
  &(const EspSetting){ ESP_SETTING_LOSS, .applies = has_choice_of_loss },
  &(const EspSetting){ "seed", N_("Seed"),
    N_("Decides the starting weights and the order of the trees"),
    ESP_GROUP_TRAINING, ESP_SETTING_ADVANCED, ESP_SETTING_WHOLE, "1", 0, G_MAXUINT32 },
  &(const EspSetting){ "threads", N_("Threads"),
    N_("How many processor cores work on a batch; 0 uses as many as make it faster. It does not change the result"),
    ESP_GROUP_TRAINING, ESP_SETTING_ADVANCED | ESP_SETTING_AUTOMATIC, ESP_SETTING_WHOLE, "0", 0, ESP_MAX_THREADS },
  &(const EspSetting){ "shares", N_("Shares of a batch"),
    N_("How many parts a batch is cut into for the cores; 0 chooses by the amount of work. It changes how sums are rounded"),
    ESP_GROUP_TRAINING, ESP_SETTING_ADVANCED | ESP_SETTING_AUTOMATIC, ESP_SETTING_WHOLE, "0", 0, ESP_MAX_THREADS },

  &(const EspSetting){ "target-kind", N_("Targets are"),
    N_("Whether the network picks a class or estimates a number"),
    ESP_GROUP_DATA, 0, ESP_SETTING_CHOICE, "class", .choices = target_kinds, .applies = has_plain_targets },
  &(const EspSetting){ "targets", N_("Learn from"),
    N_("Whether only the root’s target counts, or every node’s"),
    ESP_GROUP_DATA, 0, ESP_SETTING_CHOICE, "root", .choices = target_places, .applies = has_inner_targets },
  &(const EspSetting){ "molecules", N_("Molecules as"),
    N_("Whether the network sees each atom with its neighbourhood, or the SMILES as the tree that is written"),
    ESP_GROUP_DATA, 0, ESP_SETTING_CHOICE, "written", .choices = molecule_forms, .applies = can_see_atoms },
  &(const EspSetting){ "atom-depth", N_("Bonds from an atom"),
    N_("How many bonds deep the tree of each atom is"),
    ESP_GROUP_DATA, 0, ESP_SETTING_WHOLE, "3", 1, 6, .applies = sees_atoms },
  &(const EspSetting){ "case", N_("Letter case"),
    N_("Whether symbols that differ only in upper and lower case count as one"),
    ESP_GROUP_DATA, 0, ESP_SETTING_CHOICE, "keep", .choices = cases, .applies = has_many_words },
  &esp_setting_binarise,
  &esp_setting_split,
  &(const EspSetting){ "hold-valid", N_("For validation"),
    N_("Trees held out to choose the best epoch: a share below 1, or a count"),
    ESP_GROUP_DATA, 0, ESP_SETTING_REAL, "0", 0, 1e9 },
  &(const EspSetting){ "hold-test", N_("For test"),
    N_("Trees held out only to be measured: a share below 1, or a count"),
    ESP_GROUP_DATA, 0, ESP_SETTING_REAL, "0", 0, 1e9 },
  &(const EspSetting){ "folds", N_("Folds"),
    N_("Cut the trees into this many parts, one of which is the test set; 0 turns this off"),
    ESP_GROUP_DATA, 0, ESP_SETTING_WHOLE, "0", 0, 1000 },
  &(const EspSetting){ "fold", N_("Test fold"),
    N_("Which of the folds is the test set"),
    ESP_GROUP_DATA, 0, ESP_SETTING_WHOLE, "1", 1, 1000, .applies = uses_folds },
  &(const EspSetting){ "group-column", N_("Keep together by"),
    N_("A column of the table: trees with the same value in it are held out together; or none"),
    ESP_GROUP_DATA, 0, ESP_SETTING_COLUMN, "none", .applies = has_other_columns },
  &(const EspSetting){ "split-column", N_("Sets from column"),
    N_("A column of the table that says train, valid or test for each tree; or none"),
    ESP_GROUP_DATA, 0, ESP_SETTING_COLUMN, "none", .applies = has_other_columns },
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
is_known_key (const char *key)
{
  return esp_catalogue_find (NULL, key) != NULL;
}

/* Sets @self to the values of @chosen that belong to its model. */
static gboolean
take_choices (EspSettings *self, const GPtrArray *list, const EspSettings *chosen, GError **error)
{
  for (guint i = 0; i < list->len; i++)
    {
      const EspSetting *setting = g_ptr_array_index (list, i);
      const char *text = esp_settings_get (chosen, setting->key);
      g_autofree char *value = text != NULL ? esp_setting_check (setting, text, error) : NULL;

      if (text != NULL && value == NULL)
        return FALSE;
      if (text != NULL)
        esp_settings_set (self, setting->key, value);
    }
  return TRUE;
}

EspSettings *
esp_catalogue_resolve (const EspSettings *chosen, const EspDataset *data, GError **error)
{
  g_autoptr (EspSettings) self = esp_settings_new ();
  const char *family = esp_settings_get (chosen, "model");

  esp_settings_set (self, "model", family != NULL ? family : esp_defaults_choose_model (chosen, data));

  g_autoptr (GPtrArray) list = esp_catalogue_list (self);
  if (!take_choices (self, list, chosen, error))
    return NULL;
  esp_defaults_suggest (self, data);
  for (guint i = 0; i < list->len; i++)
    {
      const EspSetting *setting = g_ptr_array_index (list, i);

      esp_settings_suggest (self, setting->key, setting->fallback);
    }
  esp_settings_declare_keys (self, is_known_key);
  return g_steal_pointer (&self);
}
