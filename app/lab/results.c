/* A result's facts, and the buttons that save it. */
#include <glib/gi18n.h>

#include "base/file.h"
#include "base/text.h"
#include "chooser.h"
#include "controls.h"
#include "lab/parts.h"

/* A longer value gets lines of its own, under its title. */
#define SHORT_VALUE 11

/* A longer one gets a small view that scrolls, so that the other facts stay in sight. */
#define LONG_VALUE 100
#define VIEW_HEIGHT 64

typedef struct
{
  EspOutcome *outcome; /* (nullable) */
  GtkFlowBox *facts;
  GtkWidget *buttons;

  /* While a file is being chosen. */
  EspOutcome *saving;
  char *(*write) (const EspOutcome *outcome);
} Results;

static Results *
results_of (gpointer widget)
{
  return g_object_get_data (widget, "results");
}

static void
results_free (gpointer data)
{
  Results *self = data;

  g_clear_pointer (&self->outcome, esp_outcome_unref);
  g_clear_pointer (&self->saving, esp_outcome_unref);
  g_free (self);
}

static GtkWidget *
get_fact_row (Results *self, int index)
{
  if (gtk_flow_box_get_child_at_index (self->facts, index) == NULL)
    {
      GtkWidget *title = esp_label_new (NULL, "dim-label"), *value = esp_label_new (NULL, "numeric");

      g_object_set (title, "hexpand", TRUE, "width-chars", 14, "max-width-chars", 20, "yalign", 0.0, NULL);
      g_object_set (value, "selectable", TRUE, "max-width-chars", 28, "yalign", 0.0, NULL);

      GtkWidget *scroller =
          g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling",
                        FALSE, "min-content-height", VIEW_HEIGHT, "child",
                        g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "accepts-tab", FALSE,
                                      "wrap-mode", GTK_WRAP_CHAR, NULL),
                        NULL);
      gtk_flow_box_append (self->facts, g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "focusable", FALSE, "child",
                                                      esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, NULL, title,
                                                                   scroller, value, NULL),
                                                      NULL));
    }
  return GTK_WIDGET (gtk_flow_box_get_child_at_index (self->facts, index));
}

static void
show_long_text (GtkTextView *view, const char *text, const char *title)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GtkTextTag *plain = gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), "plain");
  GtkTextIter start;

  gtk_text_buffer_set_text (buffer, "", 0);
  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_buffer_insert_with_tags (
      buffer, &start, text, -1,
      plain != NULL ? plain : gtk_text_buffer_create_tag (buffer, "plain", "insert-hyphens", FALSE, NULL),
      NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
}

static void
show_fact (GtkWidget *row, const EspFact *fact)
{
  GtkWidget *box = gtk_widget_get_first_child (row), *value = gtk_widget_get_last_child (box);
  g_autofree char *text = esp_value_describe (fact->key, fact->value);
  GtkWidget *scroller = gtk_widget_get_prev_sibling (value),
            *view = gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (scroller));
  const gboolean is_long = g_utf8_strlen (text, -1) > SHORT_VALUE,
                 scrolls = g_utf8_strlen (text, -1) > LONG_VALUE;

  g_object_set (box, "orientation", is_long ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL,
                "spacing", is_long ? 0 : 8, NULL);
  esp_set_text (gtk_widget_get_first_child (box), fact->title);
  esp_set_text (value, scrolls ? "" : text);
  esp_release_focus (scrolls ? value : scroller);
  gtk_widget_set_visible (value, !scrolls);
  gtk_widget_set_visible (scroller, scrolls);
  show_long_text (GTK_TEXT_VIEW (view), scrolls ? text : "", fact->title);

  /* Pango would put a hyphen where it breaks a long number. */
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  g_object_set (value, "wrap", is_long, "attributes", attributes, NULL);
  gtk_widget_set_visible (row, TRUE);
}

/* Rows are reused and hidden, never destroyed: one of them may have the focus, or hold the selected text. */
void
esp_lab_results_show (GtkWidget *results, const EspOutcome *outcome)
{
  Results *self = results_of (results);
  const int n_facts = outcome != NULL ? (int) outcome->facts->len : 0;

  if (outcome == self->outcome)
    return;
  g_clear_pointer (&self->outcome, esp_outcome_unref);
  self->outcome = outcome != NULL ? esp_outcome_ref (outcome) : NULL;
  for (int i = 0; i < n_facts; i++)
    show_fact (get_fact_row (self, i), &g_array_index (outcome->facts, EspFact, i));
  for (int i = n_facts; gtk_flow_box_get_child_at_index (self->facts, i) != NULL; i++)
    {
      esp_release_focus (get_fact_row (self, i));
      gtk_widget_set_visible (get_fact_row (self, i), FALSE);
    }
  gtk_widget_set_sensitive (self->buttons, outcome != NULL);
}

static void
on_file_chosen (gpointer widget, const char *path)
{
  Results *self = results_of (widget);
  g_autoptr (EspOutcome) outcome = g_steal_pointer (&self->saving);
  g_autoptr (GError) error = NULL;

  if (path == NULL)
    return;

  g_autofree char *text = self->write (outcome);
  g_autoptr (GString) contents = g_string_new (text);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *note = g_strdup_printf (_ ("Saved %s"), name);
  if (esp_file_replace (path, contents, &error))
    esp_show_toast (widget, note);
  else
    esp_show_error (widget, _ ("The Results Were Not Saved"), error->message);
}

static void
save (GtkWidget *widget, const char *suffix, char *(*write) (const EspOutcome *outcome))
{
  Results *self = results_of (widget);
  g_autofree char *name = g_strconcat (self->outcome->bench->name, suffix, NULL);

  g_clear_pointer (&self->saving, esp_outcome_unref);
  self->saving = esp_outcome_ref (self->outcome);
  self->write = write;
  esp_choose_to_save (widget, _ ("Save the Results"), name, on_file_chosen);
}

static void
save_csv (GtkWidget *widget)
{
  save (widget, ".csv", esp_outcome_to_csv);
}

static void
save_json (GtkWidget *widget)
{
  save (widget, ".json", esp_outcome_to_json);
}

GtkWidget *
esp_lab_results_new (void)
{
  Results *self = g_new0 (Results, 1);
  GtkWidget *csv = esp_text_button_new (_ ("CSV…"), _ ("Save the table, for a spreadsheet"), NULL);
  GtkWidget *json =
      esp_text_button_new (_ ("JSON…"), _ ("Save all of the result, with the weights and any rules"), NULL);

  self->facts =
      g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "column-spacing", 12, "valign",
                    GTK_ALIGN_START, "css-classes", (const char *[]){ "text", NULL }, NULL);
  self->buttons = esp_box_new (GTK_ORIENTATION_HORIZONTAL, 6, NULL, csv, json, NULL);
  g_object_set (self->buttons, "sensitive", FALSE, "homogeneous", TRUE, NULL);

  GtkWidget *sheet = esp_scroller_new (GTK_WIDGET (self->facts));
  gtk_widget_add_css_class (sheet, "sheet");
  g_object_set (sheet, "overflow", GTK_OVERFLOW_HIDDEN, "hexpand", TRUE, NULL);

  GtkWidget *widget =
      esp_box_new (GTK_ORIENTATION_VERTICAL, 6, "results " ESP_CONTROL, sheet, self->buttons, NULL);
  g_object_set_data_full (G_OBJECT (widget), "results", self, results_free);
  g_signal_connect_swapped (csv, "clicked", G_CALLBACK (save_csv), widget);
  g_signal_connect_swapped (json, "clicked", G_CALLBACK (save_json), widget);
  return widget;
}
