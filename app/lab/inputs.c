/* The row above the picture: the entry for a tree or for labels, and the sliders. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"
#include "lab/parts.h"
#include "lab/sample.h"
#include "notation/term.h"
#include "term-entry.h"

typedef struct
{
  EspSession *session;
  const EspBenchSlider *kind; /* NULL while it is hidden or being updated */
  GtkWidget *title, *scale, *value;
  double mark;
} Slider;

typedef struct
{
  EspSession *session;
  GtkWidget *tree_box, *tree, *own_tree, *dice, *line, *slider_grid;
  Slider sliders[ESP_MAX_SLIDERS];
  const EspBenchText *line_text; /* (nullable) */
  char *term;                    /* (nullable): what the entry was last given, or has given */
  gboolean updating;
} Inputs;

static void
inputs_free (gpointer data)
{
  g_free (((Inputs *) data)->term);
  g_free (data);
}

static char *
choose_tree (const Inputs *self, const EspDataset *dataset)
{
  const EspTree tree = esp_dataset_get_tree (dataset, 0);
  char *term = esp_term_to_string (&tree);

  esp_lab_choose (self->session, "tree", term);
  return term;
}

static void
on_typed (Inputs *self, const EspDataset *tree)
{
  g_free (self->term);
  self->term = choose_tree (self, tree);
}

static void
on_own_tree (Inputs *self)
{
  if (esp_session_get_tree (self->session) != NULL)
    g_free (choose_tree (self, esp_session_get_tree (self->session)));
}

static void
on_dice (GSimpleAction *action, GVariant *n_nodes, gpointer inputs)
{
  g_autoptr (GRand) random = g_rand_new ();
  g_autoptr (EspDataset) tree = esp_sample_digits ((guint) g_variant_get_int32 (n_nodes), random);

  g_free (choose_tree (inputs, tree));
}

static GtkWidget *
make_dice (Inputs *self)
{
  static const GActionEntry entries[] = { { "draw", on_dice, "i" } };
  static const int sizes[] = { 4, 8, 20, 60 };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GMenu) menu = g_menu_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autofree char *label = g_strdup_printf (ngettext ("%d node", "%d nodes", sizes[i]), sizes[i]);
      g_autofree char *action = g_strdup_printf ("dice.draw(%d)", sizes[i]);

      g_menu_append (menu, label, action);
    }

  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "esp-dice-symbolic", "menu-model",
                                    menu, "has-frame", FALSE, NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (button, "dice", G_ACTION_GROUP (actions));
  return esp_explain (button, _ ("Draw a random tree"));
}

static void
on_line_changed (Inputs *self)
{
  if (!self->updating && self->line_text != NULL)
    esp_lab_choose (self->session, self->line_text->key, gtk_editable_get_text (GTK_EDITABLE (self->line)));
}

static double
get_slider_value (const EspBenchSlider *kind, GtkWidget *scale)
{
  const double position = gtk_range_get_value (GTK_RANGE (scale));

  return kind->logarithmic ? round (exp2 (position)) : round (position / kind->step) / round (1 / kind->step);
}

static void
on_slid (Slider *self)
{
  if (self->kind != NULL)
    esp_lab_choose (self->session, self->kind->key,
                    esp_numeral_exact (get_slider_value (self->kind, self->scale)).text);
}

static void
add_slider (Inputs *self, int row)
{
  Slider *slider = &self->sliders[row];

  *slider = (Slider){ self->session, NULL, g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, NULL),
                      gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.125),
                      g_object_new (GTK_TYPE_LABEL, "width-chars", 9, "xalign", 0.0, "css-classes",
                                    (const char *[]){ "numeric", NULL }, NULL) };
  g_object_set (slider->scale, "round-digits", -1, "width-request", 150, "hexpand", TRUE, NULL);
  g_signal_connect_swapped (slider->scale, "value-changed", G_CALLBACK (on_slid), slider);
  gtk_grid_attach (GTK_GRID (self->slider_grid), slider->title, 0, row, 1, 1);
  gtk_grid_attach (GTK_GRID (self->slider_grid), slider->scale, 1, row, 1, 1);
  gtk_grid_attach (GTK_GRID (self->slider_grid), slider->value, 2, row, 1, 1);
}

static void
show_tree (Inputs *self, const EspBenchText *text, const EspSettings *values)
{
  const char *typed = text != NULL ? esp_settings_get (values, text->key) : NULL,
             *term = typed != NULL || text == NULL ? typed : text->fallback;
  g_autoptr (EspDataset) tree =
      term != NULL && g_strcmp0 (term, self->term) != 0 ? esp_term_parse (term, NULL) : NULL;

  gtk_widget_set_visible (self->tree_box, text != NULL);
  gtk_widget_set_visible (self->dice, text != NULL && text->fallback != NULL && !text->no_dice);
  gtk_widget_set_sensitive (self->own_tree, esp_session_has_data (self->session));
  if (tree == NULL)
    return;
  esp_term_entry_set_tree (ESP_TERM_ENTRY (self->tree), tree);
  g_free (self->term);
  self->term = g_strdup (term);
}

static void
show_line (Inputs *self, const EspSettings *values)
{
  const char *text = self->line_text != NULL ? esp_settings_get (values, self->line_text->key) : NULL;

  gtk_widget_set_visible (self->line, self->line_text != NULL);
  if (text == NULL)
    return;
  esp_explain (self->line, _ (self->line_text->help));
  if (!g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (self->line))))
    gtk_editable_set_text (GTK_EDITABLE (self->line), text);
}

static void
show_range (Slider *self, const EspBenchSlider *kind, const EspSetting *setting)
{
  GtkRange *range = GTK_RANGE (self->scale);
  g_autofree char *help = g_strdup_printf (_ ("Drag to change “%s”"), _ (setting->title));

  esp_set_text (self->title, _ (setting->title));
  esp_explain (self->scale, help);
  gtk_range_set_range (range, kind->logarithmic ? log2 (MAX (setting->min, 1)) : setting->min,
                       kind->logarithmic ? log2 (setting->max) : setting->max);
  gtk_range_set_increments (range, kind->step, 8 * kind->step);
  if (kind->mark == self->mark)
    return;
  self->mark = kind->mark;
  gtk_scale_clear_marks (GTK_SCALE (range));
  if (kind->mark != 0)
    gtk_scale_add_mark (GTK_SCALE (range), kind->logarithmic ? log2 (kind->mark) : kind->mark, GTK_POS_BOTTOM,
                        NULL);
}

static void
show_value (Slider *self, const EspBenchSlider *kind, double value)
{
  g_autofree char *words =
      kind->format != NULL ? kind->format (value) : g_strdup (esp_numeral_exact (value).text);

  if (get_slider_value (kind, self->scale) != value)
    gtk_range_set_value (GTK_RANGE (self->scale), kind->logarithmic ? log2 (value) : value);
  esp_set_text (self->value, words);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scale), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, words,
                                  -1);
}

/* Returns: (nullable): NULL if the setting has no effect just now. @key: (nullable) */
static const EspSetting *
find_setting (const GPtrArray *settings, const char *key)
{
  for (guint i = 0; i < settings->len; i++)
    if (g_strcmp0 (((const EspSetting *) settings->pdata[i])->key, key) == 0)
      return settings->pdata[i];
  return NULL;
}

/* Returns: TRUE if the bench has a slider. */
static gboolean
show_sliders (Inputs *self, const EspLabRequest *request, const EspSettings *values,
              const EspOutcome *outcome)
{
  g_autoptr (GPtrArray) settings = esp_lab_request_list_settings (request);
  gboolean any = FALSE;

  for (guint i = 0; i < ESP_MAX_SLIDERS; i++)
    {
      Slider *slider = &self->sliders[i];
      const EspBenchSlider *kind = &request->bench->sliders[i];
      const EspSetting *setting = find_setting (settings, kind->key);

      slider->kind = NULL;
      gtk_widget_set_visible (slider->title, setting != NULL);
      gtk_widget_set_visible (slider->scale, setting != NULL);
      gtk_widget_set_visible (slider->value, setting != NULL);
      if (setting == NULL)
        continue;

      /* Where 0 leaves the choice to the bench, the outcome tells what it took. */
      const double chosen = esp_settings_get_real (values, kind->key);
      const gboolean automatic = (setting->flags & ESP_SETTING_AUTOMATIC) != 0 && chosen == 0;
      show_range (slider, kind, setting);
      if (!automatic || outcome != NULL)
        show_value (slider, kind, automatic ? esp_outcome_get_fact_number (outcome, kind->key) : chosen);
      slider->kind = kind;
      any = TRUE;
    }
  gtk_widget_set_visible (self->slider_grid, any);
  return any;
}

void
esp_lab_inputs_show (GtkWidget *inputs, const EspLabRequest *request, const EspSettings *values,
                     const EspOutcome *outcome)
{
  Inputs *self = g_object_get_data (G_OBJECT (inputs), "inputs");
  const EspBenchText *tree = esp_lab_request_find_text (request, ESP_TEXT_TREE);

  self->updating = TRUE;
  self->line_text = esp_lab_request_find_text (request, ESP_TEXT_LINE);
  show_tree (self, tree, values);
  show_line (self, values);

  const gboolean slides = show_sliders (self, request, values, outcome);
  gtk_widget_set_visible (inputs, tree != NULL || self->line_text != NULL || slides);
  self->updating = FALSE;
}

GtkWidget *
esp_lab_inputs_new (EspSession *session)
{
  Inputs *self = g_new0 (Inputs, 1);

  self->session = session;
  self->tree = esp_term_entry_new ();
  self->own_tree =
      esp_icon_button_new ("esp-tree-symbolic", _ ("Take the tree that is on the workbench"), NULL);
  self->dice = make_dice (self);
  self->tree_box = esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 4, NULL, self->tree,
      esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, ESP_CONTROL, self->own_tree, self->dice, NULL), NULL);
  gtk_widget_set_valign (self->tree_box, GTK_ALIGN_CENTER);
  self->line = g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  self->slider_grid = g_object_new (GTK_TYPE_GRID, "valign", GTK_ALIGN_CENTER, "css-classes",
                                    (const char *[]){ "sliders", NULL }, NULL);
  for (int i = 0; i < ESP_MAX_SLIDERS; i++)
    add_slider (self, i);
  g_signal_connect_swapped (self->tree, "typed", G_CALLBACK (on_typed), self);
  g_signal_connect_swapped (self->own_tree, "clicked", G_CALLBACK (on_own_tree), self);
  g_signal_connect_swapped (self->line, "changed", G_CALLBACK (on_line_changed), self);

  GtkWidget *widget =
      esp_box_new (GTK_ORIENTATION_HORIZONTAL, 12, NULL, self->tree_box, self->line, self->slider_grid, NULL);
  g_object_set_data_full (G_OBJECT (widget), "inputs", self, inputs_free);
  return widget;
}
