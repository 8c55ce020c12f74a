#include "shell/manual.h"

#include <glib/gi18n.h>

#include "controls.h"
#include "markdown.h"

#define TEXT_WIDTH 780

const char *const esp_manual_pages[] = { "tour.md",    "views.md",       "teaching.md",     "data.md",
                                         "formats.md", "models.md",      "compare.md",      "lab.md",
                                         "papers.md",  "figures.md",     "command-line.md", "project-file.md",
                                         "results.md", "performance.md", "installing.md",   "architecture.md",
                                         NULL };

/* A resource ends with a zero byte, and lasts as long as the program. */
static const char *
get_text (const char *name)
{
  g_autofree char *path = g_build_path ("/", ESP_MANUAL_FOLDER, name, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);

  return bytes != NULL ? g_bytes_get_data (bytes, NULL) : "# \n";
}

static void
on_selected (GtkScrolledWindow *scroller, GtkListBoxRow *row)
{
  if (row == NULL)
    return;

  GtkWidget *page =
      esp_markdown_new (get_text (esp_manual_pages[gtk_list_box_row_get_index (row)]), ESP_MANUAL_FOLDER);
  gtk_scrolled_window_set_child (scroller,
                                 g_object_new (ADW_TYPE_CLAMP, "child", page, "maximum-size", TEXT_WIDTH,
                                               "tightening-threshold", TEXT_WIDTH, NULL));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (scroller), 0);
}

static void
turn_to (GtkListBox *contents, const char *address)
{
  for (int i = 0; esp_manual_pages[i] != NULL; i++)
    if (g_str_has_prefix (address, esp_manual_pages[i]))
      {
        GtkListBoxRow *row = gtk_list_box_get_row_at_index (contents, i);

        gtk_widget_grab_focus (GTK_WIDGET (row));
        gtk_list_box_select_row (contents, row);
      }
}

static void
open_link (GSimpleAction *action, GVariant *address, gpointer contents)
{
  turn_to (contents, g_variant_get_string (address, NULL));
}

static GtkListBox *
make_contents (void)
{
  GtkListBox *contents =
      g_object_new (GTK_TYPE_LIST_BOX, "css-classes", (const char *[]){ "navigation-sidebar", NULL },
                    "selection-mode", GTK_SELECTION_BROWSE, "width-request", 190, NULL);

  for (const char *const *name = esp_manual_pages; *name != NULL; name++)
    {
      const char *heading = get_text (*name) + strlen ("# ");
      g_autofree char *title = g_strndup (heading, strcspn (heading, "\n"));

      gtk_list_box_append (contents, g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "wrap",
                                                   TRUE, "max-width-chars", 1, NULL));
    }
  return contents;
}

GtkWindow *
esp_manual_show (GtkWindow *parent, const char *topic)
{
  GtkListBox *contents = make_contents ();
  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hexpand", TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  GtkWidget *body = esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 0, NULL,
      esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "side", esp_scroller_new (GTK_WIDGET (contents)), NULL),
      scroller, NULL);
  GtkWindow *window = esp_dialog_new (parent, _ ("Espalier Help"), body);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autofree char *address = g_strconcat (topic != NULL ? topic : "", ".md", NULL);

  g_action_map_add_action_entries (G_ACTION_MAP (actions), &(const GActionEntry){ "open", open_link, "s" }, 1,
                                   contents);
  gtk_widget_insert_action_group (GTK_WIDGET (window), "manual", G_ACTION_GROUP (actions));
  g_object_set (window, "modal", FALSE, "default-width", 980, "default-height", 700, NULL);
  g_signal_connect_object (contents, "row-selected", G_CALLBACK (on_selected), scroller, G_CONNECT_SWAPPED);
  turn_to (contents, esp_manual_pages[0]);
  turn_to (contents, address);
  gtk_window_present (window);
  return window;
}
