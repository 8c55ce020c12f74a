/* The held-out predictions of a cross-validation, for the list of trees and its charts. */
#pragma once

#include "compare/folds.h"
#include "inspect/listing.h"

/* Every tree counts as a test tree there, and has its fold. */
EspListing *esp_folds_list (const EspFolds *folds, guint target);
