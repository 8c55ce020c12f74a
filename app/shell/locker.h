/* A folder for the autosaved copy of one window's work. Its process holds a lock on it, which the system lets
 * go of however the process ends: so a locker that can be locked has been left behind. */
#pragma once

#include "project/project.h"

typedef struct
{
  char *folder;
  char *file; /* the project */
  int lock;
  char *title, *path; /* what the window called it; the path is (nullable) */
  gint64 time;        /* of the copy, in Unix seconds */
} EspLocker;

EspLocker *esp_locker_new (GError **error);

/* Returns: (transfer full) (nullable): the latest that was left behind, now locked. */
EspLocker *esp_locker_find_left (void);

gboolean esp_locker_store (const EspLocker *self, const EspProject *project, const char *title,
                           const char *path, GError **error);

/* Freeing leaves it behind, and discarding deletes it first. */
void esp_locker_free (EspLocker *self);
void esp_locker_discard (EspLocker *self);
