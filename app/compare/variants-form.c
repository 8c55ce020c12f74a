/* The form that chooses the variants: which setting varies, its values, and the numbers of seeds and epochs.
 */
#include <glib/gi18n.h>

#include "coders/families.h"
#include "compare/parts.h"
#include "controls.h"
#include "form.h"
#include "session/view-keys.h"

typedef struct
{
  EspComparer *comparer;
  GtkWidget *vary, *choices, *entry, *mistake, *numbers;
  GPtrArray *variables;     /* EspSetting, as the list shows them */
  const EspSetting *ticked; /* the setting whose choices are shown as check boxes */
  gboolean updating;
} VariantsForm;

static void
variants_form_free (gpointer data)
{
  VariantsForm *self = data;

  g_ptr_array_unref (self->variables);
  g_object_unref (self->comparer);
  g_free (self);
}

static void
set_values (const VariantsForm *self, const char *values)
{
  EspSession *session = esp_comparer_get_session (self->comparer);
  const char *key = esp_comparer_get_variable (self->comparer)->key;

  if (self->updating)
    return;
  esp_session_set_view (session, "compare-values", values);
  esp_session_set_view (session, "compare-vary", key);
}

static void
on_varied (const VariantsForm *self)
{
  EspSession *session = esp_comparer_get_session (self->comparer);
  const guint index = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->vary));

  if (self->updating || index >= self->variables->len)
    return;

  const char *key = ((const EspSetting *) g_ptr_array_index (self->variables, index))->key;
  esp_session_set_view (session, "compare-values", NULL);
  esp_session_set_view (session, "compare-vary", key);
}

static void
on_ticked (const VariantsForm *self)
{
  g_autoptr (GString) values = g_string_new (NULL);
  const EspChoice *choice = self->ticked->choices;

  for (GtkWidget *box = gtk_widget_get_first_child (self->choices); box != NULL;
       box = gtk_widget_get_next_sibling (box), choice++)
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (box)))
      g_string_append_printf (values, "%s%s", values->len > 0 ? " " : "", choice->name);
  set_values (self, values->str);
}

static void
on_typed (const VariantsForm *self)
{
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry)));

  set_values (self, text);
}

static void
show_variables (VariantsForm *self, GPtrArray *variables, const EspSetting *chosen)
{
  guint index = 0;

  if (variables->len != self->variables->len
      || memcmp (variables->pdata, self->variables->pdata, variables->len * sizeof (gpointer)) != 0)
    {
      g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

      for (guint i = 0; i < variables->len; i++)
        gtk_string_list_append (titles, _ (((const EspSetting *) g_ptr_array_index (variables, i))->title));
      gtk_drop_down_set_model (GTK_DROP_DOWN (self->vary), G_LIST_MODEL (titles));
      g_ptr_array_unref (self->variables);
      self->variables = g_ptr_array_ref (variables);
    }
  g_ptr_array_find (variables, chosen, &index);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->vary), index);
}

static void
show_choices (VariantsForm *self, const EspSetting *setting, const char *values)
{
  g_auto (GStrv) words = g_strsplit_set (values, " ,;", -1);

  if (setting != self->ticked)
    esp_box_empty (GTK_BOX (self->choices));
  for (guint i = 0; setting != self->ticked && setting->choices[i].name != NULL; i++)
    {
      GtkWidget *box = gtk_check_button_new_with_label (_ (setting->choices[i].title));

      gtk_widget_set_tooltip_text (
          box, _ (g_str_equal (setting->key, "model") ? esp_families[i]->summary : setting->help));
      g_signal_connect_swapped (box, "toggled", G_CALLBACK (on_ticked), self);
      gtk_box_append (GTK_BOX (self->choices), box);
    }
  self->ticked = setting;

  const EspChoice *choice = setting->choices;
  for (GtkWidget *box = gtk_widget_get_first_child (self->choices); box != NULL;
       box = gtk_widget_get_next_sibling (box), choice++)
    gtk_check_button_set_active (GTK_CHECK_BUTTON (box),
                                 g_strv_contains ((const char *const *) words, choice->name));
}

static void
show_mistake (const VariantsForm *self, const EspSetting *setting)
{
  g_autofree char *option = g_strconcat ("--", setting->key, NULL);
  g_autoptr (GString) message = g_string_new (esp_comparer_get_mistake (self->comparer));

  g_string_replace (message, option, _ (setting->title), 1);
  esp_set_text (self->mistake, message->str);
  gtk_widget_set_visible (self->mistake, message->len > 0);
  esp_set_style (self->entry, "error", message->len > 0);
}

static void
update (GtkWidget *widget)
{
  VariantsForm *self = g_object_get_data (G_OBJECT (widget), "form");
  EspSession *session = esp_comparer_get_session (self->comparer);
  const EspSetting *setting = esp_comparer_get_variable (self->comparer);

  if (setting == NULL)
    return;

  const EspDataset *trees = esp_session_get_data (session)->sets[ESP_TRAIN];
  const EspVariants *plan = esp_comparer_get_plan (self->comparer);
  const char *typed = esp_comparer_get_values (self->comparer);
  g_autoptr (GPtrArray) variables = esp_variants_list_variables (esp_session_get_settings (session), trees);
  g_autoptr (GPtrArray) numbers = g_ptr_array_new ();
  g_autofree char *values = typed != NULL
                                ? g_strdup (typed)
                                : esp_variants_suggest (setting, esp_session_get_settings (session), trees);

  self->updating = TRUE;
  show_variables (self, variables, setting);
  gtk_widget_set_visible (self->choices, setting->type == ESP_SETTING_CHOICE);
  gtk_widget_set_visible (self->entry, setting->type != ESP_SETTING_CHOICE);
  if (setting->type == ESP_SETTING_CHOICE)
    show_choices (self, setting, values);
  else if (!g_str_equal (values, gtk_editable_get_text (GTK_EDITABLE (self->entry))))
    gtk_editable_set_text (GTK_EDITABLE (self->entry), values);
  show_mistake (self, setting);
  if (!g_str_equal (setting->key, "seed") && (plan == NULL || !esp_variants_has_folds (plan)))
    g_ptr_array_add (numbers, (gpointer) esp_view_key_get_setting ("compare-seeds"));
  if (esp_session_get_data (session)->sets[ESP_TEST] == NULL)
    g_ptr_array_add (numbers, (gpointer) esp_view_key_get_setting ("compare-folds"));
  g_ptr_array_add (numbers, (gpointer) esp_view_key_get_setting ("compare-epochs"));
  if (g_str_equal (setting->key, "model") && esp_session_get_view (session, "compare-epochs") == NULL)
    g_ptr_array_add (numbers, (gpointer) esp_view_key_get_setting ("compare-budget"));
  esp_form_show (ESP_FORM (self->numbers), numbers, esp_session_get_views (session));
  self->updating = FALSE;
}

GtkWidget *
esp_variants_form_new (EspComparer *comparer)
{
  VariantsForm *self = g_new (VariantsForm, 1);
  GtkWidget *label = esp_label_new (_ ("Vary"), NULL);

  *self = (VariantsForm){ g_object_ref (comparer),
                          esp_explain (gtk_drop_down_new (NULL, NULL),
                                       _ ("The one setting in which the runs differ")),
                          gtk_box_new (GTK_ORIENTATION_VERTICAL, 0),
                          esp_explain (g_object_new (GTK_TYPE_ENTRY, "width-chars", 7, NULL),
                                       _ ("The values to compare, with spaces between")),
                          esp_label_new (NULL, "error caption"),
                          esp_form_new (),
                          g_ptr_array_new () };
  g_object_set (label, "hexpand", TRUE, "mnemonic-widget", self->vary, NULL);
  g_object_set (self->mistake, "max-width-chars", 1, NULL);

  GtkWidget *widget = esp_box_new (GTK_ORIENTATION_VERTICAL, 4, "variants",
                                   esp_box_new (GTK_ORIENTATION_HORIZONTAL, 8, NULL, label, self->vary, NULL),
                                   self->choices, self->entry, self->mistake, self->numbers, NULL);
  gtk_widget_set_hexpand (widget, FALSE);
  g_object_set_data_full (G_OBJECT (widget), "form", self, variants_form_free);
  g_signal_connect_swapped (self->vary, "notify::selected", G_CALLBACK (on_varied), self);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_typed), self);
  g_signal_connect_object (self->numbers, "changed", G_CALLBACK (esp_session_set_view),
                           esp_comparer_get_session (comparer), G_CONNECT_SWAPPED);
  g_signal_connect_object (comparer, "planned", G_CALLBACK (update), widget, G_CONNECT_SWAPPED);
  update (widget);
  return widget;
}
