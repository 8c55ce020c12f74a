/* Where a project's data came from, and the command line that repeats its training.
 *
 * Each part's record is a line of KEY=VALUE pairs: "path", and the read options under the names of their
 * flags. A record without a path says that no file holds the part. */
#include "session/origin.h"

#include "base/text.h"
#include "session/setup.h"
#include "session/view-state.h"

#define N_PARTS (ESP_ORIGIN_VECTORS + 1)

/* The one option that takes no value. */
#define SKIP_FLAG "skip-bad-rows"

static const struct
{
  const char *key, *flag;
} parts[N_PARTS] = {
  { "train-origin" }, { "valid-origin", "valid" }, { "test-origin", "test" }, { "vectors-origin", "vectors" }
};

static void
append_word (GString *line, const char *word)
{
  const gboolean plain =
      *word != '\0' && word[strspn (word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.,/+=")] == '\0';
  g_autofree char *quoted = plain ? g_strdup (word) : g_shell_quote (word);

  g_string_append_printf (line, "%s%s", line->len > 0 ? " " : "", quoted);
}

/* @value: (nullable) */
static void
append_pair (GString *record, const char *key, const char *value)
{
  g_autofree char *pair = g_strconcat (key, "=", value, NULL);

  if (value != NULL)
    append_word (record, pair);
}

void
esp_origin_record (EspSettings *view, guint part, const char *path, const EspReadOptions *options)
{
  const gboolean is_file = path != NULL && !g_str_equal (path, "-");
  g_autofree char *absolute = is_file ? g_canonicalize_filename (path, NULL) : NULL;
  g_autoptr (GString) record = g_string_new (NULL);

  append_pair (record, "path", is_file ? absolute : "");
  if (options != NULL)
    {
      append_pair (record, "format", options->format);
      append_pair (record, "encoding", options->encoding);
      append_pair (record, "tree-column", options->tree_columns);
      append_pair (record, "target-column", options->target_column);
      append_pair (record, "node-label", options->node_label);
      append_pair (record, SKIP_FLAG, options->skip_bad_rows ? "yes" : NULL);
      append_pair (record, "window",
                   options->window > 0 ? esp_numeral_fixed (options->window, 0).text : NULL);
    }
  esp_view_state_set (view, parts[part].key, record->str);
}

static void
append_option (GString *line, const char *key, const char *value)
{
  g_autofree char *flag = g_strconcat ("--", key, NULL);

  append_word (line, flag);
  if (!g_str_equal (key, SKIP_FLAG))
    append_word (line, value);
}

static void
append_options (GString *line, const EspSettings *options)
{
  g_autofree const char **keys = esp_settings_list_keys (options);

  for (const char **key = keys; *key != NULL; key++)
    append_option (line, *key, esp_settings_get (options, *key));
}

/* Returns: (transfer full): the file to name for @part. That is only its name if the file is not where it
 * was, as in a project from another computer. Fills in the @options with which it was read. */
static char *
read_record (const EspProject *project, guint part, EspSettings *options, gboolean *is_exact)
{
  const char *record = esp_view_state_get (project->view, parts[part].key);
  const char *name = part < ESP_N_SETS ? project->data.names[part] : NULL;

  esp_setup_read_pairs (record, options, NULL);

  g_autofree char *path = g_strdup (esp_settings_get (options, "path"));
  esp_settings_set (options, "path", NULL);
  if (path == NULL && (record != NULL || name == NULL))
    *is_exact = FALSE;
  if (path != NULL && (name == NULL || g_file_test (path, G_FILE_TEST_EXISTS)))
    return g_steal_pointer (&path);
  return g_strdup (name != NULL ? name : "FILE");
}

char *
esp_origin_write_command (const EspProject *project, gboolean *is_exact)
{
  g_autofree char *generate = esp_setup_write_generate_command (esp_view_state_get (project->view, "task"));
  g_autoptr (EspSettings) reading = esp_settings_new ();
  GString *line = g_string_new (NULL);

  *is_exact = TRUE;
  if (generate != NULL)
    g_string_printf (line, "%s | espalier train -", generate);
  else
    {
      g_autofree char *file = read_record (project, ESP_TRAIN, reading, is_exact);

      g_string_assign (line, "espalier train");
      append_word (line, file);
    }
  for (guint part = ESP_VALID; part < N_PARTS; part++)
    {
      if ((part < ESP_N_SETS ? project->data.sets[part] : project->data.vectors) == NULL)
        continue;

      g_autoptr (EspSettings) options = esp_settings_new ();
      g_autofree char *file = read_record (project, part, options, is_exact);
      append_option (line, parts[part].flag, file);

      /* The command reads all its sets with the same options. */
      if (part < ESP_N_SETS && !esp_setup_pairs_equal (options, reading))
        *is_exact = FALSE;
    }
  append_options (line, reading);
  append_options (line, project->chosen);
  g_string_append (line, " -o trained" ESP_PROJECT_EXTENSION);
  return g_string_free (line, FALSE);
}
