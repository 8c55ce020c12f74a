

#include "datafile/vectors.h"

#include "fuzz.h"
#include "support.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static EspDataset *wanted;

  g_autoptr (GError) error = NULL;

  if (wanted == NULL)
    wanted = esp_test_read ("The(cat, a(b))\n");

  g_autoptr (EspDataset) vectors =
      esp_vectors_read_file (esp_fuzz_as_file (data, size), wanted, NULL, &error);
  esp_fuzz_check_outcome (vectors, error);
  g_assert_true (vectors == NULL || esp_vectors_count_covered (vectors, wanted) > 0);

  return 0;
}
