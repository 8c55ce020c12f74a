/* Tables of texts and what reading them must give. */
#pragma once

#include "datafile/reader.h"

typedef struct
{
  const char *text;

  /* The trees, as esp_test_assert_trees() spells them; or "!" and a part of the error's message. */
  const char *expected;
  EspReadOptions options;
  const char *file; /* (nullable) */
  const char *note; /* a part of the first note; NULL if there is to be none */
} EspTestReading;

void esp_test_check_readings (const EspTestReading *readings, gsize count);

#define ESP_TEST_CHECK_READINGS(readings) esp_test_check_readings (readings, G_N_ELEMENTS (readings))
