/* Trains a folding network on generated drawings, and tries it on new ones. */
#include "lab/applications/regions.h"

#include <glib/gi18n.h>

#include "lab/sample.h"
#include "notation/term.h"

#define TEST_DRAWINGS 200
#define MAX_NODES 40

/* clang-format off */
static const EspSetting *const settings[] = {
  &(const EspSetting){ "drawing", N_("Drawing"),
    N_("Which of the new drawings is shown, unless a tree is given"), ESP_WHOLE ("1", 1, TEST_DRAWINGS) },
  &(const EspSetting){ "count", N_("Examples"),
    N_("How many drawings the network is trained on"), ESP_WHOLE ("200", 8, 1e4) },
  &(const EspSetting){ "dim", N_("Code size"),
    N_("The code size of the network that is trained"), ESP_WHOLE ("12", 1, 64) },
  &(const EspSetting){ "epochs", N_("Epochs"),
    N_("How long each network is trained"), ESP_WHOLE ("40", 1, 1e5) },
  &esp_bench_seed,
  NULL };
static const EspColumn columns[] = {
  { "drawing", N_("Drawing") }, { "target", N_("Target") }, { "answer", N_("Answer") },
  { "probability", N_("Probability") }, { NULL } };
/* clang-format on */

/* Training and test drawings come from different seeds of the generator. */
static EspDataset *
generate (const EspSettings *chosen, gboolean for_test, GError **error)
{
  EspRequest request = esp_task_drawings.defaults;

  request.count = for_test ? TEST_DRAWINGS : esp_settings_get_whole (chosen, "count");
  request.seed = 2 * esp_settings_get_whole (chosen, "seed") + for_test;
  return esp_task_generate (&esp_task_drawings, &request, error);
}

static gboolean
choose_drawing (EspRegions *self, GError **error)
{
  EspSettings *chosen = self->outcome.settings;
  const EspTree drawn = esp_dataset_get_tree (self->test, esp_settings_get_whole (chosen, "drawing") - 1);
  g_autofree char *term = esp_term_to_string (&drawn);

  esp_settings_suggest (chosen, "tree", term);
  if ((self->dataset = esp_bench_read_tree (chosen, MAX_NODES, error)) == NULL)
    return FALSE;
  self->tree = esp_dataset_get_tree (self->dataset, 0);
  return (self->regions = esp_drawing_read (&self->tree, error)) != NULL;
}

static EspAnswers *
ask_about_parts (const EspRegions *self, const EspSnapshot *network, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  for (guint node = 0; node < self->tree.n_nodes; node++)
    esp_builder_add_subtree (builder, &self->tree, node, NULL);

  g_autoptr (EspDataset) parts = esp_builder_finish (builder);
  return esp_trial_ask (network, parts, error);
}

static void
report (EspRegions *self)
{
  EspOutcome *outcome = &self->outcome;
  const guint root = esp_tree_root (&self->tree);
  double n_right = 0;

  outcome->columns = columns;
  for (guint t = 0; t < TEST_DRAWINGS; t++)
    {
      const EspTree tree = esp_dataset_get_tree (self->test, t);

      n_right += self->answers->errors[t] == 0;
      esp_outcome_add_row (outcome, "[isso]", t + 1, esp_tree_get_target (&tree, esp_tree_root (&tree)),
                           g_ptr_array_index (self->answers->texts, t),
                           esp_number_value (self->answers->numbers[t]));
    }
  esp_outcome_add_fact (outcome, "regions", _ ("Regions"), json_integer (self->tree.n_nodes));
  esp_outcome_add_fact (outcome, "answer", _ ("The network’s answer"),
                        json_string (g_ptr_array_index (self->parts->texts, root)));
  esp_outcome_add_fact (outcome, "probability", _ ("Probability"),
                        esp_number_value (self->parts->numbers[root]));
  esp_outcome_add_fact (outcome, "test_trees", _ ("New drawings"), json_integer (TEST_DRAWINGS));
  esp_outcome_add_fact (outcome, "accuracy", _ ("Share recognised"), json_real (n_right / TEST_DRAWINGS));
}

static gboolean
run (EspOutcome *outcome, const EspBenchInput *input, GError **error)
{
  EspRegions *self = (EspRegions *) outcome;
  const EspSettings *chosen = input->settings;
  g_autoptr (EspDataset) examples = generate (chosen, FALSE, error);

  if (examples == NULL || (self->test = generate (chosen, TRUE, error)) == NULL
      || !choose_drawing (self, error))
    return FALSE;

  g_autoptr (EspSnapshot) network = esp_trial_train (
      &(EspTraining){ examples, input->progress, 0, 1, .memory = input }, error,
      "model=folding dim=%u target-kind=class optimizer=adam rate=0.01 batch=16 epochs=%u seed=%u",
      esp_settings_get_whole (chosen, "dim"), esp_settings_get_whole (chosen, "epochs"),
      esp_settings_get_whole (chosen, "seed"));
  if (network == NULL || (self->answers = esp_trial_ask (network, self->test, error)) == NULL
      || (self->parts = ask_about_parts (self, network, error)) == NULL)
    return FALSE;
  report (self);
  return TRUE;
}

static void
clear (EspOutcome *outcome)
{
  EspRegions *self = (EspRegions *) outcome;

  g_clear_pointer (&self->test, esp_dataset_unref);
  g_clear_pointer (&self->dataset, esp_dataset_unref);
  g_clear_pointer (&self->answers, esp_answers_free);
  g_clear_pointer (&self->parts, esp_answers_free);
  g_free (self->regions);
}

/* clang-format off */
const EspBench esp_bench_regions = {
  .name = "regions",
  .title = N_("Picture processing"),
  .summary = N_("Recognise small drawings from their trees of regions"),
  .source = N_("Hammer, “Recurrent networks for structured data”, section 1"),
  .theorem = N_("The survey names picture processing as an application, and states no theorem about it. A "
                "picture is a tree: each region’s children are the regions inside it, and each label "
                "holds a shape, a position and a size. Here a folding network learns to tell houses, "
                "faces, trucks and boats apart. The drawings are generated, and the task is Espalier’s "
                "own."),
  .heading = N_("Applications"),
  .sliders = { { "drawing", 1 } },
  .settings = settings,
  .texts = { { "tree", N_("Tree"), N_("A drawing, in which each region has its centre and size within its parent"),
               ESP_TEXT_TREE, NULL, { "drawing", "seed" } } },
  .size = sizeof (EspRegions), .run = run, .clear = clear,
};
/* clang-format on */
