/* Reads a file for the import dialog, and rewords a reader's error for that dialog. */
#include "import/attempt.h"

#include <glib/gi18n.h>
#include <string.h>

#include "datafile/vectors.h"

#define EXCERPT_LINES 8
#define EXCERPT_BYTES 400
#define MAX_LISTED_ROWS 200

void
esp_attempt_share_source (EspAttempt *self, const EspAttempt *other)
{
  g_autoptr (EspSources) old = self->sources;

  self->sources = other != NULL && other->sources != NULL ? esp_sources_ref (other->sources) : NULL;
}

EspAttempt *
esp_attempt_copy (const EspAttempt *self)
{
  EspAttempt *copy = g_new0 (EspAttempt, 1);

  copy->paths = g_strdupv (self->paths);
  copy->pasted = self->pasted != NULL ? g_bytes_ref (self->pasted) : NULL;
  copy->wanted = self->wanted != NULL ? esp_dataset_ref (self->wanted) : NULL;
  copy->options = self->options;
  copy->options.format = g_strdup (self->options.format);
  copy->options.encoding = g_strdup (self->options.encoding);
  copy->options.tree_columns = g_strdup (self->options.tree_columns);
  copy->options.target_column = g_strdup (self->options.target_column);
  copy->options.node_label = g_strdup (self->options.node_label);
  esp_attempt_share_source (copy, self);
  return copy;
}

void
esp_attempt_clear (EspAttempt *self)
{
  g_strfreev (self->paths);
  g_bytes_unref (self->pasted);
  g_free ((char *) self->options.format);
  g_free ((char *) self->options.encoding);
  g_free ((char *) self->options.tree_columns);
  g_free ((char *) self->options.target_column);
  g_free ((char *) self->options.node_label);
  g_clear_pointer (&self->wanted, esp_dataset_unref);
  esp_attempt_share_source (self, NULL);
  g_clear_pointer (&self->dataset, esp_dataset_unref);
  g_clear_pointer (&self->bare, esp_dataset_unref);
  g_clear_error (&self->error);
  g_clear_pointer (&self->report, esp_read_report_free);
  g_free (self->excerpt);
  *self = (EspAttempt){ 0 };
}

void
esp_attempt_free (gpointer attempt)
{
  esp_attempt_clear (attempt);
  g_free (attempt);
}

/* Returns: what follows "NAME:" in @message, or NULL. */
static const char *
skip_name (const char *message, const char *name)
{
  return g_str_has_prefix (message, name) && message[strlen (name)] == ':' ? message + strlen (name) + 1
                                                                           : NULL;
}

/* Returns: (nullable): the file that the error is in, or else the first. */
static const EspSource *
find_source (const EspAttempt *self)
{
  for (guint i = 0; self->sources != NULL && self->error != NULL && i < self->sources->files->len; i++)
    {
      const EspSource *source = g_ptr_array_index (self->sources->files, i);

      if (skip_name (self->error->message, source->name) != NULL)
        return source;
    }
  return self->sources != NULL ? g_ptr_array_index (self->sources->files, 0) : NULL;
}

/* Returns: the error's message without its FILE:LINE:COLUMN. Sets @line, to 0 if the error has none. */
static const char *
split_error (const EspAttempt *self, guint *line)
{
  g_autofree char *name = g_filename_display_name (self->paths[0]);
  const char *cause =
      skip_name (self->error->message, self->sources != NULL ? find_source (self)->name : name);

  *line = 0;
  if (cause == NULL)
    return self->error->message;
  *line = (guint) g_ascii_strtoull (cause, NULL, 10);
  return cause + strspn (cause, "0123456789:") + (strchr (cause, ' ') != NULL);
}

static void
take_excerpt (EspAttempt *self)
{
  const EspSource *source = find_source (self);
  GString *excerpt = g_string_new (NULL);
  guint bad = 0;

  if (self->error != NULL)
    split_error (self, &bad);

  const guint first = bad > EXCERPT_LINES / 2 ? bad - EXCERPT_LINES / 2 : 1;
  const int digits = g_snprintf (NULL, 0, "%u", first + EXCERPT_LINES - 1);
  const char *line = source->text;
  for (guint number = 1; line < source->end && number < first + EXCERPT_LINES; number++)
    {
      const gsize length = strcspn (line, "\n");
      const char *end = length > EXCERPT_BYTES ? g_utf8_prev_char (line + EXCERPT_BYTES) : line + length;

      if (number >= first)
        g_string_append_printf (excerpt, "%s%*u  %.*s%s", number > first ? "\n" : "", digits, number,
                                (int) (end - line), line, length > EXCERPT_BYTES ? "…" : "");
      line += length + 1;
    }
  self->excerpt = g_string_free (excerpt, FALSE);
  self->bad_line = bad > 0 ? bad - first + 1 : 0;
}

static EspSources *
decode (EspAttempt *self, EspProgress *progress)
{
  if (self->pasted == NULL)
    return esp_sources_load ((const char *const *) self->paths, self->options.encoding, progress,
                             &self->error);

  EspSource *source = esp_source_new (self->paths[0], self->pasted, "UTF-8", &self->error);
  return source != NULL ? esp_sources_new (source) : NULL;
}

void
esp_attempt_run (gpointer attempt, EspProgress *progress)
{
  EspAttempt *self = attempt;

  self->report = esp_read_report_new ();
  if (self->wanted != NULL)
    {
      self->dataset = esp_vectors_read_file (self->paths[0], self->wanted, progress, &self->error);
      return;
    }
  if (self->sources == NULL)
    self->sources = decode (self, progress);
  if (self->sources == NULL)
    return;
  self->dataset = esp_read_sources (self->sources, &self->options, self->report, progress, &self->error);
  take_excerpt (self);
  if (esp_attempt_needs (self, "--target-column"))
    {
      EspReadOptions options = self->options;

      options.target_optional = TRUE;
      options.max_trees = ESP_PREVIEW_TREES;
      self->bare = esp_read_sources (self->sources, &options, NULL, progress, NULL);
    }
}

/* A reader's message gives its advice, such as an option to use, after the last semicolon. */
static const char *
find_advice (const EspAttempt *self, const char *option)
{
  const char *advice = self->error != NULL ? strrchr (self->error->message, ';') : NULL;

  return advice != NULL && strstr (advice, option) != NULL ? advice : NULL;
}

gboolean
esp_attempt_needs (const EspAttempt *self, const char *option)
{
  return find_advice (self, option) != NULL;
}

/* Returns: (nullable): what to do in the dialog, where @text advises an option of the command line. */
static const char *
find_remedy (const char *text, gboolean is_error)
{
  /* clang-format off */
  static const char *const remedies[][3] = {
    { "--skip-bad-rows", "", "" },
    { "--tree-column", N_("Choose “Tree” above the column that holds the trees."),
      N_("You can change that in the lists above the columns.") },
    { "--target-column", N_("Choose “Target” above one column."), N_("You can change that in the lists above the columns.") },
    { "--node-label", NULL, N_("You can change that under “Node Label”.") },
    { "--format", N_("Choose the format above."), N_("You can change that under “Format”.") },
    { "--encoding", N_("Choose the file’s encoding above."), NULL },
  };
  /* clang-format on */
  const char *advice = strrchr (text, ';');

  for (gsize i = 0; advice != NULL && i < G_N_ELEMENTS (remedies); i++)
    if (strstr (advice, remedies[i][0]) != NULL)
      {
        const char *remedy = remedies[i][is_error ? 1 : 2];

        return remedy != NULL && *remedy != '\0' ? _ (remedy) : "";
      }
  return NULL;
}

static void
append_reworded (GString *out, const char *text, gboolean is_error)
{
  const char *remedy = find_remedy (text, is_error);

  if (remedy == NULL)
    g_string_append_printf (out, "%s%s", text, is_error ? "." : "");
  else
    g_string_append_printf (out, "%.*s.%s%s", (int) (strrchr (text, ';') - text), text,
                            *remedy != '\0' ? " " : "", remedy);
}

/* @file: (nullable) */
static void
append_place (const EspAttempt *self, GString *out, const char *file, guint line)
{
  g_autofree char *name = file != NULL && self->sources->files->len > 1 ? g_path_get_basename (file) : NULL;

  if (name != NULL)
    g_string_append_printf (out, _ ("%s, line %u: "), name, line);
  else
    g_string_append_printf (out, _ ("Line %u: "), line);
}

char *
esp_attempt_explain (const EspAttempt *self)
{
  if (esp_attempt_needs (self, "--target-column") && self->bare != NULL)
    return g_strdup (_ ("Several columns could be the target. Choose “Target” above one or more."));

  guint line;
  const char *cause = split_error (self, &line);
  const gboolean is_about_whole =
      esp_attempt_needs (self, "-column") || (esp_attempt_needs (self, "--format") && line == 1);
  GString *text = g_string_new (NULL);

  if (line > 0 && (!is_about_whole || self->sources == NULL || self->sources->files->len > 1))
    append_place (self, text, self->sources != NULL ? find_source (self)->name : NULL, line);
  else if (cause != self->error->message)
    {
      g_string_append_unichar (text, g_unichar_toupper (g_utf8_get_char (cause)));
      cause = g_utf8_next_char (cause);
    }
  append_reworded (text, cause, TRUE);
  return g_string_free (text, FALSE);
}

char *
esp_attempt_list_notes (const EspAttempt *self)
{
  const GArray *bad_rows = self->report->bad_rows;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->report->notes->len; i++)
    {
      append_reworded (text, g_ptr_array_index (self->report->notes, i), FALSE);
      g_string_append_c (text, '\n');
    }
  if (bad_rows->len > 0)
    g_string_append_printf (
        text, ngettext ("%u row is left out:\n", "%u rows are left out:\n", bad_rows->len), bad_rows->len);
  for (guint i = 0; i < MIN (bad_rows->len, MAX_LISTED_ROWS); i++)
    {
      const EspBadRow *row = &g_array_index (bad_rows, EspBadRow, i);

      append_place (self, text, row->file, row->line);
      append_reworded (text, row->cause, TRUE);
      g_string_append_c (text, '\n');
    }
  g_string_append (text, bad_rows->len > MAX_LISTED_ROWS ? "…" : "");
  return g_strchomp (g_string_free (text, FALSE));
}
