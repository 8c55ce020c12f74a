/* Turns the texts of a project's view into trees, views and options. */
#include "session/view-state.h"

#include "base/text.h"
#include "notation/term.h"
#include "session/setup.h"
#include "tree/builder.h"
#include "tree/word-order.h"

const char *
esp_view_state_get (const EspSettings *view, const char *key)
{
  g_return_val_if_fail (esp_view_key_exists (key), NULL);

  return esp_settings_get (view, key);
}

void
esp_view_state_set (EspSettings *view, const char *key, const char *value)
{
  g_return_if_fail (esp_view_key_exists (key));

  esp_settings_set (view, key, value);
  if (g_str_equal (key, "tree"))
    esp_settings_set (view, "word-order", NULL);
}

double
esp_view_state_get_number (const EspSettings *view, const char *key, double fallback)
{
  const char *text = esp_view_state_get (view, key);
  double number;

  return text != NULL && esp_parse_number (text, &number) ? number : fallback;
}

/* The first trees of a time series have too few past values to be worth looking at. */
static guint
find_first_example (const EspDataset *trees)
{
  guint index = 0;

  while (trees != NULL && trees->times.is_series
         && esp_dataset_get_tree (trees, index).n_nodes < trees->max_size)
    index++;
  return index;
}

void
esp_view_state_get_example (const EspProject *project, EspSet *set, guint *index)
{
  *set = ESP_TRAIN;
  for (EspSet other = 0; other < ESP_N_SETS; other++)
    if (esp_settings_is (project->view, "set", esp_set_names[other]) && project->data.sets[other] != NULL)
      *set = other;

  const EspDataset *trees = project->data.sets[*set];
  const double number = esp_view_state_get_number (project->view, "index", find_first_example (trees) + 1.0);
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
  const char *term = esp_view_state_get (project->view, "tree"),
             *target = esp_view_state_get (project->view, "target");
  const EspDataset *train = project->data.sets[ESP_TRAIN];
  g_autoptr (EspDataset) own = term != NULL ? esp_term_parse (term, NULL) : NULL;
  EspSet set;
  guint index;

  if (own != NULL)
    {
      const EspTree parsed = esp_dataset_get_tree (own, 0);
      g_autoptr (EspDataset) ordered =
          esp_word_order_apply (&parsed, esp_view_state_get (project->view, "word-order"));
      const EspTree tree = ordered != NULL ? esp_dataset_get_tree (ordered, 0) : parsed;
      g_autofree char *solved =
          target == NULL ? esp_setup_solve (esp_view_state_get (project->view, "task"), train, &tree) : NULL;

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
  const char *name = esp_view_state_get (view, esp_view_key_of_pane (pane));

  if (name == NULL && pane == ESP_PANE_TREE)
    {
      const EspViewKind *network = find_kind (esp_view_state_get (view, "view"), ESP_PANE_NETWORK, problem);

      name = network != NULL ? network->companion : NULL;

      /* The network's pane shows the tree of one atom, and the structure is where that atom is chosen. */
      if (problem != NULL && problem->net->schema.atom_depth > 0 && g_strcmp0 (name, "round-trip") != 0)
        name = "molecule";
      else if (g_strcmp0 (name, "tree") == 0 && esp_view_applies (esp_view_find ("drawing", NULL), problem))
        name = "drawing";
    }
  return find_kind (name, pane, problem);
}

static guint
get_choice (const EspSettings *view, const char *key)
{
  const EspSetting *setting = esp_view_key_get_setting (key);

  for (guint i = 0; setting->choices[i].name != NULL; i++)
    if (esp_settings_is (view, setting->key, setting->choices[i].name))
      return i;
  return 0;
}

EspViewOptions
esp_view_state_get_options (const EspSettings *view)
{
  const double depth = esp_view_state_get_number (view, "depth", 0);

  return (EspViewOptions){ .tree = { get_choice (view, "orientation"), get_choice (view, "nils"),
                                     (guint) CLAMP (depth, 0, ESP_MAX_HEIGHT), get_choice (view, "look"),
                                     get_choice (view, "detail") },
                           .log = get_choice (view, "log"),
                           .color_by = get_choice (view, "color-by"),
                           .hinton = get_choice (view, "hinton") };
}

static const char *
get_words (const EspSettings *view, const char *figure, const char *part)
{
  g_autofree char *key = g_strconcat (figure, "/", part, NULL);

  return g_intern_string (esp_view_state_get (view, key));
}

const char *
esp_view_state_get_class_names (const EspSettings *view)
{
  return g_intern_string (esp_view_state_get (view, "class-names"));
}

EspWording
esp_view_state_get_wording (const EspSettings *view, const char *figure)
{
  return (EspWording){ get_words (view, figure, "title"),        get_words (view, figure, "x-label"),
                       get_words (view, figure, "y-label"),      esp_view_state_get_class_names (view),
                       get_words (view, figure, "legend-names"), get_choice (view, "serif") };
}

EspCodeEdit
esp_view_state_get_code_edit (const EspSettings *view)
{
  const char *other = esp_view_state_get (view, "other");
  const double blend = esp_view_state_get_number (view, "blend", 0),
               noise = esp_view_state_get_number (view, "noise", 0);

  return (EspCodeEdit){ other != NULL ? esp_term_parse (other, NULL) : NULL, CLAMP (blend, 0, 1),
                        CLAMP (noise, 0, 100) };
}
