/* Each target is a program that defines this. It links either libFuzzer or replay.c. */
#pragma once

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

/* There is a result or an error, never both, and the error is a text that the window can show. */
void esp_fuzz_check_outcome (gconstpointer result, const GError *error);

/* Returns: the path of a file in memory, which holds @data until the next call. */
const char *esp_fuzz_as_file (const uint8_t *data, size_t size);
