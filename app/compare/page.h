/* The Compare page: several models, settings or seeds, trained on the session's data with the same split.
 *
 * The view keys compare-vary, compare-values, compare-seeds and compare-epochs choose the runs. The keys
 * compare-set, compare-axis, compare-curves, compare-heights and compare-table choose what is shown. */
#pragma once

#include <gtk/gtk.h>

#include "session/session.h"

GtkWidget *esp_compare_page_new (EspSession *session);
