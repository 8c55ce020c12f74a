/* Recognises edge lists, links their nodes row by row, and then builds the trees from their roots. */
#include "datafile/edges.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "datafile/table.h"
#include "datafile/targets.h"
#include "tree/links.h"

#define CHILD_WORDS "child([ _-]?(id|name|node))?"
#define NODE_WORDS "id|node([ _-]?id)?|key|employee([ _-]?id)?"

static guint
find_title (const EspSurvey *survey, const char *words)
{
  for (guint c = 0; c < survey->width; c++)
    if (esp_title_is (survey->columns[c].title, words))
      return c;
  return ESP_NONE;
}

static guint
find_chosen (const EspSurvey *survey, const char *option)
{
  g_autofree char *escaped = g_regex_escape_string (option, -1);
  guint64 number;

  return g_ascii_string_to_unsigned (option, 10, 1, survey->width, &number, NULL)
             ? (guint) number - 1
             : find_title (survey, escaped);
}

typedef struct
{
  gboolean is_tree;   /* no child has two parents, and exactly one parent is no child */
  gboolean is_linked; /* some child is the parent of another node */
} Shape;

static Shape
survey_shape (const EspSurvey *survey, guint parent, guint child)
{
  g_autoptr (EspNames) children = esp_names_new (), roots = esp_names_new ();
  Shape shape = { TRUE, FALSE };

  for (guint r = survey->first; r < survey->rows->len; r++)
    esp_names_add (children, esp_row_get (esp_survey_get_row (survey, r), child));
  for (guint r = survey->first; r < survey->rows->len; r++)
    {
      const char *name = esp_row_get (esp_survey_get_row (survey, r), parent);

      if (g_str_equal (name, esp_row_get (esp_survey_get_row (survey, r), child)))
        shape.is_tree = FALSE;
      else if (esp_names_find (children, name) != ESP_NONE)
        shape.is_linked = TRUE;
      else
        esp_names_add (roots, name);
    }
  shape.is_tree &=
      esp_names_count (children) == survey->rows->len - survey->first && esp_names_count (roots) == 1;
  return shape;
}

static gboolean
forms_tree (const EspSurvey *survey, guint parent, guint child)
{
  const Shape shape = survey_shape (survey, parent, child);

  return shape.is_tree && shape.is_linked;
}

static gboolean
has_untitled_weights (const EspSurvey *survey)
{
  return survey->width == 3 && survey->header == ESP_NONE && survey->columns[2].numeric;
}

/* Pairs of words can be nothing else than edges. Read so, their cycle or second parent is refused at its
 * line. */
static gboolean
is_other_graph (const EspSurvey *survey)
{
  return survey->separator == ESP_SPLIT_WORDS && !forms_tree (survey, 1, 0)
         && survey_shape (survey, 0, 1).is_linked;
}

/* Without titles, only the values can tell. Numbers in a column that counts up are rather a time series. */
static gboolean
recognise_by_values (EspEdgeColumns *self, const EspSurvey *survey)
{
  const EspColumnFacts *columns = survey->columns;

  if ((survey->width != 2 && !(has_untitled_weights (survey) && !columns[0].rising)) || columns[0].structured
      || columns[1].structured || survey->reading->options->format != NULL
      || survey->reading->options->target_column != NULL)
    return FALSE;
  for (guint parent = 0; parent < 2; parent++)
    if ((!columns[0].numeric || (!columns[0].rising && survey->header == ESP_NONE))
        && (forms_tree (survey, parent, 1 - parent) || (parent == 0 && is_other_graph (survey))))
      {
        self->parent = parent;
        self->child = 1 - parent;
        esp_read_report_note (survey->reading->report,
                              _ ("This is read as an edge list, with the parents in column %u; --format "
                                 "chooses another format."),
                              parent + 1);
        return TRUE;
      }
  return FALSE;
}

/* Returns: the first column in which the parents occur as nodes, or ESP_NONE. */
static guint
find_linked (const EspSurvey *survey, guint parent)
{
  for (guint c = 0; c < survey->width; c++)
    if (c != parent && *survey->columns[c].title != '\0'
        && survey->columns[c].n_distinct == survey->columns[c].n_filled
        && survey_shape (survey, parent, c).is_linked)
      return c;
  return ESP_NONE;
}

static gboolean
recognise_by_titles (EspEdgeColumns *self, const EspSurvey *survey)
{
  self->parent = find_title (survey, ESP_PARENT_WORDS);
  self->child = find_title (survey, CHILD_WORDS);
  if (self->parent != ESP_NONE && self->child == ESP_NONE)
    self->child = find_title (survey, NODE_WORDS);
  if (self->parent != ESP_NONE && self->child == ESP_NONE)
    self->child = find_linked (survey, self->parent);
  if (self->parent != ESP_NONE && self->child == ESP_NONE)
    self->child = find_title (survey, "name|label");
  self->lists_nodes =
      self->child != ESP_NONE && !esp_title_is (survey->columns[self->child].title, CHILD_WORDS);
  if (self->parent != ESP_NONE && self->child != ESP_NONE)
    return TRUE;

  /* A source and a target may also be the two sides of a translation, but then no source is a target. */
  self->lists_nodes = FALSE;
  self->parent = find_title (survey, ESP_FROM_WORDS);
  self->child = find_title (survey, "(to|target|dst|dest|destination)([ _]?node)?([ _]?id)?");
  if (self->parent == ESP_NONE || self->child == ESP_NONE || survey->columns[self->parent].structured
      || (survey->rows->len < survey->first + 2
          && !esp_title_is (survey->columns[self->parent].title, "from")))
    return FALSE;
  if (forms_tree (survey, self->child, self->parent) && !forms_tree (survey, self->parent, self->child))
    {
      *self = (EspEdgeColumns){ self->child, self->parent };
      esp_read_report_note (survey->reading->report,
                            _ ("The edges are read as leading from each child to its parent."));
    }

  const Shape shape = survey_shape (survey, self->parent, self->child);
  return shape.is_tree || shape.is_linked;
}

static gboolean
has_trees_in_cells (const EspSurvey *survey)
{
  for (guint c = 0; c < survey->width; c++)
    if (survey->columns[c].structured && esp_title_mentions (survey->columns[c].title, ESP_TREE_WORDS))
      return TRUE;
  return FALSE;
}

gboolean
esp_edges_recognise (EspEdgeColumns *self, const EspSurvey *survey)
{
  const EspReadOptions *options = survey->reading->options;
  const EspNotation *named = survey->reading->named;
  const gboolean is_named = named == &esp_notations[ESP_NOTATION_EDGES];

  if (survey->width < 2 || (survey->list != NULL && survey->list->tree_column != ESP_NONE)
      || (!is_named
          && (named != NULL || options->tree_columns != NULL || has_trees_in_cells (survey)
              || esp_reading_has_format (survey->reading, "series"))))
    return FALSE;
  if (!recognise_by_titles (self, survey) && !recognise_by_values (self, survey))
    {
      if (!is_named)
        return FALSE;
      self->parent = forms_tree (survey, 1, 0) && !forms_tree (survey, 0, 1);
      self->child = 1 - self->parent;
    }
  self->label = options->node_label != NULL ? find_chosen (survey, options->node_label)
                                            : find_title (survey, "name|symbol|title|word|text");
  if (self->label == ESP_NONE)
    self->label = find_title (survey, "labels?|(?!parent|manager|child)[a-z]+[ _]name");
  self->length =
      has_untitled_weights (survey) ? 2 : find_title (survey, "((branch|edge)[ _.]?)?length|weight|distance");
  self->group = find_title (survey, "(tree|graph|sentence|doc)([ _-]?id)?");
  self->target = options->target_column != NULL ? find_chosen (survey, options->target_column)
                                                : find_title (survey, "target|class|y");
  if (self->target == self->child || self->target == self->parent)
    self->target = ESP_NONE;
  return TRUE;
}

/* Texts are numbers in the graph's texts, or ESP_NONE. */
typedef struct
{
  const char *start, *end; /* the row in which it is the child, or else the first that mentions it */
  const char *id;          /* as that row spells it */
  gboolean has_row;
  guint label, length, group, target;
} Node;

typedef struct
{
  const EspEdgeColumns *columns;
  EspReading *reading;
  gboolean lists_nodes; /* each node has a row of its own, the root too */
  EspNames *keys;       /* a node's group and id */
  EspNames *texts;
  GStringChunk *ids;
  GArray *nodes;
  EspLinks *links;
  guint last_parent, root;
  const char *mistake;
} Graph;

static void
graph_clear (Graph *self)
{
  esp_names_free (self->keys);
  esp_names_free (self->texts);
  g_string_chunk_free (self->ids);
  g_array_unref (self->nodes);
  esp_links_free (self->links);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Graph, graph_clear)

static Node *
get_node (const Graph *self, guint number)
{
  return &g_array_index (self->nodes, Node, number);
}

static guint
keep_text (const Graph *self, const EspRow *row, guint column)
{
  const char *text = esp_row_get (row, column);

  /* R writes NA for a node without a label. */
  return *text != '\0' && !g_str_equal (text, "NA") ? esp_names_add (self->texts, text) : ESP_NONE;
}

/* pandas writes a column of ids with a gap as 1.0, 2.0, and a spreadsheet may write 1E+05. But 01 and 1.10
 * are ids of their own. */
static guint
find_node (const Graph *self, const EspRow *row, guint column)
{
  const char *id = esp_row_get (row, column);
  double value;
  const gboolean is_float =
      (g_str_has_suffix (id, ".0") || strchr (id, '+') != NULL) && esp_parse_number (id, &value);
  const EspNumeral whole = is_float ? esp_numeral_exact (value) : (EspNumeral){ 0 };
  const char *key = is_float ? whole.text : id;
  g_autofree char *in_group = self->columns->group != ESP_NONE
                                  ? g_strconcat (esp_row_get (row, self->columns->group), "\t", key, NULL)
                                  : NULL;
  const guint number = esp_names_add (self->keys, in_group != NULL ? in_group : key);

  if (number == self->nodes->len)
    {
      const Node node = { row->start, row->end, g_string_chunk_insert (self->ids, id),       FALSE,
                          ESP_NONE,   ESP_NONE, keep_text (self, row, self->columns->group), ESP_NONE };

      g_array_append_val (self->nodes, node);
    }
  return number;
}

/* Siblings usually follow each other, which saves a search in a table that is too large for the cache. */
static guint
find_parent (Graph *self, const EspRow *row)
{
  if (self->columns->group != ESP_NONE || self->last_parent >= self->nodes->len
      || !g_str_equal (get_node (self, self->last_parent)->id, esp_row_get (row, self->columns->parent)))
    self->last_parent = find_node (self, row, self->columns->parent);
  return self->last_parent;
}

static gboolean
link_row (Graph *self, const EspRow *row, GError **error)
{
  const EspEdgeColumns *columns = self->columns;
  const char *name = esp_row_get (row, columns->child), *parent_name = esp_row_get (row, columns->parent);

  if (*name == '\0')
    return esp_fail (error, ESP_ERROR_INPUT, _ ("the node in column %u is missing"), columns->child + 1);

  const gboolean is_root = *parent_name == '\0' || esp_target_is_missing (parent_name)
                           || (self->lists_nodes && g_str_equal (name, parent_name));
  const guint parent = is_root ? ESP_NONE : find_parent (self, row);
  const guint child = find_node (self, row, columns->child),
              before = esp_links_get_parent (self->links, child);
  Node *node = get_node (self, child);

  if (node->has_row && (before != parent || node->label != keep_text (self, row, columns->label)))
    return esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("“%s” is already a child in an earlier line, and in a tree a node has only one parent"), name);
  if (!node->has_row && !is_root && !esp_links_join (self->links, parent, child))
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("the edge from “%s” to “%s” closes a cycle, so this is not a tree"), parent_name,
                     name);
  *node = (Node){ row->start,
                  row->end,
                  g_str_equal (name, node->id) ? node->id : g_string_chunk_insert (self->ids, name),
                  TRUE,
                  keep_text (self, row, columns->label),
                  keep_text (self, row, columns->length),
                  node->group,
                  keep_text (self, row, columns->target) };

  /* The root of an edge list has no row, so it takes the target of its edges. */
  if (!is_root && !get_node (self, parent)->has_row)
    get_node (self, parent)->target = node->target;
  return TRUE;
}

static gboolean
reject (const Graph *self, const EspRow *row, const char *mistake, const GError *cause, GError **error)
{
  return esp_reading_reject (
      self->reading,
      &(EspRejection){ { self->reading->source, row->start, row->end }, mistake, .cause = cause }, error);
}

static gboolean
has_node (const Graph *self, const char *name)
{
  for (guint i = 0; i < self->nodes->len; i++)
    if (g_str_equal (get_node (self, i)->id, name))
      return TRUE;
  return esp_names_find (self->texts, name) != ESP_NONE;
}

static gboolean
read_row (const EspRow *row, gpointer data, GError **error)
{
  Graph *self = data;
  g_autoptr (GError) cause = NULL;

  esp_names_expect (self->keys, esp_row_get (row, self->columns->child));
  if (!esp_reading_advance (self->reading, row->start, error))
    return FALSE;
  if (esp_table_is_summary (esp_row_get (row, 0)) && row->end[strspn (row->end, " \t\n,;")] == '\0'
      && !has_node (self, esp_row_get (row, 0)))
    esp_read_report_note (self->reading->report, _ ("The row that begins with “%s” is skipped."),
                          esp_row_get (row, 0));
  else if (row->fault == NULL && !link_row (self, row, &cause))
    return reject (self, row, row->start, cause, error);
  return row->fault == NULL || reject (self, row, row->mistake, row->fault, error);
}

static gboolean
make_label (gpointer data, guint number, EspLabel *label, GError **error)
{
  Graph *self = data;
  EspBuilder *builder = self->reading->builder;
  const Node *node = get_node (self, number);
  const char *length = node->length != ESP_NONE ? esp_names_get (self->texts, node->length) : "-";
  double value;

  if (number + 2 < self->nodes->len)
    esp_names_expect (esp_builder_peek (builder)->symbols, get_node (self, number + 2)->id);
  self->mistake = node->start;
  *label = esp_builder_label (builder,
                              node->label != ESP_NONE ? esp_names_get (self->texts, node->label) : node->id);
  if (node->target != ESP_NONE && (number == self->root || self->lists_nodes))
    label->target = esp_builder_target (builder, esp_names_get (self->texts, node->target));
  if (esp_target_is_missing (length))
    return TRUE;

  g_autofree char *with_point = g_strdelimit (g_strdup (length), ",", '.');
  if (!esp_parse_number (with_point, &value))
    return esp_fail (error, ESP_ERROR_INPUT, _ ("expected a number, but found “%s”"), length);
  return esp_check_range (value, error) && esp_builder_add_value (builder, label, value, error);
}

/* Where each node has a row, a parent without one is either a mark for "no parent", or a mistake. */
static gboolean
is_no_parent (const Graph *self, guint number)
{
  const Node *node = get_node (self, number);

  return self->lists_nodes && !node->has_row && esp_is_listed (node->id, " 0 -1 0.0 -1.0 # ");
}

static gboolean
add_tree (Graph *self, guint root, guint name_column, GError **error)
{
  EspReading *reading = self->reading;
  const Node *node = get_node (self, root);
  g_autoptr (GError) cause = NULL;

  self->root = root;
  self->mistake = node->start;
  if (self->lists_nodes && !node->has_row && self->columns->label != ESP_NONE
      && self->columns->label != self->columns->child)
    esp_fail (&cause, ESP_ERROR_INPUT, _ ("no row has the id “%s”, which is named as a parent here"),
              node->id);
  else if (esp_links_push (self->links, root, reading->builder, make_label, self, &cause)
           && esp_reading_end_tree (reading, node->start, node->end, &cause))
    {
      esp_reading_set_cell (reading, name_column,
                            node->group != ESP_NONE ? esp_names_get (self->texts, node->group) : "");
      return TRUE;
    }
  return esp_reading_reject (
      reading, &(EspRejection){ { reading->source, node->start, node->end }, self->mistake, .cause = cause },
      error);
}

static void
describe_columns (const EspEdgeColumns *self, EspReading *reading, const EspSurvey *survey)
{
  const guint used[] = { self->parent, self->child, self->label, self->length, self->group, self->target };

  if (self->label != ESP_NONE)
    esp_names_add (reading->file.label_choices, survey->columns[self->label].title);
  for (guint c = 0; c < survey->width; c++)
    {
      gboolean is_used = survey->columns[c].n_filled == 0 || (c == 0 && survey->columns[c].counting);

      for (gsize i = 0; i < G_N_ELEMENTS (used); i++)
        is_used |= used[i] == c;
      if (!is_used)
        esp_read_report_detail (
            reading->report, _ ("Column %u is left out; --node-label names the nodes by a column."), c + 1);
      if (c != self->parent && *survey->columns[c].title != '\0' && survey->width > 2
          && self->label != ESP_NONE)
        esp_names_add (reading->file.label_choices, survey->columns[c].title);
    }
}

gboolean
esp_edges_read (const EspEdgeColumns *self, EspReading *reading, const EspSurvey *survey, GError **error)
{
  g_auto (Graph) graph = { self,
                           reading,
                           self->lists_nodes,
                           esp_names_new (),
                           esp_names_new (),
                           g_string_chunk_new (4096),
                           g_array_new (FALSE, FALSE, sizeof (Node)),
                           esp_links_new () };
  const guint name_column = self->group != ESP_NONE ? esp_reading_add_name_column (reading) : ESP_NONE;
  const guint n_before = reading->places->len;

  describe_columns (self, reading, survey);
  esp_names_reserve (graph.keys,
                     MIN (esp_source_get_line (reading->source, reading->source->end), ESP_MAX_NODES));
  if (!esp_survey_foreach (survey, read_row, &graph, error))
    return FALSE;
  if (self->label == ESP_NONE && self->group == ESP_NONE)
    esp_names_reserve (esp_builder_peek (reading->builder)->symbols, graph.nodes->len);
  for (guint node = 0; node < graph.nodes->len && !esp_reading_has_enough (reading); node++)
    {
      const guint parent = esp_links_get_parent (graph.links, node);

      if ((parent == ESP_NONE ? !is_no_parent (&graph, node) : is_no_parent (&graph, parent))
          && !add_tree (&graph, node, name_column, error))
        return FALSE;
    }
  if (self->group == ESP_NONE && reading->places->len > n_before + 1)
    esp_read_report_note (reading->report,
                          _ ("Several nodes have no parent, so each is the root of a tree of its own."));
  return TRUE;
}
