/* A card that holds a canvas, with its title or tabs, its tools and its zoom buttons. */
#include "panel.h"

#include <glib/gi18n.h>

#include "controls.h"

#define ZOOM_STEP 1.5

struct _EspPanel
{
  AdwBin parent;
  GtkWidget *column, *switcher, *tools, *export, *canvas, *zoom, *message;
};

G_DEFINE_FINAL_TYPE (EspPanel, esp_panel, ADW_TYPE_BIN)

static guint chosen_signal;

static void
name_canvas (EspPanel *self)
{
  const EspTab *view = esp_panel_get_view (self);

  if (view != NULL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    view->help != NULL ? view->help : view->title, -1);
}

static void
on_chosen (EspPanel *self, const char *name)
{
  name_canvas (self);
  g_signal_emit (self, chosen_signal, 0, name);
}

static void
export_figure (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (ESP_PANEL (widget)->canvas);
  gtk_widget_activate_action (widget, "win.export", NULL);
}

static void
zoom (GtkWidget *widget, const char *action, GVariant *direction)
{
  EspCanvas *canvas = esp_panel_get_canvas (ESP_PANEL (widget));

  if (g_variant_get_int32 (direction) == 0)
    esp_canvas_fit (canvas);
  else
    esp_canvas_zoom (canvas, pow (ZOOM_STEP, g_variant_get_int32 (direction)));
}

void
esp_panel_set_views (EspPanel *self, const EspTab *views, guint count, const char *chosen)
{
  esp_switcher_set_tabs (ESP_SWITCHER (self->switcher), views, count, chosen);
  name_canvas (self);
}

const EspTab *
esp_panel_get_view (EspPanel *self)
{
  return esp_switcher_get_chosen (ESP_SWITCHER (self->switcher));
}

EspCanvas *
esp_panel_get_canvas (EspPanel *self)
{
  return ESP_CANVAS (self->canvas);
}

void
esp_panel_set_figure (EspPanel *self, const EspFigure *figure, gboolean anew)
{
  (anew ? esp_canvas_show_anew : esp_canvas_set_figure) (ESP_CANVAS (self->canvas), figure);
  gtk_widget_set_visible (self->zoom, figure != NULL && !figure->elastic);
  gtk_widget_set_visible (self->message, FALSE);
  gtk_widget_set_sensitive (self->export, figure != NULL);
}

void
esp_panel_set_message (EspPanel *self, const char *message)
{
  esp_panel_set_figure (self, NULL, TRUE);
  gtk_label_set_text (GTK_LABEL (self->message), message);
  gtk_widget_set_visible (self->message, TRUE);
}

void
esp_panel_add_tool (EspPanel *self, GtkWidget *tool)
{
  gtk_box_insert_child_after (GTK_BOX (self->tools), tool, gtk_widget_get_prev_sibling (self->export));
}

void
esp_panel_add_footer (EspPanel *self, GtkWidget *footer)
{
  gtk_box_append (GTK_BOX (self->column), footer);
}

static void
esp_panel_class_init (EspPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_css_name (widget_class, "panel");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_install_action (widget_class, "panel.export", NULL, export_figure);
  gtk_widget_class_install_action (widget_class, "panel.zoom", "i", zoom);
  chosen_signal = g_signal_new ("chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
esp_panel_init (EspPanel *self)
{
  GtkWidget *overlay = gtk_overlay_new ();

  self->switcher = esp_switcher_new ();
  gtk_widget_set_hexpand (self->switcher, TRUE);
  g_signal_connect_swapped (self->switcher, "chosen", G_CALLBACK (on_chosen), self);
  self->export = esp_icon_button_new ("document-send-symbolic", _ ("Export this figure"), "panel.export");
  self->tools = esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, NULL, self->export, NULL);

  self->canvas = esp_canvas_new ();
  self->zoom = esp_box_new (
      GTK_ORIENTATION_VERTICAL, 0, "zoom",
      esp_icon_button_new ("list-add-symbolic", _ ("Zoom in, to see more detail"), "panel.zoom(1)"),
      esp_icon_button_new ("list-remove-symbolic", _ ("Zoom out"), "panel.zoom(-1)"),
      esp_icon_button_new ("zoom-fit-best-symbolic", _ ("Show all of it"), "panel.zoom(0)"), NULL);
  self->message = esp_label_new (NULL, "dim-label message");
  g_object_set (self->message, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, "can-target", FALSE, "valign",
                GTK_ALIGN_CENTER, NULL);

  GtkWidget *corner = esp_box_new (GTK_ORIENTATION_VERTICAL, 0, ESP_CONTROL, self->zoom, NULL);
  g_object_set (corner, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, "can-focus", FALSE, NULL);
  gtk_overlay_set_child (GTK_OVERLAY (overlay), self->canvas);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->message);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), corner);
  self->column = esp_box_new (
      GTK_ORIENTATION_VERTICAL, 0, NULL,
      esp_box_new (GTK_ORIENTATION_HORIZONTAL, 4, "head " ESP_CONTROL, self->switcher, self->tools, NULL),
      overlay, NULL);
  adw_bin_set_child (ADW_BIN (self), self->column);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class (GTK_WIDGET (self), "sheet");
  esp_panel_set_figure (self, NULL, TRUE);
}

GtkWidget *
esp_panel_new (const char *name, const char *title)
{
  EspPanel *self = g_object_new (ESP_TYPE_PANEL, NULL);

  esp_panel_set_views (self, &(const EspTab){ name, title }, 1, name);
  return GTK_WIDGET (self);
}
