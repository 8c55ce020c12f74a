/* The session's view keys, and the tree and the target that they choose. */
#include "base/text.h"
#include "notation/term.h"
#include "session/session-private.h"
#include "session/view-state.h"
#include "tree/word-order.h"

const char *
esp_session_get_view (EspSession *self, const char *key)
{
  return esp_view_state_get (self->project->view, key);
}
const EspSettings *
esp_session_get_views (EspSession *self)
{
  return self->project->view;
}
const EspDataset *
esp_session_get_tree (EspSession *self)
{
  return self->tree;
}

gboolean
esp_session_get_example (EspSession *self, EspSet *set, guint *index)
{
  esp_view_state_get_example (self->project, set, index);
  return esp_session_get_view (self, "tree") == NULL;
}

guint
esp_session_get_target_column (EspSession *self)
{
  const EspDataset *trees = self->project->data.sets[ESP_TRAIN];
  const guint count = trees != NULL ? esp_dataset_count_target_columns (trees) : 0;

  return (guint) CLAMP (esp_view_state_get_number (self->project->view, "target-column", 1), 1,
                        MAX (count, 1))
         - 1;
}

void
esp_session_clear_shown_run (EspSession *self)
{
  g_clear_pointer (&self->whole_problem, esp_problem_unref);
  g_clear_pointer (&self->shown_problem, esp_problem_unref);
  g_clear_pointer (&self->whole_run, esp_snapshot_unref);
  g_clear_pointer (&self->shown_run, esp_snapshot_unref);
}

void
esp_session_offer_shown_problem (EspSession *self, const EspProblem *whole, guint column,
                                 const EspProblem *shown)
{
  esp_session_clear_shown_run (self);
  self->whole_problem = esp_problem_ref (whole);
  self->shown_problem = esp_problem_ref (shown);
  self->shown_column = column;
}

const EspSnapshot *
esp_session_get_snapshot (EspSession *self)
{
  const EspSnapshot *run = self->project->snapshot;

  if (run == NULL || run->problem->net->schema.n_columns == 0)
    return run;

  const guint column = esp_session_get_target_column (self);
  if (run->problem != self->whole_problem || column != self->shown_column)
    {
      g_autoptr (EspProblem) shown = esp_problem_select_target (run->problem, column);

      esp_session_offer_shown_problem (self, run->problem, column, shown);
    }
  if (run != self->whole_run)
    {
      g_clear_pointer (&self->whole_run, esp_snapshot_unref);
      g_clear_pointer (&self->shown_run, esp_snapshot_unref);
      self->whole_run = esp_snapshot_ref (run);
      self->shown_run = esp_snapshot_select_target (run, self->shown_problem);
    }
  return self->shown_run;
}

typedef struct
{
  EspProblem *whole; /* (nullable) */
  guint column;
  EspProblem *shown;
} Selection;

static void
select_target (gpointer data, EspProgress *progress)
{
  Selection *job = data;

  if (job->whole != NULL)
    job->shown = esp_problem_select_target (job->whole, job->column);
}

static void
on_target_selected (gpointer data, gpointer session)
{
  const Selection *job = data;

  if (job->shown != NULL)
    esp_session_offer_shown_problem (session, job->whole, job->column, job->shown);
  esp_session_set_view (session, "target-column", esp_numeral_fixed (job->column + 1.0, 0).text);
}

static void
selection_free (gpointer data)
{
  Selection *job = data;

  g_clear_pointer (&job->whole, esp_problem_unref);
  g_clear_pointer (&job->shown, esp_problem_unref);
  g_free (job);
}

void
esp_session_show_target_column (EspSession *self, guint column)
{
  static const EspJobKind kind = { select_target, on_target_selected, selection_free };
  const EspSnapshot *run = self->project->snapshot;
  const Selection job = { run != NULL ? esp_problem_ref (run->problem) : NULL, column };

  esp_worker_cancel (self->selector);
  esp_worker_submit (self->selector, &kind, g_memdup2 (&job, sizeof job));
}

void
esp_session_find_tree (EspSession *self)
{
  g_autoptr (EspDataset) tree = esp_session_has_data (self) ? esp_view_state_make_tree (self->project) : NULL;

  g_clear_pointer (&self->tree, esp_dataset_unref);
  if (tree != NULL && esp_dataset_count_target_columns (tree) > 1)
    self->tree = esp_dataset_select_target (tree, esp_session_get_target_column (self));
  else
    self->tree = g_steal_pointer (&tree);
}

static void
show_named_tree (EspSession *self)
{
  esp_session_find_tree (self);
  g_signal_emit_by_name (self, "tree-changed");
}

void
esp_session_set_view (EspSession *self, const char *key, const char *value)
{
  g_return_if_fail (esp_view_key_exists (key));

  if (g_strcmp0 (value, esp_session_get_view (self, key)) == 0)
    return;
  esp_view_state_set (self->project->view, key, value);
  if (g_str_equal (key, "target-column"))
    {
      show_named_tree (self);
      g_signal_emit_by_name (self, "run-changed");
    }
  if (g_strv_contains ((const char *const[]){ "tree", "word-order", "target", "set", "index", NULL }, key))
    show_named_tree (self);
  g_signal_emit (self, g_signal_lookup ("view-changed", ESP_TYPE_SESSION), g_quark_try_string (key), key);
}

void
esp_session_show_example (EspSession *self, EspSet set, guint index)
{
  EspSettings *view = self->project->view;

  esp_view_state_set (view, "tree", NULL);
  esp_view_state_set (view, "target", NULL);
  esp_view_state_set (view, "set", esp_set_names[set]);
  esp_view_state_set (view, "index", esp_numeral_fixed (index + 1.0, 0).text);
  show_named_tree (self);
}

void
esp_session_show_tree (EspSession *self, const EspDataset *tree)
{
  const EspTree shown = esp_dataset_get_tree (tree, 0);
  g_autofree char *term = esp_term_to_string (&shown), *order = esp_word_order_write (&shown);

  esp_view_state_set (self->project->view, "tree", term);
  esp_view_state_set (self->project->view, "word-order", order);
  esp_view_state_set (self->project->view, "target", esp_tree_get_target (&shown, esp_tree_root (&shown)));
  show_named_tree (self);
}
