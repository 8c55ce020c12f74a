/* Making and comparing trees in tests. */
#pragma once

#include "support.h"

typedef enum
{
  ESP_TEST_AWKWARD = 1 << 0, /* symbols with quotes, brackets, spaces and other scripts */
  ESP_TEST_NILS = 1 << 1,
  ESP_TEST_VALUES = 1 << 2,
  ESP_TEST_TARGETS = 1 << 3,
  ESP_TEST_ANYTHING = (1 << 4) - 1,
} EspTestFeatures;

EspDataset *esp_test_random_trees (guint seed, guint count, EspTestFeatures features);

/* Shapes, symbols, values and every node's target. */
void esp_test_assert_same_trees (const EspDataset *first, const EspDataset *second);

/* @expected has one line for each tree: its term, and " => " and its target if it has one. */
void esp_test_assert_trees (const EspDataset *dataset, const char *expected);

void esp_test_assert_says (const GError *error, const char *part);

/* Returns: (transfer full): @middle inside @depth pairs of @before and @after. */
char *esp_test_nest (const char *before, const char *middle, const char *after, guint depth);
