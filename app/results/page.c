/* Puts the Results page together from its sidebar, its scores and its list. */
#include "results/page.h"

#include <glib/gi18n.h>

#include "controls.h"
#include "results/parts.h"
#include "session/run-controls.h"
#include "session/study-button.h"

#define SIDEBAR_WIDTH 244

static GtkWidget *
make_hint (const char *text)
{
  GtkWidget *label = esp_label_new (text, "dim-label caption");

  gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
  return label;
}

static GtkWidget *
make_sidebar (EspSession *session)
{
  GtkWidget *tools = esp_box_new (
      GTK_ORIENTATION_VERTICAL, 6, "settings", esp_label_new (_ ("Results"), "title-4"),
      make_hint (
          _ ("A network is worth its cost only if it beats three baselines: always the same answer, a linear "
             "model on counts of symbols, and a reservoir, whose f is random.")),
      esp_label_new (_ ("Check and Improve"), "section"), esp_study_button_new (session, ESP_STUDY_FOLDS),
      esp_study_button_new (session, ESP_STUDY_SEARCH), esp_label_new (_ ("Use the Network"), "section"),
      esp_text_button_new (_ ("Predict a File…"),
                           _ ("Show and save the network’s answers for the trees of a file"), "win.predict"),
      esp_text_button_new (_ ("Export for Python…"),
                           _ ("Save the network as one Python file that needs only NumPy"),
                           "win.export-python"),
      NULL);
  GtkWidget *sidebar = esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "side", esp_scroller_new (tools),
                                    esp_run_controls_new (session), NULL);

  g_object_set (sidebar, "width-request", SIDEBAR_WIDTH, "hexpand", FALSE, NULL);
  return esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, ESP_CONTROL, sidebar, NULL);
}

GtkWidget *
esp_results_page_new (EspSession *session)
{
  GtkWidget *work = esp_box_new (
      GTK_ORIENTATION_VERTICAL, 0, "page",
      esp_paned_new (GTK_ORIENTATION_VERTICAL, esp_scores_view_new (session), esp_run_list_new (session)),
      NULL);

  gtk_widget_set_hexpand (work, TRUE);
  return esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, "results-page", make_sidebar (session), work, NULL);
}
