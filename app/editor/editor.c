/* The tree editor's dialog. It keeps the picture, the text and the target in step, with one undo history for
 * all three. */
#include "editor/editor.h"

#include <glib/gi18n.h>

#include "base/system.h"
#include "controls.h"
#include "datafile/targets.h"
#include "editor/board.h"
#include "editor/tree-text.h"
#include "notation/term.h"
#include "tree/edit.h"

#define MOST_STEPS 200

/* Which part of the dialog made a change. That part already shows it, so it is not updated. Consecutive
 * keystrokes in the same text field are undone together. */
typedef enum
{
  FROM_ELSEWHERE,
  FROM_BOARD,
  FROM_TEXT,
  FROM_TARGET
} Origin;

typedef enum
{
  TO_BEGIN, /* a new project */
  TO_ADD,
  TO_CHANGE,
  TO_TRY, /* on the network, without changing the data */
} Purpose;

struct _EspEditor
{
  AdwWindow parent;
  Purpose purpose;
  GtkWidget *title, *board, *text, *target, *target_label, *target_mistake;
  EspDataset *dataset; /* that the tree belongs to */
  gboolean numeric;

  GPtrArray *steps; /* EspDataset of one tree */
  guint step;
  Origin last_origin;
  EspDataset *applied; /* the tree as it was last applied; closing asks nothing while it is the current one */
  guint n_added;
  gboolean text_is_wrong, updating;
};

G_DEFINE_FINAL_TYPE (EspEditor, esp_editor, ADW_TYPE_WINDOW)

static guint applied_signal;

static const EspDataset *
get_current (EspEditor *self)
{
  return g_ptr_array_index (self->steps, self->step);
}

/* If inner nodes have targets too, the target field edits that of the selected node. */
static guint
get_targeted_node (EspEditor *self)
{
  return self->dataset->inner_targets && self->purpose != TO_TRY
             ? esp_board_get_selected (ESP_BOARD (self->board))
             : get_current (self)->nodes->len - 1;
}

static void
update_actions (EspEditor *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const gboolean whole = !self->text_is_wrong && !gtk_widget_get_visible (self->target_mistake);

  gtk_widget_action_set_enabled (widget, "editor.undo", self->step > 0 || self->text_is_wrong);
  gtk_widget_action_set_enabled (widget, "editor.redo", self->step + 1 < self->steps->len);
  gtk_widget_action_set_enabled (widget, "editor.apply", whole);
  gtk_widget_action_set_enabled (widget, "editor.add-more", whole);
}

static void
show_target (EspEditor *self)
{
  const EspTree tree = esp_dataset_get_tree (get_current (self), 0);
  const guint node = MIN (get_targeted_node (self), esp_tree_root (&tree));
  const char *target = esp_tree_get_target (&tree, node);

  if (self->updating)
    return;
  self->updating = TRUE;
  gtk_editable_set_text (GTK_EDITABLE (self->target), target != NULL ? target : "");
  self->updating = FALSE;
  gtk_label_set_text (GTK_LABEL (self->target_label),
                      node == esp_tree_root (&tree) ? _ ("Target") : _ ("Target of the Selected Node"));
  gtk_widget_set_visible (self->target_mistake, FALSE);
  update_actions (self);
}

static void
on_selected (EspEditor *self)
{
  if (!self->updating && self->last_origin == FROM_TARGET)
    self->last_origin = FROM_ELSEWHERE;
  show_target (self);
}

static void
show (EspEditor *self, Origin origin)
{
  EspBoard *board = ESP_BOARD (self->board);

  self->updating = TRUE;
  if (origin != FROM_BOARD)
    esp_board_set_tree (board, get_current (self),
                        origin == FROM_TARGET ? esp_board_get_selected (board) : ESP_NONE);
  if (origin != FROM_TEXT && (origin != FROM_TARGET || self->dataset->inner_targets))
    {
      esp_tree_text_set_tree (ESP_TREE_TEXT (self->text), get_current (self));
      self->text_is_wrong = FALSE;
    }
  self->updating = FALSE;
  self->last_origin = origin;
  if (origin != FROM_TARGET)
    show_target (self);
  update_actions (self);
}

static void
take_step (EspEditor *self, const EspDataset *tree, Origin origin)
{
  const gboolean goes_on = origin == self->last_origin && origin != FROM_BOARD;

  g_ptr_array_set_size (self->steps, (int) self->step + !goes_on);
  g_ptr_array_add (self->steps, esp_dataset_ref (tree));
  if (self->steps->len > MOST_STEPS)
    g_ptr_array_remove_index (self->steps, 0);
  self->step = self->steps->len - 1;
  show (self, origin);
}

static void
on_edited (EspEditor *self, const EspDataset *tree)
{
  take_step (self, tree, FROM_BOARD);
}

static void
on_typed (EspEditor *self, const EspDataset *typed)
{
  self->text_is_wrong = typed == NULL;
  update_actions (self);
  if (typed == NULL)
    return;

  /* Take the targets from the tree as it was before this typing began. While it is half typed, its shape may
   * not match. */
  const EspTree tree = esp_dataset_get_tree (typed, 0);
  const EspTree before = esp_dataset_get_tree (
      g_ptr_array_index (self->steps, self->step - (self->last_origin == FROM_TEXT)), 0);
  g_autoptr (EspDataset) whole = esp_names_count (typed->targets) > 0
                                     ? esp_dataset_ref (typed)
                                     : esp_edit_inherit_targets (&tree, &before);
  take_step (self, whole, FROM_TEXT);
}

static void
on_target_typed (EspEditor *self)
{
  g_autoptr (GError) error = NULL;

  if (self->updating)
    return;

  const EspTree tree = esp_dataset_get_tree (get_current (self), 0);
  g_autofree char *target = esp_target_read_typed (gtk_editable_get_text (GTK_EDITABLE (self->target)),
                                                   self->dataset, self->numeric, &error);
  gtk_label_set_text (GTK_LABEL (self->target_mistake), error != NULL ? error->message : "");
  gtk_widget_set_visible (self->target_mistake, error != NULL);
  update_actions (self);
  if (target == NULL)
    return;

  g_autoptr (EspDataset) edited =
      esp_edit_set_target (&tree, get_targeted_node (self), *target != '\0' ? target : NULL);
  take_step (self, edited, FROM_TARGET);
}

static void
travel (GtkWidget *widget, const char *action, GVariant *parameter)
{
  EspEditor *self = ESP_EDITOR (widget);

  esp_board_finish_renaming (ESP_BOARD (self->board));
  if (g_str_equal (action, "editor.redo"))
    self->step = MIN (self->step + 1, self->steps->len - 1);
  else if (self->step > 0 && (!self->text_is_wrong || self->last_origin == FROM_TEXT))
    self->step--;
  show (self, FROM_ELSEWHERE);
}

static void
mark_applied (EspEditor *self)
{
  g_clear_pointer (&self->applied, esp_dataset_unref);
  self->applied = esp_dataset_ref (get_current (self));
}

static void
apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  EspEditor *self = ESP_EDITOR (widget);

  esp_board_finish_renaming (ESP_BOARD (self->board));
  mark_applied (self);
  g_signal_emit (self, applied_signal, 0, self->applied);
  if (g_str_equal (action, "editor.apply"))
    {
      gtk_window_destroy (GTK_WINDOW (self));
      return;
    }
  self->n_added++;
  self->last_origin = FROM_ELSEWHERE;

  g_autofree char *count =
      g_strdup_printf (ngettext ("%u tree added", "%u trees added", self->n_added), self->n_added);
  adw_window_title_set_subtitle (ADW_WINDOW_TITLE (self->title), count);
}

static void
on_discard_answered (gpointer editor, const char *answer)
{
  if (g_str_equal (answer, "discard"))
    gtk_window_destroy (editor);
}

static gboolean
esp_editor_close_request (GtkWindow *window)
{
  EspEditor *self = ESP_EDITOR (window);

  esp_board_finish_renaming (ESP_BOARD (self->board));
  if (get_current (self) == self->applied && !self->text_is_wrong)
    return FALSE;

  const EspResponse responses[] = { { "keep", _ ("_Keep Editing") },
                                    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                                    { NULL } };
  esp_ask (window, _ ("Discard the Changes?"),
           self->purpose == TO_TRY ? _ ("The network has not seen your changes to this tree.")
                                   : _ ("Your changes to this tree have not been added to the data."),
           responses, on_discard_answered);
  return TRUE;
}

static void
esp_editor_finalize (GObject *object)
{
  EspEditor *self = ESP_EDITOR (object);

  g_ptr_array_unref (self->steps);
  g_clear_pointer (&self->dataset, esp_dataset_unref);
  g_clear_pointer (&self->applied, esp_dataset_unref);
  G_OBJECT_CLASS (esp_editor_parent_class)->finalize (object);
}

static void
esp_editor_class_init (EspEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_editor_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = esp_editor_close_request;
  gtk_widget_class_install_action (widget_class, "editor.undo", NULL, travel);
  gtk_widget_class_install_action (widget_class, "editor.redo", NULL, travel);
  gtk_widget_class_install_action (widget_class, "editor.apply", NULL, apply);
  gtk_widget_class_install_action (widget_class, "editor.add-more", NULL, apply);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  applied_signal = g_signal_new ("applied", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
add_shortcuts (EspEditor *self)
{
  static const char *const keys[][2] = { { ESP_PRIMARY "z", "editor.undo" },
                                         { ESP_PRIMARY "<Shift>z|" ESP_PRIMARY "y", "editor.redo" },
                                         { ESP_PRIMARY "Return", "editor.apply" } };
  GtkEventController *controller = gtk_shortcut_controller_new ();

  /* Handle these keys before the text widgets do, since those have undo histories of their own. */
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (controller),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i][0]), gtk_named_action_new (keys[i][1])));
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

static void
esp_editor_init (EspEditor *self)
{
  self->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_dataset_unref);
  gtk_widget_add_css_class (GTK_WIDGET (self), "editor");
  add_shortcuts (self);
}

static GtkWidget *
make_header (EspEditor *self)
{
  AdwHeaderBar *header = g_object_new (ADW_TYPE_HEADER_BAR, "show-end-title-buttons", FALSE,
                                       "show-start-title-buttons", FALSE, NULL);
  GtkWidget *done = esp_text_button_new (
      self->purpose == TO_BEGIN || self->purpose == TO_ADD ? _ ("Add") : _ ("Apply"),
      self->purpose == TO_TRY ? _ ("Show this tree to the network, and close (Ctrl+Enter)")
                              : _ ("Put this tree into the data, and close (Ctrl+Enter)"),
      "editor.apply");

  self->title = adw_window_title_new (gtk_window_get_title (GTK_WINDOW (self)), "");
  adw_header_bar_set_title_widget (header, self->title);
  adw_header_bar_pack_start (header,
                             esp_text_button_new (_ ("Cancel"), _ ("Close the editor"), "window.close"));
  adw_header_bar_pack_start (header,
                             esp_icon_button_new ("edit-undo-symbolic", _ ("Undo (Ctrl+Z)"), "editor.undo"));
  adw_header_bar_pack_start (
      header, esp_icon_button_new ("edit-redo-symbolic", _ ("Redo (Ctrl+Shift+Z)"), "editor.redo"));
  gtk_widget_add_css_class (done, "suggested-action");
  adw_header_bar_pack_end (header, done);
  if (self->purpose == TO_ADD)
    adw_header_bar_pack_end (
        header,
        esp_text_button_new (_ ("Add and Go On"),
                             _ ("Put this tree into the data, and keep editing it to make the next one"),
                             "editor.add-more"));
  return GTK_WIDGET (header);
}

static GtkWidget *
make_target (EspEditor *self)
{
  const char *hint = self->dataset->tree_targets                    ? _ ("A tree")
                     : self->numeric                                ? _ ("A number")
                     : esp_names_count (self->dataset->targets) > 0 ? _ ("A class")
                                                                    : _ ("A class or a number");

  self->target_label = esp_label_new (NULL, "heading");
  self->target =
      esp_explain (gtk_entry_new (), _ ("What the network should answer; leave it empty for no target"));
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->target), hint);
  self->target_mistake = esp_label_new (NULL, "error");
  g_signal_connect_swapped (self->target, "changed", G_CALLBACK (on_target_typed), self);
  return esp_box_new (GTK_ORIENTATION_VERTICAL, 6, "sheet target", self->target_label, self->target,
                      self->target_mistake, NULL);
}

static GtkWidget *
make_body (EspEditor *self)
{
  self->board = esp_board_new (self->dataset);
  self->text = esp_tree_text_new ();
  g_object_connect (self->board, "swapped-signal::edited", on_edited, self, "swapped-signal::selected",
                    on_selected, self, NULL);
  g_signal_connect_swapped (self->text, "typed", G_CALLBACK (on_typed), self);

  GtkWidget *side = esp_box_new (GTK_ORIENTATION_VERTICAL, 8, NULL, self->text, make_target (self), NULL);
  gtk_widget_set_size_request (self->board, 480, 300);
  gtk_widget_set_size_request (side, 320, -1);
  return esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "body",
                      esp_paned_new (GTK_ORIENTATION_HORIZONTAL, self->board, side), NULL);
}

/* A new tree starts as a copy of the first leaf in the data. */
static EspDataset *
make_start (const EspDataset *dataset, guint index)
{
  const EspTree tree = esp_dataset_get_tree (dataset, index != ESP_NONE ? index : 0);
  g_autofree char *label = esp_term_spell_label (&tree, 0);
  const guint root = esp_tree_root (&tree);

  return index != ESP_NONE ? esp_edit_set_target (&tree, root, esp_tree_get_target (&tree, root))
                           : esp_term_parse_label (label);
}

/* Takes @start. */
static GtkWindow *
make_editor (GtkWindow *parent, const char *title, const EspDataset *dataset, EspDataset *start,
             Purpose purpose, gboolean numeric)
{
  EspEditor *self = g_object_new (
      ESP_TYPE_EDITOR, "title", title, "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE,
      "default-width", CLAMP (gtk_widget_get_width (GTK_WIDGET (parent)) - 80, 840, 1300), "default-height",
      CLAMP (gtk_widget_get_height (GTK_WIDGET (parent)) - 120, 480, 800), NULL);

  self->dataset = esp_dataset_ref (dataset);
  self->numeric = numeric;
  self->purpose = purpose;
  g_ptr_array_add (self->steps, start);
  mark_applied (self);
  adw_window_set_content (ADW_WINDOW (self), esp_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL,
                                                          make_header (self), make_body (self), NULL));
  esp_tree_text_set_data (ESP_TREE_TEXT (self->text), dataset, purpose != TO_TRY);
  show (self, FROM_ELSEWHERE);
  gtk_widget_grab_focus (self->board);
  return GTK_WINDOW (self);
}

GtkWindow *
esp_editor_new (GtkWindow *parent, const EspDataset *dataset, guint index, gboolean numeric)
{
  g_autofree char *title =
      index == ESP_NONE ? g_strdup (_ ("New Tree")) : g_strdup_printf (_ ("Edit Tree %u"), index + 1);
  g_autoptr (EspDataset) trees =
      dataset != NULL ? esp_dataset_ref (dataset) : esp_term_parse ("p(a, q(b))", NULL);

  return make_editor (parent, title, trees, make_start (trees, dataset != NULL ? index : 0),
                      dataset == NULL     ? TO_BEGIN
                      : index == ESP_NONE ? TO_ADD
                                          : TO_CHANGE,
                      numeric);
}

/* Once the tree is changed, its old target no longer holds. */
GtkWindow *
esp_editor_new_for_trial (GtkWindow *parent, const EspDataset *dataset, const EspDataset *tree)
{
  const EspTree shown = esp_dataset_get_tree (tree, 0);
  g_autofree char *term = esp_term_to_string (&shown);

  return make_editor (parent, _ ("Reshape the Tree"), dataset, esp_term_parse (term, NULL), TO_TRY, FALSE);
}
