#include "datafile/rows.h"

#include <csv.h>
#include <glib/gi18n.h>
#include <string.h>

#include "notation/cursor.h"

/* Four times what a spreadsheet has. */
#define MAX_CELLS 65536

typedef struct
{
  GPtrArray *cells;
  gboolean complete;
} Splitter;

static void
add_cell (void *text, size_t length, void *data)
{
  EspCursor cell = { length > 0 ? text : "" };

  if (((Splitter *) data)->cells->len > MAX_CELLS)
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

/* People type f(a, b),yes without quotes: cells that close each other's brackets are one. Without quotes,
 * the cells are simply what stands between the commas. */
static void
rejoin_cells (GPtrArray *cells, const EspRow *row)
{
  const gsize length = (gsize) (row->end - row->start);

  if (memchr (row->start, '"', length) != NULL)
    return;

  g_autofree char *line = g_strndup (row->start, length);
  Splitter splitter = { cells };
  Nesting nesting = { 0 };
  char *start = line, *comma = NULL;

  g_ptr_array_set_size (cells, 0);
  for (char *c = line; *c != '\0'; c++)
    {
      if (*c != ',' || nesting.depth > 0 || nesting.quoted)
        c += follow_nesting (&nesting, line, c, "()");
      else
        {
          add_cell (start, (gsize) (c - start), &splitter);
          start = c + 1;
        }
    }

  /* What is never closed is no term, and so is cut at every comma after all. */
  for (; (comma = strchr (start, ',')) != NULL && (nesting.depth > 0 || nesting.quoted); start = comma + 1)
    add_cell (start, (gsize) (comma - start), &splitter);
  add_cell (start, strlen (start), &splitter);
}

static gboolean
deliver (const EspSource *source, const EspRow *row, char separator, EspRowFunc func, gpointer data,
         GError **error)
{
  GPtrArray *cells = row->cells;

  if (separator == ',')
    rejoin_cells (cells, row);
  if (cells->len > MAX_CELLS)
    {
      esp_fail (error, ESP_ERROR_LIMIT, _ ("this row has more than %u cells, which is the limit"), MAX_CELLS);
      return esp_source_locate (source, row->start, error);
    }
  while (cells->len > 0 && *esp_row_get (row, cells->len - 1) == '\0')
    g_ptr_array_set_size (cells, (int) cells->len - 1);

  const gboolean skipped = cells->len == 0 || g_str_has_prefix (row->start, "```")
                           || g_str_has_prefix (row->start, "sep=")
                           || (*row->start == '#' && cells->len == 1);
  return skipped || func (row, data, error);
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

gboolean
esp_rows_foreach (const EspSource *source, char separator, EspRowFunc func, gpointer data, GError **error)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  Splitter splitter = { cells };
  EspRow row = { source->text, source->text, cells };
  struct csv_parser parser;
  gboolean fine = TRUE;

  /* Fed a line at a time, so that each row knows where it stands. */
  start_parser (&parser, separator, CSV_REPALL_NL);
  while (fine && row.end < source->end)
    {
      const EspCursor line = { row.end, source->end };
      const char *line_end = esp_cursor_line_end (&line);

      /* Many tables with tabs know no quoting, and their quotation marks are text. */
      if (separator == '\t' && line.at == row.start)
        csv_set_quote (&parser, is_well_quoted (line.at, line_end, separator) ? '"' : '\0');
      csv_parse (&parser, line.at, (gsize) (line_end - line.at), add_cell, end_row, &splitter);
      csv_parse (&parser, "\n", 1, add_cell, end_row, &splitter);
      row.end = MIN (line_end + 1, source->end);
      if (!splitter.complete)
        continue;

      /* A stray quotation mark would swallow the rows up to the next one. */
      if (line.at != row.start && !is_well_quoted (row.start, row.end, separator))
        break;
      fine = deliver (source, &row, separator, func, data, error);
      g_ptr_array_set_size (cells, 0);
      splitter.complete = FALSE;
      row.start = row.end;
    }
  csv_free (&parser);

  if (fine && row.start < row.end)
    {
      esp_fail (error, ESP_ERROR_INPUT, _ ("this quotation mark is never closed"));
      return esp_source_locate (source, strchr (row.start, '"'), error);
    }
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
  return column < self->cells->len ? g_ptr_array_index (self->cells, column) : "";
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
