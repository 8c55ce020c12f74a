#include "session/view-state.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "notation/term.h"
#include "session/setup.h"
#include "tree/builder.h"

const char *const esp_view_state_keys[ESP_N_PANES] = { "tree-view", "view", "error-view", "score-view" };

static const EspChoice no_yes[] = { { "no", N_ ("No") }, { "yes", N_ ("Yes") }, { NULL } };
static const EspChoice orientations[] = {
  { "best", N_ ("As fits") }, { "down", N_ ("Top-down") }, { "across", N_ ("Left to right") }, { NULL }
};
static const EspChoice colorings[] = { { "target", N_ ("Target") },
                                       { "answer", N_ ("Answer") },
                                       { "symbol", N_ ("Root symbol") },
                                       { "height", N_ ("Height") },
                                       { NULL } };

#define ONE_OF(list, first) .type = ESP_SETTING_CHOICE, .fallback = first, .choices = list

enum
{
  ORIENTATION,
  NILS,
  DEPTH,
  LOG,
  COLOR_BY,
  HINTON,
  N_OPTIONS
};

/* clang-format off */
static const struct
{
  EspSetting setting;
  const char *views;
} options[N_OPTIONS] = {
  { { "orientation", N_ ("Direction"), N_ ("Which way the tree grows"), ONE_OF (orientations, "best") },
    " tree round-trip unfolded backward answers " },
  { { "nils", N_ ("Empty places"), N_ ("Draw nil, the empty tree, wherever a child is missing"),
      ONE_OF (no_yes, "no") }, " tree " },
  { { "depth", N_ ("Collapse at depth"), N_ ("Deeper subtrees become triangles; 0 shows all"),
      .type = ESP_SETTING_WHOLE, .fallback = "0", .max = ESP_MAX_HEIGHT },
    " tree unfolded backward answers " },
  { { "log", N_ ("Logarithmic"), N_ ("Give each power of ten the same height, so that small errors show"),
      ONE_OF (no_yes, "no") }, " curve score " },
  { { "color-by", N_ ("Colour by"), N_ ("What the colour and shape of a point stand for"),
      ONE_OF (colorings, "target") }, " codes " },
  { { "hinton", N_ ("Hinton diagram"), N_ ("Show the size of a weight as the size of a square"),
      ONE_OF (no_yes, "no") }, " weights " },
};
/* clang-format on */

double
esp_view_state_get_number (const EspSettings *view, const char *key, double fallback)
{
  const char *text = esp_settings_get (view, key);
  double number;

  return text != NULL && esp_parse_number (text, &number) ? number : fallback;
}

void
esp_view_state_get_example (const EspProject *project, EspSet *set, guint *index)
{
  *set = ESP_TRAIN;
  for (EspSet other = 0; other < ESP_N_SETS; other++)
    if (esp_settings_is (project->view, "set", esp_set_names[other]) && project->data.sets[other] != NULL)
      *set = other;

  const EspDataset *trees = project->data.sets[*set];
  const double number = esp_view_state_get_number (project->view, "index", 1);
  *index = trees != NULL ? (guint) CLAMP (number, 1, trees->n_trees) - 1 : 0;
}

static EspDataset *
with_target (const EspTree *tree, const char *target, gboolean is_tree)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  esp_builder_set_tree_targets (builder, is_tree);
  esp_builder_push_subtree (builder, tree, esp_tree_root (tree), NULL);
  esp_builder_end_tree (builder, target, NULL);
  return esp_builder_finish (builder);
}

EspDataset *
esp_view_state_make_tree (const EspProject *project)
{
  const char *term = esp_settings_get (project->view, "tree"),
             *target = esp_settings_get (project->view, "target");
  const EspDataset *train = project->data.sets[ESP_TRAIN];
  g_autoptr (EspDataset) own = term != NULL ? esp_term_parse (term, NULL) : NULL;
  EspSet set;
  guint index;

  if (own != NULL)
    {
      const EspTree tree = esp_dataset_get_tree (own, 0);
      g_autofree char *solved =
          target == NULL ? esp_setup_solve (esp_settings_get (project->view, "task"), train, &tree) : NULL;

      return with_target (&tree, target != NULL ? target : solved, train->tree_targets);
    }
  esp_view_state_get_example (project, &set, &index);

  const EspTree example = esp_dataset_get_tree (project->data.sets[set], index);
  return esp_tree_extract (&example, esp_tree_root (&example));
}

static const EspViewKind *
find_kind (const char *name, EspPane pane, const EspProblem *problem)
{
  const EspViewKind *first = NULL;

  for (const EspViewKind *kind = esp_views; kind->name != NULL; kind++)
    if (kind->pane == pane && esp_view_applies (kind, problem)
        && (first == NULL || g_strcmp0 (kind->name, name) == 0))
      first = kind;
  return first;
}

const EspViewKind *
esp_view_state_get_kind (const EspSettings *view, EspPane pane, const EspProblem *problem)
{
  const char *name = esp_settings_get (view, esp_view_state_keys[pane]);

  if (name == NULL && pane == ESP_PANE_TREE)
    {
      const EspViewKind *network = find_kind (esp_settings_get (view, "view"), ESP_PANE_NETWORK, problem);

      name = network != NULL ? network->companion : NULL;
    }
  return find_kind (name, pane, problem);
}

GPtrArray *
esp_view_state_list_options (const EspViewKind *kind)
{
  GPtrArray *list = g_ptr_array_new ();
  g_autofree char *word = g_strconcat (" ", kind->name, " ", NULL);

  for (guint i = 0; i < N_OPTIONS; i++)
    if (strstr (options[i].views, word) != NULL)
      g_ptr_array_add (list, (gpointer) &options[i].setting);
  return list;
}

static guint
get_choice (const EspSettings *view, guint option)
{
  const EspSetting *setting = &options[option].setting;

  for (guint i = 0; setting->choices[i].name != NULL; i++)
    if (esp_settings_is (view, setting->key, setting->choices[i].name))
      return i;
  return 0;
}

EspViewOptions
esp_view_state_get_options (const EspSettings *view)
{
  const double depth = esp_view_state_get_number (view, options[DEPTH].setting.key, 0);

  return (EspViewOptions){ .tree = { get_choice (view, ORIENTATION), get_choice (view, NILS),
                                     (guint) CLAMP (depth, 0, ESP_MAX_HEIGHT) },
                           .log = get_choice (view, LOG),
                           .color_by = get_choice (view, COLOR_BY),
                           .hinton = get_choice (view, HINTON) };
}

EspCodeEdit
esp_view_state_get_code_edit (const EspSettings *view)
{
  const char *other = esp_settings_get (view, "other");
  const double blend = esp_view_state_get_number (view, "blend", 0),
               noise = esp_view_state_get_number (view, "noise", 0);

  return (EspCodeEdit){ other != NULL ? esp_term_parse (other, NULL) : NULL, CLAMP (blend, 0, 1),
                        CLAMP (noise, 0, 100) };
}
