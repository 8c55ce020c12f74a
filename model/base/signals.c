/* Makes the signals that would end the program cancel its job instead. */
#include "base/signals.h"

#include "base/system.h"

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
  esp_system_catch_signals (on_signal);
  return &halt;
}

int
esp_signals_get_caught (void)
{
  return g_atomic_int_get (&caught);
}
