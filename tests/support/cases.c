#include "cases.h"

#include "train/run.h"

/* Nils between children, values on some labels, a lone leaf, equal subtrees, and a tree without a target. */
#define HYBRID(A, B, C)                                                                                      \
  "tree\ttarget\n"                                                                                           \
  "f(g(a, nil, b), x{0.5,-2}, a)\t" A "\n"                                                                   \
  "g(nil, f(x{1.5,3}, y{4}))\t" B "\n"                                                                       \
  "b\t" C "\n"                                                                                               \
  "f(g(a, nil, b), g(a, nil, b))\t" B "\n"                                                                   \
  "g(y{-1})\t\n"

static const char classes[] = HYBRID ("red", "green", "blue");
static const char numbers[] = HYBRID ("0.5", "-3.25", "12");
static const char trees[] = HYBRID ("p(q, r{2})", "p(nil, p(r{-1}))", "q");
static const char symbolic[] = "tree\ttarget\nf(g(a, b), a)\tyes\ng(nil, f(a, b))\tno\nb\tno\n"
                               "f(g(a, b), g(a, b))\tyes\nf(g(a, b), a)\tno\nf(a, g(a, b))\tyes\n";
static const char sentiment[] = "(3 (2 not) (1 (1 very) (0 bad)))\n(4 (4 good) (2 (2 a) (2 film)))\n(0 bad)\n"
                                "(1 (1 (1 very) (0 bad)) (3 film))\n";
static const char chains[] = "tree\ttarget\na(b{1}(a(c)))\tyes\nb{-2}\tno\nc(c(b{0.5}))\tno\na(c)\tyes\n";
static const char plain_chains[] = "tree\ttarget\na(b(a(c)))\tyes\nb\tno\nb(a(c))\tno\na(c)\tyes\n";

static const Case cases[] = {
  { "folding/classes", classes, "dim=3" },
  { "folding/symbolic", symbolic, "dim=9" },
  { "folding/numbers", numbers, "dim=3 head-hidden=4,2" },
  { "folding/trees", trees, "dim=3 decoder-dim=2" },
  { "folding/trees-hidden", trees, "dim=2 decoder-dim=3 decoder-hidden=4 head-hidden=3" },
  { "folding/every-node", sentiment, "dim=8" },
  { "folding/every-node-numbers", sentiment, "dim=3 target-kind=number head-hidden=2" },
  { "folding/root-only", sentiment, "dim=3 targets=root" },
  { "folding/hidden", classes, "dim=2 hidden=5,3" },
  { "folding/embed", classes, "dim=3 embed=2" },
  { "folding/logistic", classes, "dim=3 activation=logistic head-hidden=3 head-activation=logistic" },
  { "folding/relu", classes, "dim=5 activation=relu head-hidden=5 head-activation=relu" },
  { "folding/identity", numbers, "dim=3 activation=identity head-hidden=2 head-activation=identity" },
  { "folding/binarised", classes, "dim=3 binarise=sibling" },
  { "folding/sum", classes, "dim=3 children=sum hidden=2" },
  { "folding/sum-every-node", sentiment, "dim=9 children=sum embed=2" },
  { "folding/quadratic", sentiment, "dim=3 loss=quadratic" },
  { "recurrent/bptt", chains, "model=recurrent dim=4 activation=tanh" },
  { "recurrent/rtrl", chains, "model=recurrent dim=4 gradient=rtrl" },
  { "recurrent/rtrl-symbolic", plain_chains, "model=recurrent dim=3 gradient=rtrl activation=tanh" },
  { "recurrent/rtrl-trees", numbers, "model=recurrent dim=3 gradient=rtrl activation=logistic" },
  { "tree-lstm/positional", classes, "model=tree-lstm dim=2" },
  { "tree-lstm/symbolic", symbolic, "model=tree-lstm dim=5" },
  { "tree-lstm/sum", numbers, "model=tree-lstm dim=3 children=sum" },
  { "tree-lstm/sum-symbolic", symbolic, "model=tree-lstm dim=3 children=sum" },
  { "tree-lstm/every-node", sentiment, "model=tree-lstm dim=4 embed=3" },
  { "tree-lstm/sum-every-node", sentiment, "model=tree-lstm dim=3 children=sum embed=2" },
  { "tree-lstm/trees", trees, "model=tree-lstm dim=2 decoder-dim=2" },
  { "raam/truncated", symbolic, "model=raam dim=3 head-hidden=none", ESP_PHASE_CODER },
  { "raam/full", classes, "model=raam dim=2 gradient=full head-hidden=none", ESP_PHASE_CODER },
  { "lraam/truncated", classes, "model=lraam dim=3 head-hidden=none", ESP_PHASE_CODER },
  { "lraam/full", symbolic, "model=lraam dim=3 gradient=full head-hidden=none", ESP_PHASE_CODER },
  { "lraam/distance", classes, "model=lraam dim=3 stop=distance head-hidden=none", ESP_PHASE_CODER },
  { "lraam/full-distance", classes,
    "model=lraam dim=3 gradient=full stop=distance threshold=0.45 head-hidden=none", ESP_PHASE_CODER },
  { "lraam/hidden", classes, "model=lraam dim=2 hidden=3 decoder-hidden=3 embed=2 head-hidden=none",
    ESP_PHASE_CODER },
  { "lraam/head", classes, "model=lraam dim=3 head-hidden=3", ESP_PHASE_HEAD },
  { "lraam/quadratic", classes, "model=lraam dim=3 loss=quadratic head-hidden=none", ESP_PHASE_CODER },
  { "pollack/truncated", symbolic, "model=pollack dim=3 head-hidden=none", ESP_PHASE_CODER },
  { "pollack/head", symbolic, "model=pollack dim=4 decoder-hidden=2 head-hidden=none", ESP_PHASE_HEAD },
  { "reservoir/mean", classes, "model=reservoir dim=4", ESP_PHASE_HEAD },
  { "reservoir/sum-every-node", sentiment, "model=reservoir dim=3 children=sum", ESP_PHASE_HEAD },
  { "reservoir/root", numbers, "model=reservoir dim=3 readout=root", ESP_PHASE_HEAD },
  { "hrr/permuted", classes, "model=hrr dim=8 head-hidden=2", ESP_PHASE_HEAD },
  { "hrr/printed-odd", numbers, "model=hrr dim=7 binding=printed roles=gaussian head-hidden=none",
    ESP_PHASE_HEAD },
  { "hrr/every-node", sentiment, "model=hrr dim=6 head-hidden=none", ESP_PHASE_HEAD },
  { "hrr/trees", trees, "model=hrr dim=6 decoder-dim=2", ESP_PHASE_HEAD },
  { "tensor/classes", classes, "model=tensor head-hidden=none", ESP_PHASE_HEAD },
  { "tensor/every-node", sentiment, "model=tensor head-hidden=2", ESP_PHASE_HEAD },
};

void
cases_add (const char *folder, GTestDataFunc test)
{
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat (folder, "/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test);
    }
}

EspProblem *
case_get_problem (const Case *self)
{
  g_autoptr (EspDataset) dataset = esp_test_read (self->trees);

  return esp_test_problem (dataset, self->settings);
}

EspWeights *
stirred_weights (const EspProblem *problem)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  EspWeights *weights = esp_problem_draw_weights (problem);

  for (guint i = 0; i < problem->net->tensors->len; i++)
    {
      const EspTensor *tensor = esp_net_get_tensor (problem->net, i);

      for (gsize w = 0; tensor->owner != ESP_OWNER_NOBODY && w < tensor->rows * tensor->columns; w++)
        weights->values[tensor->offset + w] += (float) g_rand_double_range (random, -0.3, 0.4);
    }
  return weights;
}

gboolean
learns_in (const EspTensor *tensor, EspPhase phase)
{
  return tensor->owner == ESP_OWNER_CODER ? phase != ESP_PHASE_HEAD
                                          : tensor->owner == ESP_OWNER_HEAD && phase != ESP_PHASE_CODER;
}

EspDataset *
generate (const char *name, guint count, guint min_height, guint max_height, guint seed)
{
  g_autoptr (GError) error = NULL;
  const EspTask *task = esp_task_find (name, NULL);
  EspDataset *dataset = esp_task_generate (
      task, &(EspRequest){ count, min_height, max_height, seed, task->defaults.size }, &error);

  g_assert_no_error (error);
  return dataset;
}

EspSnapshot *
train (const EspProblem *problem)
{
  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);

  return esp_run_to_end (start, NULL, NULL, NULL);
}

void
assert_same_weights (const EspWeights *a, const EspWeights *b)
{
  g_assert_cmpmem (a->values, a->count * sizeof (float), b->values, b->count * sizeof (float));
}
