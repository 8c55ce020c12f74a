/* Shows the system's file chooser, and calls back with the chosen path. */
#include "chooser.h"

#include <glib/gi18n.h>

/* GTK holds no reference to a native dialog, so its owner does. */
#define KEY "esp-chooser"

static void
on_response (GObject *owner, int response, GtkFileChooser *chooser)
{
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;
  const EspChosenFunc func = (EspChosenFunc) g_object_get_data (G_OBJECT (chooser), KEY);

  g_object_set_data (owner, KEY, NULL);
  func (owner, file != NULL ? g_file_peek_path (file) : NULL);
}

static GtkFileChooser *
make (gpointer owner, const char *title, GtkFileChooserAction action, EspChosenFunc func)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (title, GTK_WINDOW (gtk_widget_get_root (owner)), action, NULL, NULL);

  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  g_object_set_data (G_OBJECT (chooser), KEY, (gpointer) func);
  g_object_set_data_full (owner, KEY, chooser, g_object_unref);
  g_signal_connect_object (chooser, "response", G_CALLBACK (on_response), owner, G_CONNECT_SWAPPED);
  return GTK_FILE_CHOOSER (chooser);
}

static void
add_filter (GtkFileChooser *chooser, const char *title, const char *suffix)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  g_autofree char *pattern = g_strconcat ("*", suffix, NULL);

  gtk_file_filter_set_name (filter, title);
  gtk_file_filter_add_pattern (filter, pattern);
  gtk_file_chooser_add_filter (chooser, filter);
}

void
esp_choose_to_open (gpointer owner, const char *title, const char *kind, const char *suffix,
                    EspChosenFunc func)
{
  GtkFileChooser *chooser = make (owner, title, GTK_FILE_CHOOSER_ACTION_OPEN, func);

  if (suffix != NULL)
    {
      add_filter (chooser, kind, suffix);
      add_filter (chooser, _ ("All files"), "");
    }
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
esp_choose_to_save (gpointer owner, const char *title, const char *name, EspChosenFunc func)
{
  GtkFileChooser *chooser = make (owner, title, GTK_FILE_CHOOSER_ACTION_SAVE, func);

  gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
esp_choose_folder (gpointer owner, const char *title, EspChosenFunc func)
{
  gtk_native_dialog_show (
      GTK_NATIVE_DIALOG (make (owner, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, func)));
}
