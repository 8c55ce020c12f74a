/* The table of trees, as a GtkColumnView whose cells are filled from a listing. */
#include "data/tree-list.h"

#include <glib/gi18n.h>

#include "controls.h"
#include "data/row-count.h"
#include "data/structure-cell.h"
#include "molecule/molecule.h"
#include "net/target.h"

#define CELL_BYTES 400
#define MOST_CLASS_CHARS 14
#define PROBABILITY_CHARS 7

/* The drawings of molecules have a column beside those of a listing. */
#define STRUCTURE ESP_N_COLUMNS

struct _EspTreeList
{
  AdwBin parent;
  GtkWidget *view, *scroller, *nothing;
  GtkColumnViewColumn *columns[ESP_N_COLUMNS + 1];
  gboolean labelling;
  EspRowCount *rows;
  GPtrArray *cells; /* the GtkListItem that are bound */
  EspListing *listing;
  GArray *numbers;
  guint class_chars;
  EspColumn compared;
};

G_DEFINE_FINAL_TYPE (EspTreeList, esp_tree_list, ADW_TYPE_BIN)

static const struct
{
  const char *title;
  guint chars;
} columns[] = { { N_ ("No."), 4 },    { N_ ("Name"), 10 },      { N_ ("Tree"), 10 },
                { N_ ("Set"), 10 },   { N_ ("Height"), 4 },     { N_ ("Size"), 4 },
                { N_ ("Target"), 6 }, { N_ ("Prediction"), 9 }, { N_ ("Error"), 6 } };

static GQuark column_quark;

static EspColumn
column_of (gpointer object)
{
  return GPOINTER_TO_UINT (g_object_get_qdata (object, column_quark));
}

static void
emit_for_row (EspTreeList *self, const char *signal, guint position)
{
  if (self->numbers == NULL || position >= self->numbers->len)
    return;

  const EspEntry entry = self->listing->entries[g_array_index (self->numbers, guint, position)];
  g_signal_emit_by_name (self, signal, &entry);
}

/* Returns: the width in characters. A column of classes is as wide as their names. */
static guint
get_width (EspTreeList *self, EspColumn column)
{
  const gboolean names =
      self->listing->target->has_classes && (column == ESP_COLUMN_TARGET || column == ESP_COLUMN_ANSWER);
  const guint digits =
      column == ESP_COLUMN_NUMBER ? (guint) g_snprintf (NULL, 0, "%u", self->listing->count) + 1 : 0;

  return names ? self->class_chars + (column == ESP_COLUMN_ANSWER ? PROBABILITY_CHARS : 0)
               : MAX (columns[column].chars, digits);
}

static void
fill_cell (EspTreeList *self, GtkListItem *cell)
{
  const guint position = gtk_list_item_get_position (cell);
  const EspColumn column = column_of (cell);
  GtkWidget *child = gtk_list_item_get_child (cell);

  if (position >= self->numbers->len)
    return;

  const guint number = g_array_index (self->numbers, guint, position);
  if (column == STRUCTURE)
    {
      const EspTree tree = esp_listing_get_tree (self->listing, &self->listing->entries[number]);

      esp_structure_cell_show (child, esp_dataset_has_molecules (tree.dataset) ? &tree : NULL);
      return;
    }

  g_autofree char *text = esp_listing_format (self->listing, number, column, CELL_BYTES);
  if (column == ESP_COLUMN_NAME)
    gtk_widget_set_tooltip_text (child, *text != '\0' ? text : NULL);
  gtk_inscription_set_text (GTK_INSCRIPTION (child), text);
  gtk_inscription_set_min_chars (GTK_INSCRIPTION (child), get_width (self, column));
  if (column == ESP_COLUMN_ERROR || column == ESP_COLUMN_ANSWER)
    esp_set_style (child, "error", self->listing->entries[number].wrong);
}

const EspListing *
esp_tree_list_get_listing (EspTreeList *self)
{
  return self->listing;
}

guint
esp_tree_list_count (EspTreeList *self)
{
  return self->numbers != NULL ? self->numbers->len : 0;
}

const EspEntry *
esp_tree_list_get_entry (EspTreeList *self, guint position)
{
  return position < esp_tree_list_count (self)
             ? &self->listing->entries[g_array_index (self->numbers, guint, position)]
             : NULL;
}

static GtkSingleSelection *
get_selection (EspTreeList *self)
{
  return GTK_SINGLE_SELECTION (gtk_column_view_get_model (GTK_COLUMN_VIEW (self->view)));
}

guint
esp_tree_list_get_selected (EspTreeList *self)
{
  return gtk_single_selection_get_selected (get_selection (self));
}

/* Returns: (nullable): the widget of a cell, if the view has made one for that row. */
static GtkWidget *
find_cell (EspTreeList *self, guint position, EspColumn column)
{
  for (guint i = 0; i < self->cells->len; i++)
    if (column_of (self->cells->pdata[i]) == column
        && gtk_list_item_get_position (self->cells->pdata[i]) == position)
      return gtk_list_item_get_child (self->cells->pdata[i]);
  return NULL;
}

/* GTK 4.8 offers scrolling to a row only as an action of the list inside a column view. */
void
esp_tree_list_select (EspTreeList *self, guint position)
{
  g_autoptr (GPtrArray) lists = esp_widget_find_all (self->view, GTK_TYPE_LIST_VIEW);

  if (position >= esp_tree_list_count (self))
    return;
  gtk_single_selection_set_selected (get_selection (self), position);
  gtk_widget_activate_action (lists->pdata[0], "list.scroll-to-item", "u", position);

  GtkWidget *cell = find_cell (self, position, ESP_COLUMN_NUMBER);
  if (cell != NULL)
    gtk_widget_grab_focus (gtk_widget_get_parent (gtk_widget_get_parent (cell)));
}

/* If the row is scrolled out of view, use the upper half of the list as the cell's position. */
void
esp_tree_list_edit_target (EspTreeList *self)
{
  GtkWidget *list = GTK_WIDGET (self),
            *cell = find_cell (self, esp_tree_list_get_selected (self), ESP_COLUMN_TARGET);
  const EspEntry *entry = esp_tree_list_get_entry (self, esp_tree_list_get_selected (self));
  graphene_rect_t box;

  if (cell == NULL || !gtk_widget_get_mapped (cell) || !gtk_widget_compute_bounds (cell, list, &box))
    box = GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (list), gtk_widget_get_height (list) / 2.0f);
  if (entry != NULL)
    g_signal_emit_by_name (self, "edit-target", entry,
                           &(GdkRectangle){ (int) box.origin.x, (int) box.origin.y, (int) box.size.width,
                                            (int) box.size.height });
}

/* Claiming the press keeps the row from opening on the workbench. */
static void
claim_press (GtkGesture *click)
{
  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_target_clicked (GtkListItem *cell)
{
  EspTreeList *self =
      ESP_TREE_LIST (gtk_widget_get_ancestor (gtk_list_item_get_child (cell), ESP_TYPE_TREE_LIST));

  esp_tree_list_select (self, gtk_list_item_get_position (cell));
  esp_tree_list_edit_target (self);
}

static void
make_editable (GtkListItem *cell, GtkWidget *text)
{
  GtkGesture *click = gtk_gesture_click_new ();

  g_object_connect (click, "signal::pressed", claim_press, NULL, "swapped-signal::released",
                    on_target_clicked, cell, NULL);
  gtk_widget_add_controller (text, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_css_class (text, "editable");
  gtk_widget_set_cursor_from_name (text, "text");
}

static void
set_up_structure (GtkListItemFactory *factory, GtkListItem *cell)
{
  g_object_set_qdata (G_OBJECT (cell), column_quark, GUINT_TO_POINTER (STRUCTURE));
  gtk_list_item_set_child (cell, esp_structure_cell_new ());
}

static void
set_up_cell (GtkListItemFactory *factory, GtkListItem *cell)
{
  const EspColumn column = column_of (factory);

  GtkWidget *text = g_object_new (GTK_TYPE_INSCRIPTION, "valign", GTK_ALIGN_CENTER, "text-overflow",
                                  GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);

  gtk_widget_set_css_classes (
      text,
      (const char *[]){ "numeric",
                        column == ESP_COLUMN_NUMBER || column == ESP_COLUMN_SET ? "dim-label" : NULL, NULL });
  g_object_set_qdata (G_OBJECT (cell), column_quark, GUINT_TO_POINTER (column));
  gtk_list_item_set_child (cell, text);
  if (column == ESP_COLUMN_TARGET)
    make_editable (cell, text);
}

static void
bind_cell (EspTreeList *self, GtkListItem *cell)
{
  g_ptr_array_add (self->cells, cell);
  fill_cell (self, cell);
}

static void
unbind_cell (EspTreeList *self, GtkListItem *cell)
{
  g_ptr_array_remove_fast (self->cells, cell);
}

static void
on_button_clicked (GtkWidget *button, GtkListItem *cell)
{
  emit_for_row (ESP_TREE_LIST (gtk_widget_get_ancestor (button, ESP_TYPE_TREE_LIST)),
                gtk_widget_get_name (button), gtk_list_item_get_position (cell));
}

static GtkWidget *
make_button (GtkListItem *cell, const char *signal, const char *icon, const char *help)
{
  GtkWidget *button = esp_icon_button_new (icon, help, NULL);

  g_object_set (button, "name", signal, "focusable", FALSE, NULL);
  g_signal_connect (button, "clicked", G_CALLBACK (on_button_clicked), cell);
  return button;
}

static void
set_up_buttons (GtkListItemFactory *factory, GtkListItem *cell)
{
  gtk_list_item_set_child (
      cell, esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, "row-tools " ESP_CONTROL,
                         make_button (cell, "edit", "document-edit-symbolic", _ ("Edit this tree (F2)")),
                         make_button (cell, "delete", "user-trash-symbolic", _ ("Delete this tree (Delete)")),
                         NULL));
}

static gboolean
on_shortcut (GtkWidget *widget, GVariant *signal, gpointer unused)
{
  EspTreeList *self = ESP_TREE_LIST (widget);

  emit_for_row (self, g_variant_get_string (signal, NULL), esp_tree_list_get_selected (self));
  return TRUE;
}

static void
on_activate (EspTreeList *self, guint position)
{
  emit_for_row (self, "opened", position);
}

static void
on_sorted (EspTreeList *self)
{
  g_signal_emit_by_name (self, "sorted");
}

static int
note_comparison (gconstpointer a, gconstpointer list, gpointer column)
{
  ((EspTreeList *) list)->compared = GPOINTER_TO_UINT (column);
  return -1;
}

/* GTK 4.8 has no function that returns the sort column and direction. So this calls the view's sorter once,
 * and notes which column's function it uses and whether it reverses the result. */
void
esp_tree_list_get_order (EspTreeList *self, EspQuery *query)
{
  self->compared = ESP_COLUMN_NUMBER;
  query->falling =
      gtk_sorter_compare (gtk_column_view_get_sorter (GTK_COLUMN_VIEW (self->view)), self->view, self)
      == GTK_ORDERING_LARGER;
  query->order = self->compared;
}

static void
fit_columns (EspTreeList *self)
{
  const EspListing *listing = self->listing;
  const gboolean trees = !esp_target_is_direct (listing->target);
  const gboolean answers =
      listing->target->has_head || (listing->count > 0 && listing->entries[0].answer != NULL);
  const EspNames *targets = listing->data.sets[ESP_TRAIN]->targets;
  const gboolean molecules = esp_dataset_has_molecules (listing->data.sets[ESP_TRAIN]);
  gboolean names = FALSE;

  for (EspSet set = 0; set < ESP_N_SETS; set++)
    names |= listing->data.sets[set] != NULL
             && esp_records_find_use (listing->data.sets[set]->records, ESP_USE_NAME) != ESP_NONE;
  gtk_column_view_column_set_visible (self->columns[ESP_COLUMN_NAME], names);
  gtk_column_view_column_set_visible (self->columns[STRUCTURE], molecules);

  /* How a SMILES happens to be written says nothing about the molecule. */
  gtk_column_view_column_set_visible (self->columns[ESP_COLUMN_HEIGHT], !molecules);
  gtk_column_view_column_set_visible (self->columns[ESP_COLUMN_SIZE], !molecules);
  self->class_chars = 1;
  for (guint i = 0; i < MIN (esp_names_count (targets), 100); i++)
    self->class_chars =
        CLAMP ((guint) g_utf8_strlen (esp_names_get (targets, i), -1), self->class_chars, MOST_CLASS_CHARS);
  gtk_column_view_column_set_visible (self->columns[ESP_COLUMN_SET],
                                      listing->counts[ESP_TRAIN] < listing->count);
  g_object_set (self->columns[ESP_COLUMN_TARGET], "visible", listing->target->has_head || self->labelling,
                "expand", listing->target->has_trees, NULL);
  g_object_set (self->columns[ESP_COLUMN_ANSWER], "visible", answers, "expand", trees, "title",
                listing->target->has_head ? _ ("Prediction") : _ ("Decoded"), NULL);
  gtk_column_view_column_set_visible (self->columns[ESP_COLUMN_ERROR], answers);
}

void
esp_tree_list_show (EspTreeList *self, const EspListing *listing, GArray *numbers, gboolean anew)
{
  g_autoptr (EspListing) old_listing = self->listing;
  g_autoptr (GArray) old_numbers = self->numbers;

  self->listing = esp_listing_ref (listing);
  self->numbers = g_array_ref (numbers);
  if (anew)
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)), 0);
  fit_columns (self);
  esp_row_count_set (self->rows, numbers->len);
  for (guint i = 0; i < self->cells->len; i++)
    fill_cell (self, g_ptr_array_index (self->cells, i));
  gtk_widget_set_visible (self->nothing, numbers->len == 0);
  g_signal_emit_by_name (self, "listed");
}

void
esp_tree_list_set_labelling (EspTreeList *self, gboolean labelling)
{
  self->labelling = labelling;
  gtk_column_view_set_single_click_activate (GTK_COLUMN_VIEW (self->view), !labelling);
  esp_set_style (GTK_WIDGET (self), "labelling", labelling);
  if (self->listing != NULL)
    fit_columns (self);
  if (labelling)
    esp_tree_list_select (self, esp_tree_list_get_selected (self));
}

EspDataset *
esp_tree_list_gather (EspTreeList *self)
{
  return self->numbers != NULL && self->numbers->len > 0 ? esp_listing_gather (self->listing, self->numbers)
                                                         : NULL;
}

static void
esp_tree_list_finalize (GObject *object)
{
  EspTreeList *self = ESP_TREE_LIST (object);

  g_ptr_array_unref (self->cells);
  g_clear_pointer (&self->listing, esp_listing_unref);
  g_clear_pointer (&self->numbers, g_array_unref);
  G_OBJECT_CLASS (esp_tree_list_parent_class)->finalize (object);
}

static void
esp_tree_list_class_init (EspTreeListClass *klass)
{
  static const char *const about_an_entry[] = { "opened", "edit", "delete" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_tree_list_finalize;
  column_quark = g_quark_from_static_string ("esp-column");
  gtk_widget_class_set_css_name (widget_class, "treelist");
  gtk_widget_class_add_binding (widget_class, GDK_KEY_F2, 0, on_shortcut, "s", "edit");
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Delete, 0, on_shortcut, "s", "delete");
  g_signal_new ("sorted", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("listed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("edit-target", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                2, G_TYPE_POINTER, G_TYPE_POINTER);
  for (gsize i = 0; i < G_N_ELEMENTS (about_an_entry); i++)
    g_signal_new (about_an_entry[i], G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
add_structure_column (EspTreeList *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_object_connect (factory, "signal::setup", set_up_structure, NULL, "swapped-signal::bind", bind_cell, self,
                    "swapped-signal::unbind", unbind_cell, self, NULL);

  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new ("", factory);
  gtk_column_view_column_set_visible (column, FALSE);
  gtk_column_view_insert_column (GTK_COLUMN_VIEW (self->view), ESP_COLUMN_NAME, column);
  self->columns[STRUCTURE] = column;
}

static void
add_columns (EspTreeList *self)
{

  for (EspColumn c = 0; c < ESP_N_COLUMNS; c++)
    {
      GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
      g_autoptr (GtkCustomSorter) sorter =
          gtk_custom_sorter_new (note_comparison, GUINT_TO_POINTER (c), NULL);

      g_object_set_qdata (G_OBJECT (factory), column_quark, GUINT_TO_POINTER (c));
      g_object_connect (factory, "signal::setup", set_up_cell, NULL, "swapped-signal::bind", bind_cell, self,
                        "swapped-signal::unbind", unbind_cell, self, NULL);

      g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (_ (columns[c].title), factory);
      g_object_set (column, "sorter", sorter, "resizable", TRUE, "expand",
                    c == ESP_COLUMN_TREE || c == ESP_COLUMN_NAME, NULL);
      gtk_column_view_append_column (GTK_COLUMN_VIEW (self->view), column);
      self->columns[c] = column;
    }

  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_buttons), NULL);

  g_autoptr (GtkColumnViewColumn) tools = gtk_column_view_column_new ("", factory);

  gtk_column_view_append_column (GTK_COLUMN_VIEW (self->view), tools);
}

static void
esp_tree_list_init (EspTreeList *self)
{
  GtkWidget *overlay = gtk_overlay_new ();

  self->cells = g_ptr_array_new ();
  self->rows = esp_row_count_new ();
  self->view =
      gtk_column_view_new (GTK_SELECTION_MODEL (gtk_single_selection_new (G_LIST_MODEL (self->rows))));
  g_object_set (self->view, "single-click-activate", TRUE, "reorderable", FALSE, NULL);
  gtk_widget_add_css_class (self->view, "data-table");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("The trees; activate one to open it on the workbench"), -1);
  add_columns (self);
  add_structure_column (self);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_activate), self);
  g_signal_connect_object (gtk_column_view_get_sorter (GTK_COLUMN_VIEW (self->view)), "changed",
                           G_CALLBACK (on_sorted), self, G_CONNECT_SWAPPED);

  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "vexpand", TRUE, NULL);
  self->nothing =
      esp_label_new (_ ("No tree matches. Clear the search, or turn off Wrong Ones Only."), "dim-label");
  g_object_set (self->nothing, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "visible", FALSE,
                NULL);
  gtk_overlay_set_child (GTK_OVERLAY (overlay), self->scroller);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->nothing);
  adw_bin_set_child (ADW_BIN (self), overlay);
}

GtkWidget *
esp_tree_list_new (void)
{
  return g_object_new (ESP_TYPE_TREE_LIST, NULL);
}
