/* Shows the names of the target columns, and sets the view key "target-column". */
#include "session/target-chooser.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"

typedef struct
{
  EspSession *session;
  GtkWidget *list;
  gboolean updating;
} Chooser;

static void
show_choice (GtkWidget *widget)
{
  Chooser *self = g_object_get_data (G_OBJECT (widget), "chooser");

  self->updating = TRUE;
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->list), esp_session_get_target_column (self->session));
  self->updating = FALSE;
}

static void
show_names (GtkWidget *widget)
{
  Chooser *self = g_object_get_data (G_OBJECT (widget), "chooser");
  const EspDataset *trees = esp_session_get_data (self->session)->sets[ESP_TRAIN];
  const guint count = trees != NULL ? esp_dataset_count_target_columns (trees) : 0;
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  for (guint column = 0; column < count; column++)
    gtk_string_list_take (names, esp_shorten (esp_dataset_get_target_column (trees, column), 20));
  self->updating = TRUE;
  gtk_drop_down_set_model (GTK_DROP_DOWN (self->list), G_LIST_MODEL (names));
  gtk_widget_set_visible (widget, count > 1);
  show_choice (widget);
}

static void
on_selected (const Chooser *self)
{
  if (!self->updating)
    esp_session_show_target_column (self->session, gtk_drop_down_get_selected (GTK_DROP_DOWN (self->list)));
}

GtkWidget *
esp_target_chooser_new (EspSession *session)
{
  Chooser *self = g_new (Chooser, 1);

  *self = (Chooser){ session, esp_explain (gtk_drop_down_new (NULL, NULL),
                                           _ ("Which of the targets the lists and pictures show")) };
  gtk_widget_set_hexpand (self->list, TRUE);

  GtkWidget *widget =
      esp_box_new (GTK_ORIENTATION_HORIZONTAL, 8, "variants", gtk_label_new (_ ("Target")), self->list, NULL);
  gtk_widget_set_hexpand (widget, FALSE);
  g_object_set_data_full (G_OBJECT (widget), "chooser", self, g_free);
  g_signal_connect_swapped (self->list, "notify::selected", G_CALLBACK (on_selected), self);
  g_object_connect (session, "swapped-object-signal::data-changed", show_names, widget,
                    "swapped-object-signal::view-changed::target-column", show_choice, widget, NULL);
  show_names (widget);
  return widget;
}
