/* The menu button of a pane, with a form for the options of its view. */
#include <glib/gi18n.h>

#include "controls.h"
#include "form.h"
#include "session/view-state.h"
#include "workbench/parts.h"

typedef struct
{
  EspWorkbench *workbench;
  EspPane pane;
  GtkWidget *form;
} Options;

static void
update (GtkWidget *button)
{
  const Options *self = g_object_get_data (G_OBJECT (button), "options");
  const EspViewKind *view = esp_workbench_get_view (self->workbench, self->pane);
  g_autoptr (GPtrArray) list = view != NULL ? esp_view_keys_list_options (view) : g_ptr_array_new ();

  gtk_widget_set_visible (button, list->len > 0);
  if (gtk_widget_get_visible (GTK_WIDGET (gtk_menu_button_get_popover (GTK_MENU_BUTTON (button)))))
    esp_form_show (ESP_FORM (self->form), list,
                   esp_session_get_views (esp_workbench_get_session (self->workbench)));
}

GtkWidget *
esp_view_options_new (EspWorkbench *workbench, EspPane pane)
{
  GtkWidget *form = esp_form_new (), *popover = g_object_new (GTK_TYPE_POPOVER, "child", form, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "has-frame", FALSE, "popover",
                    popover, "valign", GTK_ALIGN_CENTER, "visible", FALSE, NULL);

  gtk_widget_set_size_request (form, 260, -1);
  g_object_set_data_full (G_OBJECT (button), "options",
                          g_memdup2 (&(Options){ workbench, pane, form }, sizeof (Options)), g_free);
  g_signal_connect_object (form, "changed", G_CALLBACK (esp_session_set_view),
                           esp_workbench_get_session (workbench), G_CONNECT_SWAPPED);
  g_signal_connect_object (popover, "notify::visible", G_CALLBACK (update), button, G_CONNECT_SWAPPED);
  g_signal_connect_object (workbench, "shown", G_CALLBACK (update), button, G_CONNECT_SWAPPED);
  return esp_explain (button, _ ("Options of this view"));
}
