/* The main window: makes the pages, and shows the one that the session's view names. */
#include <glib/gi18n.h>

#include "controls.h"
#include "shell/page.h"
#include "shell/window-private.h"

G_DEFINE_FINAL_TYPE (EspWindow, esp_window, ADW_TYPE_APPLICATION_WINDOW)

EspSession *
esp_window_get_session (EspWindow *self)
{
  return self->session;
}

static GtkWidget *
make_empty_state (void)
{
  GtkWidget *buttons = esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 12, NULL,
      esp_text_button_new (_ ("Pick an Example"), _ ("Go to the gallery"), "win.page::gallery"),
      esp_text_button_new (_ ("Open a File…"), _ ("Open a file of trees, or a project"), "win.open"),
      esp_text_button_new (_ ("Build Trees by Hand…"),
                           _ ("Begin a project with a tree that you draw or type"), "win.new"),
      NULL);

  gtk_widget_set_halign (buttons, GTK_ALIGN_CENTER);
  return g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", "esp-tree-symbolic", "title", _ ("No Trees Yet"),
                       "description", _ ("Pick an example, or drop a file of your own here."), "child",
                       buttons, NULL);
}

static void
fill_page (EspWindow *self, const EspPageKind *kind)
{
  AdwBin *holder = ADW_BIN (adw_view_stack_get_child_by_name (self->pages, kind->name));
  GtkWidget *child = adw_bin_get_child (holder);
  const gboolean empty = kind->needs_data && !esp_session_has_data (self->session);

  if (child != NULL && ADW_IS_STATUS_PAGE (child) == empty)
    return;
  esp_release_focus (GTK_WIDGET (holder));
  adw_bin_set_child (holder, empty ? make_empty_state () : kind->create (self->session));
  esp_window_apply_mode (self);
}

static void
show_page (EspWindow *self)
{
  const char *name = esp_session_get_view (self->session, "page");
  const EspPageKind *gallery = &esp_pages[0], *workbench = &esp_pages[1];
  const EspPageKind *shown = esp_session_has_data (self->session) ? workbench : gallery;

  for (const EspPageKind *kind = esp_pages; kind->name != NULL; kind++)
    if (g_strcmp0 (kind->name, name) == 0)
      shown = kind;
  fill_page (self, shown);
  adw_view_stack_set_visible_child_name (self->pages, shown->name);
  gtk_widget_set_visible (gtk_widget_get_parent (self->lesson_bar), shown != gallery);
  esp_window_enable_action (self, "export", shown != gallery);
  esp_window_enable_action (self, "export-web", shown == workbench || g_str_equal (shown->name, "lab"));
  esp_window_enable_action (self, "present", shown != gallery);
}

static void
on_page_switched (EspWindow *self)
{
  if (self->session != NULL)
    esp_session_set_view (self->session, "page", adw_view_stack_get_visible_child_name (self->pages));
}

/* A project that was saved while the gallery was showing opens on the workbench. */
static void
on_opened (EspWindow *self)
{
  if (g_strcmp0 (esp_session_get_view (self->session, "page"), esp_pages[0].name) == 0)
    esp_session_set_view (self->session, "page", NULL);
  show_page (self);
}

static void
show_title (EspWindow *self)
{
  const char *name = esp_session_get_title (self->session);
  g_autofree char *title =
      name == NULL
          ? g_strdup ("Espalier")
          : g_strdup_printf ("%s%s – Espalier", esp_session_is_modified (self->session) ? "• " : "", name);

  gtk_window_set_title (GTK_WINDOW (self), title);
}

static void
on_focus_moved (EspWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  GtkWidget *panel = focus != NULL ? gtk_widget_get_ancestor (focus, ESP_TYPE_PANEL) : NULL;

  if (panel != NULL)
    g_set_weak_pointer (&self->focused, ESP_PANEL (panel));
}

static int
weigh_panel (EspWindow *self, EspPanel *panel)
{
  GtkWidget *widget = GTK_WIDGET (panel);

  if (!gtk_widget_get_mapped (widget) || esp_canvas_get_figure (esp_panel_get_canvas (panel)) == NULL)
    return 0;
  return panel == self->focused ? G_MAXINT : gtk_widget_get_width (widget) * gtk_widget_get_height (widget);
}

EspPanel *
esp_window_get_panel (EspWindow *self)
{
  g_autoptr (GPtrArray) panels =
      esp_widget_find_all (adw_view_stack_get_visible_child (self->pages), ESP_TYPE_PANEL);
  EspPanel *best = NULL;

  for (guint i = 0; i < panels->len; i++)
    if (weigh_panel (self, g_ptr_array_index (panels, i)) > (best != NULL ? weigh_panel (self, best) : 0))
      best = g_ptr_array_index (panels, i);
  return best;
}

static void
esp_window_dispose (GObject *object)
{
  EspWindow *self = ESP_WINDOW (object);
  g_autoptr (EspSession) session = g_steal_pointer (&self->session);

  esp_window_clear_opening (self);
  esp_window_clear_saving (self);
  if (session != NULL)
    g_signal_handlers_disconnect_by_data (session, self);
  G_OBJECT_CLASS (esp_window_parent_class)->dispose (object);
  g_clear_weak_pointer (&self->focused);

  /* Stop the session's threads now, even if something else still holds a reference to it. */
  if (session != NULL)
    g_object_run_dispose (G_OBJECT (session));
}

static void
esp_window_class_init (EspWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_window_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/io/github/espalier/Espalier/window.ui");
  gtk_widget_class_bind_template_child (widget_class, EspWindow, header);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, column);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, pages);
}

static void
esp_window_init (EspWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->session = esp_session_new ();
  for (const EspPageKind *kind = esp_pages; kind->name != NULL; kind++)
    adw_view_stack_add_titled_with_icon (self->pages, adw_bin_new (), kind->name, _ (kind->title),
                                         kind->icon);
  esp_window_init_lessons (self);
  esp_window_init_opening (self);
  esp_window_init_saving (self);
  esp_window_init_presenting (self);
  esp_window_init_actions (self);

  g_object_connect (self->session, "swapped-signal::view-changed::page", show_page, self,
                    "swapped-signal::opened", on_opened, self, "swapped-signal::status-changed", show_title,
                    self, "swapped-signal::notice", esp_show_toast, self, NULL);
  g_signal_connect_swapped (self->pages, "notify::visible-child", G_CALLBACK (on_page_switched), self);
  g_signal_connect (self, "notify::focus-widget", G_CALLBACK (on_focus_moved), NULL);
  show_title (self);
  show_page (self);
}

EspWindow *
esp_window_new (GtkApplication *application)
{
  return g_object_new (ESP_TYPE_WINDOW, "application", application, NULL);
}
