/* The picture in the tree editor, with the commands that add, rename, move and delete nodes. */
#include <glib/gi18n.h>

#include "base/system.h"
#include "base/text.h"
#include "controls.h"
#include "editor/board-private.h"
#include "notation/term.h"
#include "scene/tree/tree-figure.h"
#include "tree/reshape.h"

#define MOST_SYMBOLS 10
#define ENTRY_WIDTH 120
#define ENTRY_HEIGHT 34

G_DEFINE_FINAL_TYPE (EspBoard, esp_board, ADW_TYPE_BIN)

static guint edited_signal, selected_signal;

guint
esp_board_get_selected (EspBoard *self)
{
  const EspRef selected = esp_canvas_get_view (self->canvas).selected;

  return selected.kind != ESP_REF_NONE ? selected.node : esp_tree_root (&self->tree);
}

EspBox
esp_board_locate (EspBoard *self, guint node)
{
  const EspFigure *figure = esp_canvas_get_figure (self->canvas);
  EspBox box = { 0 };

  figure->kind->locate (figure, (EspRef){ ESP_REF_NODE, node }, &box);
  return box;
}

static void
on_selected (EspBoard *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const guint node = esp_board_get_selected (self), parent = self->tree.nodes[node].parent;

  gtk_widget_action_set_enabled (widget, "board.add-sibling", parent != ESP_NONE);
  gtk_widget_action_set_enabled (widget, "board.delete", parent != ESP_NONE);
  g_signal_emit (self, selected_signal, 0);
}

void
esp_board_set_tree (EspBoard *self, const EspDataset *tree, guint selected)
{
  g_autoptr (EspDataset) old = self->dataset;

  self->dataset = esp_dataset_ref (tree);
  self->tree = esp_dataset_get_tree (tree, 0);
  self->drag = (EspBoardDrag){ ESP_NONE };
  self->renamed = ESP_NONE;
  gtk_widget_set_visible (self->entry, FALSE);

  g_autoptr (EspFigure) figure =
      esp_tree_figure_new_with_targets (&self->tree, &(EspTreeStyle){ ESP_ORIENT_DOWN });
  figure->bounds = esp_box_grow (figure->bounds, 14); /* room to drop beside the outermost nodes */
  esp_canvas_set_figure (self->canvas, figure);
  esp_canvas_set_selected (self->canvas,
                           (EspRef){ ESP_REF_NODE, MIN (selected, esp_tree_root (&self->tree)) });
  on_selected (self);
}

void
esp_board_commit (EspBoard *self, EspDataset *edited, guint selected, const GError *error)
{
  g_autoptr (EspDataset) tree = edited;

  if (tree == NULL)
    {
      esp_show_error (GTK_WIDGET (self), _ ("This Change Is Not Possible"), error->message);
      return;
    }
  esp_board_set_tree (self, tree, selected);
  g_signal_emit (self, edited_signal, 0, tree);
}

void
esp_board_move (EspBoard *self, guint node, EspSlot to)
{
  g_autoptr (GError) error = NULL;
  EspDataset *edited = esp_edit_move (&self->tree, node, to, &node, &error);

  esp_board_commit (self, edited, node, error);
}

static void
rename_node (EspBoard *self, guint node, const char *text)
{
  g_autoptr (EspDataset) leaf = esp_term_parse_label (text);
  g_autofree char *before = esp_term_spell_label (&self->tree, node);
  const EspTree model = esp_dataset_get_tree (leaf, 0);

  if (!g_str_equal (before, text))
    esp_board_commit (self, esp_edit_rename (&self->tree, node, &model), node, NULL);
}

static void
close_entry (EspBoard *self)
{
  const gboolean had_focus = gtk_widget_get_focus_child (self->entry) != NULL;

  self->renamed = ESP_NONE;
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  gtk_widget_set_visible (self->entry, FALSE);
}

void
esp_board_finish_renaming (EspBoard *self)
{
  const guint node = self->renamed;

  if (node == ESP_NONE)
    return;
  close_entry (self);
  rename_node (self, node, gtk_editable_get_text (GTK_EDITABLE (self->entry)));
}

/* @typed: (nullable): the beginning of the new name. */
static void
begin_renaming (EspBoard *self, const char *typed)
{
  GtkWidget *canvas = GTK_WIDGET (self->canvas);
  const guint node = esp_board_get_selected (self);
  const EspPoint at = esp_transform_point (esp_canvas_get_transform (self->canvas),
                                           esp_box_centre (esp_board_locate (self, node)));
  g_autofree char *label = esp_term_spell_label (&self->tree, node);

  gtk_widget_set_margin_start (
      self->entry,
      (int) MAX (MIN (at.x - ENTRY_WIDTH / 2.0, gtk_widget_get_width (canvas) - ENTRY_WIDTH), 0));
  gtk_widget_set_margin_top (
      self->entry,
      (int) MAX (MIN (at.y - ENTRY_HEIGHT / 2.0, gtk_widget_get_height (canvas) - ENTRY_HEIGHT), 0));
  gtk_editable_set_text (GTK_EDITABLE (self->entry), typed != NULL ? typed : label);
  gtk_widget_set_visible (self->entry, TRUE);
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->entry));
  gtk_editable_select_region (GTK_EDITABLE (self->entry), typed != NULL ? -1 : 0, -1);
  self->renamed = node;
}

static void
add_node (EspBoard *self, const char *action)
{
  const EspRef selected = esp_canvas_get_view (self->canvas).selected;
  guint node = esp_board_get_selected (self);
  g_autoptr (EspDataset) leaf = esp_term_parse_label ("a");
  g_autoptr (GError) error = NULL;
  const EspTree scion = esp_dataset_get_tree (leaf, 0);
  EspSlot slot = { node, selected.kind == ESP_REF_NIL ? (guint) selected.unit
                                                      : esp_tree_get_arity (&self->tree, node) };

  if (g_str_equal (action, "board.add-sibling"))
    slot = (EspSlot){ self->tree.nodes[node].parent, self->tree.nodes[node].slot + 1 };

  EspDataset *edited = g_str_equal (action, "board.add-parent")
                           ? esp_edit_add_parent (&self->tree, node, "f", &node, &error)
                           : esp_edit_add (&self->tree, slot, &scion, &node, &error);
  esp_board_commit (self, edited, node, error);
}

static void
delete_node (EspBoard *self)
{
  g_autoptr (GError) error = NULL;
  guint node = esp_board_get_selected (self);
  EspDataset *edited = esp_edit_delete (&self->tree, node, &node, &error);

  esp_board_commit (self, edited, node, error);
}

/* Left and right move the node among its siblings. Up makes it a sibling of its parent, and down a child of
 * the sibling next to it. */
static void
shift_node (EspBoard *self, EspMove way)
{
  const guint node = esp_board_get_selected (self);
  const EspNode *nodes = self->tree.nodes, *moved = &nodes[node];

  if (moved->parent == ESP_NONE)
    return;

  const guint before = esp_tree_previous_sibling (&self->tree, node),
              after = esp_tree_get_child (&self->tree, moved->parent, moved->slot + 1);
  const guint host = before != ESP_NONE ? before : after;
  if (way == ESP_MOVE_LEFT && moved->slot > 0)
    esp_board_move (self, node, (EspSlot){ moved->parent, moved->slot - 1 });
  else if (way == ESP_MOVE_RIGHT && esp_tree_last_child (&self->tree, moved->parent) != node)
    esp_board_move (self, node, (EspSlot){ moved->parent, moved->slot + 1 + (after != ESP_NONE) });
  else if (way == ESP_MOVE_UP && nodes[moved->parent].parent != ESP_NONE)
    esp_board_move (self, node, (EspSlot){ nodes[moved->parent].parent, nodes[moved->parent].slot + 1 });
  else if (way == ESP_MOVE_DOWN && host != ESP_NONE)
    esp_board_move (self, node,
                    (EspSlot){ host, host == before ? esp_tree_get_arity (&self->tree, host) : 0 });
}

static void
act (GtkWidget *widget, const char *action, GVariant *parameter)
{
  EspBoard *self = ESP_BOARD (widget);

  esp_board_finish_renaming (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  if (g_str_has_prefix (action, "board.add-"))
    add_node (self, action);
  else if (g_str_equal (action, "board.delete"))
    delete_node (self);
  else if (g_str_equal (action, "board.shift"))
    shift_node (self, g_variant_get_int32 (parameter));
  else if (g_str_equal (action, "board.name"))
    rename_node (self, esp_board_get_selected (self), g_variant_get_string (parameter, NULL));
  else
    begin_renaming (self, NULL);
}

static gboolean
rename_now (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  if (ESP_BOARD (widget)->renamed == ESP_NONE)
    begin_renaming (ESP_BOARD (widget), NULL);
  return G_SOURCE_REMOVE;
}

/* The entry opens one frame later, because the click is about to give the focus to the canvas. */
static gboolean
on_activated (EspBoard *self)
{
  if (esp_canvas_get_view (self->canvas).selected.kind == ESP_REF_NIL)
    add_node (self, "board.add-child");
  else
    gtk_widget_add_tick_callback (GTK_WIDGET (self), rename_now, NULL, NULL);
  return TRUE;
}

/* Typing renames the selected node. This handler runs before the canvas's, which would take + and 0 as zoom
 * keys. */
static gboolean
on_key (EspBoard *self, guint key, guint code, GdkModifierType state)
{
  const gunichar character = gdk_keyval_to_unicode (key);
  char typed[8] = "";

  if (self->renamed != ESP_NONE && key == GDK_KEY_Escape)
    close_entry (self);
  else if (self->renamed == ESP_NONE && (state & (ESP_PRIMARY_MASK | GDK_ALT_MASK)) == 0
           && g_unichar_isgraph (character) && g_unichar_to_utf8 (character, typed) > 0)
    begin_renaming (self, typed);
  else
    return FALSE;
  return TRUE;
}

static gboolean
esp_board_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (ESP_BOARD (widget)->canvas));
}

static void
esp_board_dispose (GObject *object)
{
  ESP_BOARD (object)->renamed = ESP_NONE;
  G_OBJECT_CLASS (esp_board_parent_class)->dispose (object);
  g_clear_pointer (&ESP_BOARD (object)->dataset, esp_dataset_unref);
}

static void
esp_board_class_init (EspBoardClass *klass)
{
  static const char *const commands[] = { "board.add-child", "board.add-sibling", "board.add-parent",
                                          "board.rename", "board.delete" };
  static const guint arrows[] = { [ESP_MOVE_UP] = GDK_KEY_Up,
                                  [ESP_MOVE_DOWN] = GDK_KEY_Down,
                                  [ESP_MOVE_LEFT] = GDK_KEY_Left,
                                  [ESP_MOVE_RIGHT] = GDK_KEY_Right };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_board_dispose;
  widget_class->grab_focus = esp_board_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "board");
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    gtk_widget_class_install_action (widget_class, commands[i], NULL, act);
  gtk_widget_class_install_action (widget_class, "board.shift", "i", act);
  gtk_widget_class_install_action (widget_class, "board.name", "s", act);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Insert, 0, "board.add-child", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, ESP_PRIMARY_MASK, "board.add-child", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Right, ESP_PRIMARY_MASK, "board.add-sibling",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, ESP_PRIMARY_MASK, "board.add-parent", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F2, 0, "board.rename", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "board.delete", NULL);
  for (int way = 0; way < (int) G_N_ELEMENTS (arrows); way++)
    gtk_widget_class_add_binding_action (widget_class, arrows[way], GDK_ALT_MASK, "board.shift", "i", way);

  edited_signal = g_signal_new ("edited", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_POINTER);
  selected_signal = g_signal_new ("selected", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static GtkWidget *
make_tools (void)
{
  GtkWidget *gap = g_object_new (ADW_TYPE_BIN, "hexpand", TRUE, NULL);

  return esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 6, "head",
      esp_box_new (
          GTK_ORIENTATION_HORIZONTAL, 0, "linked",
          esp_text_button_new (_ ("Add Child"), _ ("Put a new node below the selected one (Ctrl+Down)"),
                               "board.add-child"),
          esp_text_button_new (_ ("Add Sibling"), _ ("Put a new node beside the selected one (Ctrl+Right)"),
                               "board.add-sibling"),
          esp_text_button_new (_ ("Add Parent"), _ ("Put a new node above the selected one (Ctrl+Up)"),
                               "board.add-parent"),
          NULL),
      gap,
      esp_icon_button_new ("document-edit-symbolic", _ ("Rename the selected node; or just type its name"),
                           "board.rename"),
      esp_icon_button_new ("user-trash-symbolic", _ ("Delete the selected node and all below it (Delete)"),
                           "board.delete"),
      NULL);
}

static GtkWidget *
make_overlay (EspBoard *self)
{
  GtkWidget *overlay = gtk_overlay_new ();
  GtkEventController *focus = gtk_event_controller_focus_new (), *keys = gtk_event_controller_key_new ();

  self->entry = g_object_new (GTK_TYPE_ENTRY, "visible", FALSE, "halign", GTK_ALIGN_START, "valign",
                              GTK_ALIGN_START, "xalign", 0.5, "width-chars", 4, "max-width-chars", 4,
                              "width-request", ENTRY_WIDTH, NULL);
  esp_explain (self->entry, _ ("The node’s symbol; values follow in braces, as in f{0.5}"));
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (esp_board_finish_renaming), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (esp_board_finish_renaming), self);
  gtk_widget_add_controller (self->entry, focus);

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (overlay, keys);
  gtk_overlay_set_child (GTK_OVERLAY (overlay), GTK_WIDGET (self->canvas));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->entry);
  return overlay;
}

static void
esp_board_init (EspBoard *self)
{
  self->renamed = ESP_NONE;
  self->canvas = ESP_CANVAS (esp_canvas_new ());
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("The tree that is being edited"), -1);
  g_object_connect (self->canvas, "swapped-signal::selected", on_selected, self, "swapped-signal::activated",
                    on_activated, self, NULL);
  esp_board_connect_drag (self);
  adw_bin_set_child (ADW_BIN (self), esp_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL, make_tools (),
                                                  make_overlay (self), NULL));
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class (GTK_WIDGET (self), "sheet");
}

static GtkWidget *
make_symbol_button (const EspTree *tree, guint node)
{
  g_autofree char *label = esp_term_spell_label (tree, node), *shown = esp_shorten (label, 10);
  GtkWidget *button = esp_text_button_new (shown, _ ("Give the selected node this symbol"), NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", label);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "board.name");
  return button;
}

/* Makes buttons for the most frequent symbols. Each takes its label from the first node with that symbol, so
 * that it includes values if the symbol has any. */
static GtkWidget *
make_symbols (const EspDataset *like)
{
  const guint n_symbols = esp_names_count (like->symbols);
  const EspTree all = { like, (const EspNode *) like->nodes->data, like->nodes->len };
  g_autofree guint *counts = g_new0 (guint, n_symbols), *firsts = g_new0 (guint, n_symbols);
  GtkWidget *row = esp_box_new (GTK_ORIENTATION_HORIZONTAL, 4, "symbols", NULL);

  for (guint node = all.n_nodes; node-- > 0;)
    {
      counts[all.nodes[node].symbol] += *esp_tree_get_symbol (&all, node) != '\0';
      firsts[all.nodes[node].symbol] = node;
    }
  for (guint n = 0; n < MOST_SYMBOLS; n++)
    {
      guint best = 0;

      for (guint symbol = 1; symbol < n_symbols; symbol++)
        best = counts[symbol] > counts[best] ? symbol : best;
      if (counts[best] == 0)
        break;
      counts[best] = 0;
      gtk_box_append (GTK_BOX (row), make_symbol_button (&all, firsts[best]));
    }
  gtk_widget_set_halign (row, GTK_ALIGN_CENTER);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", row, "vscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

GtkWidget *
esp_board_new (const EspDataset *like)
{
  AdwBin *self = g_object_new (ESP_TYPE_BOARD, NULL);
  GtkWidget *hint = esp_label_new (_ ("Type to name the selected node. Drag a node to move its subtree."),
                                   "dim-label caption hint");

  ESP_BOARD (self)->likes_pairs = like->fan_out == 2 && !esp_dataset_has_inner_labels (like);
  g_object_set (hint, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, NULL);
  gtk_box_append (GTK_BOX (adw_bin_get_child (self)), make_symbols (like));
  gtk_box_append (GTK_BOX (adw_bin_get_child (self)), hint);
  return GTK_WIDGET (self);
}
