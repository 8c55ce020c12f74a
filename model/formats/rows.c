#include "formats/rows.h"

#include <csv.h>
#include <glib/gi18n.h>
#include <string.h>

#include "formats/cursor.h"

typedef struct
{
  GPtrArray *cells;
  gboolean complete;
} Splitter;

static void
add_cell (void *text, size_t length, void *data)
{
  EspCursor cell = { length > 0 ? text : "" };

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

/* How many more brackets @text opens than it closes. A quoted symbol's do not count. */
static int
bracket_balance (const char *text)
{
  int balance = 0;
  gboolean quoted = FALSE;

  for (const char *c = text; *c != '\0'; c++)
    {
      if (*c == '\\' && c[1] != '\0')
        c++;
      else if (*c == '\'')
        quoted = !quoted && (c == text || strchr ("(, ", c[-1]) != NULL);
      else if (!quoted)
        balance += (*c == '(' || *c == '{') - (*c == ')' || *c == '}');
    }
  return balance;
}

/* People type f(a, b),yes without quotes: cells that close each other's brackets are one. */
static void
rejoin_cells (GPtrArray *cells, const EspRow *row)
{
  if (memchr (row->start, '"', (gsize) (row->end - row->start)) != NULL)
    return;

  for (guint first = 0; first < cells->len; first++)
    {
      int balance = bracket_balance (g_ptr_array_index (cells, first));
      guint last = first;

      while (balance > 0 && last + 1 < cells->len)
        balance += bracket_balance (g_ptr_array_index (cells, ++last));
      if (balance > 0)
        return;
      if (last == first)
        continue;

      GString *joined = g_string_new (g_ptr_array_index (cells, first));
      for (guint i = first + 1; i <= last; i++)
        g_string_append_printf (joined, ", %s", (const char *) g_ptr_array_index (cells, i));
      g_ptr_array_remove_range (cells, first, last - first + 1);
      g_ptr_array_insert (cells, (int) first, g_string_free (joined, FALSE));
    }
}

static gboolean
deliver (const EspRow *row, char separator, EspRowFunc func, gpointer data, GError **error)
{
  GPtrArray *cells = row->cells;

  while (cells->len > 0 && *esp_row_get (row, cells->len - 1) == '\0')
    g_ptr_array_set_size (cells, (int) cells->len - 1);
  if (separator == ',')
    rejoin_cells (cells, row);

  const gboolean skipped = cells->len == 0 || g_str_has_prefix (row->start, "```")
                           || g_str_has_prefix (row->start, "sep=")
                           || (*row->start == '#' && cells->len == 1);
  return skipped || func (row, data, error);
}

gboolean
esp_rows_foreach (const EspSource *source, char separator, EspRowFunc func, gpointer data, GError **error)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  Splitter splitter = { cells };
  EspRow row = { source->text, source->text, cells };
  struct csv_parser parser;
  gboolean fine = TRUE;

  csv_init (&parser, CSV_REPALL_NL);
  csv_set_delim (&parser, (unsigned char) separator);
  csv_set_space_func (&parser, is_space);
  csv_set_blk_size (&parser, 1 << 16);

  /* Fed a line at a time, so that each row knows where it stands. */
  while (fine && row.end < source->end)
    {
      const EspCursor line = { row.end, source->end };
      const char *line_end = esp_cursor_line_end (&line);

      csv_parse (&parser, line.at, (gsize) (line_end - line.at), add_cell, end_row, &splitter);
      csv_parse (&parser, "\n", 1, add_cell, end_row, &splitter);
      row.end = MIN (line_end + 1, source->end);
      if (splitter.complete)
        {
          fine = deliver (&row, separator, func, data, error);
          g_ptr_array_set_size (cells, 0);
          splitter.complete = FALSE;
          row.start = row.end;
        }
    }
  csv_free (&parser);

  if (fine && row.start < row.end)
    {
      esp_fail (error, ESP_ERROR_INPUT, _("this quotation mark is never closed"));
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
  gboolean quoted = FALSE;

  for (const char *c = start; *c != '\0'; c++)
    {
      const char *separator = strchr (separators, *c);

      if (*c == '\\' && c[1] != '\0')
        c++;
      else if (*c == '"' && *depth == 0)
        quoted = !quoted;
      else if (quoted)
        continue;
      else if (*c == brackets[0] || *c == '{')
        ++*depth;
      else if (*c == brackets[1] || *c == '}')
        *depth = MAX (*depth - 1, 0);
      else if (separator != NULL && *depth == 0 && c[1 + strspn (c + 1, " \t")] != '\0')
        seen[separator - separators] = TRUE;
    }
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

  for (guint i = 0; i <= column; i++)
    {
      const char *found = g_strstr_len (at, self->end - at, esp_row_get (self, i));

      if (found != NULL)
        at = i < column ? found + strlen (esp_row_get (self, i)) : found;
    }
  return at;
}
