/* A row of tabs that turns into a drop-down list when it does not fit. */
#include "switcher.h"

#include <glib/gi18n.h>

#include "controls.h"

struct _EspSwitcher
{
  GtkWidget parent;
  GtkWidget *row, *list;
  GArray *tabs;
  guint chosen;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (EspSwitcher, esp_switcher, GTK_TYPE_WIDGET)

static guint chosen_signal;

static void
mark (EspSwitcher *self, guint chosen)
{
  guint i = 0;

  self->updating = TRUE;
  self->chosen = chosen;
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->list), chosen);
  for (GtkWidget *tab = gtk_widget_get_first_child (self->row); tab != NULL;
       tab = gtk_widget_get_next_sibling (tab))
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (tab), i++ == chosen);
  self->updating = FALSE;
}

static void
choose (EspSwitcher *self, guint index)
{
  if (self->updating || index >= self->tabs->len)
    return;
  mark (self, index);
  g_signal_emit (self, chosen_signal, 0, g_array_index (self->tabs, EspTab, index).name);
}

static void
on_tab (EspSwitcher *self, GtkWidget *tab)
{
  guint index = 0;

  while ((tab = gtk_widget_get_prev_sibling (tab)) != NULL)
    index++;
  choose (self, index);
}

static void
on_list (EspSwitcher *self)
{
  choose (self, gtk_drop_down_get_selected (GTK_DROP_DOWN (self->list)));
}

static void
fill (EspSwitcher *self, const EspTab *tabs, guint count)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  self->updating = TRUE;
  g_array_append_vals (g_array_set_size (self->tabs, 0), tabs, count);
  esp_box_empty (GTK_BOX (self->row));
  for (guint i = 0; i < count; i++)
    {
      GtkWidget *tab = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", tabs[i].title, "tooltip-text",
                                     tabs[i].help, "has-frame", FALSE, NULL);

      g_signal_connect_swapped (tab, "clicked", G_CALLBACK (on_tab), self);
      gtk_box_append (GTK_BOX (self->row), tab);
      gtk_string_list_append (titles, tabs[i].title);
    }
  gtk_drop_down_set_model (GTK_DROP_DOWN (self->list), G_LIST_MODEL (titles));
  gtk_widget_set_can_target (GTK_WIDGET (self), count > 1);
  gtk_widget_set_can_focus (GTK_WIDGET (self), count > 1);
  esp_set_style (GTK_WIDGET (self), "lone", count <= 1);
}

void
esp_switcher_set_tabs (EspSwitcher *self, const EspTab *tabs, guint count, const char *chosen)
{
  guint index = 0;

  if (count != self->tabs->len || (count > 0 && memcmp (tabs, self->tabs->data, count * sizeof *tabs) != 0))
    fill (self, tabs, count);
  for (guint i = 0; i < count; i++)
    if (g_strcmp0 (tabs[i].name, chosen) == 0)
      index = i;
  mark (self, index);
}

const EspTab *
esp_switcher_get_chosen (EspSwitcher *self)
{
  return self->chosen < self->tabs->len ? &g_array_index (self->tabs, EspTab, self->chosen) : NULL;
}

static int
width_of (GtkWidget *widget)
{
  int width;

  gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  return width;
}

static void
esp_switcher_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *least, int *natural,
                      int *least_baseline, int *natural_baseline)
{
  const EspSwitcher *self = ESP_SWITCHER (widget);
  int row, list;

  gtk_widget_measure (self->row, orientation, -1, NULL, &row, NULL, NULL);
  gtk_widget_measure (self->list, orientation, -1, NULL, &list, NULL, NULL);
  *least = orientation == GTK_ORIENTATION_HORIZONTAL ? MIN (row, list) : MAX (row, list);
  *natural = MAX (row, *least);
}

static void
esp_switcher_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  const EspSwitcher *self = ESP_SWITCHER (widget);
  GtkWidget *shown = width_of (self->row) <= width ? self->row : self->list;

  gtk_widget_set_child_visible (self->row, shown == self->row);
  gtk_widget_set_child_visible (self->list, shown == self->list);
  gtk_widget_allocate (shown, width_of (shown), height, -1, NULL);
}

static void
esp_switcher_dispose (GObject *object)
{
  EspSwitcher *self = ESP_SWITCHER (object);

  self->updating = TRUE;
  g_clear_pointer (&self->row, gtk_widget_unparent);
  g_clear_pointer (&self->list, gtk_widget_unparent);
  g_clear_pointer (&self->tabs, g_array_unref);
  G_OBJECT_CLASS (esp_switcher_parent_class)->dispose (object);
}

static void
esp_switcher_class_init (EspSwitcherClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_switcher_dispose;
  GTK_WIDGET_CLASS (klass)->measure = esp_switcher_measure;
  GTK_WIDGET_CLASS (klass)->size_allocate = esp_switcher_size_allocate;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "switcher");
  chosen_signal = g_signal_new ("chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
esp_switcher_init (EspSwitcher *self)
{
  self->tabs = g_array_new (FALSE, FALSE, sizeof (EspTab));
  self->row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  self->list = esp_explain (gtk_drop_down_new (NULL, NULL), _ ("Choose what to show here"));
  gtk_widget_set_parent (self->row, GTK_WIDGET (self));
  gtk_widget_set_parent (self->list, GTK_WIDGET (self));
  g_signal_connect_swapped (self->list, "notify::selected", G_CALLBACK (on_list), self);
}

GtkWidget *
esp_switcher_new (void)
{
  return g_object_new (ESP_TYPE_SWITCHER, NULL);
}
