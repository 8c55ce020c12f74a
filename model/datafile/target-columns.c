/* Tidies each column of targets on its own, and then joins the cells of each row into its tree's target. */
#include "datafile/target-columns.h"

#include <glib/gi18n.h>

#include "datafile/csv-writer.h"
#include "datafile/rows.h"
#include "datafile/targets.h"
#include "notation/term.h"

typedef struct
{
  EspReading *reading;
  const EspDataset *dataset;
  GArray *columns;      /* guint: the numbers of the target columns */
  GPtrArray *spellings; /* EspSpellings, for each of them */
} Job;

static void
job_clear (Job *self)
{
  g_array_unref (self->columns);
  g_ptr_array_unref (self->spellings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

static const char *
get_text (const Job *self, guint tree, guint target)
{
  const char *cell =
      esp_records_get_cell (self->dataset->records, tree, g_array_index (self->columns, guint, target));

  return self->reading->separator != '\0' && self->reading->target_notation == NULL ? esp_csv_unguard (cell)
                                                                                    : cell;
}

static GPtrArray *
list_cells (const EspDataset *dataset, guint tree)
{
  GPtrArray *cells = g_ptr_array_new ();

  for (guint c = 0; c < esp_records_count_columns (dataset->records); c++)
    g_ptr_array_add (cells, (gpointer) esp_records_get_cell (dataset->records, tree, c));
  return cells;
}

static const char *
find_cell (const EspRowPlace *place, GPtrArray *cells, guint column)
{
  return esp_row_find (&(EspRow){ place->start, place->end, cells }, column);
}

static void
read_target_trees (EspSpellings *spellings, const EspNotation *notation)
{
  for (guint i = 0; i < esp_names_count (spellings->texts); i++)
    {
      g_autoptr (EspBuilder) builder = esp_builder_new ();
      const char *text = esp_names_get (spellings->texts, i);
      EspCursor cursor = { text, text + strlen (text), builder };
      GError *fault = NULL;

      if (notation == &esp_notations[ESP_NOTATION_JSON] && *text != '[' && *text != '{')
        {
          esp_fail (&fault, ESP_ERROR_INPUT, _ ("this target is not a tree, but the other targets are"));
          esp_spellings_explain (spellings, NULL, fault);
          continue;
        }

      const gboolean fine = esp_cursor_read_all (&cursor, notation->read, &fault)
                            && esp_builder_end_tree (builder, NULL, &fault);
      const EspTree tree = fine ? esp_dataset_get_tree (esp_builder_peek (builder), 0) : (EspTree){ 0 };

      esp_spellings_explain (spellings, fine ? esp_term_to_string (&tree) : NULL, fault);
    }
}

static gboolean
tidy_column (Job *self, guint target, GError **error)
{
  const EspReading *reading = self->reading;
  EspSpellings *spellings = esp_spellings_new ();
  const gboolean is_class = esp_is_listed (
      esp_records_get_column (self->dataset->records, g_array_index (self->columns, guint, target)).title,
      " class klasse ");
  guint doubtful, tree = 0;

  spellings->are_text = reading->text_targets;
  g_ptr_array_add (self->spellings, spellings);
  for (guint t = 0; t < self->dataset->n_trees; t++)
    if (*get_text (self, t, target) != '\0')
      esp_spellings_count (spellings, get_text (self, t, target));
  for (guint i = 0; is_class && i < esp_names_count (spellings->texts); i++)
    spellings->are_text |= esp_names_get (spellings->texts, i)[0] == '0'
                           && g_ascii_isdigit (esp_names_get (spellings->texts, i)[1]);
  if (reading->target_notation != NULL)
    {
      read_target_trees (spellings, reading->target_notation);
      return TRUE;
    }
  if (esp_spellings_tidy (spellings, reading->separator, reading->report, &doubtful, error))
    return esp_progress_report (reading->progress, 1, error);

  while (esp_names_find (spellings->texts, get_text (self, tree, target)) != doubtful)
    tree++;

  const EspRowPlace *place = &g_array_index (reading->places, EspRowPlace, tree);
  g_autoptr (GPtrArray) cells = list_cells (self->dataset, tree);
  return esp_source_locate (place->source,
                            find_cell (place, cells, g_array_index (self->columns, guint, target)), error);
}

/* Returns: (nullable): why a target of @tree is bad. Sets @column to the one where it stands. */
static const GError *
find_fault (const Job *self, guint tree, guint *column)
{
  for (guint target = 0; target < self->columns->len; target++)
    {
      const EspSpellings *spellings = g_ptr_array_index (self->spellings, target);
      const guint text = esp_names_find (spellings->texts, get_text (self, tree, target));

      *column = g_array_index (self->columns, guint, target);
      if (text != ESP_NONE && g_ptr_array_index (spellings->faults, text) != NULL)
        return g_ptr_array_index (spellings->faults, text);
    }
  return NULL;
}

static gboolean
has_faults (const Job *self)
{
  for (guint target = 0; target < self->spellings->len; target++)
    {
      const GPtrArray *faults = ((const EspSpellings *) g_ptr_array_index (self->spellings, target))->faults;

      for (guint i = 0; i < faults->len; i++)
        if (g_ptr_array_index (faults, i) != NULL)
          return TRUE;
    }
  return FALSE;
}

/* Copies the good trees into a new builder. The rows that were left out earlier keep their places in the
 * list. */
static gboolean
reject_faulty_rows (Job *self, GError **error)
{
  EspReading *reading = self->reading;
  GArray *bad_rows = reading->report->bad_rows;
  gsize n_earlier, next_earlier = 0;
  g_autofree EspBadRow *earlier = g_array_steal (bad_rows, &n_earlier);
  g_autoptr (EspBuilder) old = g_steal_pointer (&reading->builder);
  g_autoptr (GArray) places = g_steal_pointer (&reading->places);
  gboolean fine = TRUE;

  reading->builder = esp_builder_new ();
  reading->is_unsure = FALSE;
  reading->places = g_array_new (FALSE, FALSE, sizeof (EspRowPlace));
  for (guint t = 0; t <= places->len; t++)
    {
      for (; next_earlier < n_earlier && earlier[next_earlier].n_before <= t; next_earlier++)
        {
          earlier[next_earlier].n_before = reading->places->len;
          g_array_append_val (bad_rows, earlier[next_earlier]);
        }
      if (t == places->len || !fine)
        continue;

      guint column;
      const GError *fault = find_fault (self, t, &column);
      const EspRowPlace place = g_array_index (places, EspRowPlace, t);
      const EspTree tree = esp_dataset_get_tree (self->dataset, t);
      if (fault == NULL)
        {
          esp_builder_add_tree (reading->builder, &tree);
          g_array_append_val (reading->places, place);
          continue;
        }

      g_autoptr (GPtrArray) cells = list_cells (self->dataset, t);
      const EspRejection row = { place, find_cell (&place, cells, column), esp_tree_get_written (&tree),
                                 cells, fault };
      fine = esp_reading_reject (reading, &row, error);
    }
  self->dataset = esp_builder_peek (reading->builder);
  return fine;
}

/* Returns: how many of the row's targets are missing. */
static guint
join_targets (const Job *self, guint tree, GString *joined)
{
  guint n_missing = 0;

  g_string_truncate (joined, 0);
  for (guint target = 0; target < self->columns->len; target++)
    {
      const EspSpellings *spellings = g_ptr_array_index (self->spellings, target);
      const guint text = esp_names_find (spellings->texts, get_text (self, tree, target));
      const char *meaning = text != ESP_NONE ? g_ptr_array_index (spellings->meanings, text) : NULL;

      if (target > 0)
        g_string_append_c (joined, '\t');

      const gsize start = joined->len;
      g_string_append (joined, meaning != NULL ? meaning : "");
      if (self->columns->len > 1)
        g_strdelimit (joined->str + start, "\t", ' ');
      n_missing += meaning == NULL;
    }
  return n_missing;
}

static void
set_targets (const Job *self)
{
  const EspReading *reading = self->reading;
  const guint n_trees = self->dataset->n_trees, n_columns = self->columns->len;
  g_autoptr (GString) joined = g_string_new (NULL);
  guint n_missing = 0;

  for (guint t = 0; t < n_trees; t++)
    {
      const guint n_gaps = join_targets (self, t, joined);

      if (n_gaps < n_columns)
        esp_builder_set_root_target (reading->builder, t, joined->str);
      n_missing += n_gaps;
    }
  if (n_missing == 0 || reading->options->target_optional)
    return;
  if (n_columns > 1)
    esp_read_report_note (reading->report, _ ("Missing targets: %u of %u."), n_missing, n_trees * n_columns);
  else
    esp_read_report_note (
        reading->report,
        ngettext ("%u of %u trees has no target.", "%u of %u trees have no target.", n_missing), n_missing,
        n_trees);
}

static void
describe_targets (const Job *self)
{
  const EspSpellings *first = g_ptr_array_index (self->spellings, 0);

  esp_builder_set_tree_targets (self->reading->builder, self->reading->target_notation != NULL);
  esp_builder_set_text_targets (self->reading->builder, self->columns->len == 1 && first->are_text);
  for (guint target = 0; target < self->columns->len; target++)
    {
      const guint column = g_array_index (self->columns, guint, target);
      const char *title = esp_records_get_column (self->dataset->records, column).title;

      if (*title != '\0')
        g_ptr_array_add (self->dataset->target_columns, g_strdup (title));
      else if (self->columns->len > 1)
        g_ptr_array_add (self->dataset->target_columns, g_strdup_printf ("%u", column + 1));
    }
}

static gboolean
refuse_node_target (const EspReading *reading, guint target, GError **error)
{
  const EspDataset *dataset = esp_builder_peek (reading->builder);
  const EspNode *node = &g_array_index (dataset->nodes, EspNode, 0);

  while (node->target != target)
    node++;

  const EspRowPlace *place =
      &g_array_index (reading->places, EspRowPlace, esp_tree_get_index (&(EspTree){ dataset, node }));
  return esp_source_locate (place->source, place->start, error);
}

static gboolean
tidy_node_targets (const EspReading *reading, GError **error)
{
  const EspDataset *dataset = esp_builder_peek (reading->builder);
  const guint n_targets = esp_names_count (dataset->targets);
  g_autoptr (EspSpellings) spellings = esp_spellings_new ();
  guint doubtful;

  if (n_targets == 0 || dataset->text_targets)
    return TRUE;
  for (guint i = 0; i < n_targets; i++)
    esp_names_add (spellings->texts, esp_names_get (dataset->targets, i));
  g_array_set_size (spellings->counts, n_targets);
  for (guint i = 0; i < dataset->nodes->len; i++)
    if (g_array_index (dataset->nodes, EspNode, i).target != ESP_NONE)
      g_array_index (spellings->counts, guint, g_array_index (dataset->nodes, EspNode, i).target)++;

  if (!esp_spellings_tidy (spellings, '\0', reading->report, &doubtful, error))
    return refuse_node_target (reading, doubtful, error);
  for (guint i = 0; i < n_targets; i++)
    if (g_ptr_array_index (spellings->faults, i) != NULL)
      {
        g_propagate_error (error, g_error_copy (g_ptr_array_index (spellings->faults, i)));
        return refuse_node_target (reading, i, error);
      }
  esp_builder_set_text_targets (reading->builder, spellings->are_text);
  esp_builder_rename_targets (reading->builder, (const char *const *) spellings->meanings->pdata);
  return TRUE;
}

gboolean
esp_target_columns_apply (EspReading *reading, GError **error)
{
  g_auto (Job)
      job = { reading, esp_builder_peek (reading->builder), g_array_new (FALSE, FALSE, sizeof (guint)),
              g_ptr_array_new_with_free_func ((GDestroyNotify) esp_spellings_free) };
  const gboolean keeps_all_rows = reading->options->skip_bad_rows && reading->options->target_optional;

  for (guint c = 0; c < esp_records_count_columns (job.dataset->records); c++)
    if (esp_records_get_column (job.dataset->records, c).use == ESP_USE_TARGET)
      g_array_append_val (job.columns, c);
  if (job.columns->len == 0)
    return tidy_node_targets (reading, error);

  for (guint target = 0; target < job.columns->len; target++)
    if (!tidy_column (&job, target, error))
      return FALSE;
  if (!keeps_all_rows && has_faults (&job) && !reject_faulty_rows (&job, error))
    return FALSE;
  set_targets (&job);
  describe_targets (&job);
  return TRUE;
}
