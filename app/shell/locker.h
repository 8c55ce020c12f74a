/* A locker is the folder that holds the autosaved copy of one window's work. The process keeps a file lock on
 * it, and the system releases that lock however the process ends. So a locker that can be locked was left
 * behind by a crash or a kill. */
#pragma once

#include "project/project.h"

typedef struct
{
  char *folder;
  char *file; /* the project */
  int lock;
  char *title, *path, *stamp; /* as the window had them; the last two are (nullable) */
  gint64 time;                /* of the copy, in Unix seconds */
} EspLocker;

EspLocker *esp_locker_new (GError **error);

/* Returns: (transfer full) (nullable): the latest that was left behind, now locked. */
EspLocker *esp_locker_find_left (void);

gboolean esp_locker_store (const EspLocker *self, const EspProject *project, const char *title,
                           const char *path, const char *stamp, GError **error);

/* Freeing keeps the folder for a later start. Discarding deletes it. */
void esp_locker_free (EspLocker *self);
void esp_locker_discard (EspLocker *self);
