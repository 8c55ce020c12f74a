/* The table of view keys, and the check of a view against it. */
#include "session/view-keys.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "compare/variants.h"
#include "notation/term.h"
#include "session/lab-request.h"
#include "train/catalogue.h"

/* clang-format off */
static const EspChoice no_yes[] = { { "no", N_ ("No") }, { "yes", N_ ("Yes") }, { NULL } };
static const EspChoice orientations[] = {
  { "best", N_ ("As fits") }, { "down", N_ ("Top-down") }, { "across", N_ ("Left to right") }, { NULL } };
static const EspChoice looks[] = {
  { "best", N_ ("As the data suggests") }, { "term", N_ ("Circles") }, { "sentence", N_ ("Words on a line") },
  { "arcs", N_ ("Dependency arcs") }, { "lengths", N_ ("Branches to scale") }, { "line", N_ ("Line plot") }, { NULL } };
static const EspChoice details[] = { { "best", N_ ("As fits") }, { "full", N_ ("Every neuron") }, { NULL } };
static const EspChoice colorings[] = {
  { "target", N_ ("Target") }, { "answer", N_ ("Answer") }, { "symbol", N_ ("Root symbol") },
  { "height", N_ ("Height") }, { NULL } };
static const EspChoice paces[] = {
  { "0", N_ ("Full speed") }, { "auto", N_ ("To watch") }, { "10", N_ ("10 batches/s") },
  { "1", N_ ("1 batch/s") }, { NULL } };

/* No form shows these, so they need no titles. */
static const EspChoice pages[] = { { "gallery" }, { "workbench" }, { "data" }, { "results" }, { "compare" }, { "lab" }, { NULL } };
static const EspChoice panes[] = { { "none" }, { "tree" }, { "network" }, { "error" }, { "score" }, { NULL } };
static const EspChoice sets[] = { { "train" }, { "valid" }, { "test" }, { NULL } };
static const EspChoice listed_sets[] = {
  { "all" }, { "train" }, { "valid" }, { "test" }, { "folds" }, { NULL } };
static const EspChoice histograms[] = { { "height" }, { "fan-out" }, { "symbols" }, { "targets" }, { NULL } };
static const EspChoice metrics[] = {
  { "accuracy" }, { "rmse" }, { "recovered" }, { "distance" }, { "error" }, { NULL } };
static const EspChoice axes[] = { { "epoch" }, { "time" }, { NULL } };
static const EspChoice tables[] = { { "comparison" }, { "comparison-by-height" }, { NULL } };
static const EspChoice budgets[] = { { "same", N_ ("The same") }, { "own", N_ ("Each its own") }, { NULL } };
static const EspChoice score_tables[] = {
  { "scores" }, { "scores-detail" }, { "test-detail" }, { "folds" }, { "folds-detail" }, { NULL } };
static const EspChoice result_plots[] = { { "curves" }, { "roc" }, { "held-out" }, { NULL } };

#define ONE_OF(list) .type = ESP_SETTING_CHOICE, .choices = list
#define WHOLE(least, greatest) .type = ESP_SETTING_WHOLE, .min = least, .max = greatest

const EspViewKey esp_view_keys[] = {
  { ESP_KEY_CHOICE, { "page", ONE_OF (pages) } },
  { ESP_KEY_PACE,
    { "pace", N_ ("Pace"), N_ ("Slow training down to watch it; what is learned stays the same"),
      ONE_OF (paces), .fallback = "auto" } },

  /* The tree on the workbench */
  { ESP_KEY_TERM, { "tree" } },
  { ESP_KEY_TEXT, { "target" } },
  { ESP_KEY_TEXT, { "word-order" } },
  { ESP_KEY_CHOICE, { "set", ONE_OF (sets) } },
  { ESP_KEY_NUMBER, { "index" } },
  { ESP_KEY_NUMBER, { "target-column" } },

  /* The workbench's pictures */
  { ESP_KEY_VIEW, { "tree-view" }, .pane = ESP_PANE_TREE },
  { ESP_KEY_VIEW, { "view" }, .pane = ESP_PANE_NETWORK },
  { ESP_KEY_VIEW, { "error-view" }, .pane = ESP_PANE_ERROR },
  { ESP_KEY_VIEW, { "score-view" }, .pane = ESP_PANE_SCORE },
  { ESP_KEY_CHOICE, { "maximise", ONE_OF (panes) } },
  { ESP_KEY_CHOICE, { "tree-pane", ONE_OF (no_yes) } },
  { ESP_KEY_CHOICE, { "network-pane", ONE_OF (no_yes) } },
  { ESP_KEY_CHOICE, { "error-pane", ONE_OF (no_yes) } },
  { ESP_KEY_CHOICE, { "score-pane", ONE_OF (no_yes) } },
  { ESP_KEY_NUMBER, { "step" } },
  { ESP_KEY_SELECTION, { "select" } },
  { ESP_KEY_NUMBER, { "atom" } },
  { ESP_KEY_NUMBER, { "noise" } },
  { ESP_KEY_NUMBER, { "blend" } },
  { ESP_KEY_TERM, { "other" } },

  /* The options of single views */
  { ESP_KEY_CHOICE,
    { "orientation", N_ ("Direction"), N_ ("Which way the tree grows"), ONE_OF (orientations), .fallback = "best" },
    { "tree", "round-trip", "unfolded", "backward", "answers", "decoding", "ranking" } },
  { ESP_KEY_CHOICE,
    { "look", N_ ("Style"), N_ ("How a tree is drawn. A style has no effect if the data lacks what it needs, such as branch lengths"),
      ONE_OF (looks), .fallback = "best" },
    { "tree", "unfolded", "backward", "answers", "ranking" } },
  { ESP_KEY_CHOICE,
    { "detail", N_ ("Detail"), N_ ("Keep whole copies of the network, to zoom into, even if they do not all fit"),
      ONE_OF (details), .fallback = "best" },
    { "unfolded", "folded" } },
  { ESP_KEY_CHOICE,
    { "nils", N_ ("Empty places"), N_ ("Draw nil, the empty tree, wherever a child is missing"),
      ONE_OF (no_yes), .fallback = "no" },
    { "tree" } },
  { ESP_KEY_NUMBER,
    { "depth", N_ ("Collapse at depth"), N_ ("Deeper subtrees become triangles; 0 shows all"),
      WHOLE (0, ESP_MAX_HEIGHT), .fallback = "0" },
    { "tree", "unfolded", "backward", "answers" } },
  { ESP_KEY_CHOICE,
    { "log", N_ ("Logarithmic"), N_ ("Give each power of ten the same height, so that small errors show"),
      ONE_OF (no_yes), .fallback = "no" },
    { "curve", "score" } },
  { ESP_KEY_CHOICE,
    { "color-by", N_ ("Colour by"), N_ ("What the colour and shape of a point stand for"),
      ONE_OF (colorings), .fallback = "target" },
    { "codes" } },
  { ESP_KEY_CHOICE,
    { "hinton", N_ ("Hinton diagram"), N_ ("Show the size of a weight as the size of a square"),
      ONE_OF (no_yes), .fallback = "no" },
    { "weights" } },

  /* The words of figures. A figure's own have the keys FIGURE/title and so on: see view-state.h. */
  { ESP_KEY_TEXT, { "class-names" } },
  { ESP_KEY_CHOICE, { "serif", ONE_OF (no_yes) } },

  /* The Data page */
  { ESP_KEY_CHOICE, { "listed", ONE_OF (listed_sets) } },
  { ESP_KEY_CHOICE, { "wrong-only", ONE_OF (no_yes) } },
  { ESP_KEY_CHOICE, { "histogram", ONE_OF (histograms) } },
  { ESP_KEY_CHOICE, { "labelling", ONE_OF (no_yes) } },

  /* The Results page */
  { ESP_KEY_CHOICE, { "results-table", ONE_OF (score_tables) } },
  { ESP_KEY_CHOICE, { "results-plot", ONE_OF (result_plots) } },
  { ESP_KEY_TEXT, { "overlay" } },

  /* The Compare page */
  { ESP_KEY_SETTING, { "compare-vary" } },
  { ESP_KEY_TEXT, { "compare-values" } },
  { ESP_KEY_NUMBER,
    { "compare-seeds", N_ ("Seeds for each"), N_ ("Train each from this many random starts, to see how much is luck"),
      WHOLE (1, ESP_MAX_SEEDS), .fallback = "1" } },
  { ESP_KEY_NUMBER,
    { "compare-epochs", N_ ("Epochs for all"),
      N_ ("Give every run this many epochs; left empty, they take the workbench’s"), WHOLE (1, 1e6) } },
  { ESP_KEY_CHOICE,
    { "compare-budget", N_ ("Budget"),
      N_ ("Whether every model gets the workbench’s epochs, batch and early stopping, or its own defaults"),
      ONE_OF (budgets), .fallback = "same" } },
  { ESP_KEY_NUMBER,
    { "compare-folds", N_ ("Folds for each"), N_ ("Cross-validate each over this many folds; 0 turns this off"),
      WHOLE (0, ESP_MAX_SEEDS), .fallback = "0" } },
  { ESP_KEY_CHOICE, { "compare-set", ONE_OF (sets) } },
  { ESP_KEY_CHOICE, { "compare-curves", ONE_OF (metrics) } },
  { ESP_KEY_CHOICE, { "compare-heights", ONE_OF (metrics) } },
  { ESP_KEY_CHOICE, { "compare-axis", ONE_OF (axes) } },
  { ESP_KEY_CHOICE, { "compare-table", ONE_OF (tables) } },

  /* The Lab. esp_lab_check_view() checks the names of the bench and its picture. */
  { ESP_KEY_TEXT, { "lab" } },
  { ESP_KEY_TEXT, { "lab-view" } },
  { ESP_KEY_NUMBER, { "lab-step" } },

  /* The program sets these itself: see player.h, setup.h and origin.h. */
  { ESP_KEY_TEXT, { "lesson" } },
  { ESP_KEY_NUMBER, { "lesson-step" } },
  { ESP_KEY_DATA, { "task" } },
  { ESP_KEY_DATA, { "train-origin" } },
  { ESP_KEY_DATA, { "valid-origin" } },
  { ESP_KEY_DATA, { "test-origin" } },
  { ESP_KEY_DATA, { "vectors-origin" } },
  { 0 },
};
/* clang-format on */

/* Returns: (nullable) */
static const EspViewKey *
find_key (const char *name)
{
  for (const EspViewKey *key = esp_view_keys; key->setting.key != NULL; key++)
    if (g_str_equal (key->setting.key, name))
      return key;
  return NULL;
}

gboolean
esp_view_key_exists (const char *name)
{
  const char *dot = strchr (name, '.'), *slash = strchr (name, '/');
  g_autofree char *bench = dot != NULL ? g_strndup (name, (gsize) (dot - name)) : NULL;

  if (slash != NULL)
    return g_strv_contains ((const char *const[]){ "title", "x-label", "y-label", "legend-names", NULL },
                            slash + 1);
  return bench != NULL ? esp_bench_find (bench, NULL) != NULL : find_key (name) != NULL;
}

const EspSetting *
esp_view_key_get_setting (const char *name)
{
  const EspViewKey *key = find_key (name);

  g_assert (key != NULL);
  return &key->setting;
}

const char *
esp_view_key_of_pane (EspPane pane)
{
  for (const EspViewKey *key = esp_view_keys; key->setting.key != NULL; key++)
    if (key->type == ESP_KEY_VIEW && key->pane == pane)
      return key->setting.key;
  g_assert_not_reached ();
}

GPtrArray *
esp_view_keys_list_options (const EspViewKind *kind)
{
  GPtrArray *options = g_ptr_array_new ();

  for (const EspViewKey *key = esp_view_keys; key->setting.key != NULL; key++)
    if (g_strv_contains (key->views, kind->name))
      g_ptr_array_add (options, (gpointer) &key->setting);
  return options;
}

static gboolean
check_choice (const EspViewKey *key, const char *value, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (const EspChoice *choice = key->setting.choices; choice != NULL && choice->name != NULL; choice++)
    g_strv_builder_add (builder, choice->name);
  for (const EspViewKind *view = esp_views; key->type == ESP_KEY_VIEW && view->name != NULL; view++)
    if (view->pane == key->pane)
      g_strv_builder_add (builder, view->name);

  g_auto (GStrv) names = g_strv_builder_end (builder);
  g_autofree char *list = g_strjoinv (", ", names);
  return g_strv_contains ((const char *const *) names, value)
         || esp_fail (error, ESP_ERROR_INPUT, _ ("the key “%s” takes one of %s, not “%s”"), key->setting.key,
                      list, value);
}

static gboolean
check_number (const EspViewKey *key, const char *value, GError **error)
{
  double number;

  return esp_parse_number (value, &number)
         || esp_fail (error, ESP_ERROR_INPUT, _ ("the key “%s” takes a number, not “%s”"), key->setting.key,
                      value);
}

static gboolean
check_term (const char *value, GError **error)
{
  g_autoptr (EspDataset) tree = esp_term_parse (value, error);

  return tree != NULL;
}

static gboolean
check_value (const EspViewKey *key, const char *value, GError **error)
{
  switch (key->type)
    {
    case ESP_KEY_CHOICE:
    case ESP_KEY_VIEW:
      return check_choice (key, value, error);
    case ESP_KEY_NUMBER:
      return check_number (key, value, error);
    case ESP_KEY_PACE:
      return g_str_equal (value, "auto") || check_number (key, value, error);
    case ESP_KEY_TERM:
      return check_term (value, error);
    case ESP_KEY_SELECTION:
      return g_regex_match_simple ("^ *[0-9]+(, *[0-9]+)? *$", value, 0, 0)
             || esp_fail (error, ESP_ERROR_INPUT,
                          _ ("the key “%s” takes a node, or a node and a neuron as in 4,1, not “%s”"),
                          key->setting.key, value);
    case ESP_KEY_SETTING:
      return esp_catalogue_find (NULL, value) != NULL
             || esp_fail (error, ESP_ERROR_INPUT, _ ("there is no setting “%s”"), value);
    default:
      return TRUE;
    }
}

static gboolean
refuse_key (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const EspViewKey *key = esp_view_keys; key->setting.key != NULL; key++)
    if (key->type != ESP_KEY_DATA && !g_str_has_prefix (key->setting.key, "lesson"))
      g_string_append_printf (names, "%s, ", key->setting.key);
  return esp_fail (error, ESP_ERROR_INPUT, _ ("“show” has no key “%s”; its keys are %sand BENCH.OPTION"),
                   name, names->str);
}

gboolean
esp_view_keys_check (const EspSettings *view, GError **error)
{
  g_autofree const char **names = esp_settings_list_keys (view);

  for (const char **name = names; *name != NULL; name++)
    {
      const EspViewKey *key = find_key (*name);

      if (!esp_view_key_exists (*name))
        return refuse_key (*name, error);
      if (key != NULL && !check_value (key, esp_settings_get (view, *name), error))
        return FALSE;
    }
  return esp_lab_check_view (view, error);
}
