/* Reads a file for the import dialog, and rewords a reader's error for that dialog. */
#include "import/attempt.h"

#include <glib/gi18n.h>
#include <string.h>

#include "datafile/vectors.h"

#define EXCERPT_LINES 8
#define EXCERPT_BYTES 400

static void
clear_source (gpointer data)
{
  EspSource *source = data;

  g_free (source->name);
  g_free (source->text);
}

void
esp_attempt_share_source (EspAttempt *self, const EspAttempt *other)
{
  EspSource *old = self->source;

  self->source = other != NULL && other->source != NULL ? g_atomic_rc_box_acquire (other->source) : NULL;
  if (old != NULL)
    g_atomic_rc_box_release_full (old, clear_source);
}

EspAttempt *
esp_attempt_copy (const EspAttempt *self)
{
  EspAttempt *copy = g_new0 (EspAttempt, 1);

  copy->path = g_strdup (self->path);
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
  g_free (self->path);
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

/* Returns: the error's message without its FILE:LINE:COLUMN. Sets @line, to 0 if the error has none. */
static const char *
split_error (const EspAttempt *self, guint *line)
{
  g_autofree char *name = g_filename_display_name (self->path);
  const char *cause = self->error->message;

  *line = 0;
  if (!g_str_has_prefix (cause, name) || cause[strlen (name)] != ':')
    return cause;
  cause += strlen (name) + 1;
  *line = (guint) g_ascii_strtoull (cause, NULL, 10);
  return cause + strspn (cause, "0123456789:") + (strchr (cause, ' ') != NULL);
}

static void
take_excerpt (EspAttempt *self)
{
  GString *excerpt = g_string_new (NULL);
  guint bad = 0;

  if (self->error != NULL)
    split_error (self, &bad);

  const guint first = bad > EXCERPT_LINES / 2 ? bad - EXCERPT_LINES / 2 : 1;
  const int digits = g_snprintf (NULL, 0, "%u", first + EXCERPT_LINES - 1);
  const char *line = self->source->text;
  for (guint number = 1; line < self->source->end && number < first + EXCERPT_LINES; number++)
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

static void
decode (EspAttempt *self)
{
  g_autofree EspSource *source = self->pasted != NULL
                                     ? esp_source_new (self->path, self->pasted, NULL, &self->error)
                                     : esp_source_load (self->path, self->options.encoding, &self->error);

  if (source != NULL)
    self->source = g_atomic_rc_box_dup (sizeof *source, source);
}

void
esp_attempt_run (gpointer attempt, EspProgress *progress)
{
  EspAttempt *self = attempt;

  self->report = esp_read_report_new ();
  if (self->wanted != NULL)
    {
      self->dataset = esp_vectors_read_file (self->path, self->wanted, progress, &self->error);
      return;
    }
  if (self->source == NULL)
    decode (self);
  if (self->source == NULL)
    return;
  self->dataset = esp_read_source (self->source, &self->options, self->report, progress, &self->error);
  take_excerpt (self);
  if (esp_attempt_needs (self, "--target-column"))
    {
      EspReadOptions options = self->options;

      options.target_optional = TRUE;
      options.max_trees = ESP_PREVIEW_TREES;
      self->bare = esp_read_source (self->source, &options, NULL, progress, NULL);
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

char *
esp_attempt_explain (const EspAttempt *self)
{
  static const char *const remedies[][2] = {

    { "--tree-column", N_ ("Choose “Tree” above the column that holds the trees.") },
    { "--format", N_ ("Choose the format above.") },
    { "--encoding", N_ ("Choose the file’s encoding above.") },
  };

  if (esp_attempt_needs (self, "--target-column"))
    return g_strdup (_ ("Several columns could be the target. Choose “Target” above one."));

  guint line;
  const char *cause = split_error (self, &line), *end = cause + strlen (cause), *remedy = "";
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (remedies); i++)
    if (esp_attempt_needs (self, remedies[i][0]))
      {
        end = find_advice (self, remedies[i][0]);
        remedy = _ (remedies[i][1]);
      }
  if (line > 0 && (*remedy == '\0' || self->source == NULL))
    g_string_append_printf (text, _ ("Line %u: "), line);
  else
    {
      g_string_append_unichar (text, g_unichar_toupper (g_utf8_get_char (cause)));
      cause = g_utf8_next_char (cause);
    }
  g_string_append_printf (text, "%.*s. %s", (int) (end - cause), cause, remedy);
  return g_strchomp (g_string_free (text, FALSE));
}
