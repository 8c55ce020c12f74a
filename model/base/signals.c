/* Turns the signals that end a program into the cancelling of a job. */
#include "base/signals.h"

#include <signal.h>

static EspProgress halt;
static int caught;

static void
on_signal (int number)
{
  g_atomic_int_compare_and_exchange (&caught, 0, number);
  g_atomic_int_set (&halt.cancelled, TRUE);
}

const EspProgress *
esp_signals_catch (void)
{
  static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
  const struct sigaction action = { .sa_handler = on_signal, .sa_flags = SA_RESTART };

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      struct sigaction before;

      /* A shell ignores SIGINT for each job that a script starts with &, so there it says nothing of the
       * user's wish. */
      if (sigaction (numbers[i], NULL, &before) == 0
          && (before.sa_handler != SIG_IGN || numbers[i] == SIGINT))
        sigaction (numbers[i], &action, NULL);
    }
  (void) signal (SIGPIPE, SIG_IGN);
  return &halt;
}

int
esp_signals_get_caught (void)
{
  return g_atomic_int_get (&caught);
}
