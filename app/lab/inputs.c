#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"
#include "lab/parts.h"
#include "lab/sample.h"
#include "notation/term.h"
#include "term-entry.h"

#define DOUBLE_BITS 53

typedef struct
{
  EspSession *session;
  GtkWidget *tree_box, *tree, *own_tree, *dice, *line, *slider_box, *slider, *bits;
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

/* The slider's value is the logarithm of the bits. */
static void
on_slid (Inputs *self)
{
  if (!self->updating)
    esp_lab_choose (self->session, "bits",
                    esp_numeral_exact (round (exp2 (gtk_range_get_value (GTK_RANGE (self->slider))))).text);
}

static GtkWidget *
make_slider (Inputs *self)
{
  self->slider =
      esp_explain (gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 1, 2, 0.125),
                   _ ("How many bits each number has; the mark is at the 53 of an ordinary double"));
  self->bits = g_object_new (GTK_TYPE_LABEL, "width-chars", 9, "xalign", 0.0, "css-classes",
                             (const char *[]){ "numeric", NULL }, NULL);
  g_object_set (self->slider, "round-digits", -1, "width-request", 170, "hexpand", TRUE, NULL);
  gtk_range_set_increments (GTK_RANGE (self->slider), 0.125, 1);
  gtk_scale_add_mark (GTK_SCALE (self->slider), log2 (DOUBLE_BITS), GTK_POS_BOTTOM, NULL);
  g_signal_connect_swapped (self->slider, "value-changed", G_CALLBACK (on_slid), self);
  return esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, "precision", gtk_label_new (_ ("Precision")),
                      self->slider, self->bits, NULL);
}

static void
show_tree (Inputs *self, const EspBenchText *text, const EspSettings *values)
{
  const char *typed = text != NULL ? esp_settings_get (values, text->key) : NULL,
             *term = typed != NULL || text == NULL ? typed : text->fallback;
  g_autoptr (EspDataset) tree =
      term != NULL && g_strcmp0 (term, self->term) != 0 ? esp_term_parse (term, NULL) : NULL;

  gtk_widget_set_visible (self->tree_box, text != NULL);
  gtk_widget_set_visible (self->dice, text != NULL && text->fallback != NULL);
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

/* Where 0 leaves the precision to the bench, the outcome tells what it took. */
static void
show_slider (Inputs *self, const EspLabRequest *request, const EspOutcome *outcome)
{
  const EspSetting *const *setting = request->bench->settings;
  GtkRange *range = GTK_RANGE (self->slider);

  while (*setting != NULL && !g_str_equal ((*setting)->key, "bits"))
    setting++;
  gtk_widget_set_visible (self->slider_box, *setting != NULL);

  const guint chosen = *setting != NULL ? esp_settings_get_whole (request->settings, "bits") : 0;
  if (*setting == NULL || (chosen == 0 && outcome == NULL))
    return;

  const guint bits = chosen > 0 ? chosen : (guint) esp_outcome_get_fact_number (outcome, "bits");
  g_autofree char *words = g_strdup_printf (ngettext ("%u bit", "%u bits", bits), bits);
  gtk_range_set_range (range, log2 (MAX ((*setting)->min, 2)), log2 ((*setting)->max));
  if (round (exp2 (gtk_range_get_value (range))) != bits)
    gtk_range_set_value (range, log2 (bits));
  esp_set_text (self->bits, words);
  gtk_accessible_update_property (GTK_ACCESSIBLE (range), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, words, -1);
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
  show_slider (self, request, outcome);
  gtk_widget_set_visible (inputs, tree != NULL || self->line_text != NULL);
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
  self->line = g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, NULL);
  self->slider_box = make_slider (self);
  g_signal_connect_swapped (self->tree, "typed", G_CALLBACK (on_typed), self);
  g_signal_connect_swapped (self->own_tree, "clicked", G_CALLBACK (on_own_tree), self);
  g_signal_connect_swapped (self->line, "changed", G_CALLBACK (on_line_changed), self);

  GtkWidget *widget =
      esp_box_new (GTK_ORIENTATION_HORIZONTAL, 12, NULL, self->tree_box, self->line, self->slider_box, NULL);
  g_object_set_data_full (G_OBJECT (widget), "inputs", self, inputs_free);
  return widget;
}
