/* Drops files on the window, as a file manager would. */
#include "driver.h"

void
esp_drive_drop (GdkContentProvider *content, const char *result)
{
  GtkWidget *icon = gtk_label_new ("file");
  GtkWindow *folder =
      g_object_new (GTK_TYPE_WINDOW, "child", icon, "default-width", 120, "default-height", 120, NULL);

  gtk_widget_add_controller (icon, g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
  gtk_window_present (folder);
  esp_drive_until (gtk_window_is_active (folder));
  esp_drive_drag (icon, (EspPoint){ 60, 60 }, (EspPoint){ 300, 200 });
  esp_drive_find (result);
  gtk_window_destroy (folder);
}
