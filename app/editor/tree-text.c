/* The text field of the tree editor. It reads the text after every key, and marks a mistake where it is. */
#include "editor/tree-text.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#include "appearance.h"
#include "controls.h"
#include "datafile/dialect.h"
#include "datafile/reader.h"
#include "datafile/writer.h"

/* A text view lays out the whole paragraph after every key, which is too slow for longer texts. */
#define MAX_BYTES 50000

/* After these, the list offers the dialect of the data. */
static const EspNotationId offered[] = { ESP_NOTATION_TERM,    ESP_NOTATION_BRACKETS, ESP_NOTATION_SENTIMENT,
                                         ESP_NOTATION_PARSE,   ESP_NOTATION_NEWICK,   ESP_NOTATION_SMILES,
                                         ESP_NOTATION_SEQUENCE };

struct _EspTreeText
{
  AdwBin parent;
  GtkWidget *view, *notations, *message;
  GtkTextBuffer *buffer;
  GtkTextTag *mistake;
  EspDataset *tree; /* the last valid tree in the text */
  EspDialect *dialect;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (EspTreeText, esp_tree_text, ADW_TYPE_BIN)

static guint typed_signal;

/* Returns: NULL for the dialect of the data. */
static const EspNotation *
get_notation (EspTreeText *self)
{
  const guint chosen = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->notations));

  return chosen < G_N_ELEMENTS (offered) ? &esp_notations[offered[chosen]] : NULL;
}

static void
choose_notation (EspTreeText *self, EspNotationId id)
{
  for (guint i = 0; i < G_N_ELEMENTS (offered); i++)
    if (offered[i] == id)
      gtk_drop_down_set_selected (GTK_DROP_DOWN (self->notations), i);
}

/* @text: (nullable) */
static void
say (EspTreeText *self, const char *text, const char *style)
{
  gtk_label_set_text (GTK_LABEL (self->message), text != NULL ? text : "");
  gtk_widget_set_css_classes (self->message, (const char *[]){ "message", style, NULL });
  gtk_widget_set_visible (self->message, text != NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text != NULL ? text : "", -1);
}

static gboolean
spell (EspTreeText *self, GString *text, GError **error)
{
  if (get_notation (self) == NULL)
    {
      const EspTree tree = esp_dataset_get_tree (self->tree, 0);
      g_autofree char *line = esp_dialect_write (self->dialect, &tree, MAX_BYTES);

      g_string_printf (text, "%s\n", line);
      return TRUE;
    }
  return esp_writer_write (esp_writer_find (get_notation (self)->name, NULL), g_string_truncate (text, 0),
                           self->tree, error);
}

static void
rewrite (EspTreeText *self)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *refusal = NULL;

  if (self->updating || self->tree == NULL)
    return;
  self->updating = TRUE;
  if (!spell (self, text, NULL))
    {
      refusal = g_strdup_printf (_ ("This tree is shown as a term: %s."),
                                 _ (esp_writer_find (get_notation (self)->name, NULL)->needs));
      choose_notation (self, ESP_NOTATION_TERM);
      spell (self, text, NULL);
    }

  const gboolean fits = text->len <= MAX_BYTES;
  gtk_text_buffer_set_text (self->buffer, text->str, fits ? (int) text->len - 1 : 0);
  gtk_widget_set_sensitive (self->view, fits);
  say (self, fits ? refusal : _ ("This tree is too large to edit as text."), "dim-label");
  self->updating = FALSE;
}

/* Marks the character at @offset. If something is missing at the end, it marks the last character. */
static void
mark (EspTreeText *self, const char *text, gsize offset)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_iter_at_offset (self->buffer, &start, (int) g_utf8_strlen (text, (gssize) offset));
  if (gtk_text_iter_is_end (&start))
    gtk_text_iter_backward_char (&start);
  end = start;
  gtk_text_iter_forward_char (&end);
  gtk_text_buffer_apply_tag (self->buffer, self->mistake, &start, &end);
}

static void
on_changed (EspTreeText *self)
{
  g_autoptr (GError) error = NULL;
  GtkTextIter start, end;
  EspTyping typing = { 0 };

  if (self->updating)
    return;
  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  gtk_text_buffer_remove_tag (self->buffer, self->mistake, &start, &end);

  g_autofree char *text =
      g_strdelimit (gtk_text_buffer_get_text (self->buffer, &start, &end, TRUE), "\n\r", ' ');
  g_autoptr (EspDataset) tree = get_notation (self) != NULL
                                    ? esp_read_typed (text, get_notation (self), &typing.mistake, &error)
                                    : esp_dialect_read (self->dialect, text, &typing, &error);
  if (tree != NULL && typing.is_guess)
    say (self, _ ("The shape of this tree is a guess; drag its nodes to correct it."), "warning");
  else
    say (self, error != NULL ? error->message : NULL, "error");
  if (tree == NULL)
    mark (self, text, typing.mistake);
  else
    {
      g_clear_pointer (&self->tree, esp_dataset_unref);
      self->tree = esp_dataset_ref (tree);
    }
  g_signal_emit (self, typed_signal, 0, tree);
}

static void
on_notation_chosen (EspTreeText *self)
{
  if (self->updating)
    return;
  rewrite (self);
  g_signal_emit (self, typed_signal, 0, self->tree);
}

void
esp_tree_text_set_tree (EspTreeText *self, const EspDataset *tree)
{
  g_autoptr (EspDataset) old = self->tree;

  self->tree = esp_dataset_ref (tree);
  rewrite (self);
}

void
esp_tree_text_set_data (EspTreeText *self, const EspDataset *dataset, gboolean with_targets)
{
  esp_dialect_free (self->dialect);
  self->dialect = esp_dialect_new (dataset);
  self->updating = TRUE;
  if (with_targets && dataset->inner_targets && esp_dataset_has_numeric_targets (dataset)
      && g_strcmp0 (dataset->notation, "conll") != 0)
    choose_notation (self, ESP_NOTATION_SENTIMENT);
  else if (!esp_dialect_is_terms (self->dialect))
    gtk_drop_down_set_selected (GTK_DROP_DOWN (self->notations), G_N_ELEMENTS (offered));
  self->updating = FALSE;
}

static void
follow_appearance (EspTreeText *self)
{
  const char *scheme =
      adw_style_manager_get_dark (adw_style_manager_get_default ()) ? "Adwaita-dark" : "Adwaita";
  const EspColor bad = esp_appearance_get_palette ()->bad;
  const GdkRGBA line = esp_appearance_to_rgba (bad),
                tint = esp_appearance_to_rgba (esp_color_fade (bad, 0.3));

  gtk_source_buffer_set_style_scheme (
      GTK_SOURCE_BUFFER (self->buffer),
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (), scheme));
  g_object_set (self->mistake, "underline-rgba", &line, "background-rgba", &tint, NULL);
}

static gboolean
esp_tree_text_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (ESP_TREE_TEXT (widget)->view);
}

static void
esp_tree_text_finalize (GObject *object)
{
  g_clear_pointer (&ESP_TREE_TEXT (object)->tree, esp_dataset_unref);
  esp_dialect_free (ESP_TREE_TEXT (object)->dialect);
  G_OBJECT_CLASS (esp_tree_text_parent_class)->finalize (object);
}

static void
esp_tree_text_class_init (EspTreeTextClass *klass)
{
  gtk_source_init ();
  G_OBJECT_CLASS (klass)->finalize = esp_tree_text_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = esp_tree_text_grab_focus;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "treetext");
  typed_signal = g_signal_new ("typed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static GtkWidget *
make_notations (EspTreeText *self)
{
  const char *titles[G_N_ELEMENTS (offered) + 2] = { [G_N_ELEMENTS (offered)] = _ ("Like the data") };

  for (gsize i = 0; i < G_N_ELEMENTS (offered); i++)
    titles[i] = _ (esp_notations[offered[i]].title);
  self->notations = esp_explain (gtk_drop_down_new_from_strings (titles), _ ("How the tree is written"));
  g_signal_connect_swapped (self->notations, "notify::selected", G_CALLBACK (on_notation_chosen), self);
  return self->notations;
}

static void
esp_tree_text_init (EspTreeText *self)
{
  GtkWidget *title = esp_label_new (_ ("As Text"), "heading");

  self->dialect = esp_dialect_new (NULL);
  self->view =
      g_object_new (GTK_SOURCE_TYPE_VIEW, "monospace", TRUE, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab",
                    FALSE, "left-margin", 12, "right-margin", 12, "top-margin", 6, NULL);
  esp_explain (self->view, _ ("Type the tree, such as and(1, not(0))"));
  self->buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));

  /* The editor has one history for the text and the picture. */
  g_object_set (self->buffer, "highlight-matching-brackets", TRUE, "enable-undo", FALSE, NULL);
  self->mistake = gtk_text_buffer_create_tag (self->buffer, NULL, "underline", PANGO_UNDERLINE_ERROR, NULL);
  g_signal_connect_object (self->buffer, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (follow_appearance), self,
                           G_CONNECT_SWAPPED);
  follow_appearance (self);

  GtkWidget *scroller = esp_scroller_new (self->view);
  gtk_widget_set_vexpand (scroller, TRUE);
  gtk_widget_set_hexpand (title, TRUE);
  self->message = esp_label_new (NULL, NULL);
  adw_bin_set_child (ADW_BIN (self), esp_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL,
                                                  esp_box_new (GTK_ORIENTATION_HORIZONTAL, 6, "head", title,
                                                               make_notations (self), NULL),
                                                  scroller, self->message, NULL));
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class (GTK_WIDGET (self), "sheet");
}

GtkWidget *
esp_tree_text_new (void)
{
  return g_object_new (ESP_TYPE_TREE_TEXT, NULL);
}
