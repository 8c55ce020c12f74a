/* OpenBLAS comes in three builds, and the system decides which one is loaded.
 *
 * Those with threads of their own are told to use one: more would only slow products this small, and change
 * the order of their sums. The OpenMP build keeps that setting for each calling thread. The serial build has
 * no locks around its buffers, so only one thread at a time may be inside it. */
#include "math/blas.h"

#include <cblas.h>

#include "base/sync.h"

static EspMonitor serial_build;

__attribute__ ((constructor)) static void
use_one_thread (void)
{
  openblas_set_num_threads (1);
}

void
esp_blas_enter (void)
{
  static _Thread_local gboolean told;

  if (openblas_get_parallel () == OPENBLAS_SEQUENTIAL)
    esp_monitor_enter (&serial_build);
  else if (openblas_get_parallel () == OPENBLAS_OPENMP && !told)
    openblas_set_num_threads (1);
  told = TRUE;
}

void
esp_blas_leave (void)
{
  if (openblas_get_parallel () == OPENBLAS_SEQUENTIAL)
    esp_monitor_leave (&serial_build);
}
