/* The Compare page: several models, settings or seeds, trained on the session's data and split.
 *
 * The view's keys: compare-vary, compare-values, compare-seeds and compare-epochs say who takes part;
 * compare-set, compare-axis, compare-curves, compare-heights and compare-table say what is shown. */
#pragma once

#include <gtk/gtk.h>

#include "session/session.h"

GtkWidget *esp_compare_page_new (EspSession *session);
