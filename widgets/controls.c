/* Helpers that make common GTK widgets. */
#include "controls.h"

GtkWidget *
esp_explain (GtkWidget *widget, const char *text)
{
  gtk_widget_set_tooltip_text (widget, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  return widget;
}

static GtkWidget *
with_style (GtkWidget *widget, const char *style)
{
  g_auto (GStrv) names = g_strsplit (style != NULL ? style : "", " ", 0);

  for (char **name = names; *name != NULL; name++)
    gtk_widget_add_css_class (widget, *name);
  return widget;
}

static GtkWidget *
with_action (GtkWidget *button, const char *action)
{
  if (action != NULL)
    gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  return button;
}

GtkWidget *
esp_icon_button_new (const char *icon, const char *tooltip, const char *action)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon);

  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  return with_action (with_style (esp_explain (button, tooltip), "flat"), action);
}

GtkWidget *
esp_text_button_new (const char *label, const char *tooltip, const char *action)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  gtk_widget_set_tooltip_text (button, tooltip);
  return with_action (button, action);
}

GtkWidget *
esp_label_new (const char *text, const char *style)
{
  return with_style (g_object_new (GTK_TYPE_LABEL, "label", text != NULL ? text : "", "xalign", 0.0, "wrap",
                                   TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL),
                     style);
}

void
esp_set_text (GtkWidget *label, const char *text)
{
  if (strcmp (gtk_label_get_text (GTK_LABEL (label)), text) != 0)
    gtk_label_set_text (GTK_LABEL (label), text);
}

void
esp_set_style (GtkWidget *widget, const char *style, gboolean on)
{
  (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, style);
}

GtkWidget *
esp_box_new (GtkOrientation orientation, int spacing, const char *style, ...)
{
  GtkWidget *box = gtk_box_new (orientation, spacing);
  va_list children;

  va_start (children, style);
  for (GtkWidget *child; (child = va_arg (children, GtkWidget *)) != NULL;)
    gtk_box_append (GTK_BOX (box), child);
  va_end (children);
  return with_style (box, style);
}

void
esp_release_focus (GtkWidget *widget)
{
  GtkRoot *window = gtk_widget_get_root (widget);
  GtkWidget *focus = window != NULL ? gtk_root_get_focus (window) : NULL;

  if (focus != NULL && (focus == widget || gtk_widget_is_ancestor (focus, widget)))
    gtk_root_set_focus (window, NULL);
}

void
esp_box_empty (GtkBox *box)
{
  esp_release_focus (GTK_WIDGET (box));
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL;)
    gtk_box_remove (box, child);
}

GtkWidget *
esp_scroller_new (GtkWidget *child)
{
  GtkWidget *viewport = g_object_new (GTK_TYPE_VIEWPORT, "child", child, "scroll-to-focus", TRUE, NULL);

  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy", GTK_POLICY_NEVER,
                       "vexpand", TRUE, NULL);
}

GtkWidget *
esp_paned_new (GtkOrientation orientation, GtkWidget *start, GtkWidget *end)
{
  return with_style (g_object_new (GTK_TYPE_PANED, "orientation", orientation, "start-child", start,
                                   "end-child", end, "shrink-start-child", FALSE, "shrink-end-child", FALSE,
                                   "wide-handle", TRUE, NULL),
                     "gap");
}

GPtrArray *
esp_widget_find_all (GtkWidget *top, GType type)
{
  GPtrArray *found = g_ptr_array_new ();

  for (GtkWidget *widget = top; widget != NULL;)
    {
      GtkWidget *next = gtk_widget_get_first_child (widget);

      if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type))
        g_ptr_array_add (found, widget);
      for (; next == NULL && widget != top; widget = gtk_widget_get_parent (widget))
        next = gtk_widget_get_next_sibling (widget);
      widget = next;
    }
  return found;
}

GtkWindow *
esp_dialog_new (GtkWindow *parent, const char *title, GtkWidget *content)
{
  GtkWidget *dialog = g_object_new (
      ADW_TYPE_WINDOW, "title", title, "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE,
      "content", esp_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL, adw_header_bar_new (), content, NULL), NULL);
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0), gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (dialog, keys);
  return GTK_WINDOW (dialog);
}

void
esp_show_toast (GtkWidget *near, const char *text)
{
  g_autoptr (GPtrArray) overlays =
      esp_widget_find_all (GTK_WIDGET (gtk_widget_get_root (near)), ADW_TYPE_TOAST_OVERLAY);
  g_autofree char *markup = g_markup_escape_text (text, -1);

  g_return_if_fail (overlays->len > 0);
  adw_toast_overlay_add_toast (g_ptr_array_index (overlays, 0), adw_toast_new (markup));
}
