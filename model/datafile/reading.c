/* Keeps track of where each tree stands in its file, and of the rows that cannot be read. */
#include "datafile/reading.h"

#include <glib/gi18n.h>

#define MAX_BAD_ROWS 100000

void
esp_reading_init (EspReading *self, const EspReadOptions *options, EspReadReport *report,
                  EspProgress *progress)
{
  *self = (EspReading){ options,
                        report,
                        progress,
                        .file_column = ESP_NONE,
                        .folder_column = ESP_NONE,
                        .builder = esp_builder_new (),
                        .places = g_array_new (FALSE, FALSE, sizeof (EspRowPlace)) };
  if (options->like == NULL || options->like->times.is_series || options->format != NULL)
    return;
  self->dialect = esp_dialect_new (options->like);
  if (esp_dialect_is_terms (self->dialect))
    g_clear_pointer (&self->dialect, esp_dialect_free);
}

void
esp_reading_clear (EspReading *self)
{
  g_clear_pointer (&self->builder, esp_builder_free);
  g_clear_pointer (&self->dialect, esp_dialect_free);
  g_clear_pointer (&self->places, g_array_unref);
  g_clear_pointer (&self->file.operators, g_hash_table_unref);
}

void
esp_reading_begin_file (EspReading *self, const EspSource *source, double start, double share)
{
  self->source = source;
  self->progress_start = start;
  self->progress_share = share;
  self->named = self->format = self->notation = NULL;
  self->is_unsure = FALSE;
  self->file = (EspFileState){ self->options->node_label, .operators = self->file.operators,
                               .label_choices = self->report->label_choices };
}

guint
esp_reading_add_name_column (const EspReading *self)
{
  return esp_records_match_column (esp_builder_get_records (self->builder),
                                   (EspHeading){ "name", ESP_USE_NAME }, 0);
}

gboolean
esp_reading_has_format (const EspReading *self, const char *name)
{
  return self->options->format != NULL && g_ascii_strcasecmp (self->options->format, name) == 0;
}

gboolean
esp_reading_advance (const EspReading *self, const char *at, GError **error)
{
  const EspSource *source = self->source;
  const double done = (double) (at - source->text) / (double) MAX (source->end - source->text, 1);

  return esp_progress_report (self->progress, self->progress_start + self->progress_share * done, error);
}

gboolean
esp_reading_has_enough (const EspReading *self)
{
  return self->options->max_trees > 0 && self->places->len >= self->options->max_trees;
}

/* A ListOps expression also reads as labelled brackets, but not as a tree of the kind that was learned. */
gboolean
esp_reading_prefers_dialect (const EspReading *self, const EspRecognition *recognition,
                             const char *first_text)
{
  if (self->dialect == NULL || recognition->notation == &esp_notations[ESP_NOTATION_OUTLINE])
    return FALSE;
  return recognition->ambiguous || recognition->sureness <= ESP_GUESS
         || (*first_text == '[' && recognition->notation == &esp_notations[ESP_NOTATION_BRACKETS]
             && esp_names_find (self->options->like->symbols, "]") != ESP_NONE);
}

gboolean
esp_reading_push_typed (const EspReading *self, EspCursor *cursor, GError **error)
{
  g_autofree char *text = g_strndup (cursor->at, (gsize) (cursor->end - cursor->at));
  EspTyping typing;
  g_autoptr (EspDataset) typed = esp_dialect_read (self->dialect, text, &typing, error);

  cursor->at = typed != NULL ? cursor->end : cursor->at + typing.mistake;
  if (typed == NULL)
    return FALSE;
  if (typing.is_guess)
    esp_read_report_note (self->report, _ ("A sentence without brackets gets a tree shape that is guessed "
                                           "from the training trees. A parser’s trees give better answers."));

  const EspTree tree = esp_dataset_get_tree (typed, 0);
  return esp_builder_push_subtree (self->builder, &tree, esp_tree_root (&tree), error);
}

gboolean
esp_reading_end_tree (EspReading *self, const char *start, const char *end, GError **error)
{
  const EspRowPlace place = { self->source, start, end };

  if (!esp_builder_end_tree (self->builder, NULL, error))
    return FALSE;
  g_array_append_val (self->places, place);
  if (self->file_column == ESP_NONE)
    return TRUE;

  g_autofree char *name = g_path_get_basename (self->source->name),
                  *folder = g_path_get_dirname (self->source->name);
  g_autofree char *folder_name = g_path_get_basename (folder);
  esp_reading_set_cell (self, self->file_column, name);
  esp_reading_set_cell (self, self->folder_column, folder_name);
  return TRUE;
}

void
esp_reading_set_cell (const EspReading *self, guint column, const char *text)
{
  esp_records_set_cell (esp_builder_get_records (self->builder), self->places->len - 1, column, text);
}

void
esp_reading_set_written (const EspReading *self, const char *start, const char *end)
{
  while (end > start && g_ascii_isspace (end[-1]))
    end--;
  esp_records_set_written (esp_builder_get_records (self->builder), self->places->len - 1, start,
                           (gsize) (end - start));
}

static guint
count_lines (EspReading *self, const EspSource *source, const char *at)
{
  if (self->counted.source != source || self->counted.start > at)
    {
      self->counted = (EspRowPlace){ source, source->text };
      self->counted_line = 1;
    }
  for (; self->counted.start < at; self->counted.start++)
    self->counted_line += *self->counted.start == '\n';
  return self->counted_line;
}

static void
list_bad_row (EspReading *self, const EspRejection *row)
{
  const EspRowPlace *place = &row->place;
  const EspBadRow bad = {
    .n_before = self->places->len,
    .file = g_strdup (place->source->name),
    .line = count_lines (self, place->source, CLAMP (row->mistake, place->start, place->end)),
    .text = row->text != NULL ? g_strdup (row->text)
                              : g_strstrip (g_strndup (place->start, (gsize) (place->end - place->start))),
    .cells = g_ptr_array_new_with_free_func (g_free),
    .cause = g_strdup (row->cause->message),
  };

  for (guint c = 0; row->cells != NULL && c < row->cells->len; c++)
    g_ptr_array_add (bad.cells, g_strdup (g_ptr_array_index (row->cells, c)));
  g_array_append_val (self->report->bad_rows, bad);
}

gboolean
esp_reading_reject (EspReading *self, const EspRejection *row, GError **error)
{
  const GError *cause = row->cause;

  esp_builder_abandon_tree (self->builder);
  if (self->options->skip_bad_rows && self->report->bad_rows->len < MAX_BAD_ROWS)
    {
      list_bad_row (self, row);
      return TRUE;
    }
  if (self->options->skip_bad_rows)
    esp_fail (error, ESP_ERROR_LIMIT, _ ("more than %u rows cannot be read, which is the limit (%s)"),
              MAX_BAD_ROWS, cause->message);
  else if (self->is_unsure && self->places->len == 0)
    g_set_error (error, cause->domain, cause->code,
                 _ ("%s; no format is recognised in this file, so correct it or name one with --format"),
                 cause->message);
  else
    g_set_error (error, cause->domain, cause->code, _ ("%s; --skip-bad-rows leaves such rows out"),
                 cause->message);
  return esp_source_locate (row->place.source, row->mistake, error);
}
