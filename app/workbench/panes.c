/* Lays out the workbench's panes, and maximises or folds them away. */
#include "workbench/panes.h"

#include <glib/gi18n.h>

#include "base/system.h"
#include "controls.h"
#include "scene/lab/drawing.h"
#include "scene/molecule/molecule-figure.h"
#include "scene/plot/plot.h"
#include "session/view-state.h"

/* The column's share of the width: as a rule; where the tree's pane has much to show; in a presentation; and
 * in one that has only the plain tree there. */
#define COLUMN_SHARE 0.27
#define WIDE_COLUMN_SHARE 0.42
#define PRESENTED_COLUMN_SHARE 0.31
#define NARROW_COLUMN_SHARE 0.22

/* The tree's share of the column's height, in the first two cases. */
#define TREE_SHARE 0.43
#define WIDE_TREE_SHARE 0.5
#define LEAST_COLUMN_WIDTH 290

/* On a lower page, the inspector takes the place of the plots. */
#define TALL_PAGE 880

static const char *const names[ESP_N_PANES] = { "tree", "network", "error", "score" };
static const char *const keys[ESP_N_PANES] = { "tree-pane", "network-pane", "error-pane", "score-pane" };

typedef struct
{
  EspWorkbench *workbench;
  GtkWidget *across, *column, *lower, *plots, *inspector, *inspector_button;
  GtkWidget *maximise_buttons[ESP_N_PANES];
  GSimpleActionGroup *actions;
  gboolean trained_lately; /* since the presentation began, or the project was opened */
  double column_share;     /* that the divider was last moved to */
} Panes;

static Panes *
get_panes (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), "panes");
}

static EspSession *
get_session (const Panes *self)
{
  return esp_workbench_get_session (self->workbench);
}

static GtkWidget *
get_panel (const Panes *self, EspPane pane)
{
  return GTK_WIDGET (esp_workbench_get_panel (self->workbench, pane));
}

static const EspFigure *
get_figure (const Panes *self, EspPane pane)
{
  return esp_canvas_get_figure (esp_panel_get_canvas (ESP_PANEL (get_panel (self, pane))));
}

static gboolean
is_presenting (const Panes *self)
{
  GtkRoot *window = gtk_widget_get_root (self->across);

  return window != NULL && gtk_widget_has_css_class (GTK_WIDGET (window), "presenting");
}

static gboolean
view_is (const Panes *self, const char *key, const char *value)
{
  return g_strcmp0 (esp_session_get_view (get_session (self), key), value) == 0;
}

static gboolean
is_named (const Panes *self, EspPane pane)
{
  return !view_is (self, esp_view_key_of_pane (pane), NULL);
}

/* A presentation gives all the room to the network. It shows the tree only as a molecule or a drawing, or in
 * a lesson, whose text may speak of it. It shows the plots after training, and any pane whose view is named.
 */
static gboolean
is_needed (const Panes *self, EspPane pane)
{
  const EspFigure *figure = get_figure (self, pane), *tree = get_figure (self, ESP_PANE_TREE);
  const EspViewKind *network = esp_workbench_get_view (self->workbench, ESP_PANE_NETWORK);

  if (pane == ESP_PANE_NETWORK)
    return TRUE;
  if (pane == ESP_PANE_TREE)
    return !is_presenting (self) || is_named (self, pane) || network == NULL
           || (!network->draws_tree && !view_is (self, "lesson", NULL)) || esp_figure_is_molecule (tree)
           || esp_figure_is_drawing (tree);
  if (figure == NULL || esp_figure_is_message (figure))
    return is_named (self, pane) && !is_presenting (self)
           && esp_workbench_get_view (self->workbench, pane) != NULL;
  return !is_presenting (self) || is_named (self, pane) || self->trained_lately;
}

static EspPane
get_maximised (const Panes *self)
{
  EspPane pane = 0;

  while (pane < ESP_N_PANES && !view_is (self, "maximise", names[pane]))
    pane++;
  return pane;
}

static gboolean
is_open (const Panes *self, EspPane pane)
{
  return view_is (self, keys[pane], "yes") || (!view_is (self, keys[pane], "no") && is_needed (self, pane));
}

/* Moves the divider only when the share that the column deserves changes, so that the user can drag it. GTK
 * keeps the proportions when the window changes size. */
static void
place_dividers (Panes *self)
{
  const EspFigure *tree = get_figure (self, ESP_PANE_TREE);
  const int width = gtk_widget_get_width (self->across), height = gtk_widget_get_height (self->across);
  const gboolean wide =
      tree != NULL && (esp_figure_is_molecule (tree) || view_is (self, "tree-view", "answers"));
  const EspViewKind *view = esp_workbench_get_view (self->workbench, ESP_PANE_TREE);
  const gboolean narrow =
      is_presenting (self) && !gtk_widget_get_visible (self->lower) && view == esp_view_find ("tree", NULL);
  const double share = wide                   ? WIDE_COLUMN_SHARE
                       : narrow               ? NARROW_COLUMN_SHARE
                       : is_presenting (self) ? PRESENTED_COLUMN_SHARE
                                              : COLUMN_SHARE;

  if (width == 0 || share == self->column_share || !gtk_widget_get_visible (self->column))
    return;
  gtk_paned_set_position (GTK_PANED (self->across), (int) (width * (1 - share)));
  gtk_paned_set_position (GTK_PANED (self->column), (int) (height * (wide ? WIDE_TREE_SHARE : TREE_SHARE)));
  self->column_share = share;
}

static void
arrange (GtkWidget *widget)
{
  Panes *self = get_panes (widget);
  const gboolean presenting = is_presenting (self);
  const gboolean inspecting =
      gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->inspector_button))
      && (!presenting || esp_workbench_get_selected (self->workbench).kind == ESP_REF_NEURON);
  const EspPane maximised = get_maximised (self);
  gboolean shown[ESP_N_PANES], any = FALSE;

  self->trained_lately = presenting && (self->trained_lately || esp_session_is_running (get_session (self)));
  for (EspPane pane = 0; pane < ESP_N_PANES; pane++)
    {
      const gboolean displaced =
          pane >= ESP_PANE_ERROR && inspecting && gtk_widget_get_height (widget) < TALL_PAGE;

      shown[pane] = maximised < ESP_N_PANES ? pane == maximised : is_open (self, pane) && !displaced;
      any |= shown[pane];
    }
  shown[ESP_PANE_NETWORK] |= !any;
  for (EspPane pane = 0; pane < ESP_N_PANES; pane++)
    {
      GtkWidget *button = self->maximise_buttons[pane];

      gtk_widget_set_visible (get_panel (self, pane), shown[pane]);
      g_simple_action_set_state (
          G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), names[pane])),
          g_variant_new_boolean (shown[pane]));
      if (gtk_widget_has_css_class (button, "restore") == (pane == maximised))
        continue;
      esp_set_style (button, "restore", pane == maximised);
      gtk_button_set_icon_name (GTK_BUTTON (button),
                                pane == maximised ? "view-restore-symbolic" : "view-fullscreen-symbolic");
      esp_explain (button,
                   pane == maximised ? _ ("Show the other panes again") : _ ("Give this pane all the room"));
    }
  gtk_widget_set_visible (self->inspector, inspecting);
  gtk_widget_set_visible (self->plots, shown[ESP_PANE_ERROR] || shown[ESP_PANE_SCORE]);
  gtk_widget_set_visible (self->lower, inspecting || gtk_widget_get_visible (self->plots));
  gtk_widget_set_visible (self->column, shown[ESP_PANE_TREE] || gtk_widget_get_visible (self->lower));
  place_dividers (self);
}

static void
on_opened (GtkWidget *widget)
{
  get_panes (widget)->trained_lately = FALSE;
}

static void
on_realize (GtkWidget *widget)
{
  g_signal_connect_object (gtk_widget_get_root (widget), "notify::css-classes", G_CALLBACK (arrange), widget,
                           G_CONNECT_SWAPPED);
}

static gboolean
on_resized (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  arrange (widget);
  return G_SOURCE_REMOVE;
}

/* The size changes while GTK allocates, when nothing may be shown or hidden; so this waits for the next
 * frame. */
static void
on_range_changed (GtkWidget *widget)
{
  gtk_widget_add_tick_callback (widget, on_resized, NULL, NULL);
}

static void
on_toggled (GSimpleAction *action, GVariant *state, Panes *self)
{
  for (EspPane pane = 0; pane < ESP_N_PANES; pane++)
    if (g_str_equal (g_action_get_name (G_ACTION (action)), names[pane]))
      {
        const gboolean wanted = g_variant_get_boolean (state);

        if (wanted && pane >= ESP_PANE_ERROR && gtk_widget_get_height (self->across) < TALL_PAGE)
          gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->inspector_button), FALSE);
        esp_session_set_view (get_session (self), keys[pane],
                              !wanted                  ? "no"
                              : is_needed (self, pane) ? NULL
                                                       : "yes");
        esp_session_set_view (get_session (self), "maximise", NULL);
      }
}

/* With the parameter -1, it is the pane that has the focus, or else the network's. */
static void
on_maximise (GSimpleAction *action, GVariant *parameter, Panes *self)
{
  int chosen = g_variant_get_int32 (parameter);

  for (EspPane pane = 0; pane < ESP_N_PANES && chosen < 0; pane++)
    if ((gtk_widget_get_state_flags (get_panel (self, pane)) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0)
      chosen = (int) pane;
  esp_session_set_view (get_session (self), "maximise",
                        get_maximised (self) < ESP_N_PANES
                            ? NULL
                            : names[chosen >= 0 && chosen < ESP_N_PANES ? chosen : ESP_PANE_NETWORK]);
}

static void
add_shortcut (GtkEventController *controller, const char *trigger, const char *action, GVariant *argument)
{
  GtkShortcut *shortcut =
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger), gtk_named_action_new (action));

  gtk_shortcut_set_arguments (shortcut, argument);
  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), shortcut);
}

static void
add_actions (Panes *self)
{
  g_autoptr (GSimpleAction) maximise = g_simple_action_new ("maximise", G_VARIANT_TYPE_INT32);
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  self->actions = g_simple_action_group_new ();
  g_signal_connect (maximise, "activate", G_CALLBACK (on_maximise), self);
  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (maximise));
  add_shortcut (shortcuts, ESP_PRIMARY "m", "panes.maximise", g_variant_new_int32 (-1));
  for (EspPane pane = 0; pane < ESP_N_PANES; pane++)
    {
      g_autoptr (GSimpleAction) toggle =
          g_simple_action_new_stateful (names[pane], NULL, g_variant_new_boolean (TRUE));
      g_autofree char *name = g_strconcat ("panes.", names[pane], NULL),
                      *trigger = g_strdup_printf (ESP_PRIMARY "%u", pane + 1);
      g_autofree char *detailed = g_strdup_printf ("panes.maximise(%u)", pane);

      g_signal_connect (toggle, "change-state", G_CALLBACK (on_toggled), self);
      g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (toggle));
      add_shortcut (shortcuts, trigger, name, NULL);
      self->maximise_buttons[pane] =
          esp_icon_button_new ("view-fullscreen-symbolic", _ ("Give this pane all the room"), detailed);
      esp_panel_add_tool (ESP_PANEL (get_panel (self, pane)), self->maximise_buttons[pane]);
    }
  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (shortcuts), GTK_SHORTCUT_SCOPE_MANAGED);
  gtk_widget_add_controller (GTK_WIDGET (self->workbench), shortcuts);
  gtk_widget_insert_action_group (GTK_WIDGET (self->workbench), "panes", G_ACTION_GROUP (self->actions));
}

static void
panes_free (gpointer data)
{
  g_object_unref (((Panes *) data)->actions);
  g_free (data);
}

GtkWidget *
esp_panes_new (EspWorkbench *workbench, GtkWidget *timeline, GtkWidget *inspector,
               GtkWidget *inspector_button)
{
  Panes *self = g_new0 (Panes, 1);

  *self = (Panes){ workbench, .inspector = inspector, .inspector_button = inspector_button };
  self->plots = esp_box_new (GTK_ORIENTATION_VERTICAL, 8, NULL, get_panel (self, ESP_PANE_ERROR),
                             get_panel (self, ESP_PANE_SCORE), NULL);
  self->lower = esp_box_new (GTK_ORIENTATION_VERTICAL, 8, NULL, inspector, self->plots, NULL);
  self->column = esp_paned_new (GTK_ORIENTATION_VERTICAL, get_panel (self, ESP_PANE_TREE), self->lower);
  self->across = esp_paned_new (GTK_ORIENTATION_HORIZONTAL, get_panel (self, ESP_PANE_NETWORK), self->column);
  gtk_box_set_homogeneous (GTK_BOX (self->plots), TRUE);
  gtk_widget_set_size_request (self->column, LEAST_COLUMN_WIDTH, -1);
  gtk_widget_set_vexpand (inspector, TRUE);
  add_actions (self);

  GtkWidget *widget = esp_box_new (GTK_ORIENTATION_VERTICAL, 4, NULL, self->across, timeline, NULL);
  g_object_set_data_full (G_OBJECT (widget), "panes", self, panes_free);
  g_signal_connect (widget, "realize", G_CALLBACK (on_realize), NULL);
  g_signal_connect_object (self->across, "notify::max-position", G_CALLBACK (on_range_changed), widget,
                           G_CONNECT_SWAPPED);
  g_object_connect (get_session (self), "swapped-object-signal::view-changed", arrange, widget,
                    "swapped-object-signal::opened", on_opened, widget, NULL);
  g_signal_connect_object (workbench, "shown", G_CALLBACK (arrange), widget, G_CONNECT_SWAPPED);
  g_signal_connect_object (inspector_button, "toggled", G_CALLBACK (arrange), widget, G_CONNECT_SWAPPED);
  arrange (widget);
  return widget;
}

GtkWidget *
esp_panes_menu_new (void)
{
  const char *const titles[ESP_N_PANES] = { _ ("Tree"), _ ("Network"), _ ("Error"), _ ("Score") };
  g_autoptr (GMenu) menu = g_menu_new ();

  for (EspPane pane = 0; pane < ESP_N_PANES; pane++)
    {
      g_autofree char *action = g_strconcat ("panes.", names[pane], NULL);
      g_autoptr (GMenuItem) item = g_menu_item_new (titles[pane], action);
      g_autofree char *trigger = g_strdup_printf (ESP_PRIMARY "%u", pane + 1);

      g_menu_item_set_attribute (item, "accel", "s", trigger);
      g_menu_append_item (menu, item);
    }
  return esp_explain (g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-grid-symbolic", "has-frame",
                                    FALSE, "menu-model", menu, "valign", GTK_ALIGN_CENTER, NULL),
                      _ ("Hide or show panes"));
}
