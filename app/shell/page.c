/* The table of the window's pages. */
#include "shell/page.h"

#include <glib/gi18n.h>

#include "compare/page.h"
#include "data/data-page.h"
#include "gallery/gallery.h"
#include "lab/page.h"
#include "results/page.h"
#include "workbench/workbench.h"

/* clang-format off */
const EspPageKind esp_pages[] = {
  { "gallery", N_ ("Gallery"), "view-grid-symbolic", FALSE, esp_gallery_new },

  { "workbench", N_ ("Workbench"), "esp-tree-symbolic", TRUE, esp_workbench_new },

  { "data", N_ ("Data"), "view-list-symbolic", TRUE, esp_data_page_new },

  { "results", N_ ("Results"), "emblem-ok-symbolic", TRUE, esp_results_page_new },
  { "compare", N_ ("Compare"), "esp-curves-symbolic", TRUE, esp_compare_page_new },

  { "lab", N_ ("Lab"), "esp-flask-symbolic", FALSE, esp_lab_page_new },

  { NULL },
};
/* clang-format on */
