/* Reads and writes Newick. An underscore outside quotes means a blank to some programs and itself to others.
 * So it stays in the symbol, and the node remembers that it had no quotes, and is written back the same way.
 */
#include "notation/newick.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"

#define LONGEST_NOTE 500

/* Returns: (nullable): the end of the comment that starts at the cursor. Besides comments in square brackets,
 * there are Mesquite's notes, such as <color = 5>. */
static const char *
find_comment_end (const EspCursor *cursor)
{
  const char *c = cursor->at + 1;

  if (esp_cursor_sees (cursor, "["))
    {
      int depth = 1;

      for (; c < cursor->end && depth > 0; c++)
        depth += (*c == '[') - (*c == ']');
      return depth == 0 ? c : NULL;
    }
  if (!esp_cursor_sees (cursor, "<"))
    return NULL;
  while (c < cursor->end && c - cursor->at < LONGEST_NOTE && strchr ("<>();", *c) == NULL)
    c++;
  return c < cursor->end && *c == '>' && g_strstr_len (cursor->at, c - cursor->at, " = ") != NULL ? c + 1
                                                                                                  : NULL;
}

void
esp_newick_skip (EspCursor *cursor)
{
  esp_cursor_skip_space (cursor);
  for (const char *end; (end = find_comment_end (cursor)) != NULL; esp_cursor_skip_space (cursor))
    cursor->at = end;
}

void
esp_newick_skip_between (EspCursor *cursor)
{
  for (const char *before = NULL; before != cursor->at;)
    {
      before = cursor->at;
      esp_cursor_skip_comments (cursor);
      esp_newick_skip (cursor);
    }
}

/* Some programs wrap lines at a fixed width, in the middle of a name or a number. */
static void
read_bare (EspCursor *cursor, GString *text)
{
  g_string_truncate (text, 0);
  for (; cursor->at < cursor->end && !esp_cursor_sees_one_of (cursor, "()[]:;,"); cursor->at++)
    {
      if (*cursor->at == '<' && find_comment_end (cursor) != NULL)
        break;
      if (*cursor->at != '\n')
        g_string_append_c (text, *cursor->at);
      else if (cursor->at + 1 == cursor->end || g_ascii_isspace (cursor->at[1]))
        break;
    }
  g_string_truncate (text, strlen (g_strchomp (text->str)));
}

static gboolean
read_length (EspCursor *cursor, GString *text, double *length, GError **error)
{
  const char *start = cursor->at;

  read_bare (cursor, text);
  if (esp_parse_number (text->str, length))
    return TRUE;
  cursor->at = start;
  return esp_cursor_read_number (cursor, length, error);
}

gboolean
esp_newick_read_name (EspCursor *cursor, GString *name, GError **error)
{
  const char *start = cursor->at;

  g_string_truncate (name, 0);
  if (!esp_cursor_take (cursor, "'"))
    {
      read_bare (cursor, name);
      return TRUE;
    }
  while (cursor->at < cursor->end)
    {
      if (esp_cursor_take (cursor, "'") && !esp_cursor_sees (cursor, "'"))
        return TRUE;
      if (*cursor->at != '\n')
        g_string_append_c (name, *cursor->at);
      cursor->at++;
    }
  return esp_cursor_unclosed_quote (cursor, start, error);
}

/* TRUE for a number, or for several with slashes between them, as in 98.2/100. IQ-TREE may leave out the
 * first. */
static gboolean
is_support (const char *name)
{
  return name[strspn (name, "0123456789./eE-+%")] == '\0'
         && (g_ascii_isdigit (*name) || *name == '.' || (*name == '/' && g_ascii_isdigit (name[1])));
}

/* ASTRAL names an inner node by its scores, in quotes: '[q1=0.9;pp1=1.0]'. */
static gboolean
are_scores (const char *name)
{
  return *name == '[' && strchr (name, '=') != NULL && strchr (name, ']') == name + strlen (name) - 1;
}

static EspLabel
make_support_label (const EspCursor *cursor, const char *support)
{
  esp_cursor_offer_label (cursor, "name");
  esp_cursor_offer_label (cursor, "support");
  if (g_strcmp0 (esp_cursor_get_node_label (cursor), "support") == 0)
    return esp_builder_label (cursor->builder, support);

  EspLabel label = esp_builder_label (cursor->builder, "");
  esp_builder_annotate (cursor->builder, &label, 0, support, NULL);
  if (esp_cursor_get_node_label (cursor) == NULL)
    esp_cursor_remark (cursor, N_ ("Numbers at inner nodes are read as support values, not as symbols; "
                                   "--node-label support makes them symbols."));
  return label;
}

static gboolean
read_label (EspCursor *cursor, GString *name, EspLabel *label, GError **error)
{
  const gboolean is_leaf = esp_builder_get_open_arity (cursor->builder) == 0;
  GHashTable *translations = is_leaf && cursor->file != NULL ? cursor->file->translations : NULL;
  gboolean quoted = esp_cursor_sees (cursor, "'");

  if (!esp_newick_read_name (cursor, name, error))
    return FALSE;

  const char *taxon = translations != NULL ? g_hash_table_lookup (translations, name->str) : NULL;
  if (taxon != NULL)
    {
      quoted = *taxon == '\'';
      esp_newick_read_name (&(EspCursor){ taxon, taxon + strlen (taxon) }, name, NULL);
    }
  if (!is_leaf && (quoted ? are_scores (name->str) : is_support (name->str)))
    {
      *label = make_support_label (cursor, name->str);
      return TRUE;
    }
  *label = esp_builder_label (cursor->builder, name->str);
  if (!quoted && strchr (name->str, '_') != NULL)
    esp_builder_annotate (cursor->builder, label, 0, name->str, NULL);
  return TRUE;
}

/* Of two numbers, as in :0.95:0.3, the first is a support value and the second the length. */
static gboolean
read_branch (EspCursor *cursor, GString *text, EspLabel *label, GError **error)
{
  const char *start = NULL;
  double length = 0;

  for (guint i = 0; i < 2 && esp_cursor_take (cursor, ":"); i++)
    {
      const char *symbol = esp_names_get (esp_builder_peek (cursor->builder)->symbols, label->symbol);

      if (i == 1 && *symbol == '\0')
        esp_builder_annotate (cursor->builder, label, 0, esp_numeral_exact (length).text, NULL);
      if (i == 1)
        esp_cursor_remark (cursor,
                           N_ ("Where a branch has two numbers, the first is read as its support and the "
                               "second as its length."));
      esp_newick_skip (cursor);
      start = cursor->at;
      if (!read_length (cursor, text, &length, error))
        return FALSE;
      esp_newick_skip (cursor);
    }
  return start == NULL || esp_cursor_add_value (cursor, label, length, start, error);
}

/* A node's name and branch length come after its children. */
static gboolean
close_node (EspCursor *cursor, GString *text, GError **error)
{
  EspLabel *label = esp_builder_get_open_label (cursor->builder);

  esp_newick_skip (cursor);
  if (!read_label (cursor, text, label, error))
    return FALSE;
  esp_newick_skip (cursor);
  return read_branch (cursor, text, label, error) && esp_builder_close (cursor->builder, error);
}

gboolean
esp_newick_read (EspCursor *cursor, GError **error)
{
  g_autoptr (GString) name = g_string_new (NULL);
  const guint outside = esp_builder_get_n_open (cursor->builder);

  esp_newick_skip (cursor);
  const char *first = cursor->at;
  if (esp_cursor_sees (cursor, "["))
    return esp_cursor_unclosed (cursor, first, error);
  for (;;)
    {
      do
        {
          if (!esp_builder_open (cursor->builder, (EspLabel){ 0 }, error))
            return FALSE;
          esp_newick_skip (cursor);
        }
      while (esp_cursor_take (cursor, "("));

      do
        {
          if (!close_node (cursor, name, error))
            return FALSE;
          if (esp_builder_get_n_open (cursor->builder) == outside)
            return esp_cursor_take (cursor, ";") || cursor->at == cursor->end
                   || esp_cursor_expected (cursor, _ ("“;” after the tree"), error);
        }
      while (esp_cursor_take (cursor, ")"));

      if (cursor->at == cursor->end)
        return esp_cursor_unclosed (cursor, first, error);
      if (!esp_cursor_take (cursor, ","))
        return esp_cursor_expected (cursor, _ ("“,” or “)”"), error);
    }
}

static void
write_name (GString *out, const EspTree *tree, guint node)
{
  const char *name = esp_tree_get_symbol (tree, node);
  const char *as_read = esp_tree_get_position (tree, node) == 0 ? esp_tree_get_text (tree, node) : NULL;
  const gboolean is_inner = tree->nodes[node].size > 1;

  if (as_read != NULL && are_scores (as_read))
    name = as_read;
  else if (as_read != NULL && (is_support (as_read) ? is_inner : tree->n_nodes > 1))
    {
      g_string_append (out, as_read);
      return;
    }

  gboolean plain = tree->n_nodes > 1 && !(is_inner && is_support (name));
  for (const char *c = name; *c != '\0'; c = g_utf8_next_char (c))
    plain &= strchr ("()[]{}:;,'\"\\_=", *c) == NULL && !g_unichar_isspace (g_utf8_get_char (c));

  g_autoptr (GString) text = g_string_new (name);
  g_string_replace (text, "'", "''", 0);
  g_string_append_printf (out, plain ? "%s" : "'%s'", text->str);
}

void
esp_newick_write (GString *out, const EspTree *tree)
{
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };

  while (esp_walk_next (&walk))
    {
      const EspNode *node = &tree->nodes[walk.node];

      if (walk.entering)
        {
          g_string_append (out, node->slot > 0 ? "," : "");
          g_string_append (out, node->size > 1 ? "(" : "");
          continue;
        }
      g_string_append (out, node->size > 1 ? ")" : "");
      write_name (out, tree, walk.node);
      if (node->n_values > 0)
        g_string_append_printf (out, ":%s", esp_numeral_exact (*esp_tree_get_values (tree, walk.node)).text);
    }
  g_string_append_c (out, ';');
}
