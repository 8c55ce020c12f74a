/* Ranks the columns by their titles and their values, where the user has not chosen them. */
#include "datafile/columns.h"

#include <glib/gi18n.h>
#include <string.h>

#include "datafile/target-columns.h"

#define TARGET_WORDS "targets?|labels?|class|y|output|answer|ziel|klasse"
#define NAME_WORDS "names?|title|compound|molecule|drug|gene|taxon|file|filename"
#define ID_WORDS "id|uid|uuid|guid|cid|cas|inchi|inchikey|key|pk|sid|pmid|accession|molregno"
#define COUNTER_WORDS                                                                                        \
  "index|idx|num|row|line|#|unnamed: "                                                                       \
  "0(\\.\\d)?|level_0|__index_level_\\d__|\\.\\.\\.\\d|(s|sl|sr|lfd|serial)?\\W*n[or]\\.?"                   \
  "|(row|line|sample|sentence|item|record|entry|case)[ _.]?(index|idx|num|number|no|nr)"
#define REMARK_WORDS "notes?|comments?|remarks?|description"

/* With fewer rows than this, words that all differ may still be classes. */
#define MIN_NAMES 4u

#define MAX_LISTED_COLUMNS 40

/* The rank of a column that the file itself declares to be a target. */
#define DECLARED_RANK 5

static EspColumnUse
get_use (const EspColumns *self, guint column)
{
  return g_array_index (self->uses, EspColumnUse, column);
}

static void
add_tree_column (EspColumns *self, const EspSurvey *survey, guint column)
{
  if (self->n_trees == ESP_MAX_TREE_COLUMNS)
    return;
  self->notations[self->n_trees] = survey->columns[column].recognition.notation;
  self->trees[self->n_trees++] = column;
  if (get_use (self, column) != ESP_USE_TARGET)
    g_array_index (self->uses, EspColumnUse, column) = ESP_USE_TREE;
}

static void
add_target_columns (EspColumns *self, const GArray *columns)
{
  for (guint i = 0; i < columns->len; i++)
    {
      const guint column = g_array_index (columns, guint, i);

      self->n_targets += get_use (self, column) != ESP_USE_TARGET;
      self->target = MIN (self->target, column);
      g_array_index (self->uses, EspColumnUse, column) = ESP_USE_TARGET;
    }
}

/* @columns: (nullable): all of them. */
static char *
list_columns (const EspSurvey *survey, const guint *columns, guint count)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < MIN (count, MAX_LISTED_COLUMNS); i++)
    {
      const guint c = columns != NULL ? columns[i] : i;

      g_string_append_printf (list, "%s%u", i > 0 ? ", " : "", c + 1);
      if (*survey->columns[c].title != '\0')
        g_string_append_printf (list, " “%s”", survey->columns[c].title);
    }
  g_string_append (list, count > MAX_LISTED_COLUMNS ? ", …" : "");
  return g_string_free (list, FALSE);
}

/* Returns: the column with this number from 1, or with this title; or ESP_NONE. */
static guint
find_named (const EspSurvey *survey, const char *name, gsize length)
{
  g_autofree char *valid = g_utf8_make_valid (name, (gssize) length);
  g_autofree char *wanted = g_strstrip (g_utf8_casefold (valid, -1));
  guint64 number;

  if (g_ascii_string_to_unsigned (wanted, 10, 1, MAX (survey->width, 1), &number, NULL) && survey->width > 0)
    return (guint) number - 1;
  for (guint c = 0; c < survey->width; c++)
    {
      g_autofree char *folded = g_utf8_casefold (survey->columns[c].title, -1);

      if (*wanted != '\0' && strcmp (folded, wanted) == 0)
        return c;
    }
  return ESP_NONE;
}

/* Adds one column, or all from one to another. A title may itself have hyphens, so each is tried. */
static gboolean
add_range (const EspSurvey *survey, const char *range, GArray *columns)
{
  guint first = find_named (survey, range, strlen (range)), last = first;

  for (const char *dash = strchr (range, '-'); dash != NULL && MAX (first, last) == ESP_NONE;
       dash = strchr (dash + 1, '-'))
    {
      first = find_named (survey, range, (gsize) (dash - range));
      last = find_named (survey, dash + 1, strlen (dash + 1));
    }
  if (MAX (first, last) == ESP_NONE)
    return FALSE;
  for (guint c = MIN (first, last); c <= MAX (first, last); c++)
    g_array_append_val (columns, c);
  return TRUE;
}

/* Returns: (transfer full): the columns that an option lists. */
static GArray *
parse_list (const EspSurvey *survey, const char *option, GError **error)
{
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));
  g_auto (GStrv) parts = g_strsplit (*option != '\0' ? option : " ", ",", -1);

  if (add_range (survey, option, columns))
    return g_steal_pointer (&columns);
  for (char **part = parts; *part != NULL; part++)
    if (!add_range (survey, *part, columns))
      {
        g_autofree char *list = list_columns (survey, NULL, survey->width);

        esp_fail (error, ESP_ERROR_INPUT, _ ("there is no column “%s”; the columns are %s"), *part, list);
        return NULL;
      }
  return g_steal_pointer (&columns);
}

static gboolean
take_named_trees (EspColumns *self, const EspSurvey *survey, const char *names, GError **error)
{
  g_autoptr (GArray) columns = parse_list (survey, names, error);

  for (guint i = 0; columns != NULL && i < columns->len; i++)
    add_tree_column (self, survey, g_array_index (columns, guint, i));
  return columns != NULL;
}

static gboolean
take_named_targets (EspColumns *self, const EspSurvey *survey, GError **error)
{
  const char *option = survey->reading->options->target_column;

  if (option == NULL || g_ascii_strcasecmp (option, "none") == 0)
    return TRUE;

  g_autoptr (GArray) columns = parse_list (survey, option, error);
  if (columns != NULL)
    add_target_columns (self, columns);
  return columns != NULL;
}

/* Higher is likelier; 0 is never. */
static guint
rank_as_tree (const EspColumnFacts *column)
{
  if (column->n_filled == 0)
    return esp_title_is (column->title, ESP_TREE_WORDS) ? 2 : 0;
  if (esp_title_is (column->title,
                    TARGET_WORDS "|names?|" ID_WORDS "|" COUNTER_WORDS "|" REMARK_WORDS "|" ESP_TIME_WORDS)
      || esp_title_mentions (column->title, "target|output|id"))
    return 0;
  if (column->structured)
    return esp_title_mentions (column->title, ESP_TREE_WORDS) ? 5 : 3;
  if (esp_title_is (column->title, ESP_TREE_WORDS))
    return 4;
  return !column->numeric;
}

/* fastText puts __label__ before a row's class. */
static gboolean
begins_with_label (const EspSurvey *survey)
{
  return g_str_has_prefix (esp_row_get (esp_survey_get_row (survey, survey->first), 0), "__label__");
}

static void
recognise_trees (EspColumns *self, const EspSurvey *survey)
{
  guint best = 0;

  for (guint c = 0; c < survey->width; c++)
    if (get_use (self, c) == ESP_USE_OTHER)
      best = MAX (best, rank_as_tree (&survey->columns[c]));

  if (survey->list != NULL && best <= 1)
    return;

  /* Plain words may be leaves or broken trees, but then only one column is meant. */
  for (guint c = begins_with_label (survey);
       c < survey->width && best > 0 && (best > 1 || self->n_trees == 0); c++)
    if (get_use (self, c) == ESP_USE_OTHER && rank_as_tree (&survey->columns[c]) == best)
      add_tree_column (self, survey, c);
}

static gboolean
stands_before_trees (const EspColumns *self, guint column)
{
  return self->n_trees > 0 && column < self->trees[0];
}

/* pandas and R leave the title of their row numbers empty. A lone 0 and 1 are more likely two classes. */
static gboolean
holds_row_numbers (const EspColumns *self, const EspSurvey *survey, guint index)
{
  const EspColumnFacts *column = &survey->columns[index];

  if (!column->whole || column->n_distinct < column->n_filled)
    return FALSE;
  if ((index == 0 || (column->counting && !column->two_valued)) && survey->header != ESP_NONE
      && *column->title == '\0')
    return TRUE;

  /* R calls that column X when it reads the table back. */
  if (index == 0 && self->n_trees > 0 && column->rising && g_str_equal (column->title, "X"))
    return TRUE;

  /* Chemistry toolkits write a molecule's number where it has no name. */
  const gboolean follows_molecule = survey->header == ESP_NONE
                                    && self->notations[0] == &esp_notations[ESP_NOTATION_SMILES]
                                    && column->n_filled > 2;
  if (stands_before_trees (self, index) && column->consecutive && column->n_filled > 2)
    return TRUE;
  return (stands_before_trees (self, index) || follows_molecule || esp_title_is (column->title, "number"))
         && column->counting && !column->two_valued;
}

static gboolean
holds_names (const EspColumns *self, const EspSurvey *survey, guint index)
{
  const EspColumnFacts *column = &survey->columns[index];
  const EspNotation *notation = self->n_trees > 0 ? self->notations[0] : NULL;
  const gboolean are_usually_named =
      notation == &esp_notations[ESP_NOTATION_SMILES] || notation == &esp_notations[ESP_NOTATION_NEWICK];

  if (column->numeric || column->structured || column->two_valued || column->n_distinct < column->n_filled)
    return FALSE;
  if (*column->title == '\0' && (survey->header != ESP_NONE ? index == 0 : are_usually_named))
    return TRUE;
  return column->n_filled
             >= (stands_before_trees (self, index) && *column->title != '\0' ? MIN_NAMES - 1 : MIN_NAMES)
         || (column->numbered && (column->n_filled > 2 || stands_before_trees (self, index)))
         || esp_title_is (column->title, NAME_WORDS);
}

static gboolean
is_titled_as_no_target (const char *title)
{
  return esp_title_is (title, ID_WORDS "|" COUNTER_WORDS "|" REMARK_WORDS)
         || esp_title_mentions (title, "id|names?|iupac") || esp_matches ("[a-z](ID|Id|Name)$", title);
}

static guint
rank_as_target (const EspColumns *self, const EspSurvey *survey, guint index)
{
  const EspColumnFacts *column = &survey->columns[index];
  const EspRowList *list = survey->list;

  if (get_use (self, index) != ESP_USE_OTHER || index == self->time
      || (list != NULL && index < list->n_node_columns))
    return 0;
  if (list != NULL && esp_row_list_get_column (list, index)->is_target)
    return DECLARED_RANK;
  if (esp_title_is (column->title, TARGET_WORDS) && (column->n_filled > 0 || survey->is_partial))
    return esp_title_is (column->title, "targets?") ? 4 : 3;
  if (column->n_filled == 0
      || (list != NULL
          && (column->structured || esp_title_is (column->title, "text(_\\w+)?|sentence\\d?|type|source"))))
    return 0;
  if (list != NULL && esp_title_mentions (column->title, "label|target")
      && !esp_title_mentions (column->title, "id"))
    return 3;
  if (is_titled_as_no_target (column->title) || holds_row_numbers (self, survey, index)
      || holds_names (self, survey, index))
    return 0;

  /* Behind the trees, 1, 2, 3 and so on may be their sizes, but any other column is likelier. */
  return column->counting && column->n_filled >= MIN_NAMES ? 1 : 2;
}

/* Without a target, the user should know which column was passed over on the evidence of its values alone. */
static void
announce_passed_over (const EspColumns *self, const EspSurvey *survey)
{
  for (guint c = 0; c < survey->width && !survey->reading->options->target_optional; c++)
    {
      const EspColumnFacts *column = &survey->columns[c];

      if (get_use (self, c) != ESP_USE_OTHER || column->n_filled == 0
          || is_titled_as_no_target (column->title))
        continue;
      if (holds_row_numbers (self, survey, c))
        esp_read_report_note (survey->reading->report,
                              _ ("Column %u is read as row numbers; --target-column %u makes it the target."),
                              c + 1, c + 1);
      else if (holds_names (self, survey, c))
        esp_read_report_note (
            survey->reading->report,
            _ ("Column %u is read as names, since they all differ; --target-column %u makes it the target."),
            c + 1, c + 1);
    }
}

/* Several titled columns of 0 and 1 are the tasks of one data set, as in a table of assays. */
static gboolean
are_tasks (const EspColumns *self, const EspSurvey *survey, const GArray *columns)
{
  for (guint i = 0; i < columns->len; i++)
    if (!survey->columns[g_array_index (columns, guint, i)].two_valued)
      return FALSE;
  return survey->header != ESP_NONE && self->n_trees > 0;
}

/* TRUE if the user should be told that this column was taken as the target. Whole numbers that all differ may
 * be ids under a title that we do not know. */
static gboolean
is_guess (const EspSurvey *survey, guint index, guint rank)
{
  const EspColumnFacts *column = &survey->columns[index];
  const gboolean may_be_ids =
      column->whole && column->n_distinct == column->n_filled && column->n_filled >= MIN_NAMES;

  if (survey->list != NULL)
    return rank < 4;
  return rank == 1 || (rank == 2 && (survey->separator <= ESP_SPLIT_WORDS || may_be_ids));
}

static gboolean
recognise_targets (EspColumns *self, const EspSurvey *survey, GError **error)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (guint));
  EspReadReport *report = survey->reading->report;
  guint best = 1;

  for (guint c = 0; c < survey->width; c++)
    {
      const guint rank = rank_as_target (self, survey, c);

      if (rank > best)
        g_array_set_size (candidates, 0);
      best = MAX (best, rank);
      if (rank == best)
        g_array_append_val (candidates, c);
    }

  g_autofree char *list = list_columns (survey, (const guint *) (gpointer) candidates->data, candidates->len);
  const gboolean is_clear =
      (candidates->len == 1 || best == DECLARED_RANK || are_tasks (self, survey, candidates))
      && (best > 2 || survey->list == NULL || !survey->list->needs_titled_target);
  const gboolean is_quiet = survey->reading->options->target_optional || best == DECLARED_RANK;

  /* Records often have members of all kinds, so for them it is no error that none is clearly the target. */
  if (candidates->len > 0 && !is_clear && survey->list != NULL && self->n_trees > 0)
    {
      if (!is_quiet && survey->rows->len > 2)
        esp_read_report_note (report,
                              _ ("The trees are read without targets, which could be in column %s; "
                                 "--target-column chooses one."),
                              list);
      return TRUE;
    }
  if (candidates->len > 0 && !is_clear)
    return (is_quiet && self->n_trees > 0)
           || esp_fail (error, ESP_ERROR_INPUT,
                        _ ("the target could be column %s; choose one, several or none with --target-column"),
                        list);
  if (candidates->len == 1 && !is_quiet && self->n_trees > 0
      && is_guess (survey, g_array_index (candidates, guint, 0), best))
    esp_read_report_note (
        report, _ ("Column %s is read as the target; --target-column chooses another, or none."), list);
  if (candidates->len > 1 && !survey->reading->options->target_optional)
    esp_read_report_note (
        report,
        _ ("%u columns with two values each are all read as targets; --target-column chooses among them."),
        candidates->len);
  if (candidates->len == 0 && survey->list == NULL)
    announce_passed_over (self, survey);
  add_target_columns (self, candidates);
  return TRUE;
}

static guint
rank_as_name (const EspColumns *self, const EspSurvey *survey, guint index)
{
  const EspColumnFacts *column = &survey->columns[index];

  if (get_use (self, index) != ESP_USE_OTHER || column->n_filled == 0
      || (survey->list != NULL && index < survey->list->n_node_columns))
    return 0;
  if (index == self->time || esp_title_is (column->title, "names?"))
    return 5;
  if (!column->numeric
      && (esp_title_is (column->title, NAME_WORDS) || esp_title_mentions (column->title, "names?")))
    return 4;
  if (esp_title_is (column->title, ID_WORDS) || esp_title_mentions (column->title, "id"))
    return column->numeric ? 1 : 3;
  return holds_names (self, survey, index) && !esp_title_is (column->title, REMARK_WORDS) ? 2 : 0;
}

static void
recognise_name (EspColumns *self, const EspSurvey *survey)
{
  guint best = 0, name = ESP_NONE;

  for (guint c = 0; c < survey->width; c++)
    {
      const guint rank = rank_as_name (self, survey, c);

      if (rank > best
          || (rank > 0 && rank == best && survey->columns[c].n_filled > survey->columns[name].n_filled))
        name = c;
      best = MAX (best, rank);
    }
  if (name != ESP_NONE)
    g_array_index (self->uses, EspColumnUse, name) = ESP_USE_NAME;
}

/* A table without trees is a time series. But with a notation named, or in a pair of columns without titles
 * that is no timeline, numbers are leaves. */
static void
recognise_series (EspColumns *self, const EspSurvey *survey)
{
  const char *format = survey->reading->options->format;
  const EspColumnFacts *first = &survey->columns[0];
  const gboolean timeline =
      survey->width == 1 || first->rising || !first->numeric || esp_title_is (first->title, ESP_TIME_WORDS);

  if (self->target != 0
      && (esp_notation_find (format) != NULL || (format == NULL && !timeline && survey->header == ESP_NONE)))
    add_tree_column (self, survey, 0);
  if (self->n_trees > 0 || survey->width == 1)
    return;
  if (self->target != 0 && timeline)
    self->time = 0;
  for (guint c = survey->width; c-- > 0;)
    if (c != self->target && esp_title_is (survey->columns[c].title, ESP_TIME_WORDS))
      self->time = c;
}

/* Where JSON has its trees as lists or objects, a string is never a tree. */
static gboolean
are_strings (const EspColumns *self, const EspSurvey *survey)
{
  return survey->list != NULL && self->n_trees > 0
         && esp_row_list_get_column (survey->list, self->trees[0])->notation != NULL
         && esp_row_list_get_column (survey->list, self->target)->notation == NULL;
}

/* A title such as "tree" confirms that plain words are leaves. */
static gboolean
check_trees (EspColumns *self, const EspSurvey *survey, GError **error)
{
  self->in_dialect = self->n_trees == 1 && (survey->list == NULL || survey->list->read_row == NULL)
                     && esp_reading_prefers_dialect (
                         survey->reading, &survey->columns[self->trees[0]].recognition,
                         esp_row_get (esp_survey_get_row (survey, survey->first), self->trees[0]));
  for (guint i = 0; i < self->n_trees && !self->in_dialect; i++)
    {
      const EspColumnFacts *column = &survey->columns[self->trees[i]];

      if (!esp_recognition_check (&column->recognition, error))
        return FALSE;
      if (column->recognition.doubt != NULL
          && !(self->notations[i] == &esp_notations[ESP_NOTATION_TERM]
               && esp_title_is (column->title, "trees?|formulas?|expr|expressions?")))
        esp_read_report_note (survey->reading->report, "%s", _ (column->recognition.doubt));
      if (self->notations[i] == &esp_notations[ESP_NOTATION_LISTS]
          && survey->reading->options->format == NULL)
        esp_read_report_note (survey->reading->report,
                              _ ("Lists are read as nodes without labels; --format jsonl takes the first "
                                 "item of each list as its label."));
    }
  return TRUE;
}

static gboolean
check_targets (EspColumns *self, const EspSurvey *survey, GError **error)
{
  if (self->n_targets > ESP_MAX_TARGET_COLUMNS)
    return esp_fail (error, ESP_ERROR_LIMIT, _ ("there are more than %u target columns, which is the limit"),
                     ESP_MAX_TARGET_COLUMNS);
  if (self->n_targets > 1 && survey->list != NULL && self->target < survey->list->n_node_columns)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("a column with a target for every word cannot be combined with other target columns; "
                        "choose it with --target-column"));
  if (self->n_targets == 1 && survey->columns[self->target].structured && !are_strings (self, survey))
    self->target_notation = survey->columns[self->target].recognition.notation;
  if (self->target_notation == &esp_notations[ESP_NOTATION_LISTS])
    esp_read_report_note (
        survey->reading->report,
        _ ("Each target is a list, and is read as a tree. Several targets need a column each."));
  return TRUE;
}

static gboolean
assign (EspColumns *self, const EspSurvey *survey, GError **error)
{
  const EspReadOptions *options = survey->reading->options;
  const EspRowList *list = survey->list;
  const char *trees = options->tree_columns == NULL && list != NULL && list->n_node_columns > 0
                          ? options->node_label
                          : options->tree_columns;

  if (!take_named_targets (self, survey, error)
      || (trees != NULL && !take_named_trees (self, survey, trees, error)))
    return FALSE;
  if (trees == NULL && list != NULL && list->tree_column != ESP_NONE)
    add_tree_column (self, survey, list->tree_column);
  else if (trees == NULL && !esp_reading_has_format (survey->reading, "series"))
    recognise_trees (self, survey);
  if (list != NULL && list->n_node_columns > 0
      && (self->n_trees != 1 || self->trees[0] >= list->n_node_columns))
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("one of the first %u columns must label the words; choose it with --tree-column"),
                     list->n_node_columns);
  if (list != NULL
      && (self->n_trees == 0 ? survey->rows->len <= ESP_DEFAULT_WINDOW
                             : trees == NULL && self->n_trees > 1 && list->rows->len == 1))
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("this JSON has no field “tree”, no list of “children”, and no “id” with a “parent”; "
                        "name the field that holds the trees with --tree-column"));
  if (self->n_trees == 0)
    recognise_series (self, survey);
  if (options->target_column == NULL && !recognise_targets (self, survey, error))
    return FALSE;
  recognise_name (self, survey);

  if (!check_trees (self, survey, error))
    return FALSE;
  if (self->n_trees == 0 && (self->target == ESP_NONE || !survey->columns[self->target].numeric))
    return esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("no column holds trees or a series of numbers; name the trees’ column with --tree-column"));
  if (self->n_trees == 0 && self->n_targets > 1)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("a time series is one column of numbers; choose it with --target-column"));
  return check_targets (self, survey, error);
}

/* Of several files, the report shows the first. */
static void
show_in_report (const EspColumns *self, const EspSurvey *survey)
{
  EspReadReport *report = survey->reading->report;

  if (report->columns->len > 0)
    return;
  for (guint c = 0; c < survey->width; c++)
    g_ptr_array_add (report->columns, g_strdup (survey->columns[c].title));
  g_array_append_vals (report->uses, self->uses->data, self->uses->len);
  for (guint r = survey->first; r < MIN (survey->rows->len, survey->first + ESP_REPORTED_ROWS); r++)
    g_ptr_array_add (report->rows, g_ptr_array_ref (esp_survey_get_row (survey, r)->cells));
}

gboolean
esp_columns_assign (EspColumns *self, const EspSurvey *survey, GError **error)
{
  const EspReading *reading = survey->reading;

  *self =
      (EspColumns){ g_array_new (FALSE, TRUE, sizeof (EspColumnUse)), .target = ESP_NONE, .time = ESP_NONE };
  g_array_set_size (self->uses, survey->width);

  const gboolean assigned = assign (self, survey, error);
  show_in_report (self, survey);
  if (!assigned)
    return esp_source_locate (reading->source,
                              esp_survey_get_row (survey, MIN (survey->header, survey->first))->start, error);
  if (self->n_trees > 1 && reading->options->tree_columns == NULL)
    {
      g_autofree char *list = list_columns (survey, self->trees, self->n_trees);

      esp_read_report_note (reading->report,
                            self->target != ESP_NONE ? _ (
                                "Columns %s are joined under one root; --tree-column chooses among them.")
                                                     : _ ("Columns %s are joined under one root; if one "
                                                          "holds the targets, name it as the target column."),
                            list);
    }
  return TRUE;
}

void
esp_columns_clear (EspColumns *self)
{
  g_clear_pointer (&self->uses, g_array_unref);
}
