/* Keeps the Data page up to date. One worker runs the network on every tree and builds the charts; another
 * searches and sorts. During training, the first pauses three times as long as it has worked, to leave the
 * processor to training. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "compare/held-out.h"
#include "data/data-page-private.h"
#include "net/target.h"
#include "session/saving.h"

#define LEAST_REST_MS 400

/* Data with more nodes than this is first listed without the network's answers, which take longer. */
#define QUICK_NODES 100000

typedef struct
{
  EspData data;
  EspProblem *problem;
  EspWeights *weights;
  EspFolds *folds; /* (nullable): they give the answers in the place of @weights */
  guint target;
  EspSet set;
  EspChart first; /* the charts before this one are still up to date */
  gboolean partial;

  EspListing *listing;
  EspFigure *charts[ESP_N_CHARTS];
  gint64 duration;
} Survey;

typedef struct
{
  EspListing *listing;
  EspQuery *query;
  GArray *numbers;
} Search;

static void
search_work (gpointer data, EspProgress *progress)
{
  Search *job = data;

  job->numbers = esp_query_run (job->query, job->listing, progress, NULL);
}

static char *
describe_count (const EspListing *listing, const GArray *numbers)
{
  const guint total = listing->count;
  guint n_wrong = 0;

  for (guint i = 0; i < numbers->len; i++)
    n_wrong += listing->entries[g_array_index (numbers, guint, i)].wrong;

  g_autofree char *trees =
      numbers->len == total
          ? g_strdup_printf (ngettext ("%u tree", "%u trees", total), total)
          : g_strdup_printf (ngettext ("%u of %u tree", "%u of %u trees", total), numbers->len, total);
  if (n_wrong == 0)
    return g_steal_pointer (&trees);
  if (listing->target->has_scale)
    return g_strdup_printf (ngettext ("%s, %u off by more than %s", "%s, %u off by more than %s", n_wrong),
                            trees, n_wrong, esp_numeral_rounded (listing->tolerance, 2).text);
  return g_strdup_printf (ngettext ("%s, %u wrong", "%s, %u wrong", n_wrong), trees, n_wrong);
}

static void
search_done (gpointer data, gpointer owner)
{
  const Search *job = data;
  EspDataPage *self = owner;
  const gboolean untrained =
      job->listing->answered && !self->lists_folds && esp_saving_warn_if_untrained (self->session) != NULL;
  g_autofree char *trees = describe_count (job->listing, job->numbers);
  g_autofree char *count =
      untrained ? g_strdup_printf (_ ("Untrained network: %s"), trees) : g_strdup (trees);

  esp_tree_list_show (ESP_TREE_LIST (self->list), job->listing, job->numbers, self->asked_anew);
  gtk_label_set_text (GTK_LABEL (self->count), count);
  self->asked_anew = FALSE;
}

static void
search_free (gpointer data)
{
  Search *job = data;

  esp_listing_unref (job->listing);
  esp_query_free (job->query);
  g_clear_pointer (&job->numbers, g_array_unref);
  g_free (job);
}

static void
submit_search (EspDataPage *self)
{
  static const EspJobKind kind = { search_work, search_done, search_free };

  if (self->listing != NULL)
    esp_worker_submit (self->searcher, &kind,
                       g_memdup2 (&(Search){ esp_listing_ref (self->listing), esp_query_copy (self->query) },
                                  sizeof (Search)));
}

void
esp_data_page_search (EspDataPage *self)
{
  if (self->listing != NULL && self->listing->data.sets[ESP_TRAIN]->nodes->len > QUICK_NODES)
    gtk_label_set_text (GTK_LABEL (self->count), _ ("Searching…"));
  self->asked_anew = TRUE;
  esp_worker_cancel (self->searcher);
  submit_search (self);
}

static void
survey_work (gpointer data, EspProgress *progress)
{
  Survey *job = data;
  const gint64 start = g_get_monotonic_time ();

  for (EspSet set = 0; job->problem == NULL && job->folds == NULL && set < ESP_N_SETS; set++)
    if (job->data.sets[set] != NULL)
      {
        g_autoptr (EspDataset) whole = job->data.sets[set];

        job->data.sets[set] = esp_dataset_select_target (whole, job->target);
      }
  job->listing = job->folds != NULL
                     ? esp_folds_list (job->folds, job->target)
                     : esp_listing_new (&job->data, job->problem, job->weights, progress, NULL);
  for (EspChart chart = job->first; chart < ESP_N_CHARTS && !esp_progress_is_cancelled (progress); chart++)
    job->charts[chart] = esp_chart_new (chart, job->listing, job->set);
  job->duration = g_get_monotonic_time () - start;
}

static void submit_survey (EspDataPage *self);

static void
end_rest (gpointer page)
{
  EspDataPage *self = page;

  self->rest = 0;
  submit_survey (self);
}

static void
survey_done (gpointer data, gpointer owner)
{
  Survey *job = data;
  EspDataPage *self = owner;

  g_clear_pointer (&self->listing, esp_listing_unref);
  g_clear_pointer (&self->problem, esp_problem_unref);
  self->listing = g_steal_pointer (&job->listing);
  self->problem = g_steal_pointer (&job->problem);
  self->set = job->set;
  for (EspChart chart = job->first; chart < ESP_N_CHARTS; chart++)
    {
      g_clear_pointer (&self->charts[chart], esp_figure_unref);
      self->charts[chart] = g_steal_pointer (&job->charts[chart]);
    }
  self->stale |= job->partial;
  self->rest = g_timeout_add_once (job->partial ? 0 : MAX (LEAST_REST_MS, (guint) (3 * job->duration / 1000)),
                                   end_rest, self);
  esp_data_page_show_charts (self);
  submit_search (self);
  esp_data_page_show_sets (self);
}

static void
survey_free (gpointer data)
{
  Survey *job = data;

  esp_data_clear (&job->data);
  g_clear_pointer (&job->problem, esp_problem_unref);
  g_clear_pointer (&job->folds, esp_folds_unref);
  g_clear_pointer (&job->weights, esp_weights_unref);
  g_clear_pointer (&job->listing, esp_listing_unref);
  for (EspChart chart = 0; chart < ESP_N_CHARTS; chart++)
    g_clear_pointer (&job->charts[chart], esp_figure_unref);
  g_free (job);
}

static void
submit_survey (EspDataPage *self)
{
  static const EspJobKind kind = { survey_work, survey_done, survey_free };
  const EspSnapshot *snapshot = esp_session_get_snapshot (self->session);
  const EspData *data = snapshot != NULL ? &snapshot->problem->data : esp_session_get_data (self->session);
  const EspFolds *folds = self->lists_folds ? esp_session_get_cross_validation (self->session) : NULL;
  const gboolean is_preparing =
      folds == NULL && snapshot == NULL && esp_session_get_trouble (self->session) == NULL;

  if (!self->stale || self->rest != 0 || is_preparing || esp_worker_is_busy (self->lister)
      || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  Survey *job = g_new0 (Survey, 1);
  esp_data_copy (&job->data, data);
  job->folds = folds != NULL ? esp_folds_ref (folds) : NULL;
  job->target = esp_session_get_target_column (self->session);
  job->problem = snapshot != NULL && folds == NULL ? esp_problem_ref (snapshot->problem) : NULL;
  job->set = self->query->set;
  job->first =
      job->problem != NULL && job->problem == self->problem && job->set == self->set ? ESP_CHART_ANSWERS : 0;
  job->partial = job->problem != NULL && job->problem != self->problem
                 && data->sets[ESP_TRAIN]->nodes->len > QUICK_NODES;
  job->weights = job->problem != NULL && !job->partial
                     ? esp_weights_ref (esp_session_get_weights (self->session))
                     : NULL;
  self->stale = FALSE;
  esp_worker_submit (self->lister, &kind, job);
}

void
esp_data_page_relist (EspDataPage *self)
{
  esp_worker_cancel (self->lister);
  g_clear_handle_id (&self->rest, g_source_remove);
  self->stale = TRUE;
  submit_survey (self);
}

void
esp_data_page_follow_folds (EspDataPage *self)
{
  const gboolean wanted = esp_session_get_cross_validation (self->session) != NULL
                          && g_strcmp0 (esp_session_get_view (self->session, "listed"), "folds") == 0;

  if (wanted == self->lists_folds)
    return;
  self->lists_folds = wanted;
  esp_data_page_relist (self);
}

static void
on_results_changed (EspDataPage *self)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "data.save-held-out",
                                 esp_session_get_cross_validation (self->session) != NULL);
  esp_data_page_follow_folds (self);
  esp_data_page_relist (self);
}

/* A run that has just stopped or just been made is shown at once, without the usual pause. */
static void
on_run_changed (EspDataPage *self)
{
  const EspSnapshot *snapshot = esp_session_get_snapshot (self->session);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "data.save-results", snapshot != NULL);
  if (self->lists_folds)
    return;
  self->stale = TRUE;
  if (snapshot == NULL || snapshot->status != ESP_RUNNING)
    esp_data_page_relist (self);
  else
    submit_survey (self);
}

static void
on_data_changed (EspDataPage *self)
{
  esp_worker_cancel (self->searcher);
  g_clear_pointer (&self->listing, esp_listing_unref);
  esp_data_page_relist (self);
}

void
esp_data_page_follow (EspDataPage *self)
{
  self->lister = esp_worker_new (self);
  self->searcher = esp_worker_new (self);
  g_object_connect (self->session, "swapped-signal::run-changed", on_run_changed, self,
                    "swapped-signal::data-changed", on_data_changed, self, "swapped-signal::results-changed",
                    on_results_changed, self, "swapped-signal::view-changed::target-column",
                    esp_data_page_relist, self, NULL);
  g_signal_connect_after (self, "map", G_CALLBACK (submit_survey), NULL);
  on_results_changed (self);
  on_run_changed (self);
}

void
esp_data_page_unfollow (EspDataPage *self)
{
  g_signal_handlers_disconnect_by_data (self->session, self);
  g_clear_handle_id (&self->rest, g_source_remove);
  g_clear_pointer (&self->lister, esp_worker_free);
  g_clear_pointer (&self->searcher, esp_worker_free);
  g_clear_pointer (&self->listing, esp_listing_unref);
  g_clear_pointer (&self->problem, esp_problem_unref);
  for (EspChart chart = 0; chart < ESP_N_CHARTS; chart++)
    g_clear_pointer (&self->charts[chart], esp_figure_unref);
}
