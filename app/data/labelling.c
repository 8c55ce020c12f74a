/* The bar for labelling, its keys, and the popover in which one target is typed. */
#include "data/labelling.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/system.h"
#include "base/text.h"
#include "controls.h"
#include "datafile/targets.h"
#include "tree/edit.h"

#define MAX_CLASS_KEYS 10
#define CLASS_CHARS 12

#define ESP_TYPE_LABELLING (esp_labelling_get_type ())
G_DECLARE_FINAL_TYPE (EspLabelling, esp_labelling, ESP, LABELLING, AdwBin)

struct _EspLabelling
{
  AdwBin parent;
  EspSession *session;
  EspTreeList *list;
  GtkWidget *bar, *buttons, *least_certain;
  GPtrArray *classes; /* the names that have a button */
  GtkWidget *popover, *entry, *mistake;
  EspEntry edited; /* the tree that the popover is for; only its source and index count */
};

G_DEFINE_FINAL_TYPE (EspLabelling, esp_labelling, ADW_TYPE_BIN)

static gboolean
is_on (EspLabelling *self)
{
  return g_strcmp0 (esp_session_get_view (self->session, "labelling"), "yes") == 0;
}

/* The list may lag behind the data, so targets are read from the session.
 * Returns: (nullable): the file that holds the entry's tree. */
static const EspDataset *
find_file (EspLabelling *self, const EspEntry *entry)
{
  const EspDataset *file = entry != NULL ? esp_session_get_data (self->session)->sets[entry->source] : NULL;

  return file != NULL && entry->index < file->n_trees ? file : NULL;
}

/* A validation or test file may have its target columns in another order. */
static guint
find_column (EspLabelling *self, const EspDataset *file)
{
  const EspDataset *train = esp_session_get_data (self->session)->sets[ESP_TRAIN];
  const guint chosen = esp_session_get_target_column (self->session);

  for (guint i = 0;
       esp_dataset_count_target_columns (train) > 1 && i < esp_dataset_count_target_columns (file); i++)
    if (g_str_equal (esp_dataset_get_target_column (file, i), esp_dataset_get_target_column (train, chosen)))
      return i;
  return chosen;
}

/* Returns: (transfer full) (nullable) */
static char *
copy_target (EspLabelling *self, const EspEntry *entry)
{
  const EspDataset *file = find_file (self, entry);

  if (file == NULL)
    return NULL;

  const EspTree tree = esp_dataset_get_tree (file, entry->index);
  const char *target = esp_tree_get_target (&tree, esp_tree_root (&tree));
  return esp_dataset_count_target_columns (file) > 1 ? esp_target_get_cell (target, find_column (self, file))
                                                     : g_strdup (target);
}

/* Returns: (transfer full) (nullable): the target of @tree with @cell in @column; NULL if all cells are
 * empty. */
static char *
replace_cell (const EspTree *tree, guint column, const char *cell)
{
  const guint n_columns = MAX (esp_dataset_count_target_columns (tree->dataset), 1);
  g_autoptr (GString) target = g_string_new (NULL);

  for (guint i = 0; i < n_columns; i++)
    {
      g_autofree char *old = esp_target_get_cell (esp_tree_get_target (tree, esp_tree_root (tree)), i);

      g_string_append_printf (target, "%s%s", i > 0 ? "\t" : "",
                              i == column || n_columns == 1 ? cell
                              : old != NULL                 ? old
                                                            : "");
    }
  return target->len >= n_columns ? g_strdup (target->str) : NULL;
}

static gboolean
set_target (EspLabelling *self, const EspEntry *entry, const char *typed, GError **error)
{
  const EspDataset *file = find_file (self, entry);

  if (file == NULL)
    return TRUE;

  EspData data = *esp_session_get_data (self->session);
  g_autoptr (EspDataset) others =
      esp_dataset_select_target (data.sets[ESP_TRAIN], esp_session_get_target_column (self->session));
  g_autofree char *text = g_strdelimit (g_strdup (typed), "\t\n\r", ' ');
  g_autofree char *cell =
      esp_target_read_typed (text, others, esp_tree_list_get_listing (self->list)->target->has_scale, error);
  if (cell == NULL)
    return FALSE;

  const EspTree tree = esp_dataset_get_tree (file, entry->index);
  g_autofree char *target = replace_cell (&tree, find_column (self, file), cell);
  if (g_strcmp0 (target, esp_tree_get_target (&tree, esp_tree_root (&tree))) == 0)
    return TRUE;

  g_autoptr (EspDataset) labelled = esp_edit_set_target (&tree, esp_tree_root (&tree), target);
  g_autoptr (EspDataset) changed = esp_edit_splice (file, entry->index, 1, labelled);
  data.sets[entry->source] = changed;
  esp_session_set_data (self->session, &data);
  return TRUE;
}

static gboolean
is_unlabelled (EspLabelling *self, guint position)
{
  g_autofree char *target = copy_target (self, esp_tree_list_get_entry (self->list, position));

  return target == NULL;
}

/* Looks below the selected row, and then from the top. Returns: FALSE if every listed tree has a target. */
static gboolean
select_unlabelled (EspLabelling *self)
{
  const guint count = esp_tree_list_count (self->list), selected = esp_tree_list_get_selected (self->list);

  for (guint i = 1; i <= count; i++)
    if (is_unlabelled (self, (selected + i) % count))
      {
        esp_tree_list_select (self->list, (selected + i) % count);
        return TRUE;
      }
  return FALSE;
}

static void
go_on (EspLabelling *self)
{
  if (!select_unlabelled (self))
    esp_tree_list_select (self->list, esp_tree_list_get_selected (self->list) + 1);
}

static void
next_unlabelled (EspLabelling *self)
{
  if (!select_unlabelled (self))
    esp_show_toast (GTK_WIDGET (self), _ ("Every listed tree has a target."));
}

/* Trees without a target come first. */
static void
select_least_certain (EspLabelling *self)
{
  guint found = ESP_NONE;
  double least = INFINITY;

  for (guint position = 0; position < esp_tree_list_count (self->list); position++)
    {
      const double rank =
          esp_tree_list_get_entry (self->list, position)->number + !is_unlabelled (self, position);

      found = rank < least ? position : found;
      least = fmin (least, rank);
    }
  if (gtk_widget_get_visible (self->least_certain))
    esp_tree_list_select (self->list, found);
}

static const EspEntry *
get_selected (EspLabelling *self)
{
  return esp_tree_list_get_entry (self->list, esp_tree_list_get_selected (self->list));
}

static void
label_selected (EspLabelling *self, const char *target)
{
  g_autofree char *copy = g_strdup (target);
  g_autoptr (GError) error = NULL;

  if (set_target (self, get_selected (self), copy, &error))
    go_on (self);
  else
    esp_show_toast (GTK_WIDGET (self), error->message);
}

static void
accept_prediction (EspLabelling *self)
{
  const EspSnapshot *run = esp_session_get_snapshot (self->session);
  const EspEntry *entry = get_selected (self);
  const gboolean has_prediction =
      entry != NULL && entry->answer != NULL && esp_tree_list_get_listing (self->list)->target->has_head;
  const gboolean is_untrained = run != NULL && run->epoch == 0 && run->position == 0;

  if (!has_prediction || is_untrained)
    esp_show_toast (GTK_WIDGET (self), _ ("There is no prediction to accept. Train the network first."));
  else
    label_selected (self, entry->answer);
}

static void
close_popover (EspLabelling *self)
{
  if (self->popover == NULL)
    return;
  esp_release_focus (self->popover);
  gtk_widget_unparent (g_steal_pointer (&self->popover));
}

static void
on_typed (EspLabelling *self)
{
  g_autoptr (GError) error = NULL;

  if (!set_target (self, &self->edited, gtk_editable_get_text (GTK_EDITABLE (self->entry)), &error))
    {
      g_object_set (self->mistake, "label", error->message, "visible", TRUE, NULL);
      return;
    }
  gtk_popover_popdown (GTK_POPOVER (self->popover));
  if (is_on (self))
    go_on (self);
}

/* @cell: where the target stands, within the list. */
static void
edit_target (EspLabelling *self, const EspEntry *entry, const GdkRectangle *cell)
{
  g_autofree char *target = copy_target (self, entry);
  graphene_point_t corner;

  if (!gtk_widget_compute_point (GTK_WIDGET (self->list), GTK_WIDGET (self),
                                 &GRAPHENE_POINT_INIT (cell->x, cell->y), &corner))
    return;
  self->edited = *entry;
  gtk_editable_set_text (GTK_EDITABLE (self->entry), target != NULL ? target : "");
  gtk_widget_set_visible (self->mistake, FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->popover),
                               &(GdkRectangle){ (int) corner.x, (int) corner.y, cell->width, cell->height });
  gtk_popover_popup (GTK_POPOVER (self->popover));
  gtk_widget_grab_focus (self->entry);
}

static void
type_target (EspLabelling *self)
{
  esp_tree_list_edit_target (self->list);
}

/* Classes that are digits are their own keys. Others count from 1. */
static char
get_key (EspLabelling *self, guint index)
{
  for (guint i = 0; i < self->classes->len; i++)
    if (strlen (self->classes->pdata[i]) != 1 || !g_ascii_isdigit (*(const char *) self->classes->pdata[i]))
      return (char) ('0' + (index + 1) % 10);
  return *(const char *) self->classes->pdata[index];
}

static const struct
{
  char key;
  const char *title, *help;
  void (*func) (EspLabelling *self);
} commands[] = {
  { 't', N_ ("Type…"), N_ ("Type the target of the selected tree (T)"), type_target },
  { 'a', N_ ("Accept"), N_ ("Take the prediction as the target of the selected tree (A)"),
    accept_prediction },
  { 'n', N_ ("Next Unlabelled"), N_ ("Select the next tree without a target (N)"), next_unlabelled },
  { 'l', N_ ("Least Certain"),
    N_ ("Select the tree whose predicted class is least probable. Trees without a target come first (L)"),
    select_least_certain },
};

static gboolean
on_key (EspLabelling *self, guint keyval, guint keycode, GdkModifierType state)
{
  const gunichar key = gdk_keyval_to_unicode (gdk_keyval_to_lower (keyval));

  if (!is_on (self) || (state & (ESP_PRIMARY_MASK | GDK_ALT_MASK)) != 0)
    return FALSE;
  for (guint i = 0; i < self->classes->len; i++)
    if (key == (gunichar) get_key (self, i))
      {
        label_selected (self, self->classes->pdata[i]);
        return TRUE;
      }
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (key == (gunichar) commands[i].key)
      {
        commands[i].func (self);
        return TRUE;
      }
  return FALSE;
}

static void
on_class_clicked (GtkWidget *button, EspLabelling *self)
{
  label_selected (self, g_object_get_data (G_OBJECT (button), "class"));
}

static GtkWidget *
make_button (const char *label, const char *help)
{
  GtkWidget *button = esp_text_button_new (label, help, NULL);

  /* The keys work in the list, so the focus stays there. */
  gtk_widget_set_focus_on_click (button, FALSE);
  return button;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (*(const char *const *) a, *(const char *const *) b);
}

static gboolean
has_classes (EspLabelling *self, const GPtrArray *classes)
{
  for (guint i = 0; i < classes->len && classes->len == self->classes->len; i++)
    if (!g_str_equal (classes->pdata[i], self->classes->pdata[i]))
      return FALSE;
  return classes->len == self->classes->len;
}

static void
show_classes (EspLabelling *self)
{
  const EspListing *listing = esp_tree_list_get_listing (self->list);
  const EspNames *targets = listing->data.sets[ESP_TRAIN]->targets;
  g_autoptr (GPtrArray) classes = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; listing->target->has_classes && i < MIN (esp_names_count (targets), MAX_CLASS_KEYS); i++)
    g_ptr_array_add (classes, g_strdup (esp_names_get (targets, i)));
  g_ptr_array_sort (classes, compare_names);
  gtk_widget_set_visible (self->least_certain, listing->target->has_classes);
  if (has_classes (self, classes))
    return;
  g_ptr_array_unref (self->classes);
  self->classes = g_steal_pointer (&classes);
  esp_box_empty (GTK_BOX (self->buttons));
  for (guint i = 0; i < self->classes->len; i++)
    {
      const char *name = self->classes->pdata[i];
      g_autofree char *brief = esp_shorten (name, CLASS_CHARS);
      g_autofree char *label = get_key (self, i) == *name && name[1] == '\0'
                                   ? g_strdup (name)
                                   : g_strdup_printf ("%c  %s", get_key (self, i), brief);
      g_autofree char *help =
          g_strdup_printf (_ ("Give the selected tree the class “%s” (%c)"), name, get_key (self, i));
      GtkWidget *button = make_button (label, help);

      g_object_set_data_full (G_OBJECT (button), "class", g_strdup (name), g_free);
      g_signal_connect (button, "clicked", G_CALLBACK (on_class_clicked), self);
      gtk_box_append (GTK_BOX (self->buttons), button);
    }
}

static void
show_mode (EspLabelling *self)
{
  gtk_widget_set_visible (self->bar, is_on (self));
  esp_tree_list_set_labelling (self->list, is_on (self));
}

static void
esp_labelling_dispose (GObject *object)
{
  close_popover (ESP_LABELLING (object));
  G_OBJECT_CLASS (esp_labelling_parent_class)->dispose (object);
}

static void
esp_labelling_finalize (GObject *object)
{
  g_ptr_array_unref (ESP_LABELLING (object)->classes);
  G_OBJECT_CLASS (esp_labelling_parent_class)->finalize (object);
}

static void
esp_labelling_class_init (EspLabellingClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_labelling_dispose;
  G_OBJECT_CLASS (klass)->finalize = esp_labelling_finalize;
}

static void
esp_labelling_init (EspLabelling *self)
{
  self->classes = g_ptr_array_new_with_free_func (g_free);
  self->buttons = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  GtkWidget *bar = esp_box_new (GTK_ORIENTATION_HORIZONTAL, 4, "foot",
                                g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->buttons, "hexpand",
                                              TRUE, "vscrollbar-policy", GTK_POLICY_NEVER, NULL),
                                NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      GtkWidget *button = make_button (_ (commands[i].title), _ (commands[i].help));

      g_signal_connect_swapped (button, "clicked", G_CALLBACK (commands[i].func), self);
      gtk_box_append (GTK_BOX (bar), button);
    }
  self->least_certain = gtk_widget_get_last_child (bar);
  self->bar = bar;
  adw_bin_set_child (ADW_BIN (self), esp_box_new (GTK_ORIENTATION_VERTICAL, 0, ESP_CONTROL, bar, NULL));

  self->entry = esp_explain (gtk_entry_new (), _ ("The tree’s target; leave it empty for none"));
  self->mistake = esp_label_new (NULL, "error caption");
  self->popover =
      g_object_new (GTK_TYPE_POPOVER, "child",
                    esp_box_new (GTK_ORIENTATION_VERTICAL, 4, NULL, self->entry, self->mistake, NULL), NULL);
  gtk_label_set_max_width_chars (GTK_LABEL (self->mistake), 24);
  gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (on_typed), self);
}

GtkWidget *
esp_labelling_new (EspSession *session, EspTreeList *list)
{
  EspLabelling *self = g_object_new (ESP_TYPE_LABELLING, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->session = session;
  self->list = list;
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (on_key), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (list), keys);
  g_object_connect (list, "swapped-object-signal::listed", show_classes, self,
                    "swapped-object-signal::edit-target", edit_target, self, NULL);
  g_signal_connect_object (session, "view-changed::labelling", G_CALLBACK (show_mode), self,
                           G_CONNECT_SWAPPED);
  show_mode (self);
  return GTK_WIDGET (self);
}
