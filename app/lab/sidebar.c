/* The list of benches, and the settings of the one that is shown. */
#include <glib/gi18n.h>

#include "controls.h"
#include "form.h"
#include "lab/parts.h"

#define WIDTH 256

typedef struct
{
  EspSession *session;
  GtkListBox *list;
  GtkListBoxRow *shown;       /* (nullable) until a bench is */
  GtkWidget *forms[2], *more; /* the second has the settings that seldom need a change */
} Sidebar;

static Sidebar *
sidebar_of (gpointer widget)
{
  return g_object_get_data (widget, "sidebar");
}

/* Newer versions of GTK also select a row when the focus merely falls on the list. */
static void
on_row_selected (Sidebar *self, GtkListBoxRow *row)
{
  if (row == NULL || self->shown == NULL || row == self->shown)
    return;
  esp_session_set_view (self->session, "lab-view", NULL);
  esp_session_set_view (self->session, "lab-step", NULL);
  esp_session_set_view (self->session, "lab", esp_benches[gtk_list_box_row_get_index (row)]->name);
}

static void
add_heading (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  const char *heading = esp_benches[gtk_list_box_row_get_index (row)]->heading;

  if (heading != NULL && gtk_list_box_row_get_header (row) == NULL)
    gtk_list_box_row_set_header (row, esp_label_new (_ (heading), "section"));
}

static GtkWidget *
make_list (Sidebar *self)
{
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_BROWSE, "css-classes",
                             (const char *[]){ "navigation-sidebar", "benches", NULL }, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Benches"),
                                  -1);
  for (guint i = 0; esp_benches[i] != NULL; i++)
    {
      GtkWidget *title = esp_label_new (_ (esp_benches[i]->title), NULL);
      GtkWidget *row = g_object_new (
          GTK_TYPE_LIST_BOX_ROW, "tooltip-text", _ (esp_benches[i]->summary), "child",
          esp_box_new (GTK_ORIENTATION_HORIZONTAL, 6, NULL, title, gtk_spinner_new (), NULL), NULL);

      gtk_widget_set_hexpand (title, TRUE);
      gtk_list_box_append (self->list, row);
    }
  gtk_list_box_set_header_func (self->list, add_heading, NULL, NULL);
  g_signal_connect_swapped (self->list, "row-selected", G_CALLBACK (on_row_selected), self);
  return GTK_WIDGET (self->list);
}

static void
on_reset (Sidebar *self)
{
  g_autoptr (EspSettings) view = esp_settings_copy (esp_session_get_views (self->session));
  g_autofree char *prefix = esp_lab_name_key (esp_lab_get_bench (view), "");
  g_autofree const char **keys = esp_settings_list_keys (view);

  for (const char **key = keys; *key != NULL; key++)
    if (g_str_has_prefix (*key, prefix))
      esp_session_set_view (self->session, *key, NULL);
}

static void
show_forms (Sidebar *self, const GPtrArray *settings, const EspSettings *values)
{
  for (guint form = 0; form < G_N_ELEMENTS (self->forms); form++)
    {
      g_autoptr (GPtrArray) some = g_ptr_array_new ();

      for (guint i = 0; i < settings->len; i++)
        if (((((const EspSetting *) settings->pdata[i])->flags & ESP_SETTING_ADVANCED) != 0) == form)
          g_ptr_array_add (some, settings->pdata[i]);
      esp_form_show (ESP_FORM (self->forms[form]), some, values);
      if (form > 0)
        gtk_widget_set_visible (self->more, some->len > 0);
    }
}

void
esp_lab_sidebar_show (GtkWidget *sidebar, const EspLabRequest *request, const EspSettings *values)
{
  Sidebar *self = sidebar_of (sidebar);
  g_autoptr (GPtrArray) settings = esp_lab_request_list_settings (request);

  for (int i = 0; esp_benches[i] != NULL; i++)
    if (esp_benches[i] == request->bench)
      self->shown = gtk_list_box_get_row_at_index (self->list, i);
  gtk_list_box_select_row (self->list, self->shown);
  show_forms (self, settings, values);
}

void
esp_lab_sidebar_show_busy (GtkWidget *sidebar, guint bench, gboolean busy)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (sidebar_of (sidebar)->list, (int) bench);

  gtk_spinner_set_spinning (GTK_SPINNER (gtk_widget_get_last_child (gtk_list_box_row_get_child (row))), busy);
}

GtkWidget *
esp_lab_sidebar_new (EspSession *session)
{
  Sidebar *self = g_new0 (Sidebar, 1);
  GtkWidget *title = esp_label_new (_ ("Settings"), "section");
  GtkWidget *reset =
      esp_icon_button_new ("edit-undo-symbolic", _ ("Go back to this bench’s example and settings"), NULL);

  self->session = session;
  for (guint form = 0; form < G_N_ELEMENTS (self->forms); form++)
    {
      self->forms[form] = esp_form_new ();
      g_signal_connect_object (self->forms[form], "changed", G_CALLBACK (esp_lab_choose), session,
                               G_CONNECT_SWAPPED);
    }
  self->more = g_object_new (
      GTK_TYPE_EXPANDER, "label-widget",
      esp_explain (esp_label_new (_ ("More"), "section"), _ ("Settings that seldom need a change")), "child",
      self->forms[1], NULL);
  g_signal_connect_swapped (reset, "clicked", G_CALLBACK (on_reset), self);
  gtk_widget_set_hexpand (title, TRUE);

  GtkWidget *settings = esp_box_new (GTK_ORIENTATION_VERTICAL, 2, "settings",
                                     esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, NULL, title, reset, NULL),
                                     self->forms[0], self->more, NULL);
  GtkWidget *widget = esp_box_new (
      GTK_ORIENTATION_VERTICAL, 0, "side " ESP_CONTROL,
      esp_scroller_new (esp_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL, make_list (self), settings, NULL)),
      NULL);
  g_object_set (widget, "width-request", WIDTH, "hexpand", FALSE, NULL);
  g_object_set_data_full (G_OBJECT (widget), "sidebar", self, g_free);
  return widget;
}
