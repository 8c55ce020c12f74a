/* Finds the controls of a window, and operates each according to its type. */
#include "controls-user.h"

#include "canvas.h"
#include "controls.h"
#include "driver.h"

/* Out of this many controls drawn at random, the one that has been used least is taken. */
#define N_CANDIDATES 4

static guint
below (GRand *random, guint count)
{
  return (guint) g_rand_int_range (random, 0, (int) MAX (count, 1));
}

/* Small numbers, so that no job takes long; and texts that are wrong for most fields. */
static const char *
draw_text (GRand *random)
{
  static const char *const texts[] = { "",      "0",   "1",   "2",       "3",
                                       "0.5",   "2 3", "4,2", "-1",      "1e30",
                                       "nil",   "x",   "f(",  "f(a, b)", "g{0.5}(nil, é)",
                                       "<b>&%s" };

  return texts[below (random, G_N_ELEMENTS (texts))];
}

/* Returns: (nullable): the first controller of @widget that has @type. */
static gpointer
find_controller (GtkWidget *widget, GType type)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (G_OBJECT_TYPE (controller) == type)
        return controller;
    }
  return NULL;
}

static void
press_key (GtkWidget *canvas, guint key)
{
  gboolean handled;

  g_signal_emit_by_name (find_controller (canvas, GTK_TYPE_EVENT_CONTROLLER_KEY), "key-pressed", key, 0, 0,
                         &handled);
}

/* Points, clicks or double-clicks somewhere, then presses some keys and Enter. */
static void
use_canvas (GtkWidget *canvas, GRand *random)
{
  static const guint keys[] = { GDK_KEY_Up,     GDK_KEY_Down,   GDK_KEY_Left, GDK_KEY_Right,
                                GDK_KEY_Return, GDK_KEY_Escape, GDK_KEY_plus, GDK_KEY_0 };
  const double x = g_rand_double_range (random, 0.2, 0.8) * gtk_widget_get_width (canvas),
               y = g_rand_double (random) * gtk_widget_get_height (canvas);
  const guint n_clicks = below (random, 3);

  g_signal_emit_by_name (find_controller (canvas, GTK_TYPE_EVENT_CONTROLLER_MOTION), "motion", x, y);
  if (n_clicks > 0)
    {
      g_signal_emit_by_name (find_controller (canvas, GTK_TYPE_GESTURE_DRAG), "drag-begin", x, y);
      g_signal_emit_by_name (find_controller (canvas, GTK_TYPE_GESTURE_DRAG), "drag-end", 0.0, 0.0);
      g_signal_emit_by_name (find_controller (canvas, GTK_TYPE_GESTURE_CLICK), "pressed", n_clicks, x, y);
    }
  for (guint n = below (random, 4); n > 0; n--)
    press_key (canvas, keys[below (random, G_N_ELEMENTS (keys))]);
  press_key (canvas, GDK_KEY_Return);
}

static void
use_range (GtkRange *range, GRand *random)
{
  GtkAdjustment *adjustment = gtk_range_get_adjustment (range);
  const double lower = gtk_adjustment_get_lower (adjustment), upper = gtk_adjustment_get_upper (adjustment);
  gboolean handled;

  g_signal_emit_by_name (range, "change-value", GTK_SCROLL_JUMP,
                         lower + g_rand_double (random) * (upper - lower), &handled);
}

/* Only links within the manual are followed, since the others would start a browser. */
static void
use_label (GtkLabel *label)
{
  g_autoptr (GRegex) link = g_regex_new ("<a href='([\\w-]+\\.md[^']*)'", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  gboolean handled;

  gtk_label_select_region (label, 0, -1);
  if (!gtk_label_get_use_markup (label) || !g_regex_match (link, gtk_label_get_label (label), 0, &match))
    return;

  g_autofree char *address = g_match_info_fetch (match, 1);
  g_signal_emit_by_name (label, "activate-link", address, &handled);
}

/* Nobody can click what is scrolled out of the window, or lies beyond the edge of the screen, and GTK 4.8
 * fails to place a pop-up there. The window is taken to begin at the screen's left edge. */
static gboolean
is_in_sight (GtkWindow *window, GtkWidget *widget)
{
  g_autoptr (GdkMonitor) monitor =
      g_list_model_get_item (gdk_display_get_monitors (gdk_display_get_default ()), 0);
  GdkRectangle screen;
  graphene_rect_t bounds;

  gdk_monitor_get_geometry (monitor, &screen);
  return gtk_widget_get_native (widget) != GTK_NATIVE (window)
         || (gtk_widget_get_width (widget) > 0
             && gtk_widget_compute_bounds (widget, GTK_WIDGET (window), &bounds)
             && gtk_widget_contains (GTK_WIDGET (window), bounds.origin.x, bounds.origin.y)
             && bounds.origin.x + bounds.size.width < screen.width);
}

static void
use (GtkWindow *window, GtkWidget *widget, GRand *random)
{
  gtk_widget_grab_focus (widget);

  /* The focus scrolls a control into sight, but only in the next frame. A toggle may open a pop-up there. */
  if (GTK_IS_TOGGLE_BUTTON (widget))
    esp_drive_await_frame (GTK_WIDGET (window));

  /* The field that lost the focus may have removed this control. */
  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget))
    return;
  if (GTK_IS_TOGGLE_BUTTON (widget) && !is_in_sight (window, widget))
    return;
  if (ESP_IS_CANVAS (widget))
    use_canvas (widget, random);
  else if (GTK_IS_DROP_DOWN (widget))
    {
      GListModel *choices = gtk_drop_down_get_model (GTK_DROP_DOWN (widget));

      if (choices != NULL && g_list_model_get_n_items (choices) > 0)
        gtk_drop_down_set_selected (GTK_DROP_DOWN (widget),
                                    below (random, g_list_model_get_n_items (choices)));
    }
  else if (GTK_IS_TEXT (widget))
    {
      gtk_editable_set_text (GTK_EDITABLE (widget), draw_text (random));
      if (below (random, 4) > 0)
        g_signal_emit_by_name (widget, "activate");
    }
  else if (GTK_IS_TEXT_VIEW (widget))
    gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (widget)), draw_text (random), -1);
  else if (GTK_IS_RANGE (widget))
    use_range (GTK_RANGE (widget), random);
  else if (GTK_IS_LABEL (widget))
    use_label (GTK_LABEL (widget));
  else if (GTK_IS_BUTTON (widget))
    g_signal_emit_by_name (widget, "clicked"); /* what Enter does, without its quarter second of delay */
  else if (gtk_window_get_focus (window) == widget)
    g_signal_emit_by_name (window, "activate-focus");
}

static gboolean
is_control (GtkWidget *widget)
{
  GtkWidget *parent = gtk_widget_get_parent (widget);

  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget) || parent == NULL)
    return FALSE;
  if (GTK_IS_LABEL (widget))
    return gtk_label_get_selectable (GTK_LABEL (widget));
  if (GTK_IS_BUTTON (widget))
    return gtk_widget_get_ancestor (widget, GTK_TYPE_WINDOW_CONTROLS) == NULL;
  return GTK_IS_DROP_DOWN (widget)
         || (gtk_widget_get_focusable (widget) && gtk_widget_get_can_focus (widget));
}

/* Returns: (transfer full): a name that stays the same when the control is made anew. */
static char *
name_control (GtkWidget *widget)
{
  const char *label = GTK_IS_BUTTON (widget) ? gtk_button_get_label (GTK_BUTTON (widget)) : NULL;
  GtkWidget *explained = widget;

  while (gtk_widget_get_tooltip_text (explained) == NULL && gtk_widget_get_parent (explained) != NULL)
    explained = gtk_widget_get_parent (explained);
  return g_strjoin (" ", G_OBJECT_TYPE_NAME (widget), label != NULL ? label : "",
                    gtk_widget_get_tooltip_text (explained), NULL);
}

GHashTable *
esp_user_new_tally (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

/* Returns: the innermost open pop-up, or else the window. */
static GtkWidget *
find_scope (GtkWindow *window)
{
  g_autoptr (GPtrArray) popovers = esp_widget_find_all (GTK_WIDGET (window), GTK_TYPE_POPOVER);

  for (guint i = popovers->len; i-- > 0;)
    if (gtk_widget_get_mapped (popovers->pdata[i]))
      return popovers->pdata[i];
  return GTK_WIDGET (window);
}

void
esp_user_use_a_control (GtkWindow *window, GRand *random, GHashTable *uses)
{
  GtkWidget *scope = find_scope (window);
  g_autoptr (GPtrArray) controls = esp_widget_find_all (scope, GTK_TYPE_WIDGET);
  g_autoptr (GtkWidget) chosen = NULL;
  g_autofree char *chosen_name = NULL;
  guint fewest = G_MAXUINT;

  for (guint i = controls->len; i-- > 0;)
    if (!is_control (controls->pdata[i]))
      g_ptr_array_remove_index (controls, i);
  if (GTK_IS_POPOVER (scope) && (controls->len == 0 || below (random, 3) == 0))
    {
      gtk_popover_popdown (GTK_POPOVER (scope));
      return;
    }
  for (guint n = 0; n < N_CANDIDATES && controls->len > 0; n++)
    {
      GtkWidget *candidate = controls->pdata[below (random, controls->len)];
      g_autofree char *name = name_control (candidate);

      /* Canvases all have the same name, and show many different figures, so they get more turns. */
      const guint count =
          GPOINTER_TO_UINT (g_hash_table_lookup (uses, name)) / (ESP_IS_CANVAS (candidate) ? 50 : 1);
      if (count >= fewest)
        continue;
      fewest = count;
      g_set_object (&chosen, candidate);
      g_free (chosen_name);
      chosen_name = g_steal_pointer (&name);
    }
  if (chosen == NULL)
    return;
  g_test_message ("  uses %s", chosen_name);
  g_hash_table_insert (uses, g_strdup (chosen_name),
                       GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (uses, chosen_name)) + 1));

  /* A real event holds both for as long as it is handled. */
  g_autoptr (GtkWindow) kept = g_object_ref (window);
  use (window, chosen, random);
}
