/* Drops files on the window, as a file manager would. */
#include "driver.h"

static gboolean
is_accepted (GtkDragSource *source)
{
  GtkWidget *window = esp_drive_find_type (ESP_TYPE_WINDOW);
  GdkDrag *drag = gtk_drag_source_get_drag (source);

  return drag != NULL && gdk_drag_get_selected_action (drag) != 0
         && (gtk_widget_get_state_flags (window) & GTK_STATE_FLAG_DROP_ACTIVE) != 0;
}

void
esp_drive_drop (GdkContentProvider *content, const char *result)
{
  GtkWidget *icon = gtk_label_new ("file");
  GtkWindow *folder =
      g_object_new (GTK_TYPE_WINDOW, "child", icon, "default-width", 120, "default-height", 120, NULL);
  GtkDragSource *source = g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL);
  const gint64 since = g_get_monotonic_time ();
  EspPoint target = { 300, 200 };

  gtk_widget_add_controller (icon, GTK_EVENT_CONTROLLER (source));
  gtk_window_present (folder);
  esp_drive_until (gtk_window_is_active (folder) && gtk_widget_get_width (icon) > 0);
  esp_drive_move_to (icon, (EspPoint){ 60, 60 }, FALSE);
  esp_drive_move_to (icon, (EspPoint){ 61, 60 }, TRUE);

  /* A file that is let go before the window has answered is not dropped, and a busy window answers late. */
  for (guint i = 0; !is_accepted (source); i++)
    {
      target.x = 300 + i % 2;
      esp_drive_move_to (icon, target, TRUE);
      esp_drive_turn (since, "the window's answer to a drag");
    }
  esp_drive_move_to (icon, target, FALSE);
  esp_drive_find (result);
  gtk_window_destroy (folder);
}
