/* An entry that reads a tree after every key, and marks a mistake where it is. */
#include "term-entry.h"

#include <string.h>

#include "appearance.h"
#include "controls.h"
#include "tree/builder.h"

/* An entry lays out all its text after every change, so a longer term is cut short. */
#define MAX_BYTES 4000

struct _EspTermEntry
{
  AdwBin parent;
  GtkWidget *entry, *mistake;
  EspDataset *tree; /* (nullable): the tree that the text describes */
  EspDialect *dialect;
  gboolean has_guessed, updating;
};

G_DEFINE_FINAL_TYPE (EspTermEntry, esp_term_entry, ADW_TYPE_BIN)

static guint typed_signal;

/* Marks the character at @offset. If something is missing at the end, it marks the last character. */
static PangoAttrList *
mark (const char *text, gsize offset)
{
  const char *at = text[offset] != '\0' ? text + offset : g_utf8_prev_char (text + offset);
  const GdkRGBA bad = esp_appearance_to_rgba (esp_appearance_get_palette ()->bad);
  PangoAttribute *const marks[] = { pango_attr_underline_new (PANGO_UNDERLINE_ERROR),
                                    pango_attr_weight_new (PANGO_WEIGHT_BOLD),
                                    pango_attr_background_new ((guint16) (bad.red * 65535),
                                                               (guint16) (bad.green * 65535),
                                                               (guint16) (bad.blue * 65535)),
                                    pango_attr_background_alpha_new (0x5000) };
  PangoAttrList *list = pango_attr_list_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      marks[i]->start_index = (guint) (at - text);
      marks[i]->end_index = (guint) (g_utf8_next_char (at) - text);
      pango_attr_list_insert (list, marks[i]);
    }
  return list;
}

static void
show_mistake (EspTermEntry *self, const GError *error, gsize offset)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  g_autoptr (PangoAttrList) marks =
      error != NULL ? mark (text, MIN (offset, strlen (text))) : pango_attr_list_new ();

  gtk_entry_set_attributes (GTK_ENTRY (self->entry), marks);
  gtk_label_set_text (GTK_LABEL (self->mistake), error != NULL ? error->message : "");
  gtk_widget_set_visible (self->mistake, error != NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  error != NULL ? error->message : "", -1);
}

static void
on_changed (EspTermEntry *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  g_autoptr (GError) error = NULL;
  EspTyping typing = { 0 };

  if (self->updating)
    return;
  g_clear_pointer (&self->tree, esp_dataset_unref);
  if (text[strspn (text, " \t")] != '\0')
    self->tree = esp_dialect_read (self->dialect, text, &typing, &error);
  self->has_guessed = self->tree != NULL ? typing.is_guess : self->has_guessed;
  show_mistake (self, error, typing.mistake);
  if (self->tree != NULL)
    g_signal_emit (self, typed_signal, 0, self->tree);
}

static void
use_dialect (EspTermEntry *self, const EspDataset *dataset)
{
  g_autoptr (EspDialect) old = self->dialect;

  self->dialect = esp_dialect_new (dataset);
  if (old != NULL && esp_dialect_get_hint (old) == esp_dialect_get_hint (self->dialect))
    return;
  g_clear_pointer (&self->tree, esp_dataset_unref);
  esp_explain (self->entry, esp_dialect_get_hint (self->dialect));
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry), esp_dialect_get_hint (self->dialect));
}

void
esp_term_entry_set_data (EspTermEntry *self, const EspDataset *dataset)
{
  if (dataset != esp_dialect_get_dataset (self->dialect))
    use_dialect (self, dataset);
}

EspDialect *
esp_term_entry_get_dialect (EspTermEntry *self)
{
  return self->dialect;
}

void
esp_term_entry_show (EspTermEntry *self, const EspTree *tree)
{
  if (self->tree != NULL)
    {
      const EspTree typed = esp_dataset_get_tree (self->tree, 0);

      if (esp_tree_equal (tree, &typed))
        return;
    }

  g_autofree char *text = esp_dialect_write (self->dialect, tree, MAX_BYTES);
  g_autoptr (EspBuilder) copy = esp_builder_new ();
  esp_builder_add_tree (copy, tree);
  g_clear_pointer (&self->tree, esp_dataset_unref);
  self->tree = esp_builder_finish (copy);
  self->has_guessed = FALSE;
  self->updating = TRUE;
  gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
  self->updating = FALSE;
  show_mistake (self, NULL, 0);
}

void
esp_term_entry_set_tree (EspTermEntry *self, const EspDataset *tree)
{
  const EspTree first = esp_dataset_get_tree (tree, 0);

  esp_term_entry_show (self, &first);
}

gboolean
esp_term_entry_has_guessed (EspTermEntry *self)
{
  return self->has_guessed;
}

const char *
esp_term_entry_get_mistake (EspTermEntry *self)
{
  return gtk_widget_get_visible (self->mistake) ? gtk_label_get_text (GTK_LABEL (self->mistake)) : NULL;
}

static gboolean
esp_term_entry_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (ESP_TERM_ENTRY (widget)->entry);
}

static void
esp_term_entry_finalize (GObject *object)
{
  g_clear_pointer (&ESP_TERM_ENTRY (object)->tree, esp_dataset_unref);
  esp_dialect_free (ESP_TERM_ENTRY (object)->dialect);
  G_OBJECT_CLASS (esp_term_entry_parent_class)->finalize (object);
}

static void
esp_term_entry_class_init (EspTermEntryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_term_entry_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = esp_term_entry_grab_focus;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "termentry");
  typed_signal = g_signal_new ("typed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
esp_term_entry_init (EspTermEntry *self)
{
  self->entry = g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, NULL);
  use_dialect (self, NULL);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_changed), self);
  self->mistake =
      g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 36,
                    "css-classes", (const char *[]){ "error", NULL }, NULL);
  g_object_bind_property (self->mistake, "label", self->mistake, "tooltip-text", G_BINDING_DEFAULT);
  adw_bin_set_child (ADW_BIN (self),
                     esp_box_new (GTK_ORIENTATION_HORIZONTAL, 8, NULL, self->entry, self->mistake, NULL));
}

GtkWidget *
esp_term_entry_new (void)
{
  return g_object_new (ESP_TYPE_TERM_ENTRY, "hexpand", TRUE, NULL);
}
