/* Each target is a program that defines this. It links either libFuzzer or replay.c. */
#pragma once

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

/* There is a result or an error, never both, and the error is a text that the window can show. */
static inline void
esp_fuzz_check_outcome (gconstpointer result, const GError *error)
{
  g_assert_true ((result == NULL) == (error != NULL));
  g_assert_true (error == NULL || (*error->message != 0 && g_utf8_validate (error->message, -1, NULL)));
}
