/* A few threads that do one job side by side, many times a second. */
#pragma once

#include <glib.h>

typedef struct EspThreadPool EspThreadPool;
typedef void (*EspThreadPoolJob) (guint member, gpointer data);

/* The calling thread is member 0, so a pool of one starts no thread. */
EspThreadPool *esp_thread_pool_new (guint size);
void esp_thread_pool_free (EspThreadPool *self);

/* Calls @job once for each member, and returns when all have finished. */
void esp_thread_pool_run (EspThreadPool *self, EspThreadPoolJob job, gpointer data);

/* Calls @job for each number below @count, with the members taking turns. @self: (nullable): for one thread.
 */
void esp_thread_pool_share (EspThreadPool *self, guint count, EspThreadPoolJob job, gpointer data);
