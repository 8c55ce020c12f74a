/* Reads outlines. Each line gets a depth; its parent is the nearest line above with a smaller one. */
#include "notation/outline.h"

#include <glib/gi18n.h>

#define TAB_WIDTH 4
#define SURVEY_BYTES 16384

/* Marks that could also be the start of a label, and so count only if the whole file uses them. */
typedef enum
{
  SURVEYED = 1 << 0,
  HEADINGS = 1 << 1, /* # a, ## b */
  REPEATED = 1 << 2, /* * a, ** b */
  NUMBERED = 1 << 3, /* 1 a, 1.1 b */
  CELLS = 1 << 4,    /* a spreadsheet with one filled cell in each row */
  DRIVE = 1 << 5,    /* the output of Windows' tree, whose root is a path such as C:. */
} Style;

typedef struct
{
  const char *label, *label_end;
  int depth;
  gboolean is_marked, is_drawn;
} Line;

static Style
survey (const EspCursor *cursor)
{
  g_autofree char *text = g_strndup (cursor->at, (gsize) MIN (cursor->end - cursor->at, SURVEY_BYTES));
  char *last_break = strrchr (text, '\n');
  Style style = SURVEYED;

  if (last_break != NULL && cursor->end - cursor->at > SURVEY_BYTES)
    *last_break = '\0';
  if (esp_matches ("(?m)^(#+) \\S(?s:.*?)^\\1#+ \\S", text)
      && !esp_matches ("(?m)^(?!#+ |[ \\t]*([-*+]|\\d+[.)]) )[ \\t]*\\S", text))
    style |= HEADINGS;
  if (esp_matches ("(?m)^(\\*\\*+|--+) ?\\w", text)
      && !esp_matches ("(?m)^[^-*#\\n].*\\n+[^-*#\\n]|\\w\\*\\*", text))
    style |= REPEATED;
  if (esp_matches ("(?m)^\\s*(\\d+)\\.? .*\\n\\s*\\1\\.1\\.? ", text)
      && !esp_matches ("(?m)^(?![ \\t]*\\d[\\d.]* +[^\\d\\s]|#)[ \\t]*\\S", text))
    style |= NUMBERED;
  if (esp_matches ("(?m)^[,;]+[^,;\\s]", text)
      && !esp_matches ("(?m)^[,;]*(\"[^\"\\n]*\"|[^,;\"\\n]+)[,;]+[^,;\\s]", text))
    style |= CELLS;
  if (esp_matches ("^(.*\\n){0,2}[A-Z]:[.\\\\].*\\n(?s:.*?)(───|[+\\\\]---)\\w", text))
    style |= DRIVE;
  return style;
}

static Style
get_style (const EspCursor *cursor)
{
  if (cursor->file == NULL)
    return survey (cursor);
  if (cursor->file->style == 0)
    cursor->file->style = survey (cursor);
  return cursor->file->style;
}

static int
take_all (EspCursor *cursor, const char *bytes)
{
  const char *start = cursor->at;

  while (esp_cursor_sees_one_of (cursor, bytes))
    cursor->at++;
  return (int) (cursor->at - start);
}

static gunichar
peek_character (const EspCursor *cursor)
{
  return cursor->at < cursor->end ? g_utf8_get_char (cursor->at) : 0;
}

static gboolean
is_box_drawing (gunichar c)
{
  return c >= 0x2500 && c <= 0x257F;
}

/* Moves past ├── or └─, or their ASCII forms such as |-- and `--. */
static gboolean
take_connector (EspCursor *line)
{
  EspCursor ahead = *line;

  if (is_box_drawing (peek_character (line)) && g_utf8_strchr ("│┃║", -1, peek_character (line)) == NULL)
    {
      while (is_box_drawing (peek_character (line)))
        line->at = g_utf8_next_char (line->at);
      return TRUE;
    }
  if (take_all (&ahead, "|`+\\") != 1 || take_all (&ahead, "-_") == 0)
    return FALSE;
  *line = ahead;
  return TRUE;
}

/* Moves past a bullet, or a number or letter with its dot or bracket, if a space follows. */
static gboolean
take_list_mark (EspCursor *line)
{
  EspCursor ahead = *line;

  if (ahead.at == ahead.end)
    return FALSE;

  /* Word puts a tab after each mark. Its marks include the letter o, capitals, and bullets of its own. */
  if ((esp_cursor_take (&ahead, "o")
       || (take_all (&ahead, "ABCDEFGHIJKLMNVX") > 0 && esp_cursor_take (&ahead, ".")))
      && esp_cursor_sees (&ahead, "\t"))
    {
      *line = ahead;
      return TRUE;
    }
  ahead = *line;
  if (g_utf8_strchr ("-*+•◦▪‣·–○●■\uF0A7\uF0B7", -1, peek_character (&ahead)) != NULL)
    ahead.at = g_utf8_next_char (ahead.at);
  else
    {
      /* A capital and a dot is more often a name, such as E. coli. */
      if (take_all (&ahead, "0123456789") == 0 && take_all (&ahead, "ivx") == 0
          && g_ascii_islower (*ahead.at))
        ahead.at++;
      if (ahead.at == line->at || take_all (&ahead, ".)") != 1)
        return FALSE;
    }
  if (ahead.at == ahead.end || !esp_is_space (ahead.at))
    return FALSE;
  *line = ahead;
  return TRUE;
}

/* Returns: the column at which the line's mark or label begins. */
static int
take_indentation (EspCursor *line, Style style)
{
  int column = 0;

  for (; line->at < line->end; line->at = g_utf8_next_char (line->at))
    {
      EspCursor ahead = *line;
      const gunichar c = peek_character (line);
      const gboolean is_filler = g_unichar_isspace (c) || c == '|' || is_box_drawing (c)
                                 || ((style & CELLS) != 0 && (c == ',' || c == ';'));

      if (!is_filler || (c != ' ' && take_connector (&ahead)))
        break;
      column = MIN (column, G_MAXINT / 4) + (c == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1);
    }
  return column;
}

static int
take_section_number (EspCursor *line)
{
  int n_parts = 0;

  for (; take_all (line, "0123456789") > 0; n_parts++)
    esp_cursor_take (line, ".");
  return n_parts;
}

/* A line with a mark is deeper than a plain line in the same column, so that a list hangs below its title.
 * Headings are above all other lines. */
static Line
parse_line (const EspCursor *cursor, Style style)
{
  EspCursor rest = { cursor->at, esp_cursor_line_end (cursor) };
  Line line = { .is_marked = TRUE };

  if ((style & HEADINGS) != 0 && esp_cursor_sees (&rest, "#"))
    line.depth = G_MININT / 2 + take_all (&rest, "#");
  else if ((style & REPEATED) != 0 && esp_cursor_sees_one_of (&rest, "*-"))
    line.depth = take_all (&rest, "*-");
  else
    {
      line.depth = 2 * take_indentation (&rest, style);
      if ((style & NUMBERED) != 0)
        line.depth = take_section_number (&rest);
      else
        {
          line.is_drawn = take_connector (&rest);
          line.is_marked = line.is_drawn || ((style & DRIVE) == 0 && take_list_mark (&rest));

          /* Windows draws lines only to folders. A file's name begins in the same column as its sibling's. */
          line.depth += (style & DRIVE) != 0 ? 2 * TAB_WIDTH * line.is_drawn : line.is_marked;
        }
    }
  esp_cursor_skip_blanks (&rest);
  while (rest.end > rest.at && strchr ((style & CELLS) != 0 ? " \t,;" : " \t", rest.end[-1]) != NULL)
    rest.end--;

  const gboolean quoted =
      (style & CELLS) != 0 && rest.end - rest.at > 1 && *rest.at == '"' && rest.end[-1] == '"';
  line.label = rest.at + quoted;
  line.label_end = rest.end - quoted;
  return line;
}

/* The program `tree` ends with a line such as "2 directories, 5 files". On Windows it first names the volume.
 */
static gboolean
is_remark_of_tree (const Line *line, Style style)
{
  EspCursor rest = { line->label, line->label_end };

  if ((style & DRIVE) != 0)
    return line->depth == 0 && (rest.end - rest.at < 2 || rest.at[1] != ':');
  return line->depth == 0 && take_all (&rest, "0123456789") > 0 && esp_cursor_sees (&rest, " director");
}

static void
skip_lines (EspCursor *cursor, Style style)
{
  while (cursor->at < cursor->end)
    {
      const Line line = parse_line (cursor, style);
      const gboolean is_comment = esp_cursor_sees_comment (cursor)
                                  && !(line.is_marked || ((style & CELLS) != 0 && *cursor->at == ';'));

      if (line.label < line.label_end && !is_comment && !is_remark_of_tree (&line, style))
        return;
      cursor->at = MIN (esp_cursor_line_end (cursor) + 1, cursor->end);
    }
}

void
esp_outline_skip (EspCursor *cursor)
{
  skip_lines (cursor, get_style (cursor));
}

static int
innermost_depth (const GArray *depths)
{
  return g_array_index (depths, int, depths->len - 1);
}

/* Closes the open nodes that are at least as deep as @depth. */
static gboolean
close_nodes (EspBuilder *builder, GArray *depths, int depth, GError **error)
{
  for (; depths->len > 0 && innermost_depth (depths) >= depth; g_array_set_size (depths, depths->len - 1))
    if (!esp_builder_close (builder, error))
      return FALSE;
  return TRUE;
}

gboolean
esp_outline_read (EspCursor *cursor, GError **error)
{
  g_autoptr (GArray) depths = g_array_new (FALSE, FALSE, sizeof (int));
  EspBuilder *builder = cursor->builder;
  const Style style = get_style (cursor);

  for (skip_lines (cursor, style); cursor->at < cursor->end; skip_lines (cursor, style))
    {
      const Line line = parse_line (cursor, style);

      if (depths->len > 0 && line.depth <= g_array_index (depths, int, 0))
        break;

      /* A line that goes back must go back to the column of an earlier one, or it could belong to either. */
      const gboolean goes_back = depths->len > 0 && line.depth < innermost_depth (depths);
      if (!close_nodes (builder, depths, line.depth + 1, error))
        return FALSE;
      if (goes_back && line.depth >= 0 && innermost_depth (depths) != line.depth)
        return esp_fail (error, ESP_ERROR_INPUT,
                         _ ("this line’s indentation matches none of the lines above it"));

      const EspLabel label =
          esp_builder_label_part (builder, line.label, (gsize) (line.label_end - line.label));
      if (!close_nodes (builder, depths, line.depth, error) || !esp_builder_open (builder, label, error))
        return FALSE;
      g_array_append_val (depths, line.depth);
      cursor->at = MIN (esp_cursor_line_end (cursor) + 1, cursor->end);
    }
  return depths->len > 0 ? close_nodes (builder, depths, G_MININT, error)
                         : esp_cursor_expected (cursor, _ ("a symbol"), error);
}

/* Lines that begin or end inside brackets, or with a comma, are parts of a tree in another notation. */
static gboolean
is_fragment (const Line *line)
{
  int depth = 0;

  for (const char *c = line->label; c < line->label_end; c++)
    depth += (*c == '(' || *c == '[' || *c == '{') - (*c == ')' || *c == ']' || *c == '}');
  return depth != 0 || *line->label == '(' || strchr (",;", line->label_end[-1]) != NULL;
}

static gboolean
label_has_one_of (const Line *line, const char *bytes)
{
  for (EspCursor rest = { line->label, line->label_end }; rest.at < rest.end; rest.at++)
    if (esp_cursor_sees_one_of (&rest, bytes))
      return TRUE;
  return FALSE;
}

EspSureness
esp_outline_judge (const char *text)
{
  EspCursor cursor = { text, text + strlen (text) };
  const Style style = survey (&cursor);
  guint n_lines = 0, n_deeper = 0, n_marked = 0, n_drawn = 0, n_fragments = 0, n_rows = 0, n_formulas = 0;
  guint n_aligned = 0;
  int first_depth = 0, deepest = 0;
  gssize first_length = 0;

  for (skip_lines (&cursor, style); cursor.at < cursor.end; skip_lines (&cursor, style))
    {
      const Line line = parse_line (&cursor, style);

      if (n_lines++ == 0)
        {
          first_depth = deepest = line.depth;
          first_length = line.label_end - cursor.at;
        }
      deepest = MAX (deepest, line.depth);
      n_deeper += line.depth > first_depth;
      n_marked += line.is_marked;
      n_drawn += line.is_drawn;
      n_fragments += is_fragment (&line);
      n_rows += label_has_one_of (&line, "\t,;");
      n_formulas += label_has_one_of (&line, "(&|=*^~<>");
      n_aligned += line.label_end - cursor.at == first_length && line.label_end[-1] <= '9' && !line.is_marked;
      cursor.at = MIN (esp_cursor_line_end (&cursor) + 1, cursor.end);
    }
  if (n_drawn > 0 && (2 * n_drawn >= n_lines || (style & DRIVE) != 0))
    return ESP_CERTAIN;

  /* Tables, formulas and right-aligned numbers may be indented too. */
  const gboolean is_other = 4 * n_fragments > n_lines || 4 * n_rows > 3 * n_lines || 2 * n_formulas > n_lines
                            || (n_aligned == n_lines && n_lines > 3);
  if (n_deeper == 0 || is_other)
    return ESP_FAINT;
  if (2 * n_marked > n_lines)
    return ESP_LIKELY;

  /* A stray space before a few lines is not an outline. */
  return 4 * n_deeper >= n_lines || deepest > first_depth + 2 ? ESP_GUESS : ESP_FAINT;
}
