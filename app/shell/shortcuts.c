/* The table of keyboard shortcuts, and the dialog that lists them. */
#include "shell/shortcuts.h"

#include <glib/gi18n.h>

#include "base/system.h"
#include "controls.h"

/* A row without keys is the heading of a group. A row without an action describes keys that a widget handles
 * itself. */
/* clang-format off */
static const struct
{
  const char *title, *keys, *action;
} shortcuts[] = {
  { N_ ("Projects") },
  { N_ ("New project"), ESP_PRIMARY "n", "win.new" },
  { N_ ("Open"), ESP_PRIMARY "o", "win.open" },
  { N_ ("Save"), ESP_PRIMARY "s", "win.save" },
  { N_ ("Save as"), ESP_PRIMARY "<Shift>s", "win.save-as" },
  { N_ ("Export a figure"), ESP_PRIMARY "e", "win.export" },
  { N_ ("Paste trees"), ESP_PRIMARY "v" },
  { N_ ("Undo"), ESP_PRIMARY "z" },
  { N_ ("Redo"), ESP_PRIMARY "<Shift>z" },
  { N_ ("Close the window"), ESP_PRIMARY "w", "window.close" },
  { N_ ("Quit"), ESP_PRIMARY "q", "app.quit" },

  { N_ ("Training") },
  { N_ ("Train or pause"), ESP_PRIMARY "t", "win.train" },
  { N_ ("One batch"), ESP_PRIMARY "b", "win.one-batch" },
  { N_ ("One epoch"), ESP_PRIMARY "<Shift>b", "win.one-epoch" },
  { N_ ("Reset"), ESP_PRIMARY "r", "win.reset" },
  { N_ ("Other random weights"), ESP_PRIMARY "<Shift>r", "win.reseed" },

  { N_ ("Steps") },
  { N_ ("Present"), "F5", "win.present" },
  { N_ ("One step forward"), "Page_Down space" },
  { N_ ("One step back"), "Page_Up" },
  { N_ ("Play or pause"), ESP_PRIMARY "p", "win.play" },

  { N_ ("Pictures") },
  { N_ ("Move the selection"), "Left Right Up Down" },
  { N_ ("Into a node’s neurons"), "Return" },
  { N_ ("Out again"), "Escape" },
  { N_ ("Zoom"), "plus minus" },
  { N_ ("Show all of it"), "0" },
  { N_ ("Pan"), "<Shift>Left <Shift>Right" },
  { N_ ("Give this pane all the room"), ESP_PRIMARY "m" },
  { N_ ("Fold panes away, or bring them back"), ESP_PRIMARY "1..." ESP_PRIMARY "4" },

  { N_ ("Pages") },
  { N_ ("Gallery"), "<Alt>1", "win.page::gallery" },
  { N_ ("Workbench"), "<Alt>2", "win.page::workbench" },
  { N_ ("Data"), "<Alt>3", "win.page::data" },
  { N_ ("Results"), "<Alt>4", "win.page::results" },
  { N_ ("Compare"), "<Alt>5", "win.page::compare" },
  { N_ ("Lab"), "<Alt>6", "win.page::lab" },
  { N_ ("Help"), "F1", "app.help" },
  { N_ ("Keyboard shortcuts"), ESP_PRIMARY "question", "app.shortcuts" },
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
