#define _GNU_SOURCE

#include "formats/vectors.h"

#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"
#include "support.h"

/* This reader streams from a path, so the input becomes a file in memory. */
int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static EspDataset *wanted;
  const int file = memfd_create ("vectors", 0);
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", file);
  g_autoptr (GError) error = NULL;

  if (wanted == NULL)
    wanted = esp_test_read ("The(cat, a(b))\n");
  g_assert_cmpint (write (file, data, size), ==, size);

  g_autoptr (EspDataset) vectors = esp_vectors_read_file (path, wanted, NULL, &error);
  esp_fuzz_check_outcome (vectors, error);
  g_assert_true (vectors == NULL || esp_vectors_count_covered (vectors, wanted) > 0);
  close (file);
  return 0;
}
