/* Lists the data files in folders, and loads them within the limits. */
#include "datafile/sources.h"

#include <glib/gi18n.h>

#include "notation/notation.h"

static EspSources *
sources_new (void)
{
  EspSources *self = g_new0 (EspSources, 1);

  self->files = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_source_free);
  self->passed_over = g_ptr_array_new_with_free_func (g_free);
  return self;
}

EspSources *
esp_sources_new (EspSource *source)
{
  EspSources *self = sources_new ();

  g_ptr_array_add (self->files, source);
  return self;
}

EspSources *
esp_sources_ref (const EspSources *self)
{
  return esp_shared_acquire (self);
}

void
esp_sources_unref (EspSources *self)
{
  if (!esp_shared_release (self))
    return;
  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->passed_over);
  g_free (self);
}

/* What comes with data, but is no data. */
static gboolean
is_companion (const char *name)
{
  return esp_matches ("(?i)^(licen[cs]e|readme|copying|copyright|notice|changelog|changes|citation|authors|"
                      "contributing|makefile)([-._ ]|$)"
                      "|\\.(png|jpe?g|gif|svg|pdf|docx?|py|r|sh|ipynb|bib|log|md5|sha256|espalier)$",
                      name);
}

static gboolean
is_hidden (const char *name)
{
  return *name == '.' || g_str_has_suffix (name, "~")
         || esp_is_listed (name, " thumbs.db desktop.ini __macosx ");
}

/* Puts tree2 before tree10, the same in every locale. */
static int
compare_paths (gconstpointer first, gconstpointer second)
{
  const char *a = *(const char *const *) first, *b = *(const char *const *) second;

  for (;; a++, b++)
    {
      const gsize a_digits = strspn (a, "0123456789"), b_digits = strspn (b, "0123456789");

      if (a_digits > 0 && b_digits > 0 && a_digits != b_digits)
        return a_digits < b_digits ? -1 : 1;
      if (*a != *b || *a == '\0')
        return (guchar) *a - (guchar) *b;
    }
}

/* Adds the entries of @folder to @pending. Links to folders are not followed, since they may lead in a
 * circle. */
static gboolean
list_folder (const char *folder, GPtrArray *pending, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GDir) entries = g_dir_open (folder, 0, &failure);
  g_autofree char *shown = g_filename_display_name (folder);

  if (entries == NULL)
    return esp_fail (error, ESP_ERROR_INPUT, "%s: %s", shown, failure->message);
  for (const char *name; (name = g_dir_read_name (entries)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (!is_hidden (name)
          && (g_file_test (path, G_FILE_TEST_IS_REGULAR)
              || (g_file_test (path, G_FILE_TEST_IS_DIR) && !g_file_test (path, G_FILE_TEST_IS_SYMLINK))))
        g_ptr_array_add (pending, g_steal_pointer (&path));
      if (pending->len > ESP_MAX_FILES + 1)
        return esp_fail (error, ESP_ERROR_LIMIT, _ ("%s: there are more than %u files, which is the limit"),
                         shown, ESP_MAX_FILES);
    }
  return TRUE;
}

static gboolean
list_files (EspSources *self, const char *const *paths, GPtrArray *files, GError **error)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new_with_free_func (g_free);

  for (const char *const *path = paths; *path != NULL; path++)
    g_ptr_array_add (pending, g_strdup (*path));
  for (guint i = 0; i < pending->len; i++)
    {
      const char *path = g_ptr_array_index (pending, i);
      g_autofree char *name = g_filename_display_basename (path);

      if (!g_str_equal (path, "-") && g_file_test (path, G_FILE_TEST_IS_DIR))
        {
          if (!list_folder (path, pending, error))
            return FALSE;
        }
      else if (pending->len > 1 && is_companion (name))
        g_ptr_array_add (self->passed_over, g_steal_pointer (&name));
      else
        g_ptr_array_add (files, g_strdup (path));
    }
  g_ptr_array_sort (files, compare_paths);
  g_ptr_array_sort (self->passed_over, compare_paths);
  return TRUE;
}

EspSources *
esp_sources_load (const char *const *paths, const char *encoding, EspProgress *progress, GError **error)
{
  g_autoptr (EspSources) self = sources_new ();
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *shown = g_filename_display_name (paths[0]);
  gsize n_bytes = 0;

  if (!list_files (self, paths, files, error))
    return NULL;
  for (guint i = 0; i < files->len && n_bytes <= ESP_MAX_FILE_BYTES; i++)
    {
      EspSource *source = esp_progress_report (progress, 0, error)
                              ? esp_source_load (g_ptr_array_index (files, i), encoding, error)
                              : NULL;

      if (source == NULL)
        return NULL;
      g_ptr_array_add (self->files, source);
      n_bytes += files->len > 1 ? (gsize) (source->end - source->text) : 0;
    }
  if (files->len == 0)
    esp_fail (error, ESP_ERROR_INPUT, _ ("%s: there is no data file here"), shown);
  else if (n_bytes > ESP_MAX_FILE_BYTES)
    esp_fail (error, ESP_ERROR_LIMIT, _ ("%s: the files hold more than 1 GiB together, which is the limit"),
              shown);
  else
    return g_steal_pointer (&self);
  return NULL;
}
