/* The defaults are one table of rules. Each rule looks at a fact about the data, and suggests some settings.
 * The user's choices come first, then the rules in their order: the first that names a setting decides it. */
#include "train/defaults.h"

#include <math.h>
#include <string.h>

#include "coders/families.h"
#include "molecule/molecule.h"
#include "net/target.h"
#include "train/catalogue.h"

/* With more children than this, most places of a node would be empty in most trees. */
#define WIDE_FAN_OUT 8

/* From this mean height on, a plain network loses the gradient on its way to the leaves. */
#define DEEP_HEIGHT 9

/* Over more steps than this, a code that ReLU does not bound could grow without end. */
#define MAX_RELU_STEPS 50

/* A run should end within about a minute, which is the time for this many nodes. */
#define NODES_PER_RUN 3e7

#define MANY_LABELS 100
#define MAX_EPOCHS 2000

typedef struct
{
  const EspDataset *data;
  const EspSettings *settings; /* as far as they are decided */
  const EspFamily *family;
  guint n_symbols;
} Facts;

static Facts
facts_of (const EspSettings *settings, const EspDataset *data)
{
  return (Facts){ data, settings, esp_family_of (settings), esp_names_count (data->symbols) };
}

static gboolean
is_set (const Facts *facts, const char *key, const char *value)
{
  return esp_settings_is (facts->settings, key, value);
}

static gboolean
always (const Facts *facts)
{
  return TRUE;
}

static gboolean
is_series (const Facts *facts)
{
  return facts->data->times.is_series;
}

static gboolean
has_words (const Facts *facts)
{
  return facts->n_symbols > ESP_MANY_SYMBOLS && !esp_dataset_has_molecules (facts->data);
}

static gboolean
can_see_atoms (const Facts *facts)
{
  const char *binarise = esp_settings_get (facts->settings, "binarise");

  return esp_dataset_has_molecules (facts->data) && facts->family->takes_any_fan_out != NULL
         && !is_set (facts, "children", "positional") && (binarise == NULL || g_str_equal (binarise, "none"));
}

static gboolean
sees_atoms (const Facts *facts)
{
  return is_set (facts, "molecules", "atoms");
}

static gboolean
learns_atoms (const Facts *facts)
{
  return sees_atoms (facts) && facts->family->learning == ESP_LEARNS_WITH_HEAD;
}

static gboolean
is_too_wide (const Facts *facts)
{
  const EspFamily *family = facts->family;

  /* A decoder would give back the binarised tree, so its trees are changed only if they must be. */
  return facts->data->fan_out > (family->decodes ? ESP_MAX_FAN_OUT : WIDE_FAN_OUT)
         && !is_set (facts, "children", "sum") && !sees_atoms (facts)
         && family->learning != ESP_LEARNS_HEAD_AT_ONCE && (!family->reshapes || family->decodes);
}

static gboolean
learns_words (const Facts *facts)
{
  return has_words (facts) && facts->family->learning == ESP_LEARNS_WITH_HEAD;
}

static gboolean
learns_words_without_gates (const Facts *facts)
{
  return learns_words (facts) && esp_catalogue_find (facts->settings, "activation") != NULL;
}

static gboolean
learns_many_labels (const Facts *facts)
{
  return facts->n_symbols > MANY_LABELS && facts->family->learning == ESP_LEARNS_WITH_HEAD
         && !facts->data->tree_targets && !sees_atoms (facts);
}

static gboolean
is_short_sequence (const Facts *facts)
{
  return facts->data->fan_out == 1 && facts->data->max_height <= MAX_RELU_STEPS
         && facts->n_symbols <= ESP_FEW_SYMBOLS && !facts->data->tree_targets
         && esp_catalogue_find (facts->settings, "activation") != NULL;
}

static gboolean
learns_series (const Facts *facts)
{
  return is_series (facts) && esp_catalogue_find (facts->settings, "activation") != NULL;
}

static gboolean
has_tree_targets (const Facts *facts)
{
  return facts->data->tree_targets;
}

static gboolean
has_measurements (const Facts *facts)
{
  return is_set (facts, "target-kind", "number") && facts->n_symbols > ESP_FEW_SYMBOLS;
}

static gboolean
is_tiny_task (const Facts *facts)
{
  return facts->n_symbols <= 6 && facts->data->n_values == 0 && esp_names_count (facts->data->targets) <= 2;
}

static gboolean
has_few_symbols (const Facts *facts)
{
  return facts->n_symbols <= ESP_FEW_SYMBOLS;
}

static gboolean
has_few_trees (const Facts *facts)
{
  return facts->data->n_trees < 500;
}

/* Besides real settings, a rule may name how many "steps" the run should take, its "least-epochs" and
 * "most-epochs", the "patience-share" of them after which it ends without progress, and rates for one
 * optimizer alone, such as "adam-rate". */
static const struct
{
  gboolean (*applies) (const Facts *facts);
  const char *settings;
} rules[] = {
  /* A molecule is the same however it is spelt, and its atoms have no order. */
  { can_see_atoms, "molecules=atoms" },
  { sees_atoms, "children=sum" },

  /* A sum over atoms counts groups of atoms, which needs neurons that do not level off. Measurements are few
   * and noisy, and an average of the weights smooths that noise out. */
  { learns_atoms,
    "dim=64 activation=relu head-hidden=64 head-activation=relu adam-rate=0.005 "
    "adam-decay=0.05 average=4 steps=2000 least-epochs=30 most-epochs=400 patience-share=0.25" },

  /* First child and next sibling keep the order, and take any width, also at prediction. */
  { is_too_wide, "binarise=sibling" },

  /* Without gates, the effects of large steps add up along the long paths of a sentence. */
  { learns_words_without_gates, "adagrad-rate=0.07" },

  /* Most words are rare. Adagrad gives each of them large first steps, and decay takes back what a word has
   * learned from a single sentence. The rate stays high, and the average smooths its noise out. The score
   * then rises slowly, so the run is patient. */
  { learns_words, "dim=48 embed=64 case=fold batch=16 adagrad-rate=0.14 anneal=0 symbol-decay=9 dropout=0.15 "
                  "average=2 steps=8500 patience-share=0.5" },
  { has_words,
    "optimizer=adagrad adagrad-rate=0.1 steps=3200 least-epochs=6 most-epochs=30 patience-share=0.25" },

  /* Among some hundred labels, such as the tags of documents, a few are rare too. */
  { learns_many_labels, "dropout=0.2 average=1 steps=3000 most-epochs=100 patience-share=0.25" },

  /* A series often leaves the range that it had in training, where tanh would level off. It is short and
   * noisy, so the weights are kept small and the run short. */
  { learns_series, "dim=32 activation=relu head-hidden=32 head-activation=relu" },
  { is_series, "split=order adam-rate=0.005 adam-decay=0.3 steps=1000" },

  /* Sequences often ask for counting, which tanh learns slowly. */
  { is_short_sequence, "dim=16 activation=relu" },

  /* The code has to hold a whole tree. */
  { has_tree_targets, "dim=64 adam-rate=0.005" },

  /* Numbers over many symbols are most likely measurements, whose noise a long run would learn. */
  { has_measurements, "steps=2000" },

  /* A small code is easier to look at, so it is only as large as the task needs. */
  { is_tiny_task, "dim=8" },
  { has_few_symbols, "dim=16" },
  { has_few_trees, "batch=16" },

  /* The error of a formal task often stays flat for a long time before it falls, so the run is patient. */
  { always, "dim=32 optimizer=adam batch=32 adagrad-rate=0.05 sgd-rate=0.05 steps=8000 "
            "least-epochs=20 patience-share=0.5" },
};

/* The rules before this one say how the network sees the trees, which a family's own defaults may depend on.
 */
#define N_SHAPE_RULES 2

/* Keys that are not settings of the model go to @hints. */
static void
follow_rule (const char *rule, EspSettings *settings, EspSettings *hints)
{
  g_auto (GStrv) words = g_strsplit_set (rule, " =", -1);

  for (char **key = words; *key != NULL; key += 2)
    esp_settings_suggest (esp_catalogue_find (settings, *key) != NULL ? settings : hints, key[0], key[1]);
}

/* 1, 2 or 5 times a power of ten. */
static double
round_down (double value)
{
  const double power = pow (10, floor (log10 (value)));

  return power * (value >= 5 * power ? 5 : value >= 2 * power ? 2 : 1);
}

static double
count_epochs (const EspSettings *settings, const EspSettings *hints, const EspDataset *data)
{
  const guint batch = esp_settings_get_whole (settings, "batch");
  const double n_batches = batch > 0 ? ceil ((double) data->n_trees / batch) : 1;
  const double wanted =
      MIN (esp_settings_get_real (hints, "steps") / n_batches, NODES_PER_RUN / data->nodes->len);
  const double least = esp_settings_get_real (hints, "least-epochs");
  const double most = esp_settings_get_real (hints, "most-epochs");

  return most > 0 ? round (CLAMP (wanted, least, most)) : round_down (CLAMP (wanted, least, MAX_EPOCHS));
}

/* Unless a rule says otherwise, the rate halves four times over the run. */
static void
suggest_schedule (EspSettings *settings, const EspSettings *hints, const EspDataset *data)
{
  const char *optimizer = esp_settings_get (settings, "optimizer");
  g_autofree char *rate = g_strconcat (optimizer, "-rate", NULL),
                  *decay = g_strconcat (optimizer, "-decay", NULL);
  const double epochs = count_epochs (settings, hints, data);

  esp_settings_suggest (settings, "rate", esp_settings_get (hints, rate));
  esp_settings_suggest (settings, "decay", esp_settings_get (hints, decay));
  if (esp_settings_get (settings, "epochs") == NULL)
    esp_settings_suggest_number (settings, "patience",
                                 MAX (4, round (epochs * esp_settings_get_real (hints, "patience-share"))));
  esp_settings_suggest_number (settings, "epochs", epochs);
  if (esp_settings_is (hints, "usual-optimizer", optimizer))
    esp_settings_suggest_number (settings, "anneal",
                                 floor (MAX (epochs, esp_settings_get_real (settings, "epochs")) / 4));
}

void
esp_defaults_suggest (EspSettings *settings, const EspDataset *data)
{
  const Facts facts = facts_of (settings, data);
  g_autoptr (EspSettings) hints = esp_settings_new ();

  esp_settings_suggest (settings, "target-kind", esp_target_suggest_kind (data));
  if (esp_settings_get_whole (settings, "folds") > 1 && esp_settings_get (settings, "group-column") == NULL
      && esp_target_of (data, settings)->main_count == ESP_COUNT_RIGHT && !data->tree_targets)
    esp_settings_suggest (settings, "split", "stratified");
  esp_settings_suggest (settings, "targets", data->inner_targets ? "nodes" : "root");
  esp_settings_set (hints, "usual-optimizer", has_words (&facts) ? "adagrad" : "adam");
  if (esp_settings_is (settings, "optimizer", "rprop"))
    esp_settings_suggest (settings, "batch", "0");
  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      if (i == N_SHAPE_RULES && facts.family->suggest != NULL)
        facts.family->suggest (settings, data);
      if (rules[i].applies (&facts))
        follow_rule (rules[i].settings, settings, hints);
    }
  suggest_schedule (settings, hints, data);
}

static double
mean_height (const EspDataset *data)
{
  double sum = 0;

  for (guint t = 0; t < data->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (data, t);

      sum += tree.nodes[esp_tree_root (&tree)].height;
    }
  return sum / data->n_trees;
}

const char *
esp_defaults_choose_model (const EspSettings *chosen, const EspDataset *data)
{
  const Facts facts = facts_of (chosen, data);
  const gboolean asks_for_plain_f =
      esp_settings_get (chosen, "hidden") != NULL || esp_settings_get (chosen, "activation") != NULL;
  const gboolean is_deep =
      data->fan_out > WIDE_FAN_OUT || (data->fan_out > 1 && mean_height (data) >= DEEP_HEIGHT);

  if (is_series (&facts))
    return "recurrent";
  if (esp_names_count (data->targets) == 0)
    return "lraam";
  if (asks_for_plain_f || data->tree_targets || esp_dataset_has_molecules (data))
    return "folding";

  /* Gates carry the gradient down long paths. Wide trees become deep when they are binarised. */
  return has_words (&facts) || is_deep ? "tree-lstm" : "folding";
}
