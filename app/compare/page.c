/* Puts the Compare page together from its sidebar and its panels. */
#include "compare/page.h"

#include "compare/parts.h"
#include "controls.h"

GtkWidget *
esp_compare_page_new (EspSession *session)
{
  g_autoptr (EspComparer) comparer = esp_comparer_new (session);

  return esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 0, NULL,
      esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, ESP_CONTROL, esp_compare_sidebar_new (comparer), NULL),
      esp_comparison_view_new (comparer), NULL);
}
