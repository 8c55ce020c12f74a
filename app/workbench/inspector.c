/* The inspector, which shows as text how the selected node, neuron or weight gets its value. */
#include <glib/gi18n.h>

#include "controls.h"
#include "scene/network/account.h"
#include "workbench/parts.h"

#define WIDTH 250

typedef struct
{
  EspWorkbench *workbench;
  GtkWidget *title, *lead, *result, *note;
  GtkWidget *numbers[ESP_ACCOUNT_LINES], *sources[ESP_ACCOUNT_LINES];
} Inspector;

static void
show (GtkWidget *label, const char *text)
{
  esp_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (label, text != NULL);
}

static void
update (GtkWidget *widget)
{
  const Inspector *self = g_object_get_data (G_OBJECT (widget), "inspector");
  const EspSubject *subject = esp_workbench_get_subject (self->workbench);

  if (subject == NULL || !gtk_widget_get_mapped (widget))
    return;

  g_auto (EspAccount) account = esp_account_for (subject, esp_workbench_get_selected (self->workbench));
  show (self->title, account.title);
  show (self->lead, account.lead);
  show (self->result, account.result);
  show (self->note, account.note);
  for (guint i = 0; i < ESP_ACCOUNT_LINES; i++)
    {
      show (self->numbers[i], account.lines[i].numbers);
      show (self->sources[i], account.lines[i].source);
    }
}

static GtkWidget *
make_text (const char *style)
{
  GtkWidget *label = esp_label_new (NULL, style);

  gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
  return label;
}

GtkWidget *
esp_inspector_new (EspWorkbench *workbench)
{
  Inspector *self = g_new (Inspector, 1);
  GtkWidget *table = g_object_new (GTK_TYPE_GRID, "column-spacing", 10, "row-spacing", 2, NULL);

  *self = (Inspector){ workbench, make_text ("heading"), make_text ("numeric"), make_text ("result numeric"),
                       make_text ("dim-label caption") };
  for (int i = 0; i < ESP_ACCOUNT_LINES; i++)
    {
      self->numbers[i] = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "css-classes",
                                       (const char *[]){ "numeric", NULL }, NULL);
      self->sources[i] = make_text ("dim-label caption");
      gtk_widget_set_hexpand (self->sources[i], TRUE);
      gtk_grid_attach (GTK_GRID (table), self->numbers[i], 0, i, 1, 1);
      gtk_grid_attach (GTK_GRID (table), self->sources[i], 1, i, 1, 1);
    }

  GtkWidget *widget =
      esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "sheet inspector",
                   esp_scroller_new (esp_box_new (GTK_ORIENTATION_VERTICAL, 8, "text", self->title,
                                                  self->result, self->lead, table, self->note, NULL)),
                   NULL);

  g_object_set (widget, "width-request", WIDTH, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  g_object_set_data_full (G_OBJECT (widget), "inspector", self, g_free);
  g_signal_connect (widget, "map", G_CALLBACK (update), NULL);
  g_signal_connect_object (workbench, "shown", G_CALLBACK (update), widget, G_CONNECT_SWAPPED);
  return widget;
}
