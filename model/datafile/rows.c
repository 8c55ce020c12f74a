/* Splits a table into rows and cells with libcsv, and joins the cells again that are parts of one tree. */
#include "datafile/rows.h"

#include <csv.h>
#include <glib/gi18n.h>
#include <string.h>

#include "notation/cursor.h"

/* Four times what a spreadsheet has. */
#define MAX_CELLS 65536

/* A term without quotes is first cut at each of its commas. */
#define MAX_PARTS (MAX_CELLS + ESP_MAX_NODES)

typedef struct
{
  GPtrArray *cells;
  gboolean complete;
} Splitter;

static void
add_cell (void *text, size_t length, void *data)
{
  EspCursor cell = { length > 0 ? text : "" };

  if (((Splitter *) data)->cells->len > MAX_PARTS)
    return;
  cell.end = cell.at + length;
  esp_cursor_skip_space (&cell);
  while (cell.end > cell.at && g_unichar_isspace (g_utf8_get_char (g_utf8_prev_char (cell.end))))
    cell.end = g_utf8_prev_char (cell.end);
  g_ptr_array_add (((Splitter *) data)->cells, g_strndup (cell.at, (gsize) (cell.end - cell.at)));
}

static void
end_row (int terminator, void *data)
{
  ((Splitter *) data)->complete = TRUE;
}

static int
is_space (unsigned char c)
{
  return c == ' ';
}

typedef struct
{
  int depth;
  gboolean quoted; /* inside a term's quoted symbol */
} Nesting;

/* An apostrophe opens a symbol only where one may begin, and only if a later one can close it there. */
static gboolean
opens_symbol (const char *line, const char *c)
{
  const char *end = c + 1;

  if (c > line && strchr ("(,;\t ", c[-1]) == NULL)
    return FALSE;
  for (; *end != '\0' && *end != '\''; end++)
    end += *end == '\\' && end[1] != '\0';
  return *end == '\'' && strchr ("(){,;:\t\n", end[1]) != NULL;
}

/* Takes in the character @c of @line. Returns: 1 if the next one is escaped, and to be passed over. */
static int
follow_nesting (Nesting *self, const char *line, const char *c, const char *brackets)
{
  if (*c == '\\')
    return c[1] != '\0' && (self->quoted || strchr (brackets, c[1]) != NULL);
  if (*c == '\'')
    self->quoted = !self->quoted && opens_symbol (line, c);
  else if (!self->quoted)
    self->depth = MAX (0, self->depth + (*c == brackets[0] || *c == '{') - (*c == brackets[1] || *c == '}'));
  return 0;
}

/* Returns: the comma or the end behind the brackets that the cell at @cell opens, or NULL if they stay open.
 * Any kind of bracket closes any other, so that the interval (0-5] is complete. */
static const char *
find_group_end (const char *line, const char *cell)
{
  Nesting nesting = { 0 };
  const char *c = cell;

  for (; *c != '\0' && (*c != ',' || nesting.depth > 0 || nesting.quoted); c++)
    c += follow_nesting (&nesting, line, c, *c == '[' || *c == ']' ? "[]" : "()");
  return nesting.depth == 0 && !nesting.quoted ? c : NULL;
}

/* Returns: the comma or the end behind the cell at @cell, as CSV sees it. */
static const char *
find_cell_end (const char *cell)
{
  const char *c = cell + strspn (cell, " ");

  while (*c == '"' && strchr (c + 1, '"') != NULL)
    c = strchr (c + 1, '"') + 1;
  return c + strcspn (c, ",");
}

static gboolean
looks_like_call (const char *start, const char *end)
{
  const char *bracket = start + strspn (start, " ");

  while (g_ascii_isalnum (*bracket) || *bracket == '_')
    bracket++;
  while (end > start && g_ascii_isspace (end[-1]))
    end--;
  return *bracket == '(' && bracket > start && g_ascii_isalnum (bracket[-1]) && end[-1] == ')';
}

/* People type f(a, b),yes without quotes. Cells that close each other's brackets are joined while the row has
 * more cells than the header. In a row that ends early, only something like f(a, b) is joined. */
static void
rejoin_cells (const EspRow *row, guint width)
{
  g_autofree char *line = g_strndup (row->start, (gsize) (row->end - row->start));

  if (strpbrk (line, "([{'") == NULL)
    return;

  gsize n_parts, part = 0;
  g_autofree char **parts = (char **) g_ptr_array_steal (row->cells, &n_parts);
  Splitter splitter = { row->cells };
  gboolean may_join = TRUE;

  for (const char *cell = line; part < n_parts;)
    {
      const char *end = find_cell_end (cell);
      const char *group_end = may_join && cell[strspn (cell, " ")] != '"' ? find_group_end (line, cell) : end;
      const gboolean has_too_many = row->cells->len + n_parts - part > width;

      may_join &= group_end != NULL;
      if (may_join && group_end > end && (has_too_many || looks_like_call (cell, group_end)))
        {
          add_cell ((char *) cell, (gsize) (group_end - cell), &splitter);
          for (g_free (parts[part++]); end < group_end && part < n_parts; end = find_cell_end (end + 1))
            g_free (parts[part++]);
        }
      else
        g_ptr_array_add (row->cells, parts[part++]);
      cell = end + (*end == ',');
    }
}

static gboolean
deliver (EspRow row, char separator, guint width, EspRowFunc func, gpointer data, GError **error)
{
  g_autoptr (GError) fault = NULL;
  GPtrArray *cells = row.cells;

  if (separator == ',')
    rejoin_cells (&row, width);

  /* In Markdown a bar may begin the row, and a rule stands below the header. */
  if (separator == '|' && row.start + strspn (row.start, "|-: ") + 1 >= row.end)
    return TRUE;
  if (separator == '|' && g_str_has_prefix (row.start, "| "))
    g_ptr_array_remove_index (cells, 0);
  if (cells->len > MAX_CELLS)
    esp_fail (&fault, ESP_ERROR_LIMIT, _ ("this row has more than %u cells, which is the limit"), MAX_CELLS);
  row.fault = fault;
  row.mistake = row.start;
  while (cells->len > 0 && *esp_row_get (&row, cells->len - 1) == '\0')
    g_ptr_array_set_size (cells, (int) cells->len - 1);

  const gboolean skipped = cells->len == 0 || g_str_has_prefix (row.start, "```")
                           || g_str_has_prefix (row.start, "sep=") || (*row.start == '#' && cells->len == 1);
  return (skipped && fault == NULL) || func (&row, data, error);
}

static void
start_parser (struct csv_parser *parser, char separator, unsigned char options)
{
  csv_init (parser, options);
  csv_set_delim (parser, (unsigned char) separator);
  csv_set_space_func (parser, is_space);
  csv_set_blk_size (parser, 1 << 16);
}

/* TRUE if quotation marks stand only round whole cells, as far as the text goes. */
static gboolean
is_well_quoted (const char *start, const char *end, char separator)
{
  const gsize length = (gsize) (end - start);
  struct csv_parser parser;

  if (memchr (start, '"', length) == NULL)
    return TRUE;
  start_parser (&parser, separator, CSV_STRICT);

  const gboolean fine = csv_parse (&parser, start, length, NULL, NULL, NULL) == length;
  csv_free (&parser);
  return fine;
}

/* Returns: the end of the word at the cursor. The extension of a CXSMILES belongs to the molecule before it.
 */
static const char *
find_word_end (EspCursor cursor)
{
  while (cursor.at < cursor.end && !esp_is_space (cursor.at))
    cursor.at = g_utf8_next_char (cursor.at);

  EspCursor ahead = cursor;
  return esp_cursor_take (&ahead, " |") && !esp_cursor_sees (&ahead, " ")
                 && esp_cursor_skip_past (&ahead, "|")
             ? ahead.at
             : cursor.at;
}

/* NetworkX writes an edge's attributes as {'weight': 0.5}. */
static void
add_weight (EspCursor attributes, Splitter *splitter)
{
  if (!esp_cursor_skip_past (&attributes, "'weight': "))
    return;

  const char *start = attributes.at;
  while (attributes.at < attributes.end && !esp_cursor_sees_one_of (&attributes, ",}"))
    attributes.at++;
  add_cell ((char *) start, (gsize) (attributes.at - start), splitter);
}

/* In a list of edges, an arrow may stand between the two words. */
static void
split_words (EspRow *row, const char *end, char mode)
{
  Splitter splitter = { row->cells };
  EspCursor line = { row->start, esp_cursor_line_end (&(EspCursor){ row->start, end }) };

  row->end = MIN (line.end + 1, end);
  g_ptr_array_set_size (row->cells, 0);
  esp_cursor_skip_blanks (&line);
  if (esp_cursor_sees_comment (&line))
    return;
  while (line.end > line.at && g_ascii_isspace (line.end[-1]))
    line.end--;
  while (line.at < line.end && mode != ESP_SPLIT_LAST_WORD
         && (mode == ESP_SPLIT_WORDS || row->cells->len == 0))
    {
      const char *start = line.at;

      if (*start == '{' && row->cells->len == 2)
        {
          add_weight (line, &splitter);
          return;
        }
      line.at = find_word_end (line);
      if (!g_str_has_prefix (start, "-> "))
        add_cell ((char *) start, (gsize) (line.at - start), &splitter);
      esp_cursor_skip_blanks (&line);
    }

  const char *last = line.end;
  while (mode != ESP_SPLIT_FIRST_WORD && last > line.at && !g_ascii_isspace (last[-1]))
    last--;
  if (last > line.at || mode == ESP_SPLIT_OUTER_WORDS)
    add_cell ((char *) line.at, (gsize) (last - line.at), &splitter);
  add_cell ((char *) last, (gsize) (line.end - last), &splitter);
}

/* Splits the row that begins at row->start, and sets its end. Returns FALSE for a stray quotation mark, which
 * would swallow the rows up to the next one. */
static gboolean
split_row (EspRow *row, const char *end, char separator, struct csv_parser *parser)
{
  Splitter splitter = { row->cells };
  const char *first_line_end = esp_cursor_line_end (&(EspCursor){ row->start, end });

  if (separator <= ESP_SPLIT_WORDS)
    {
      split_words (row, end, separator);
      return TRUE;
    }

  /* Without quotation marks, the cells are simply what stands between the separators. */
  if (memchr (row->start, '"', (gsize) (first_line_end - row->start)) == NULL)
    {
      g_ptr_array_set_size (row->cells, 0);
      for (const char *cell = row->start, *stop = cell; stop < first_line_end; cell = stop + 1)
        {
          stop = memchr (cell, separator, (gsize) (first_line_end - cell));
          stop = stop != NULL ? stop : first_line_end;
          add_cell ((char *) cell, (gsize) (stop - cell), &splitter);
        }
      row->end = MIN (first_line_end + 1, end);
      return TRUE;
    }

  /* Many tables with tabs know no quoting, and their quotation marks are text. */
  if (separator == '\t')
    csv_set_quote (parser, is_well_quoted (row->start, first_line_end, separator) ? '"' : '\0');
  g_ptr_array_set_size (row->cells, 0);
  for (row->end = row->start; row->end < end && !splitter.complete;)
    {
      const char *line_end = esp_cursor_line_end (&(EspCursor){ row->end, end });

      csv_parse (parser, row->end, (gsize) (line_end - row->end), add_cell, end_row, &splitter);
      csv_parse (parser, "\n", 1, add_cell, end_row, &splitter);
      row->end = MIN (line_end + 1, end);
    }
  if (splitter.complete
      && (row->end <= first_line_end + 1 || is_well_quoted (row->start, row->end, separator)))
    return TRUE;
  csv_fini (parser, NULL, NULL, NULL);
  row->end = MIN (first_line_end + 1, end);
  return FALSE;
}

gboolean
esp_rows_foreach (const EspSource *source, const char *start, char separator, guint width, EspRowFunc func,
                  gpointer data, GError **error)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) stray =
      g_error_new_literal (ESP_ERROR, ESP_ERROR_INPUT, _ ("this quotation mark is never closed"));
  struct csv_parser parser;
  gboolean fine = TRUE;

  start_parser (&parser, separator, CSV_REPALL_NL);
  for (EspRow row = { start, start, cells }; fine && row.start < source->end; row.start = row.end)
    {
      if (split_row (&row, source->end, separator, &parser))
        {
          fine = deliver (row, separator, width, func, data, error);
          continue;
        }

      const char *quote = memchr (row.start, '"', (gsize) (row.end - row.start));
      g_ptr_array_set_size (cells, 0);
      fine = func (&(EspRow){ row.start, row.end, cells, stray, quote != NULL ? quote : row.start }, data,
                   error);
    }
  csv_free (&parser);
  return fine;
}

#define N_SEPARATORS 3
static const char separators[] = "\t;,";

/* Marks the separators that stand in @line outside brackets and quotes, behind and before something. */
static void
scan_line (const char *line, int *depth, gboolean seen[N_SEPARATORS])
{
  const char *start = line + strspn (line, " \t");
  const char *brackets = *start == '[' && strchr (start, '(') == NULL ? "[]" : "()";
  Nesting nesting = { *depth };
  gboolean in_cell = FALSE, in_string = FALSE;

  for (const char *c = start; *c != '\0'; c++)
    {
      const char *separator = strchr (separators, *c);

      if (*c == '"' && nesting.depth == 0 && !nesting.quoted)
        in_cell = !in_cell;
      else if (*c == '"' && !nesting.quoted)
        in_string = !in_string && c > start && strchr ("([{ ", c[-1]) != NULL && strchr (c + 1, '"') != NULL;
      else if (in_cell || in_string)
        c += *c == '\\' && in_string && c[1] != '\0';
      else if (separator == NULL || nesting.depth > 0 || nesting.quoted)
        c += follow_nesting (&nesting, start, c, brackets);
      else if (c[1 + strspn (c + 1, " \t")] != '\0')
        seen[separator - separators] = TRUE;
    }
  *depth = nesting.depth;
}

char
esp_rows_find_separator (const char *sample)
{
  g_auto (GStrv) lines = g_strsplit (sample, "\n", -1);
  guint counts[N_SEPARATORS] = { 0 }, n_records = 0, best = 0;
  int depth = 0;

  for (guint i = 0; lines[i] != NULL; i++)
    {
      gboolean seen[N_SEPARATORS] = { FALSE };

      /* Only an indented line, or one behind a comma, goes on with the tree before it. */
      if (!g_ascii_isspace (lines[i][0]) && (i == 0 || !g_str_has_suffix (lines[i - 1], ",")))
        depth = 0;
      n_records += depth == 0 && lines[i][strspn (lines[i], " \t;,")] != '\0';
      scan_line (lines[i], &depth, seen);
      for (guint s = 0; s < N_SEPARATORS; s++)
        counts[s] += seen[s] && lines[i][strspn (lines[i], " \t;,")] != '\0';
    }
  for (guint s = 1; s < N_SEPARATORS; s++)
    if (counts[s] > counts[best] + counts[best] / 4)
      best = s;
  if (counts[best] == 0 || 2 * counts[best] < n_records)
    return '\0';
  return separators[best];
}

const char *
esp_row_get (const EspRow *self, guint column)
{
  const char *cell = column < self->cells->len ? g_ptr_array_index (self->cells, column) : NULL;

  return cell != NULL ? cell : "";
}

const char *
esp_row_find (const EspRow *self, guint column)
{
  const char *at = self->start;

  for (guint i = 0; i <= column && i < self->cells->len; i++)
    {
      const char *found = g_strstr_len (at, self->end - at, esp_row_get (self, i));

      if (found != NULL)
        at = i < column ? found + strlen (esp_row_get (self, i)) : found;
    }
  return at;
}
