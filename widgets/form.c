/* Builds a row with an entry, a list or a switch for each setting, and checks what the user types. */
#include "form.h"

#include <glib/gi18n.h>

#include "controls.h"

typedef struct
{
  EspForm *form;
  const EspSetting *setting;
  GtkWidget *box, *field, *complaint;
  char *value; /* as it was last shown or passed on */
} Row;

struct _EspForm
{
  AdwBin parent;
  GtkWidget *box;
  GPtrArray *rows;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (EspForm, esp_form, ADW_TYPE_BIN)

static guint changed_signal;

static void
row_free (gpointer data)
{
  Row *row = data;

  g_free (row->value);
  g_free (row);
}

static void
complain (Row *row, const char *message)
{
  gtk_label_set_text (GTK_LABEL (row->complaint), message != NULL ? message : "");
  gtk_widget_set_visible (row->complaint, message != NULL);
  esp_set_style (row->field, "error", message != NULL);
}

/* Emits "changed". A handler may remove @row, so it must not be used afterwards. */
static void
pass_on (Row *row, const char *value)
{
  const char *text = value != NULL ? value : "";

  if (row->form->updating || g_strcmp0 (text, row->value) == 0)
    return;
  g_free (row->value);
  row->value = g_strdup (text);
  g_signal_emit (row->form, changed_signal, 0, row->setting->key, value);
}

static void
on_entered (Row *row)
{
  if (row->form->updating)
    return;

  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (row->field))));
  g_autoptr (GError) error = NULL;

  if (row->setting->type == ESP_SETTING_REAL)
    g_strdelimit (text, ",", '.');

  const char *typed = g_str_equal (text, _ ("none")) ? "none" : text;
  g_autofree char *value = *text != '\0' ? esp_setting_check (row->setting, typed, &error) : NULL;
  g_autofree char *option = g_strconcat ("--", row->setting->key, NULL);
  g_autoptr (GString) message = g_string_new (error != NULL ? error->message : NULL);

  g_string_replace (message, option, _ (row->setting->title), 1);
  complain (row, error != NULL ? message->str : NULL);
  if (error == NULL)
    pass_on (row, value);
}

static void
on_picked (Row *row)
{
  const guint index = GTK_IS_SWITCH (row->field) ? (guint) gtk_switch_get_active (GTK_SWITCH (row->field))
                                                 : gtk_drop_down_get_selected (GTK_DROP_DOWN (row->field));

  if (index != GTK_INVALID_LIST_POSITION)
    pass_on (row, row->setting->choices[index].name);
}

static GtkWidget *
make_choice (Row *row)
{
  const EspChoice *choices = row->setting->choices;
  GtkWidget *field;

  if (g_str_equal (choices[0].name, "no") && g_strcmp0 (choices[1].name, "yes") == 0
      && choices[2].name == NULL)
    {
      field = gtk_switch_new ();
      g_signal_connect_swapped (field, "notify::active", G_CALLBACK (on_picked), row);
      return field;
    }

  GtkStringList *titles = gtk_string_list_new (NULL);
  for (; choices->name != NULL; choices++)
    gtk_string_list_append (titles, _ (choices->title));
  field = gtk_drop_down_new (G_LIST_MODEL (titles), NULL);
  g_signal_connect_swapped (field, "notify::selected", G_CALLBACK (on_picked), row);
  return field;
}

static gboolean
is_automatic (const EspSetting *setting)
{
  return (setting->flags & ESP_SETTING_AUTOMATIC) != 0;
}

static GtkWidget *
make_entry (Row *row)
{
  const int width = row->setting->fallback != NULL ? (int) CLAMP (strlen (row->setting->fallback), 7, 18) : 7;
  GtkWidget *field =
      g_object_new (GTK_TYPE_ENTRY, "width-chars", width, "max-width-chars", width, "xalign", 1.0, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();

  if (is_automatic (row->setting) || row->setting->fallback == NULL)
    gtk_entry_set_placeholder_text (GTK_ENTRY (field), _ ("auto"));
  g_signal_connect_swapped (field, "activate", G_CALLBACK (on_entered), row);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_entered), row);
  gtk_widget_add_controller (field, focus);
  return field;
}

static Row *
row_new (EspForm *form, const EspSetting *setting)
{
  Row *row = g_new0 (Row, 1);
  GtkWidget *label = esp_label_new (_ (setting->title), NULL);

  *row = (Row){ form, setting, .complaint = esp_label_new (NULL, "error caption") };
  row->field = setting->type == ESP_SETTING_CHOICE ? make_choice (row) : make_entry (row);
  g_object_set (label, "hexpand", TRUE, "wrap-mode", PANGO_WRAP_WORD, "mnemonic-widget", row->field, NULL);
  g_object_set (row->complaint, "visible", FALSE, "max-width-chars", 1, NULL);
  gtk_widget_set_valign (row->field, GTK_ALIGN_CENTER);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row->field), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (setting->title), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, _ (setting->help),
                                  -1);
  row->box = esp_box_new (GTK_ORIENTATION_VERTICAL, 2, NULL,
                          esp_box_new (GTK_ORIENTATION_HORIZONTAL, 8, NULL, label, row->field, NULL),
                          row->complaint, NULL);
  gtk_widget_set_tooltip_text (row->box, _ (setting->help));
  gtk_box_append (GTK_BOX (form->box), row->box);
  g_object_set_data_full (G_OBJECT (row->box), "row", row, row_free);
  return row;
}

static void
show_value (Row *row, const char *value)
{
  guint index = 0;

  if (value == NULL)
    value = row->setting->fallback != NULL ? row->setting->fallback : "";
  if (is_automatic (row->setting) && g_str_equal (value, "0"))
    value = "";
  if (g_strcmp0 (value, row->value) == 0)
    return;
  g_free (row->value);
  row->value = g_strdup (value);
  complain (row, NULL);
  for (guint i = 0; row->setting->type == ESP_SETTING_CHOICE && row->setting->choices[i].name != NULL; i++)
    if (g_str_equal (row->setting->choices[i].name, value))
      index = i;
  if (GTK_IS_SWITCH (row->field))
    gtk_switch_set_active (GTK_SWITCH (row->field), index == 1);
  else if (GTK_IS_DROP_DOWN (row->field))
    gtk_drop_down_set_selected (GTK_DROP_DOWN (row->field), index);
  else
    gtk_editable_set_text (GTK_EDITABLE (row->field), g_str_equal (value, "none") ? _ ("none") : value);
}

static Row *
take_row (GPtrArray *rows, const EspSetting *setting)
{
  for (guint i = 0; i < rows->len; i++)
    if (((const Row *) g_ptr_array_index (rows, i))->setting == setting)
      return g_ptr_array_steal_index (rows, i);
  return NULL;
}

void
esp_form_show (EspForm *self, const GPtrArray *settings, const EspSettings *values)
{
  g_autoptr (GPtrArray) old = g_steal_pointer (&self->rows);
  GtkWidget *previous = NULL;

  self->updating = TRUE;
  self->rows = g_ptr_array_new ();
  for (guint i = 0; i < settings->len; i++)
    {
      const EspSetting *setting = g_ptr_array_index (settings, i);
      Row *row = take_row (old, setting);

      if (row == NULL)
        row = row_new (self, setting);
      if (gtk_widget_get_prev_sibling (row->box) != previous)
        gtk_box_reorder_child_after (GTK_BOX (self->box), row->box, previous);
      show_value (row, esp_settings_get (values, setting->key));
      g_ptr_array_add (self->rows, row);
      previous = row->box;
    }
  for (guint i = 0; i < old->len; i++)
    {
      GtkWidget *box = ((const Row *) g_ptr_array_index (old, i))->box;

      esp_release_focus (box);
      gtk_box_remove (GTK_BOX (self->box), box);
    }
  self->updating = FALSE;
}

GtkWidget *
esp_form_get_field (EspForm *self, const char *key)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = g_ptr_array_index (self->rows, i);

      if (g_str_equal (row->setting->key, key))
        return row->field;
    }
  return NULL;
}

static void
esp_form_dispose (GObject *object)
{
  ESP_FORM (object)->updating = TRUE;
  g_clear_pointer (&ESP_FORM (object)->rows, g_ptr_array_unref);
  G_OBJECT_CLASS (esp_form_parent_class)->dispose (object);
}

static void
esp_form_class_init (EspFormClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_form_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "form");
  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void
esp_form_init (EspForm *self)
{
  self->rows = g_ptr_array_new ();
  self->box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  adw_bin_set_child (ADW_BIN (self), self->box);
  gtk_widget_set_hexpand (GTK_WIDGET (self), FALSE);
}

GtkWidget *
esp_form_new (void)
{
  return g_object_new (ESP_TYPE_FORM, NULL);
}
