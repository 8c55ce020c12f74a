/* Clusters a trained network's codes with k-means, and reads an automaton off the clusters. */
#include "lab/constructions/extraction.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "net/target.h"

#define SAMPLE_SIZE 1500
#define MAX_TRIED_CLUSTERS 24
#define ROUNDS 20

typedef struct
{
  const EspSnapshot *network;
  const GArray *kinds;
  const EspDataset *trees;
  const EspAnswers *sample;

  guint n_clusters;
  double *centres;               /* [n_clusters, width] */
  guint *cluster_of;             /* [sample->count] */
  guint typical[ESP_MAX_STATES]; /* the tree nearest to each centre */
} Clusters;

static double
distance_to (const Clusters *self, guint cluster, const float *code)
{
  double sum = 0;

  for (gsize i = 0; i < self->sample->width; i++)
    {
      const double difference = code[i] - self->centres[cluster * self->sample->width + i];

      sum += difference * difference;
    }
  return sum;
}

static guint
find_nearest (const Clusters *self, const float *code, double *distance)
{
  guint nearest = 0;

  *distance = INFINITY;
  for (guint cluster = 0; cluster < self->n_clusters; cluster++)
    {
      const double own = distance_to (self, cluster, code);

      if (own < *distance)
        {
          *distance = own;
          nearest = cluster;
        }
    }
  return nearest;
}

static const float *
get_code (const EspAnswers *answers, guint tree)
{
  return answers->codes + tree * answers->width;
}

/* k-means++: a new centre is a code, drawn by its squared distance from the others. FALSE if none is left. */
static gboolean
add_centre (Clusters *self, GRand *random)
{
  double total = 0, distance = 1;
  guint chosen = ESP_NONE;

  for (guint t = 0; t < self->sample->count; t++)
    {
      if (self->n_clusters > 0)
        find_nearest (self, get_code (self->sample, t), &distance);
      total += distance;
      if (g_rand_double (random) * total < distance)
        chosen = t;
    }
  for (gsize i = 0; chosen != ESP_NONE && i < self->sample->width; i++)
    self->centres[self->n_clusters * self->sample->width + i] = get_code (self->sample, chosen)[i];
  self->n_clusters += chosen != ESP_NONE;
  return chosen != ESP_NONE;
}

static void
settle (Clusters *self)
{
  const gsize width = self->sample->width;
  double distance;

  for (guint round = 0; round < ROUNDS; round++)
    {
      guint sizes[ESP_MAX_STATES] = { 0 };

      for (guint t = 0; t < self->sample->count; t++)
        self->cluster_of[t] = find_nearest (self, get_code (self->sample, t), &distance);
      for (guint t = 0; t < self->sample->count; t++)
        {
          double *centre = self->centres + self->cluster_of[t] * width;
          const guint size = ++sizes[self->cluster_of[t]];

          for (gsize i = 0; i < width; i++)
            centre[i] += (get_code (self->sample, t)[i] - centre[i]) / size;
        }
    }
  for (guint cluster = 0; cluster < self->n_clusters; cluster++)
    {
      guint *best = &self->typical[cluster];

      *best = 0;
      for (guint t = 1; t < self->sample->count; t++)
        if (distance_to (self, cluster, get_code (self->sample, t))
            < distance_to (self, cluster, get_code (self->sample, *best)))
          *best = t;
    }
}

static double
count_rules (const GArray *kinds, guint n_states)
{
  double count = 0;

  for (guint i = 0; i < kinds->len; i++)
    count += pow (n_states, __builtin_popcount (g_array_index (kinds, EspNodeKind, i).places));
  return count;
}

/* Adds every rule of @kind, and for each a tree: the symbol over the typical trees of its states. */
static void
add_probes (const Clusters *self, const EspNodeKind *kind, EspAutomaton *automaton, EspBuilder *builder)
{
  for (guint instance = 0;; instance++)
    {
      EspRule rule = esp_rule_new (esp_names_add (automaton->symbols, kind->symbol));
      guint rest = instance, arity = 0;

      for (; kind->places >> arity != 0; arity++)
        if (kind->places >> arity & 1)
          {
            rule.children[arity] = rest % self->n_clusters;
            rest /= self->n_clusters;
          }
      if (rest > 0)
        return;
      for (guint slot = 0; slot < arity; slot++)
        if (rule.children[slot] == ESP_NONE)
          esp_builder_push_nil (builder, NULL);
        else
          {
            const EspTree tree = esp_dataset_get_tree (self->trees, self->typical[rule.children[slot]]);

            esp_builder_push_subtree (builder, &tree, esp_tree_root (&tree), NULL);
          }
      esp_builder_push (builder, esp_builder_label (builder, kind->symbol), arity, NULL);
      esp_builder_end_tree (builder, NULL, NULL);
      esp_automaton_add (automaton, &rule);
    }
}

/* A rule leads to the cluster in which the network puts the rule's tree. */
static EspAutomaton *
read_off (const Clusters *self, guint merged[ESP_MAX_STATES], GError **error)
{
  g_autoptr (EspAutomaton) automaton = esp_automaton_new ();
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  double distance;

  for (guint cluster = 0; cluster < self->n_clusters; cluster++)
    {
      g_autofree char *name = g_strdup_printf ("%u", cluster);

      esp_names_add (automaton->states, name);
      automaton->answer_of[cluster] =
          esp_names_add (automaton->answers, g_ptr_array_index (self->sample->texts, self->typical[cluster]));
    }
  for (guint i = 0; i < self->kinds->len; i++)
    add_probes (self, &g_array_index (self->kinds, EspNodeKind, i), automaton, builder);

  g_autoptr (EspDataset) probes = esp_builder_finish (builder);
  g_autoptr (EspAnswers) answers = esp_trial_ask (self->network, probes, error);
  if (answers == NULL)
    return NULL;
  for (guint i = 0; i < automaton->rules->len; i++)
    ((EspRule *) g_ptr_array_index (automaton->rules, i))->state =
        find_nearest (self, get_code (answers, i), &distance);
  return esp_automaton_minimise (automaton, merged);
}

static guint
count_agreements (const Clusters *self, const EspAutomaton *automaton)
{
  guint count = 0;

  for (guint t = 0; t < self->trees->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (self->trees, t);
      g_autofree char *answer = esp_automaton_label (&tree, t, automaton);

      count += strcmp (answer, g_ptr_array_index (self->sample->texts, t)) == 0;
    }
  return count;
}

static guint
get_places (const EspTree *tree, guint node)
{
  guint places = 0;

  for (guint c = esp_tree_last_child (tree, node); c != ESP_NONE; c = esp_tree_previous_sibling (tree, c))
    places |= 1u << tree->nodes[c].slot;
  return places;
}

/* Returns: (transfer full): whole training trees, and small subtrees of them. Fills @kinds. */
static EspDataset *
draw_subtrees (const EspDataset *data, GArray *kinds, GRand *random)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  for (guint t = 0; t < data->n_trees && kinds->len <= ESP_MAX_RULES; t++)
    {
      const EspTree tree = esp_dataset_get_tree (data, t);

      for (guint node = 0; node < tree.n_nodes; node++)
        esp_kinds_add (kinds, esp_tree_get_symbol (&tree, node), get_places (&tree, node));
    }
  for (guint i = 0; i < SAMPLE_SIZE; i++)
    {
      const EspTree tree = esp_dataset_get_tree (data, esp_random_between (random, 0, data->n_trees - 1));

      esp_builder_add_subtree (
          builder, &tree,
          i % 2 == 0 ? esp_tree_root (&tree) : esp_random_between (random, 0, tree.n_nodes - 1), NULL);
    }
  return esp_builder_finish (builder);
}

static gboolean
check_network (const EspSnapshot *network, GError **error)
{
  const EspNet *net = network->problem->net;
  const EspDataset *data = network->problem->data.sets[ESP_TRAIN];

  if (!net->schema.target->has_classes || data->n_values > 0 || net->dims != NULL)
    return esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("an automaton needs a network that sorts trees of symbols into classes, with codes of one size"));
  return (data->fan_out <= ESP_MAX_PLACES && data->max_size <= 1000)
         || esp_fail (error, ESP_ERROR_LIMIT,
                      _ ("an automaton is read off trees of at most 1000 nodes and fan-out %u"),
                      ESP_MAX_PLACES);
}

static gboolean
try_clusters (EspExtraction *self, Clusters *clusters, guint wanted, GRand *random, EspProgress *progress,
              GError **error)
{
  const guint least = MAX (wanted, 2), most = wanted > 0 ? wanted : MAX_TRIED_CLUSTERS;
  guint best = 0, merged[ESP_MAX_STATES];

  if (count_rules (clusters->kinds, least) > ESP_MAX_RULES)
    return esp_fail (error, ESP_ERROR_LIMIT,
                     _ ("%u clusters over these symbols make more than %u transitions, which is the limit"),
                     least, ESP_MAX_RULES);
  for (guint count = MIN (least, most);
       count <= most && best < SAMPLE_SIZE && !esp_progress_is_cancelled (progress)
       && count_rules (clusters->kinds, count) <= ESP_MAX_RULES;
       count++)
    {
      for (clusters->n_clusters = 0; clusters->n_clusters < count;)
        if (!add_centre (clusters, random))
          break;
      settle (clusters);

      g_autoptr (EspAutomaton) automaton = read_off (clusters, merged, error);
      if (automaton == NULL)
        return FALSE;

      const guint agreements = count_agreements (clusters, automaton);
      if (self->automaton != NULL && agreements <= best)
        continue;
      best = agreements;
      g_clear_pointer (&self->automaton, esp_automaton_free);
      self->automaton = g_steal_pointer (&automaton);
      self->n_clusters = clusters->n_clusters;
      for (guint t = 0; t < SAMPLE_SIZE; t++)
        self->states[t] = merged[clusters->cluster_of[t]];
    }
  return !esp_progress_is_cancelled (progress) || esp_progress_report (progress, 1, error);
}

EspExtraction *
esp_extract (const EspSnapshot *network, guint n_clusters, GRand *random, EspProgress *progress,
             GError **error)
{
  if (!check_network (network, error))
    return NULL;

  g_autoptr (EspExtraction) self = g_new0 (EspExtraction, 1);
  g_autoptr (GArray) kinds = esp_kinds_new ();
  g_autoptr (EspDataset) trees = draw_subtrees (network->problem->data.sets[ESP_TRAIN], kinds, random);
  if ((self->sample = esp_trial_ask (network, trees, error)) == NULL)
    return NULL;

  g_autofree double *centres = g_new (double, ESP_MAX_STATES * self->sample->width);
  g_autofree guint *cluster_of = g_new (guint, SAMPLE_SIZE);
  Clusters clusters = { network, kinds, trees, self->sample, 0, centres, cluster_of };

  self->network = esp_snapshot_ref (network);
  self->states = g_new (guint, SAMPLE_SIZE);
  return try_clusters (self, &clusters, n_clusters, random, progress, error) ? g_steal_pointer (&self) : NULL;
}

void
esp_extraction_free (EspExtraction *self)
{
  g_clear_pointer (&self->automaton, esp_automaton_free);
  g_clear_pointer (&self->sample, esp_answers_free);
  g_clear_pointer (&self->network, esp_snapshot_unref);
  g_free (self->states);
  g_free (self);
}
