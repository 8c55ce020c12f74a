/* The controls below the Decoding view, which change a code before it is decoded: bars to drag, noise, and a
 * blend with another tree's code. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"
#include "notation/term.h"
#include "scene/network/decoding-figures.h"
#include "session/view-state.h"
#include "term-entry.h"
#include "workbench/parts.h"

#define BARS_HEIGHT 64
#define GREATEST_NOISE 2.0
#define NUDGE 0.1f

typedef struct
{
  EspWorkbench *workbench;
  EspSession *session;
  GtkWidget *bars, *noise, *blend, *other, *restore;
  guint held; /* the bar that is being dragged */
} Editor;

static Editor *
editor_of (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), "editor");
}

static void
update (GtkWidget *widget)
{
  const Editor *self = editor_of (widget);
  const EspSubject *subject = esp_workbench_get_subject (self->workbench);
  const EspViewKind *view = esp_workbench_get_view (self->workbench, ESP_PANE_NETWORK);
  const gboolean decoding = view != NULL && g_str_equal (view->name, "decoding") && subject->decoding != NULL;

  gtk_widget_set_visible (widget, decoding);
  if (!decoding)
    return;

  g_autoptr (EspFigure) bars = esp_code_bars_figure_new (subject);
  esp_canvas_set_figure (ESP_CANVAS (self->bars), bars);
  gtk_widget_set_sensitive (self->restore, subject->edited);
}

static void
show_view (GtkWidget *widget)
{
  const Editor *self = editor_of (widget);
  g_auto (EspCodeEdit) edit = esp_view_state_get_code_edit (esp_session_get_views (self->session));

  gtk_range_set_value (GTK_RANGE (self->noise), edit.noise);
  gtk_range_set_value (GTK_RANGE (self->blend), edit.blend);
  if (edit.other != NULL)
    esp_term_entry_set_tree (ESP_TERM_ENTRY (self->other), edit.other);
}

static void
set_other (GtkWidget *widget, const EspDataset *other)
{
  const EspTree tree = esp_dataset_get_tree (other, 0);
  g_autofree char *term = esp_term_to_string (&tree);

  esp_session_set_view (editor_of (widget)->session, "other", term);
}

/* Until the user types a tree to blend with, the next tree of the data is used. */
static void
suggest_other (GtkWidget *widget)
{
  EspSession *session = editor_of (widget)->session;
  EspSet set;
  guint index;

  esp_session_get_example (session, &set, &index);

  const EspDataset *trees = esp_session_get_data (session)->sets[set];
  const EspTree next = esp_dataset_get_tree (trees, (index + 1) % trees->n_trees);
  g_autoptr (EspDataset) other = esp_tree_extract (&next, esp_tree_root (&next));
  set_other (widget, other);
}

static gboolean
on_slide (GtkWidget *widget, GtkScrollType scroll, double value, GtkWidget *slider)
{
  const Editor *self = editor_of (widget);
  const double amount = round (100 * CLAMP (value, 0, slider == self->noise ? GREATEST_NOISE : 1)) / 100;

  if (slider == self->blend && esp_session_get_view (self->session, "other") == NULL)
    suggest_other (widget);
  esp_session_set_view (self->session, slider == self->noise ? "noise" : "blend",
                        amount > 0 ? esp_numeral_exact (amount).text : NULL);
  return TRUE;
}

static gboolean
on_drag (GtkWidget *widget, EspDragPhase phase, const EspPoint *point, EspCanvas *canvas)
{
  Editor *self = editor_of (widget);
  guint unit;
  float value;

  if (!esp_code_bars_pick (esp_canvas_get_figure (canvas), esp_canvas_get_view (canvas).visible, *point,
                           &unit, &value))
    return FALSE;
  if (phase == ESP_DRAG_BEGIN)
    self->held = unit;
  esp_workbench_set_code_entry (self->workbench, self->held, value);
  return TRUE;
}

static gboolean
on_key (GtkWidget *widget, guint key)
{
  const Editor *self = editor_of (widget);
  const EspRef bar = esp_canvas_get_view (ESP_CANVAS (self->bars)).selected;
  const EspDecoding *decoding = esp_workbench_get_subject (self->workbench)->decoding;

  if (decoding == NULL)
    return FALSE;

  const EspDecodingStep *root = esp_decoding_get_step (decoding, 0);

  if ((key != GDK_KEY_Up && key != GDK_KEY_Down) || bar.kind != ESP_REF_ITEM || bar.unit >= root->width)
    return FALSE;
  esp_workbench_set_code_entry (self->workbench, (guint) bar.unit,
                                esp_decoding_get_floats (decoding, root->code)[bar.unit]
                                    + (key == GDK_KEY_Up ? NUDGE : -NUDGE));
  return TRUE;
}

static void
restore (GtkWidget *widget)
{
  const Editor *self = editor_of (widget);

  esp_session_set_view (self->session, "noise", NULL);
  esp_session_set_view (self->session, "blend", NULL);
  esp_workbench_set_code_entry (self->workbench, ESP_NONE, 0);
}

static GtkWidget *
make_slider (GtkWidget *widget, double greatest, const char *tooltip)
{
  GtkWidget *slider = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 0, greatest, 0.05);

  gtk_widget_set_hexpand (slider, TRUE);
  g_signal_connect_swapped (slider, "change-value", G_CALLBACK (on_slide), widget);
  return esp_explain (slider, tooltip);
}

GtkWidget *
esp_code_editor_new (EspWorkbench *workbench)
{
  Editor *self = g_new (Editor, 1);
  GtkWidget *widget = esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "footer", NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  *self = (Editor){ workbench,
                    esp_workbench_get_session (workbench),
                    esp_canvas_new (),
                    make_slider (widget, GREATEST_NOISE,
                                 _ ("Add noise to the code, and see what still comes back")),
                    make_slider (widget, 1, _ ("Slide the code toward that of another tree")),
                    esp_term_entry_new (),
                    esp_icon_button_new ("edit-undo-symbolic", _ ("Back to the tree’s own code"), NULL) };
  g_object_set (self->bars, "height-request", BARS_HEIGHT, "vexpand", FALSE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->bars), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("The code that is decoded. The up and down keys change an entry"), -1);
  gtk_widget_set_size_request (self->other, 280, -1);

  GtkWidget *toward =
      g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("Blend"), "has-frame", FALSE, "direction", GTK_ARROW_UP,
                    "tooltip-text", _ ("Type the other tree"), "popover",
                    g_object_new (GTK_TYPE_POPOVER, "child", self->other, NULL), NULL);
  gtk_box_append (GTK_BOX (widget), self->bars);
  gtk_box_append (GTK_BOX (widget),
                  esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, "tools", gtk_label_new (_ ("Noise")),
                               self->noise, toward, self->blend, self->restore, NULL));
  g_object_set (widget, "visible", FALSE, "hexpand", TRUE, NULL);
  g_object_set_data_full (G_OBJECT (widget), "editor", self, g_free);

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (self->bars, keys);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), widget);
  g_signal_connect_swapped (self->bars, "drag", G_CALLBACK (on_drag), widget);
  g_signal_connect_swapped (self->other, "typed", G_CALLBACK (set_other), widget);
  g_signal_connect_swapped (self->restore, "clicked", G_CALLBACK (restore), widget);
  g_signal_connect_object (self->session, "view-changed", G_CALLBACK (show_view), widget, G_CONNECT_SWAPPED);
  g_signal_connect_object (workbench, "shown", G_CALLBACK (update), widget, G_CONNECT_SWAPPED);
  show_view (widget);
  return widget;
}
