/* The help window: a list of the manual's pages with a search field, and the chosen page beside it. */
#include "shell/manual.h"

#include <glib/gi18n.h>

#include "base/system.h"
#include "controls.h"
#include "markdown.h"
#include "shell/manual-search.h"

#define TEXT_WIDTH 780
#define GLOSSARY "glossary.md"

const char *const esp_manual_pages[] = { "tour.md",         GLOSSARY,          "views.md",
                                         "teaching.md",     "exercises.md",    "lesson-format.md",
                                         "data.md",         "formats.md",      "models.md",
                                         "evaluating.md",   "compare.md",      "lab.md",
                                         "papers.md",       "figures.md",      "command-line.md",
                                         "project-file.md", "results.md",      "performance.md",
                                         "installing.md",   "architecture.md", NULL };

#define N_PAGES (G_N_ELEMENTS (esp_manual_pages) - 1)

#define ESP_TYPE_MANUAL (esp_manual_get_type ())
G_DECLARE_FINAL_TYPE (EspManual, esp_manual, ESP, MANUAL, AdwBin)

struct _EspManual
{
  AdwBin parent;
  GtkWidget *entry, *note, *scroller;
  GtkListBox *contents;
  GtkListBoxRow *rows[N_PAGES];
  guint ratings[N_PAGES];  /* how well each page answers the search */
  EspManualSearch *search; /* (nullable) */
};

G_DEFINE_FINAL_TYPE (EspManual, esp_manual, ADW_TYPE_BIN)

/* A resource ends with a zero byte, and lasts as long as the program. */
static const char *
get_text (const char *name)
{
  g_autofree char *path = g_build_path ("/", ESP_MANUAL_FOLDER, name, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);

  return bytes != NULL ? g_bytes_get_data (bytes, NULL) : "# \n";
}

static guint
get_page (const EspManual *self, const GtkListBoxRow *row)
{
  guint page = 0;

  while (self->rows[page] != row)
    page++;
  return page;
}

/* Returns: TRUE if @label has a match. */
static gboolean
highlight (GtkLabel *label, const GRegex *regex)
{
  g_autoptr (PangoAttrList) marks = pango_attr_list_new ();
  g_autoptr (GMatchInfo) match = NULL;
  const gboolean has_match = g_regex_match (regex, gtk_label_get_text (label), 0, &match);

  for (gboolean found = has_match; found; found = g_match_info_next (match, NULL))
    {
      PangoAttribute *const attributes[] = { pango_attr_background_new (0xF6F6, 0xD3D3, 0x2D2D),
                                             pango_attr_foreground_new (0, 0, 0) };
      int start, end;

      g_match_info_fetch_pos (match, 0, &start, &end);
      for (gsize i = 0; i < G_N_ELEMENTS (attributes); i++)
        {
          attributes[i]->start_index = (guint) start;
          attributes[i]->end_index = (guint) end;
          pango_attr_list_insert (marks, attributes[i]);
        }
    }
  if (has_match)
    gtk_label_set_attributes (label, marks);
  return has_match;
}

/* A tick callback, because the label has no position until it has been laid out. */
static gboolean
scroll_to_label (GtkWidget *label, GdkFrameClock *clock, gpointer scroller)
{
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (scroller);
  double x, y;

  if (gtk_widget_get_width (label) == 0)
    return G_SOURCE_CONTINUE;
  gtk_widget_translate_coordinates (label, scroller, 0, 0, &x, &y);
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + y
                                            - gtk_adjustment_get_page_size (adjustment) / 3);
  return G_SOURCE_REMOVE;
}

/* Marks all matches, and scrolls to the first of the typed word, or else to the first of a synonym. */
static void
show_matches (EspManual *self, GtkWidget *page)
{
  g_autoptr (GPtrArray) labels = esp_widget_find_all (page, GTK_TYPE_LABEL);
  GtkWidget *first_typed = NULL, *first = NULL;

  for (guint i = labels->len; i-- > 0;)
    if (highlight (labels->pdata[i], self->search->any))
      {
        first = labels->pdata[i];
        if (g_regex_match (self->search->typed, gtk_label_get_text (labels->pdata[i]), 0, NULL))
          first_typed = first;
      }
  if (first != NULL)
    gtk_widget_add_tick_callback (first_typed != NULL ? first_typed : first, scroll_to_label, self->scroller,
                                  NULL);
}

static void
on_selected (EspManual *self, GtkListBoxRow *row)
{
  if (row == NULL)
    return;

  GtkWidget *page = esp_markdown_new (get_text (esp_manual_pages[get_page (self, row)]), ESP_MANUAL_FOLDER);
  esp_release_focus (self->scroller);
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (self->scroller),
                                 g_object_new (ADW_TYPE_CLAMP, "child", page, "maximum-size", TEXT_WIDTH,
                                               "tightening-threshold", TEXT_WIDTH, NULL));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)), 0);
  if (self->search != NULL && self->search->any != NULL)
    show_matches (self, page);
}

static gboolean
is_listed (GtkListBoxRow *row, gpointer manual)
{
  const EspManual *self = manual;

  return self->search == NULL || self->ratings[get_page (self, row)] > 0;
}

/* The best answer comes first. Without a search all ratings are 0, and the pages keep their order. */
static int
compare_rows (GtkListBoxRow *a, GtkListBoxRow *b, gpointer manual)
{
  const EspManual *self = manual;
  const guint first = get_page (self, a), second = get_page (self, b);

  return self->ratings[first] != self->ratings[second]
             ? (int) self->ratings[second] - (int) self->ratings[first]
             : (int) first - (int) second;
}

static void
on_search_changed (EspManual *self)
{
  g_clear_pointer (&self->search, esp_manual_search_free);
  self->search =
      esp_manual_search_new (gtk_editable_get_text (GTK_EDITABLE (self->entry)), get_text (GLOSSARY));
  for (guint page = 0; page < N_PAGES; page++)
    self->ratings[page] =
        self->search != NULL ? esp_manual_search_rate (self->search, get_text (esp_manual_pages[page])) : 0;
  gtk_list_box_invalidate_filter (self->contents);
  gtk_list_box_invalidate_sort (self->contents);

  GtkListBoxRow *best = gtk_list_box_get_row_at_index (self->contents, 0),
                *shown = gtk_list_box_get_selected_row (self->contents);
  const gboolean found = is_listed (best, self),
                 has_synonyms = self->search != NULL && *self->search->synonyms != '\0';
  g_autofree char *also =
      has_synonyms ? g_strdup_printf (_ ("Also found as: %s"), self->search->synonyms) : NULL;
  gtk_label_set_text (GTK_LABEL (self->note),
                      found ? also : _ ("No page has these words. The manual is in English."));
  gtk_widget_set_visible (self->note, !found || has_synonyms);
  if (self->search != NULL && found && best != shown)
    gtk_list_box_select_row (self->contents, best);
  else
    on_selected (self, shown);
}

static void
turn_to (EspManual *self, const char *address)
{
  for (guint page = 0; page < N_PAGES; page++)
    if (g_str_has_prefix (address, esp_manual_pages[page]))
      {
        if (!is_listed (self->rows[page], self))
          {
            gtk_editable_set_text (GTK_EDITABLE (self->entry), "");
            on_search_changed (self);
          }
        gtk_widget_grab_focus (GTK_WIDGET (self->rows[page]));
        gtk_list_box_select_row (self->contents, self->rows[page]);
      }
}

static void
open_link (GtkWidget *widget, const char *action, GVariant *address)
{
  turn_to (ESP_MANUAL (widget), g_variant_get_string (address, NULL));
}

static gboolean
focus_search (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  return gtk_widget_grab_focus (ESP_MANUAL (widget)->entry);
}

/* The search field takes Escape for itself. So Escape empties it, and closes the window once it is empty. */
static void
on_escape (EspManual *self)
{
  if (*gtk_editable_get_text (GTK_EDITABLE (self->entry)) != '\0')
    gtk_editable_set_text (GTK_EDITABLE (self->entry), "");
  else
    gtk_widget_activate_action (self->entry, "window.close", NULL);
}

static void
esp_manual_finalize (GObject *object)
{
  g_clear_pointer (&ESP_MANUAL (object)->search, esp_manual_search_free);
  G_OBJECT_CLASS (esp_manual_parent_class)->finalize (object);
}

static void
esp_manual_class_init (EspManualClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_manual_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "manual.open", "s", open_link);
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_f, ESP_PRIMARY_MASK, focus_search, NULL);
}

static GtkWidget *
make_contents (EspManual *self)
{
  self->contents =
      g_object_new (GTK_TYPE_LIST_BOX, "css-classes", (const char *[]){ "navigation-sidebar", NULL },
                    "selection-mode", GTK_SELECTION_BROWSE, "width-request", 210, NULL);
  for (guint page = 0; page < N_PAGES; page++)
    {
      const char *heading = get_text (esp_manual_pages[page]) + strlen ("# ");
      g_autofree char *title = g_strndup (heading, strcspn (heading, "\n"));
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "wrap", TRUE,
                                       "max-width-chars", 1, NULL);

      self->rows[page] = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", label, NULL);
      gtk_list_box_append (self->contents, GTK_WIDGET (self->rows[page]));
    }
  gtk_list_box_set_filter_func (self->contents, is_listed, self, NULL);
  gtk_list_box_set_sort_func (self->contents, compare_rows, self, NULL);
  g_signal_connect_object (self->contents, "row-selected", G_CALLBACK (on_selected), self, G_CONNECT_SWAPPED);
  return esp_scroller_new (GTK_WIDGET (self->contents));
}

static void
esp_manual_init (EspManual *self)
{
  self->entry = esp_explain (gtk_search_entry_new (),
                             _ ("Search the manual. The usual names for Espalier’s terms work too (Ctrl+F)"));
  self->note = esp_label_new (NULL, "dim-label caption");
  self->scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hexpand", TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  g_object_set (self->entry, "placeholder-text", _ ("Search"), NULL);
  g_object_set (self->note, "max-width-chars", 1, "visible", FALSE, NULL);
  g_object_connect (self->entry, "swapped-object-signal::search-changed", on_search_changed, self,
                    "swapped-object-signal::stop-search", on_escape, self, NULL);
  gtk_search_entry_set_key_capture_widget (GTK_SEARCH_ENTRY (self->entry), GTK_WIDGET (self));

  GtkWidget *side =
      esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "side",
                   esp_box_new (GTK_ORIENTATION_VERTICAL, 6, "settings", self->entry, self->note, NULL),
                   make_contents (self), NULL);
  gtk_widget_set_hexpand (side, FALSE);
  adw_bin_set_child (ADW_BIN (self),
                     esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, NULL, side, self->scroller, NULL));
}

GtkWindow *
esp_manual_show (GtkWindow *parent, const char *topic)
{
  EspManual *self = g_object_new (ESP_TYPE_MANUAL, NULL);
  GtkWindow *window = esp_dialog_new (parent, _ ("Espalier Help"), GTK_WIDGET (self));
  g_autofree char *address = g_strconcat (topic != NULL ? topic : "", ".md", NULL);

  g_object_set (window, "modal", FALSE, "default-width", 980, "default-height", 700, NULL);
  turn_to (self, esp_manual_pages[0]);
  turn_to (self, address);
  gtk_window_present (window);
  return window;
}
