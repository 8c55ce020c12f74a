/* Creates, finds and deletes the folders of autosaved work. */
#include "shell/locker.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/system.h"

#define GROUP "Project"

static char *
get_root (void)
{
  return g_build_filename (g_get_user_state_dir (), "espalier", "recovery", NULL);
}

static char *
get_label_path (const EspLocker *self)
{
  return g_build_filename (self->folder, "label", NULL);
}

static EspLocker *
lock (const char *folder)
{
  const int descriptor = esp_system_lock_folder (folder);

  if (descriptor < 0)
    return NULL;
  return g_memdup2 (&(EspLocker){ g_strdup (folder),
                                  g_build_filename (folder, "work" ESP_PROJECT_EXTENSION, NULL), descriptor },
                    sizeof (EspLocker));
}

EspLocker *
esp_locker_new (GError **error)
{
  g_autofree char *root = get_root (), *folder = g_build_filename (root, "XXXXXX", NULL);
  EspLocker *self =
      g_mkdir_with_parents (root, 0700) == 0 && g_mkdtemp (folder) != NULL ? lock (folder) : NULL;

  if (self == NULL)
    esp_fail (error, ESP_ERROR_INPUT, "%s: %s", root, g_strerror (errno));
  return self;
}

/* Returns: FALSE if the process ended before it had written a whole copy. */
static gboolean
read_label (EspLocker *self)
{
  g_autoptr (GKeyFile) label = g_key_file_new ();
  g_autofree char *label_path = get_label_path (self);
  GStatBuf status;

  if (g_stat (self->file, &status) != 0)
    return FALSE;
  g_key_file_load_from_file (label, label_path, G_KEY_FILE_NONE, NULL);

  g_autofree char *uri = g_key_file_get_string (label, GROUP, "File", NULL);
  self->title = g_key_file_get_string (label, GROUP, "Title", NULL);
  self->title = self->title != NULL ? self->title : g_path_get_basename (self->file);
  self->path = uri != NULL ? g_filename_from_uri (uri, NULL, NULL) : NULL;
  self->stamp = g_key_file_get_string (label, GROUP, "Stamp", NULL);
  self->time = status.st_mtime;
  return TRUE;
}

EspLocker *
esp_locker_find_left (void)
{
  g_autofree char *root = get_root ();
  g_autoptr (GDir) lockers = g_dir_open (root, 0, NULL);
  EspLocker *latest = NULL;

  for (const char *name; lockers != NULL && (name = g_dir_read_name (lockers)) != NULL;)
    {
      g_autofree char *folder = g_build_filename (root, name, NULL);
      EspLocker *left = lock (folder);

      if (left == NULL)
        continue;
      if (!read_label (left))
        esp_locker_discard (left);
      else if (latest != NULL && latest->time >= left->time)
        esp_locker_free (left);
      else
        {
          g_clear_pointer (&latest, esp_locker_free);
          latest = left;
        }
    }
  return latest;
}

gboolean
esp_locker_store (const EspLocker *self, const EspProject *project, const char *title, const char *path,
                  const char *stamp, GError **error)
{
  g_autoptr (GKeyFile) label = g_key_file_new ();
  g_autofree char *label_path = get_label_path (self),
                  *uri = path != NULL ? g_filename_to_uri (path, NULL, NULL) : NULL;

  g_key_file_set_string (label, GROUP, "Title", title);
  if (uri != NULL)
    g_key_file_set_string (label, GROUP, "File", uri);
  if (stamp != NULL)
    g_key_file_set_string (label, GROUP, "Stamp", stamp);

  /* esp_project_save() would wait for the folder's lock, which the locker itself holds. */
  g_autoptr (GBytes) bytes = esp_project_to_bytes (project, error);
  return bytes != NULL && g_key_file_save_to_file (label, label_path, error)
         && g_file_set_contents_full (
             self->file, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes),
             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}

void
esp_locker_free (EspLocker *self)
{
  g_close (self->lock, NULL);
  g_free (self->folder);
  g_free (self->file);
  g_free (self->title);
  g_free (self->path);
  g_free (self->stamp);
  g_free (self);
}

/* Deletes every file in the folder, since a kill during a save may have left a temporary one. */
void
esp_locker_discard (EspLocker *self)
{
  g_autoptr (GDir) files = g_dir_open (self->folder, 0, NULL);

  for (const char *name; files != NULL && (name = g_dir_read_name (files)) != NULL;)
    {
      g_autofree char *file = g_build_filename (self->folder, name, NULL);

      g_unlink (file);
    }
  g_rmdir (self->folder);
  esp_locker_free (self);
}
