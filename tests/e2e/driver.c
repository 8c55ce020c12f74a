/* Drives the real window with xdotool, on an X server of the test's own. */
#include "driver.h"

#include <gdk/x11/gdkx.h>
#include <locale.h>
#include <malloc.h>
#include <signal.h>
#include <sys/prctl.h>

#include "controls.h"

#include "session/installation.h"
#include "shell/application.h"
#include "worker.h"

/* How long to wait for anything. It only has to tell a hang from slow work. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define PATIENCE (3 * G_TIME_SPAN_MINUTE)
#else
#define PATIENCE G_TIME_SPAN_MINUTE
#endif

/* On a busy machine the two clicks of a double click can arrive seconds apart. */
#define SLOW_DOUBLE_CLICK_MS 10000

static GtkApplication *application;

static void
die_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

static void
on_server_ended (GObject *server, GAsyncResult *result, gpointer name)
{
  g_error ("%s has ended", (const char *) name);
}

/* Returns: the first line that it prints, if @listens. */
static char *
serve (const char *const *argv, gboolean listens)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDERR_SILENCE
      | (listens ? G_SUBPROCESS_FLAGS_STDOUT_PIPE : G_SUBPROCESS_FLAGS_STDOUT_SILENCE));
  g_autoptr (GError) error = NULL;

  /* Overwriting freed memory is meant to find our faults, not those of the servers. */
  g_subprocess_launcher_unsetenv (launcher, "MALLOC_PERTURB_");
  g_subprocess_launcher_unsetenv (launcher, "G_SLICE");
  g_subprocess_launcher_unsetenv (launcher, "G_DEBUG");
  g_subprocess_launcher_set_child_setup (launcher, die_with_parent, NULL, NULL);

  GSubprocess *server = g_subprocess_launcher_spawnv (launcher, argv, &error);
  g_assert_no_error (error);
  g_subprocess_wait_async (server, NULL, on_server_ended, (gpointer) g_intern_string (argv[0]));
  if (!listens)
    return NULL;

  g_autoptr (GDataInputStream) lines = g_data_input_stream_new (g_subprocess_get_stdout_pipe (server));
  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (lines), FALSE);
  return g_data_input_stream_read_line (lines, NULL, NULL, NULL);
}

/* Openbox usually takes each click first and then passes it on. On a busy machine the click would arrive
 * late, even after the keys that follow it. So here Openbox leaves the mouse alone. */
static void
start_window_manager (void)
{
  g_autofree char *path = g_build_filename (g_getenv ("HOME"), "openbox.xml", NULL);

  g_assert_true (g_file_set_contents (path, "<openbox_config><mouse/></openbox_config>", -1, NULL));
  g_free (
      serve ((const char *[]){ "openbox", "--config-file", path, "--startup", "echo ready", NULL }, TRUE));
}

static void
on_ended (GObject *process, GAsyncResult *result, gpointer ended)
{
  g_assert_true (g_subprocess_wait_check_finish (G_SUBPROCESS (process), result, NULL));
  *(gboolean *) ended = TRUE;
}

/* Waits until the window manager has dealt with every window that has opened or closed. It answers requests
 * in their order, so one more is sent, and its answer awaited. */
static void
await_window_manager (void)
{
  static Display *server;

  if (server == NULL)
    server = XOpenDisplay (NULL);

  const Window root = DefaultRootWindow (server),
               probe = XCreateSimpleWindow (server, root, 0, 0, 1, 1, 0, 0, 0);
  XEvent event = { .xclient = { .type = ClientMessage,
                                .window = probe,
                                .message_type = XInternAtom (server, "_NET_REQUEST_FRAME_EXTENTS", False),
                                .format = 32 } };

  gdk_display_sync (gdk_display_get_default ());
  XSelectInput (server, probe, PropertyChangeMask);
  XSendEvent (server, root, False, SubstructureRedirectMask | SubstructureNotifyMask, &event);
  esp_drive_until (XCheckTypedWindowEvent (server, probe, PropertyNotify, &event));
  XDestroyWindow (server, probe);
  gdk_display_sync (gdk_display_get_default ());
}

/* The window goes on working while the command runs, and then takes in all that it sent. */
static void run (const char *format, ...) G_GNUC_PRINTF (1, 2);
static void
run (const char *format, ...)
{
  g_auto (GStrv) argv = NULL;
  gboolean ended = FALSE;
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_assert_true (g_shell_parse_argv (line, NULL, &argv, NULL));
  await_window_manager ();

  g_autoptr (GSubprocess) process =
      g_subprocess_newv ((const char *const *) argv, G_SUBPROCESS_FLAGS_NONE, NULL);
  g_assert_nonnull (process);
  g_subprocess_wait_check_async (process, NULL, on_ended, &ended);
  esp_drive_until (ended);
  gdk_display_sync (gdk_display_get_default ());
  esp_drive_rest (60);
}

void
esp_drive_init (int *argc, char ***argv)
{
  g_autofree char *screen =
      g_strconcat (g_getenv ("ESP_SCREEN") != NULL ? g_getenv ("ESP_SCREEN") : "1024x768", "x24", NULL);

  esp_test_init (argc, argv);

  /* Overwrite freed memory, so that using it crashes even without a sanitizer. */
  mallopt (M_PERTURB, 0xA5);

  g_autofree char *number = serve ((const char *[]){ "Xvfb", "-displayfd", "1", "-noreset", "-nolisten",
                                                     "tcp", "-screen", "0", screen, NULL },
                                   TRUE);
  g_autofree char *display = g_strconcat (":", number, NULL);
  g_setenv ("DISPLAY", display, TRUE);
  start_window_manager ();

  setlocale (LC_ALL, "");
  esp_installation_bind_translations ();
  application = esp_application_new ();
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  g_object_set (gtk_settings_get_default (), "gtk-cursor-blink", FALSE, "gtk-enable-animations", FALSE, NULL);
  esp_drive_overlook_file_choosers ();

  /* On a busy machine a key can stay down long enough to repeat. */
  XAutoRepeatOff (gdk_x11_display_get_xdisplay (gdk_display_get_default ()));
}

/* Saves the screen as it is, if $ESP_SHOTS names a folder. */
static void
capture (const char *name)
{
  if (g_getenv ("ESP_SHOTS") == NULL)
    return;

  g_autofree char *path = g_strdup_printf ("%s/%s.png", g_getenv ("ESP_SHOTS"), name);
  g_autoptr (GSubprocess) process =
      g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, "import", "-window", "root", path, NULL);
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
}

void
esp_drive_turn (gint64 since, const char *awaited)
{
  if (g_get_monotonic_time () - since > PATIENCE)
    {
      capture ("stuck");
      g_error ("waited in vain at %s", awaited);
    }
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (3000);
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

void
esp_drive_rest (guint milliseconds)
{
  gboolean over = FALSE, idle = FALSE;

  g_timeout_add_once (milliseconds, set_flag, &over);
  while (!over)
    g_main_context_iteration (NULL, TRUE);

  /* What is due before a frame is drawn comes first. */
  g_source_set_priority (g_main_context_find_source_by_id (NULL, g_idle_add_once (set_flag, &idle)),
                         GDK_PRIORITY_REDRAW + 1);
  while (!idle)
    g_main_context_iteration (NULL, TRUE);
}

void
esp_drive_await_frame (GtkWidget *widget)
{
  if (!gtk_widget_get_mapped (widget))
    return;

  g_autoptr (GdkFrameClock) clock = g_object_ref (gtk_widget_get_frame_clock (widget));
  const gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  gtk_widget_queue_draw (widget);
  esp_drive_until (!gtk_widget_get_mapped (widget) || gdk_frame_clock_get_frame_counter (clock) > frame);
}

EspWindow *
esp_drive_open (void)
{
  EspWindow *window = esp_window_new (application);

  gtk_window_maximize (GTK_WINDOW (window));
  gtk_window_present (GTK_WINDOW (window));
  esp_drive_until (gtk_window_is_active (GTK_WINDOW (window))
                   && gtk_widget_get_width (GTK_WIDGET (window)) >= 1000);
  esp_drive_rest (100);
  return window;
}

void
esp_drive_close (EspWindow *window)
{
  gpointer alive = window;

  g_object_add_weak_pointer (G_OBJECT (window), &alive);
  gtk_window_destroy (GTK_WINDOW (window));
  esp_drive_until (alive == NULL && !esp_workers_have_abandoned_jobs ());
}

/* A tooltip appears whenever a test is slow enough, so nothing may be found in one. */
static gboolean
is_in_tooltip (GtkWidget *widget)
{
  return g_str_equal (G_OBJECT_TYPE_NAME (gtk_widget_get_native (widget)), "GtkTooltipWindow");
}

/* Later windows first, since dialogs lie on top. Returns: (transfer container) */
static GPtrArray *
list_visible (GType type)
{
  GListModel *windows = gtk_window_get_toplevels ();
  GPtrArray *visible = g_ptr_array_new ();

  for (guint i = g_list_model_get_n_items (windows); i > 0; i--)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i - 1);
      g_autoptr (GPtrArray) all = esp_widget_find_all (window, type);

      for (guint j = 0; j < all->len; j++)
        if (gtk_widget_get_mapped (all->pdata[j]) && gtk_widget_is_sensitive (all->pdata[j])
            && gtk_widget_get_width (all->pdata[j]) > 0 && !is_in_tooltip (all->pdata[j]))
          g_ptr_array_add (visible, all->pdata[j]);
    }
  return visible;
}

GtkWidget *
esp_drive_look (const char *text)
{
  g_autoptr (GPtrArray) widgets = list_visible (GTK_TYPE_WIDGET);
  GtkWidget *plain = NULL;

  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *widget = widgets->pdata[i], *button = gtk_widget_get_ancestor (widget, GTK_TYPE_BUTTON);

      if (g_strcmp0 (GTK_IS_LABEL (widget) ? gtk_label_get_text (GTK_LABEL (widget))
                                           : gtk_widget_get_tooltip_text (widget),
                     text)
          != 0)
        continue;
      if (button != NULL && gtk_widget_get_native (button) == gtk_widget_get_native (widget))
        return button;
      if (plain == NULL || GTK_IS_POPOVER (gtk_widget_get_native (widget)))
        plain = widget;
    }
  return plain;
}

GtkWidget *
esp_drive_find (const char *text)
{
  const gint64 since = g_get_monotonic_time ();
  GtkWidget *widget;

  while ((widget = esp_drive_look (text)) == NULL)
    esp_drive_turn (since, text);
  return widget;
}

gpointer
esp_drive_find_type (GType type)
{
  for (const gint64 since = g_get_monotonic_time ();; esp_drive_turn (since, g_type_name (type)))
    {
      g_autoptr (GPtrArray) widgets = list_visible (type);

      if (widgets->len > 0)
        return widgets->pdata[0];
    }
}

static void
scroll_to (GtkWidget *widget, EspPoint point)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  double x, y;

  if (viewport == NULL || gtk_widget_get_native (viewport) != gtk_widget_get_native (widget))
    return;
  gtk_widget_translate_coordinates (widget, viewport, point.x, point.y, &x, &y);
  if (y > 4 && y < gtk_widget_get_height (viewport) - 4)
    return;

  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport));
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + y
                                            - gtk_widget_get_height (viewport) / 2.0);
  esp_drive_rest (150);
}

/* Returns: (transfer full): the arguments of xdotool that move the pointer there. */
static char *
aim (GtkWidget *widget, EspPoint point)
{
  GtkNative *native = gtk_widget_get_native (widget);
  double x, y, left, top;

  scroll_to (widget, point);
  g_assert_true (gtk_widget_translate_coordinates (widget, GTK_WIDGET (native), point.x, point.y, &x, &y));
  gtk_native_get_surface_transform (native, &left, &top);
  return g_strdup_printf ("mousemove --window %lu %d %d",
                          gdk_x11_surface_get_xid (gtk_native_get_surface (native)), (int) round (x + left),
                          (int) round (y + top));
}

void
esp_drive_click_at (GtkWidget *widget, EspPoint point, guint n_clicks)
{
  g_autoptr (GtkWidget) kept = g_object_ref (widget);
  g_autofree char *move = aim (widget, point);
  int usual_time;

  /* After a pop-up has closed, GTK loses a click at a place to which the pointer has merely jumped. So the
   * window gets a move before the click is sent. The widget may shift meanwhile, if its window is still being
   * laid out. */
  run ("xdotool %s mousemove_relative 1 0", move);
  esp_drive_await_frame (widget);

  g_autofree char *corrected = gtk_widget_get_mapped (widget) ? aim (widget, point) : g_strdup (move);
  g_object_get (gtk_settings_get_default (), "gtk-double-click-time", &usual_time, NULL);
  if (n_clicks > 1)
    g_object_set (gtk_settings_get_default (), "gtk-double-click-time", SLOW_DOUBLE_CLICK_MS, NULL);
  run ("xdotool %s click --repeat %u --delay 30 1", corrected, n_clicks);
  g_object_set (gtk_settings_get_default (), "gtk-double-click-time", usual_time, NULL);
}

void
esp_drive_click (GtkWidget *widget)
{
  esp_drive_click_at (
      widget, (EspPoint){ gtk_widget_get_width (widget) / 2.0, gtk_widget_get_height (widget) / 2.0 }, 1);
}

void
esp_drive_press (const char *text)
{
  esp_drive_find (text);
  esp_drive_rest (50);
  esp_drive_click (esp_drive_find (text));
}

void
esp_drive_drag (GtkWidget *widget, EspPoint from, EspPoint to)
{
  g_autofree char *start = aim (widget, from), *middle = aim (widget, esp_point_mix (from, to, 0.5)),
                  *end = aim (widget, to);

  /* Newer versions of GTK begin no drag within a tenth of a second of the press. */
  run ("xdotool %s sleep 0.03 mousedown 1 sleep 0.2 %s sleep 0.05 %s sleep 0.05 mouseup 1", start, middle,
       end);
}

void
esp_drive_move_to (GtkWidget *widget, EspPoint point, gboolean pressed)
{
  static gboolean was_pressed;
  g_autofree char *move = aim (widget, point);

  run ("xdotool %s%s", move, pressed == was_pressed ? "" : pressed ? " mousedown 1" : " mouseup 1");
  was_pressed = pressed;
}

void
esp_drive_pick (GtkWidget *list, const char *title)
{
  GListModel *entries = gtk_drop_down_get_model (GTK_DROP_DOWN (list));
  g_autoptr (GString) keys = g_string_new ("Home");
  guint index = 0;

  for (; g_strcmp0 (gtk_string_list_get_string (GTK_STRING_LIST (entries), index), title) != 0; index++)
    {
      g_assert_cmpuint (index, <, g_list_model_get_n_items (entries));
      g_string_append (keys, " Down");
    }
  esp_drive_click (list);
  esp_drive_find_type (GTK_TYPE_POPOVER);
  esp_drive_keys (g_string_append (keys, " Return")->str);
}

void
esp_drive_show_view (EspPanel *panel, const char *title)
{
  g_autoptr (GPtrArray) lists = esp_widget_find_all (GTK_WIDGET (panel), GTK_TYPE_DROP_DOWN);

  if (gtk_widget_get_mapped (lists->pdata[0]))
    esp_drive_pick (lists->pdata[0], title);
  else
    esp_drive_press (title);
  esp_drive_until (g_str_equal (esp_panel_get_view (panel)->title, title));
}

EspPoint
esp_drive_locate (EspCanvas *canvas, EspRef ref)
{
  const EspTransform back = esp_transform_invert (esp_canvas_get_transform (canvas));
  g_autoptr (GArray) hits = g_array_new (FALSE, FALSE, sizeof (EspPoint));
  EspPoint middle = { 0 }, nearest = { INFINITY };

  for (int y = 0; y < gtk_widget_get_height (GTK_WIDGET (canvas)); y += 2)
    for (int x = 0; x < gtk_widget_get_width (GTK_WIDGET (canvas)); x += 2)
      if (esp_ref_equal (esp_canvas_pick (canvas, esp_transform_point (back, (EspPoint){ x, y })), ref))
        middle = esp_point_mix (middle, (EspPoint){ x, y },
                                1.0 / g_array_append_vals (hits, &(EspPoint){ x, y }, 1)->len);
  g_assert_cmpuint (hits->len, >, 0);
  for (guint i = 0; i < hits->len; i++)
    {
      const EspPoint hit = g_array_index (hits, EspPoint, i);

      if (hypot (hit.x - middle.x, hit.y - middle.y) < hypot (nearest.x - middle.x, nearest.y - middle.y))
        nearest = hit;
    }
  return nearest;
}

void
esp_drive_keys (const char *keys)
{
  run ("xdotool key --delay 30 %s", keys);
}

void
esp_drive_type (const char *text)
{
  g_autofree char *quoted = g_shell_quote (text);

  run ("xdotool type --delay 6 -- %s", quoted);
}

void
esp_drive_choose_file (const char *path)
{
  GtkWindow *chooser = esp_drive_find_type (GTK_TYPE_FILE_CHOOSER_DIALOG);

  g_object_add_weak_pointer (G_OBJECT (chooser), (gpointer *) &chooser);
  esp_drive_until (gtk_window_is_active (chooser));
  esp_drive_keys (gtk_file_chooser_get_action (GTK_FILE_CHOOSER (chooser)) == GTK_FILE_CHOOSER_ACTION_SAVE
                      ? "ctrl+a"
                      : "ctrl+l");
  gtk_editable_set_text (GTK_EDITABLE (gtk_window_get_focus (chooser)), path);

  /* The chooser takes no name until it has looked at the folder, so it is asked again and again. A real
   * Return could arrive after it has closed, and would then answer the next dialog. */
  for (const gint64 since = g_get_monotonic_time ();
       chooser != NULL && gtk_widget_get_mapped (GTK_WIDGET (chooser)); esp_drive_turn (since, path))
    {
      esp_drive_rest (200);
      if (chooser != NULL && gtk_window_is_active (chooser))
        g_signal_emit_by_name (gtk_window_get_focus (chooser), "activate");
      esp_drive_rest (300);
    }
  g_clear_weak_pointer (&chooser);
}

void
esp_drive_cancel_chooser (void)
{
  gtk_dialog_response (esp_drive_find_type (GTK_TYPE_FILE_CHOOSER_DIALOG), GTK_RESPONSE_CANCEL);
}

void
esp_drive_shoot (const char *name)
{
  if (g_getenv ("ESP_SHOTS") == NULL)
    return;

  esp_drive_rest (300);
  gdk_display_sync (gdk_display_get_default ());
  capture (name);
}
