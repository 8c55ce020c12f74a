/* Presentation mode: full screen, large type, heavy lines and no controls. Also the keys of a presentation
 * clicker, which work in either mode. */
#include "base/system.h"
#include "controls.h"
#include "lessons/lesson-bar.h"
#include "lessons/restrictions.h"
#include "shell/window-private.h"
#include "timeline.h"

/* A screen at least this high gets the larger type. */
#define HIGH_SCREEN 1000

static gboolean
is_on_high_screen (EspWindow *self)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (self));
  GdkMonitor *monitor = surface != NULL
                            ? gdk_display_get_monitor_at_surface (gdk_surface_get_display (surface), surface)
                            : NULL;
  GdkRectangle screen = { 0 };

  if (monitor != NULL)
    gdk_monitor_get_geometry (monitor, &screen);
  return screen.height >= HIGH_SCREEN;
}

void
esp_window_apply_mode (EspWindow *self)
{
  g_autoptr (GPtrArray) widgets = esp_widget_find_all (self->column, GTK_TYPE_WIDGET);
  const double when_presenting = is_on_high_screen (self) ? 2 : 16.0 / ESP_SMALL_TYPE_SIZE;
  const double magnification = self->presenting ? when_presenting : 1;

  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *widget = g_ptr_array_index (widgets, i);

      if (ESP_IS_CANVAS (widget) && gtk_widget_get_ancestor (widget, ESP_TYPE_PANEL) != NULL)
        esp_canvas_set_magnification (ESP_CANVAS (widget), magnification);
      else if (gtk_widget_has_css_class (widget, ESP_CONTROL))
        gtk_widget_set_visible (widget, !self->presenting);
    }
  esp_restrictions_apply (self->column, esp_lesson_bar_get_step (ESP_LESSON_BAR (self->lesson_bar)));
}

static void
set_presenting (GSimpleAction *action, GVariant *state, gpointer window)
{
  EspWindow *self = window;

  self->presenting = g_variant_get_boolean (state);
  g_simple_action_set_state (action, state);
  esp_set_style (window, "large", self->presenting && is_on_high_screen (self));
  esp_set_style (window, "presenting", self->presenting);
  gtk_window_set_focus (window, NULL);
  esp_window_apply_mode (self);
  (self->presenting ? gtk_window_fullscreen : gtk_window_unfullscreen) (window);
}

static EspTimeline *
find_timeline (EspWindow *self)
{
  g_autoptr (GPtrArray) timelines =
      esp_widget_find_all (adw_view_stack_get_visible_child (self->pages), ESP_TYPE_TIMELINE);

  for (guint i = 0; i < timelines->len; i++)
    if (gtk_widget_get_mapped (g_ptr_array_index (timelines, i)))
      return g_ptr_array_index (timelines, i);
  return NULL;
}

/* Plays one step of the animation. Beyond its ends, goes to the lesson's next or previous step. Without a
 * lesson the animation starts again, so that one key is enough to repeat it. */
static void
step (EspWindow *self, int direction)
{
  EspLessonBar *lesson = ESP_LESSON_BAR (self->lesson_bar);
  EspTimeline *timeline = find_timeline (self);

  if (timeline != NULL && !esp_lesson_bar_is_still (lesson) && esp_timeline_step (timeline, direction))
    return;
  if (gtk_widget_get_visible (self->lesson_bar))
    esp_lesson_bar_advance (lesson, direction);
  else if (timeline != NULL && direction > 0)
    esp_timeline_set_time (timeline, 0);
}

static void
play (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  EspTimeline *timeline = find_timeline (window);

  if (timeline != NULL)
    esp_timeline_set_playing (timeline, !esp_timeline_is_playing (timeline));
}

/* Page Up and Page Down step if there is something to step through, and otherwise scroll as usual. Space
 * steps only if it is not needed to operate the focused control. */
static gboolean
on_key (EspWindow *self, guint key, guint code, GdkModifierType state)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  const gboolean keys_are_free = self->presenting || focus == NULL || ESP_IS_CANVAS (focus);

  const gboolean has_steps = find_timeline (self) != NULL || gtk_widget_get_mapped (self->lesson_bar);
  const gboolean page_keys_step = keys_are_free || (has_steps && !GTK_IS_TEXT_VIEW (focus));

  if ((state & (ESP_PRIMARY_MASK | GDK_ALT_MASK)) != 0)
    return FALSE;
  if (key == GDK_KEY_Escape && self->presenting)
    g_action_group_change_action_state (G_ACTION_GROUP (self), "present", g_variant_new_boolean (FALSE));
  else if ((key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up) && page_keys_step)
    step (self, key == GDK_KEY_Page_Down ? 1 : -1);
  else if (key == GDK_KEY_space && keys_are_free)
    step (self, 1);
  else
    return FALSE;
  return TRUE;
}

void
esp_window_init_presenting (EspWindow *self)
{
  static const GActionEntry entries[] = { { "present", NULL, NULL, "false", set_presenting },
                                          { "play", play } };
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
