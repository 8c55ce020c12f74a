/* Follows the session's study. While one runs, the button of the other is insensitive. */
#include "session/study-button.h"

#include <glib/gi18n.h>

#include "controls.h"

typedef struct
{
  EspSession *session;
  EspStudy study;
  GtkWidget *button, *progress;
} StudyButton;

static void
update (GtkWidget *widget)
{
  const StudyButton *self = g_object_get_data (G_OBJECT (widget), "study");
  const EspStudy running = esp_session_get_study (self->session);
  const guint n_folds = esp_session_has_data (self->session) ? esp_session_count_folds (self->session) : 0;
  g_autofree char *label =
      self->study == ESP_STUDY_SEARCH
          ? g_strdup (_ ("Find Good Settings"))
          : g_strdup_printf (ngettext ("Cross-Validate %u Fold", "Cross-Validate %u Folds", n_folds),
                             n_folds);

  esp_set_text (gtk_button_get_child (GTK_BUTTON (self->button)),
                running == self->study ? _ ("Stop") : label);
  gtk_widget_set_sensitive (self->button,
                            running == self->study || (running == ESP_STUDY_NONE && n_folds > 1));
  gtk_widget_set_visible (self->progress, running == self->study);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress),
                                 esp_session_get_study_progress (self->session));
}

static void
on_clicked (const StudyButton *self)
{
  if (esp_session_get_study (self->session) == self->study)
    esp_session_stop_study (self->session);
  else
    (self->study == ESP_STUDY_SEARCH ? esp_session_search : esp_session_cross_validate) (self->session);
}

GtkWidget *
esp_study_button_new (EspSession *session, EspStudy study)
{
  StudyButton *self = g_new (StudyButton, 1);
  g_autofree char *help =
      study == ESP_STUDY_SEARCH
          ? g_strdup_printf (
              _ ("Train up to %u runs with other settings in the background, for at most %u minutes, "
                 "and judge them by the validation trees"),
              ESP_USUAL_SEARCH_RUNS, ESP_SEARCH_MINUTES)
          : g_strdup (
              _ ("Train once for each fold, and measure each tree with the network that has not seen it"));

  *self = (StudyButton){ session, study, esp_text_button_new ("", help, NULL),
                         esp_explain (gtk_progress_bar_new (), _ ("Progress of the runs")) };

  GtkWidget *widget = esp_box_new (GTK_ORIENTATION_VERTICAL, 6, "study", self->button, self->progress, NULL);
  g_object_set_data_full (G_OBJECT (widget), "study", self, g_free);
  g_signal_connect_swapped (self->button, "clicked", G_CALLBACK (on_clicked), self);
  g_object_connect (session, "swapped-object-signal::study-changed", update, widget,
                    "swapped-object-signal::settings-changed", update, widget, NULL);
  update (widget);
  return widget;
}
