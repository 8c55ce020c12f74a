/* The table of keyboard shortcuts, and the dialog that lists them. */
#include "shell/shortcuts.h"

#include <glib/gi18n.h>

#include "controls.h"

/* A row without keys is the heading of a group. A row without an action describes keys that a widget handles
 * itself. */
/* clang-format off */
static const struct
{
  const char *title, *keys, *action;
} shortcuts[] = {
  { N_ ("Projects") },
  { N_ ("New project"), "<Control>n", "win.new" },
  { N_ ("Open"), "<Control>o", "win.open" },
  { N_ ("Save"), "<Control>s", "win.save" },
  { N_ ("Save as"), "<Control><Shift>s", "win.save-as" },
  { N_ ("Export a figure"), "<Control>e", "win.export" },
  { N_ ("Paste trees"), "<Control>v" },
  { N_ ("Undo"), "<Control>z" },
  { N_ ("Redo"), "<Control><Shift>z" },
  { N_ ("Close the window"), "<Control>w", "window.close" },
  { N_ ("Quit"), "<Control>q", "app.quit" },

  { N_ ("Training") },
  { N_ ("Train or pause"), "<Control>t", "win.train" },
  { N_ ("One batch"), "<Control>b", "win.one-batch" },
  { N_ ("One epoch"), "<Control><Shift>b", "win.one-epoch" },
  { N_ ("Reset"), "<Control>r", "win.reset" },
  { N_ ("Other random weights"), "<Control><Shift>r", "win.reseed" },

  { N_ ("Steps") },
  { N_ ("Present"), "F5", "win.present" },
  { N_ ("One step forward"), "Page_Down space" },
  { N_ ("One step back"), "Page_Up" },
  { N_ ("Play or pause"), "<Control>p", "win.play" },

  { N_ ("Pictures") },
  { N_ ("Move the selection"), "Left Right Up Down" },
  { N_ ("Into a node’s neurons"), "Return" },
  { N_ ("Out again"), "Escape" },
  { N_ ("Zoom"), "plus minus" },
  { N_ ("Show all of it"), "0" },
  { N_ ("Pan"), "<Shift>Left <Shift>Right" },

  { N_ ("Pages") },
  { N_ ("Gallery"), "<Alt>1", "win.page::gallery" },
  { N_ ("Workbench"), "<Alt>2", "win.page::workbench" },
  { N_ ("Data"), "<Alt>3", "win.page::data" },
  { N_ ("Compare"), "<Alt>4", "win.page::compare" },
  { N_ ("Lab"), "<Alt>5", "win.page::lab" },
  { N_ ("Help"), "F1", "app.help" },
  { N_ ("Keyboard shortcuts"), "<Control>question", "app.shortcuts" },
};
/* clang-format on */

void
esp_shortcuts_install (GtkApplication *application)
{
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].action != NULL)
      gtk_application_set_accels_for_action (application, shortcuts[i].action,
                                             (const char *[]){ shortcuts[i].keys, NULL });
}

void
esp_shortcuts_show (GtkWindow *parent)
{
  GtkWidget *page = adw_preferences_page_new ();
  GtkWindow *dialog = esp_dialog_new (parent, _ ("Keyboard Shortcuts"), page);
  AdwPreferencesGroup *group = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].keys == NULL)
      {
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (shortcuts[i].title), NULL);
        adw_preferences_page_add (ADW_PREFERENCES_PAGE (page), group);
      }
    else
      {
        AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ (shortcuts[i].title), NULL);

        adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_SHORTCUT_LABEL, "accelerator",
                                                      shortcuts[i].keys, "valign", GTK_ALIGN_CENTER, NULL));
        adw_preferences_group_add (group, GTK_WIDGET (row));
      }
  gtk_widget_set_vexpand (page, TRUE);
  gtk_window_set_default_size (dialog, 560, 680);
  gtk_window_present (dialog);
}
