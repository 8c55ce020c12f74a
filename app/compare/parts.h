/* The parts of the Compare page. Each holds a reference to the comparer, and follows its signals. */
#pragma once

#include <gtk/gtk.h>

#include "compare/comparer.h"

/* The form that chooses which setting varies, and over which values. */
GtkWidget *esp_variants_form_new (EspComparer *comparer);

/* That form, the split, and the button that starts and cancels. */
GtkWidget *esp_compare_sidebar_new (EspComparer *comparer);

/* The curves and the table. */
GtkWidget *esp_comparison_view_new (EspComparer *comparer);

/* The menus that put a run on the workbench, and save CSV. */
GtkWidget *esp_compare_menus_new (EspComparer *comparer);
