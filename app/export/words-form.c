/* Makes the fields for a figure's title, axis titles, class names, legend and face. */
#include "export/words-form.h"

#include <glib/gi18n.h>

#include "controls.h"

#define KEY "view-key"

static void
on_typed (GtkEditable *entry, EspSession *session)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (entry)));

  esp_session_set_view (session, g_object_get_data (G_OBJECT (entry), KEY), *text != 0 ? text : NULL);
}

static void
on_switched (GtkSwitch *toggle, GParamSpec *spec, EspSession *session)
{
  esp_session_set_view (session, "serif", gtk_switch_get_active (toggle) ? "yes" : NULL);
}

static void
add_row (GtkWidget *grid, int row, const char *title, GtkWidget *field)
{
  gtk_grid_attach (
      GTK_GRID (grid),
      g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "mnemonic-widget", field, NULL), 0, row, 1,
      1);
  gtk_grid_attach (GTK_GRID (grid), field, 1, row, 1, 1);
}

/* Takes @key. */
static GtkWidget *
make_entry (EspSession *session, char *key, const char *help)
{
  const char *text = esp_session_get_view (session, key);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", text != NULL ? text : "", "hexpand", TRUE,
                                   "width-chars", 12, "max-length", 1000, NULL);

  g_object_set_data_full (G_OBJECT (entry), KEY, key, g_free);
  g_signal_connect_object (entry, "changed", G_CALLBACK (on_typed), session, 0);
  return esp_explain (entry, help);
}

GtkWidget *
esp_words_form_new (EspSession *session, const char *name, const EspFigure *figure)
{
  GtkWidget *grid =
      g_object_new (GTK_TYPE_GRID, "css-name", "form", "column-spacing", 10, "row-spacing", 4, NULL);
  GtkWidget *serif = g_object_new (GTK_TYPE_SWITCH, "halign", GTK_ALIGN_END, "active",
                                   g_strcmp0 (esp_session_get_view (session, "serif"), "yes") == 0, NULL);
  int row = 0;

  add_row (grid, row++, _ ("Title"),
           make_entry (session, g_strconcat (name, "/title", NULL), _ ("A title above the figure")));
  if (figure->elastic)
    {
      add_row (grid, row++, _ ("Horizontal axis"),
               make_entry (session, g_strconcat (name, "/x-label", NULL),
                           _ ("The title of a plot’s horizontal axis, with its unit")));
      add_row (grid, row++, _ ("Vertical axis"),
               make_entry (session, g_strconcat (name, "/y-label", NULL),
                           _ ("The title of a plot’s vertical axis, with its unit")));
    }
  add_row (grid, row++, _ ("Class names"),
           make_entry (session, g_strdup ("class-names"),
                       _ ("Names for the classes, in order or as OLD=NEW, with commas between them")));
  add_row (
      grid, row++, _ ("Legend entries"),
      make_entry (session, g_strconcat (name, "/legend-names", NULL),
                  _ ("Names for the legend’s entries, in order or as OLD=NEW, with commas between them")));
  add_row (grid, row, _ ("Serif"), esp_explain (serif, _ ("Set all text in a serif face")));
  g_signal_connect_object (serif, "notify::active", G_CALLBACK (on_switched), session, 0);
  return esp_box_new (GTK_ORIENTATION_VERTICAL, 4, NULL, esp_label_new (_ ("Words"), "section"), grid, NULL);
}
