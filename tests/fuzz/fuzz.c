
#include "fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

void
esp_fuzz_check_outcome (gconstpointer result, const GError *error)
{
  g_assert_true ((result == NULL) == (error != NULL));
  g_assert_true (error == NULL || (*error->message != 0 && g_utf8_validate (error->message, -1, NULL)));
}

const char *
esp_fuzz_as_file (const uint8_t *data, size_t size)
{
  static int file = -1;
  static char path[32];

  if (file < 0)
    file = memfd_create ("input", 0);
  g_assert_cmpint (ftruncate (file, 0), ==, 0);
  g_assert_cmpint (pwrite (file, data, size, 0), ==, size);
  g_snprintf (path, sizeof path, "/proc/self/fd/%d", file);
  return path;
}
