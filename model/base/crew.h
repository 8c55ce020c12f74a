/* A few threads that do one job side by side, many times a second. */
#pragma once

#include <glib.h>

typedef struct EspCrew EspCrew;
typedef void (*EspCrewJob) (guint member, gpointer data);

/* The calling thread is member 0, so a crew of one starts no thread. */
EspCrew *esp_crew_new (guint size);
void esp_crew_free (EspCrew *self);

/* Calls @job once for each member, and returns when all have finished. */
void esp_crew_run (EspCrew *self, EspCrewJob job, gpointer data);
