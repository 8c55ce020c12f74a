/* Starts the application: its actions, its preferences, and a window for each file. */
#include "shell/application.h"

#include <glib/gi18n.h>

#include "config.h"

#include "resources.h"
#include "session/installation.h"
#include "shell/icon-guard.h"
#include "shell/manual.h"
#include "shell/recovery.h"
#include "shell/shortcuts.h"
#include "shell/window.h"

static void
quit (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  for (const GList *link = gtk_application_get_windows (application); link != NULL; link = link->next)
    gtk_window_close (link->data);
}

static void
about (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  adw_show_about_window (gtk_application_get_active_window (application), "application-name", "Espalier",
                         "application-icon", ESP_APP_ID, "version", ESP_VERSION, "comments",
                         _ ("See and train neural networks on trees. Based on two papers by Barbara Hammer."),
                         "license-type", GTK_LICENSE_GPL_3_0, "translator-credits", _ ("translator-credits"),
                         NULL);
}

static void
help (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  GtkWindow *window = gtk_application_get_active_window (application);

  esp_manual_show (window, ESP_IS_WINDOW (window)
                               ? esp_session_get_view (esp_window_get_session (ESP_WINDOW (window)), "page")
                               : NULL);
}

static void
shortcuts (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  esp_shortcuts_show (gtk_application_get_active_window (application));
}

static void
apply_colors (GSettings *preferences)
{
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_settings_get_enum (preferences, "colors"));
}

static void
on_startup (GtkApplication *self)
{
  static const GActionEntry entries[] = {
    { "quit", quit }, { "about", about }, { "help", help }, { "shortcuts", shortcuts }
  };
  GSettings *preferences = esp_installation_get_preferences ();
  g_autoptr (GAction) colors = g_settings_create_action (preferences, "colors");

  esp_icon_guard_install ();
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action (G_ACTION_MAP (self), colors);
  esp_shortcuts_install (self);
  g_signal_connect (preferences, "changed::colors", G_CALLBACK (apply_colors), NULL);
  apply_colors (preferences);
  gtk_window_set_default_icon_name (ESP_APP_ID);
}

static EspWindow *
show_window (GtkApplication *self)
{
  EspWindow *window = esp_window_new (self);
  const char *const keys[] = { "default-width", "default-height", "maximized" };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    g_settings_bind (esp_installation_get_preferences (), keys[i], window, keys[i],
                     G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_GET_NO_CHANGES);
  gtk_window_present (GTK_WINDOW (window));
  esp_recovery_watch (window);
  return window;
}

static void
on_open (GtkApplication *self, GFile **files, int n_files)
{
  for (int i = 0; i < n_files; i++)
    {
      EspWindow *window = show_window (self);
      g_autofree char *name = g_file_get_parse_name (files[i]);
      const char *path = g_file_peek_path (files[i]) != NULL ? g_file_peek_path (files[i]) : name;

      esp_window_open_file_at_once (window, path);
    }
}

GtkApplication *
esp_application_new (void)
{
  GtkApplication *self = GTK_APPLICATION (
      adw_application_new (ESP_APP_ID, G_APPLICATION_NON_UNIQUE | G_APPLICATION_HANDLES_OPEN));

  /* This call makes the linker keep the resources, which are in a static library that nothing else refers to.
   */
  esp_get_resource ();
  g_set_application_name ("Espalier");
  g_signal_connect_after (self, "startup", G_CALLBACK (on_startup), NULL);
  g_signal_connect (self, "activate", G_CALLBACK (show_window), NULL);
  g_signal_connect (self, "open", G_CALLBACK (on_open), NULL);
  return self;
}
