/* Cuts an SDF file into its molecules and their properties. The toolkit reads each molecule. */
#include "datafile/formats.h"

#include <glib/gi18n.h>

#include "datafile/table.h"
#include "notation/toolkit.h"

enum
{
  NAME,
  STRUCTURE
};

static void
next_line (EspCursor *cursor)
{
  cursor->at = MIN (esp_cursor_line_end (cursor) + 1, cursor->end);
}

static char *
copy_line (const EspCursor *cursor)
{
  return g_strstrip (g_strndup (cursor->at, (gsize) (esp_cursor_line_end (cursor) - cursor->at)));
}

/* Moves to the next line that begins with @mark, or to the end. */
static void
find_line (EspCursor *cursor, const char *mark)
{
  while (cursor->at < cursor->end && !esp_cursor_sees (cursor, mark))
    next_line (cursor);
}

/* A property is a line such as "> <logP>", and then its value up to an empty line. */
static void
add_properties (EspRowList *list, EspCursor rest)
{
  for (find_line (&rest, ">"); rest.at < rest.end; find_line (&rest, ">"))
    {
      g_autofree char *heading = copy_line (&rest);
      char *title = strchr (heading, '<'), *title_end = strrchr (heading, '>');

      next_line (&rest);

      const char *start = rest.at;
      while (rest.at < rest.end && rest.at[strspn (rest.at, " \t")] != '\n' && !esp_cursor_sees (&rest, "> <")
             && !esp_cursor_sees (&rest, ">  <"))
        next_line (&rest);
      if (title == NULL || title_end < title)
        continue;
      *title_end = '\0';

      const guint column = esp_row_list_add_column (list, title + 1);
      if (column != STRUCTURE)
        esp_row_list_take_cell (list, column, g_strstrip (g_strndup (start, (gsize) (rest.at - start))));
    }
}

static gboolean
is_counts_line (const EspCursor *cursor)
{
  g_autofree char *line = copy_line (cursor);

  return g_str_has_suffix (line, "V2000") || g_str_has_suffix (line, "V3000");
}

/* Three lines of heading come before the counts. They may be empty, so editors and pasting add and lose them.
 */
static void
add_molecule (EspRowList *list, EspCursor record)
{
  EspCursor counts = record, end = record;
  GError *fault = NULL;
  guint n_above = 0;

  find_line (&end, "M  END");
  for (; counts.at < end.at && !is_counts_line (&counts); next_line (&counts))
    n_above++;

  const gboolean has_counts = counts.at < end.at;
  EspCursor title = record;
  for (; has_counts && n_above > 3; n_above--)
    next_line (&title);
  if (!has_counts || n_above == 3)
    esp_row_list_take_cell (list, NAME, copy_line (&title));
  next_line (&end);
  add_properties (list, end);

  const char *start = has_counts ? counts.at : record.at;
  g_autoptr (GString) block =
      g_string_append_len (g_string_new (has_counts ? "\n\n\n" : ""), start, end.at - start);
  esp_row_list_take_cell (list, STRUCTURE, esp_toolkit_molfile_to_smiles (block->str, block->len, &fault));
  if (fault != NULL)
    esp_row_list_take_fault (list, fault, start);
}

gboolean
esp_sdf_read (EspReading *reading, GError **error)
{
  g_autoptr (EspRowList) list = esp_row_list_new ();
  EspCursor rest = { reading->source->text, reading->source->end };

  esp_row_list_add_column (list, "name");
  list->tree_column = esp_row_list_add_column (list, "structure");
  esp_row_list_get_column (list, STRUCTURE)->notation = &esp_notations[ESP_NOTATION_SMILES];
  for (; rest.at[strspn (rest.at, " \t\n")] != '\0' && !esp_row_list_is_complete (list, reading);
       next_line (&rest))
    {
      const char *start = rest.at;

      find_line (&rest, "$$$$");
      if (!esp_row_list_add_row (list, reading, start, rest.at, error))
        return FALSE;
      add_molecule (list, (EspCursor){ start, rest.at });
    }
  return esp_table_read_list (reading, list, error);
}
