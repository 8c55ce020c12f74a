/* The export dialog: the settings, a preview, and the buttons that save or copy the figure. */
#include "export/export-dialog.h"

#include <glib/gi18n.h>

#include "base/system.h"
#include "chooser.h"
#include "controls.h"
#include "export/choices.h"
#include "export/delivery.h"
#include "export/page-preview.h"
#include "export/words-form.h"
#include "form.h"
#include "session/view-state.h"

#include "worker.h"

#define TICK_MILLISECONDS 100

/* The parent window keeps the choices from one export to the next. */
#define VALUES "export-values"

struct _EspExportDialog
{
  AdwWindow parent;
  GtkWidget *preview, *form, *view_form, *side, *buttons, *progress, *progress_bar;
  EspPanel *panel;
  EspSession *session;
  EspSettings *values;

  EspFigure *figure;
  EspView view;
  gboolean zoomed;      /* the user has zoomed into the panel */
  EspDelivery *pending; /* while the user chooses a file */
  EspWorker *worker;
  guint ticker;
};

G_DEFINE_FINAL_TYPE (EspExportDialog, esp_export_dialog, ADW_TYPE_WINDOW)

static EspExportOptions
get_options (EspExportDialog *self)
{
  EspExportOptions options = esp_export_choices_get_options (self->values, &self->view, self->zoomed);

  options.wording = esp_view_state_get_wording (esp_session_get_views (self->session),
                                                esp_panel_get_view (self->panel)->name);
  return options;
}

static void
show_choices (EspExportDialog *self)
{
  g_autoptr (GPtrArray) rows = esp_export_choices_list (self->values, self->figure, &self->view);
  const EspExportOptions options = get_options (self);

  esp_form_show (ESP_FORM (self->form), rows, self->values);
  esp_page_preview_show (ESP_PAGE_PREVIEW (self->preview), self->figure, &options);
}

static void
on_changed (EspExportDialog *self, const char *key, const char *value)
{
  esp_export_choices_set (self->values, key, value);
  show_choices (self);
}

static void
on_view_changed (EspExportDialog *self)
{
  if (self->figure != NULL)
    show_choices (self);
}

/* Takes over the panel's figure, which changes with training and with the view's options. */
static void
follow_panel (EspExportDialog *self)
{
  EspCanvas *canvas = esp_panel_get_canvas (self->panel);
  const EspFigure *figure = esp_canvas_get_figure (canvas);

  if (figure == NULL || figure == self->figure)
    return;
  g_clear_pointer (&self->figure, esp_figure_unref);
  self->figure = esp_figure_ref (figure);
  self->view = esp_canvas_get_view (canvas);
  self->zoomed = esp_canvas_is_zoomed_in (canvas);
  show_choices (self);
}

static void
show_activity (EspExportDialog *self)
{
  const gboolean busy = esp_worker_is_busy (self->worker);

  gtk_widget_set_sensitive (self->side, !busy);
  gtk_widget_set_sensitive (self->buttons, !busy);
  gtk_widget_set_visible (self->progress, busy);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress_bar),
                                 esp_worker_get_fraction (self->worker));
}

static gboolean
tick (gpointer data)
{
  EspExportDialog *self = data;

  if (esp_worker_is_busy (self->worker))
    show_activity (self);
  else if (self->pending == NULL && !esp_page_preview_is_busy (ESP_PAGE_PREVIEW (self->preview)))
    follow_panel (self);
  return G_SOURCE_CONTINUE;
}

static char *
describe_success (const EspDelivery *job)
{
  g_autofree char *name = job->path != NULL ? g_filename_display_basename (job->path) : NULL;

  if (name == NULL)
    return g_strdup_printf (_ ("Copied the figure as %s."), esp_export_formats[job->options.format].title);
  if (job->n_files > 1)
    return g_strdup_printf (_ ("Exported %u numbered files."), job->n_files);
  return g_strdup_printf (_ ("Exported “%s”."), name);
}

static void
on_delivered (gpointer data, gpointer owner)
{
  const EspDelivery *job = data;
  EspExportDialog *self = owner;
  g_autofree char *success = describe_success (job);

  show_activity (self);
  if (job->error != NULL)
    {
      esp_show_error (owner, _ ("The Figure Was Not Exported"), job->error->message);
      return;
    }
  if (job->path == NULL)
    esp_delivery_copy (job, gtk_widget_get_clipboard (owner));
  esp_show_toast (GTK_WIDGET (gtk_window_get_transient_for (owner)), success);
  gtk_window_destroy (owner);
}

static void
deliver (EspExportDialog *self)
{
  static const EspJobKind kind = { esp_delivery_make, on_delivered, esp_delivery_free };

  esp_worker_submit (self->worker, &kind, g_steal_pointer (&self->pending));
  show_activity (self);
}

/* Makes the job. It first takes the focus away, because a field applies a typed number only then. */
static void
prepare (EspExportDialog *self)
{
  gtk_window_set_focus (GTK_WINDOW (self), NULL);

  const EspExportOptions options = get_options (self);
  g_clear_pointer (&self->pending, esp_delivery_free);
  self->pending =
      esp_delivery_new (self->figure, &options, esp_page_preview_get_page (ESP_PAGE_PREVIEW (self->preview)));
}

static void
on_answered (gpointer owner, const char *response)
{
  EspExportDialog *self = owner;
  if (self->pending != NULL && g_str_equal (response, "replace"))
    deliver (self);
  g_clear_pointer (&self->pending, esp_delivery_free);
}

static void
ask_to_replace (EspExportDialog *self, const char *name)
{
  const EspResponse responses[] = { { "keep", _ ("Keep") },
                                    { "replace", _ ("Replace"), ADW_RESPONSE_DESTRUCTIVE },
                                    { NULL } };
  g_autofree char *body = g_strdup_printf (_ ("This export would replace “%s”."), name);

  esp_ask (self, _ ("Replace Existing Files?"), body, responses, on_answered);
}

static void
on_chosen (gpointer owner, const char *path)
{
  EspExportDialog *self = owner;
  g_autofree char *endangered =
      path != NULL && self->pending != NULL ? esp_delivery_set_path (self->pending, path) : NULL;

  if (endangered != NULL)
    ask_to_replace (self, endangered);
  else
    on_answered (self, path != NULL ? "replace" : "keep");
}

static void
save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  EspExportDialog *self = ESP_EXPORT_DIALOG (widget);

  prepare (self);

  g_autofree char *name = g_strconcat (esp_panel_get_view (self->panel)->name,
                                       esp_export_formats[self->pending->options.format].extension, NULL);
  esp_choose_to_save (self, _ ("Export the Figure"), name, on_chosen);
}

static void
copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  prepare (ESP_EXPORT_DIALOG (widget));
  deliver (ESP_EXPORT_DIALOG (widget));
}

static void
stop (GtkWidget *widget, const char *action, GVariant *parameter)
{
  esp_worker_cancel (ESP_EXPORT_DIALOG (widget)->worker);
  show_activity (ESP_EXPORT_DIALOG (widget));
}

static void
on_possible_changed (EspExportDialog *self)
{
  gboolean possible;

  g_object_get (self->preview, "possible", &possible, NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "export.save", possible);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "export.copy", possible);
}

static void
esp_export_dialog_dispose (GObject *object)
{
  EspExportDialog *self = ESP_EXPORT_DIALOG (object);

  g_clear_handle_id (&self->ticker, g_source_remove);
  G_OBJECT_CLASS (esp_export_dialog_parent_class)->dispose (object);
  g_clear_pointer (&self->worker, esp_worker_free);
  g_clear_pointer (&self->pending, esp_delivery_free);
  g_clear_pointer (&self->figure, esp_figure_unref);
  g_clear_pointer (&self->values, esp_settings_unref);
  g_clear_object (&self->panel);
  g_clear_object (&self->session);
}

static void
esp_export_dialog_class_init (EspExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_export_dialog_dispose;
  gtk_widget_class_install_action (widget_class, "export.save", NULL, save);
  gtk_widget_class_install_action (widget_class, "export.copy", NULL, copy);
  gtk_widget_class_install_action (widget_class, "export.stop", NULL, stop);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, ESP_PRIMARY_MASK, "export.save", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, ESP_PRIMARY_MASK, "export.copy", NULL);
}

static GtkWidget *
make_header (EspExportDialog *self)
{
  AdwHeaderBar *header = g_object_new (ADW_TYPE_HEADER_BAR, "show-start-title-buttons", FALSE,
                                       "show-end-title-buttons", FALSE, NULL);
  GtkWidget *save_button =
      esp_text_button_new (_ ("Export…"), _ ("Choose a file, and write the figure to it"), "export.save");

  gtk_widget_add_css_class (save_button, "suggested-action");
  self->buttons =
      esp_box_new (GTK_ORIENTATION_HORIZONTAL, 6, NULL,
                   esp_text_button_new (_ ("Copy"), _ ("Put the figure on the clipboard"), "export.copy"),
                   save_button, NULL);
  adw_header_bar_pack_start (
      header, esp_text_button_new (_ ("Cancel"), _ ("Close without exporting"), "window.close"));
  adw_header_bar_pack_end (header, self->buttons);
  return GTK_WIDGET (header);
}

static void
esp_export_dialog_init (EspExportDialog *self)
{
  self->worker = esp_worker_new (self);
  self->preview = esp_page_preview_new ();
  g_signal_connect_object (self->preview, "notify::possible", G_CALLBACK (on_possible_changed), self,
                           G_CONNECT_SWAPPED);
  self->form = esp_form_new ();
  g_signal_connect_object (self->form, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  self->view_form = esp_form_new ();
  self->side = esp_scroller_new (
      esp_box_new (GTK_ORIENTATION_VERTICAL, 4, "settings", self->form, self->view_form, NULL));
  gtk_widget_add_css_class (self->side, "side");
  gtk_widget_set_size_request (self->side, 320, -1);
  gtk_widget_set_hexpand (self->side, FALSE);
  self->progress_bar =
      g_object_new (GTK_TYPE_PROGRESS_BAR, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  self->progress = esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 12, NULL, esp_explain (self->progress_bar, _ ("Progress of the export")),
      esp_text_button_new (_ ("Stop"), _ ("Stop this export; no file is changed"), "export.stop"), NULL);
  adw_window_set_content (ADW_WINDOW (self),
                          esp_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL, make_header (self),
                                       esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, NULL, self->side,
                                                    esp_box_new (GTK_ORIENTATION_VERTICAL, 6, "page",
                                                                 self->preview, self->progress, NULL),
                                                    NULL),
                                       NULL));
  show_activity (self);
}

/* These are the panel's own options: changing one here changes the window's picture, and so the preview. */
static void
offer_view_options (EspExportDialog *self, EspSession *session, const EspViewKind *view)
{
  g_autoptr (GPtrArray) rows = esp_view_keys_list_options (view);
  esp_form_show (ESP_FORM (self->view_form), rows, esp_session_get_views (session));
  g_signal_connect_object (self->view_form, "changed", G_CALLBACK (esp_session_set_view), session,
                           G_CONNECT_SWAPPED);
}

void
esp_export_dialog_show (GtkWindow *parent, EspPanel *panel, EspSession *session, const EspViewKind *view)
{
  g_return_if_fail (esp_canvas_get_figure (esp_panel_get_canvas (panel)) != NULL);

  g_autofree char *title = g_strdup_printf (_ ("Export “%s”"), esp_panel_get_view (panel)->title);
  EspExportDialog *self = g_object_new (
      ESP_TYPE_EXPORT_DIALOG, "title", title, "transient-for", parent, "modal", TRUE, "destroy-with-parent",
      TRUE, "default-width", MAX (gtk_widget_get_width (GTK_WIDGET (parent)) * 3 / 4, 920), "default-height",
      MAX (gtk_widget_get_height (GTK_WIDGET (parent)) * 3 / 4, 660), NULL);

  if (g_object_get_data (G_OBJECT (parent), VALUES) == NULL)
    g_object_set_data_full (G_OBJECT (parent), VALUES, esp_settings_new (),
                            (GDestroyNotify) esp_settings_unref);
  self->values = esp_settings_ref (g_object_get_data (G_OBJECT (parent), VALUES));
  self->panel = g_object_ref (panel);
  self->session = g_object_ref (session);
  self->ticker = g_timeout_add (TICK_MILLISECONDS, tick, self);
  follow_panel (self);
  if (view != NULL)
    offer_view_options (self, session, view);
  gtk_box_append (GTK_BOX (gtk_widget_get_parent (self->form)),
                  esp_words_form_new (session, esp_panel_get_view (panel)->name, self->figure));
  g_signal_connect_object (session, "view-changed", G_CALLBACK (on_view_changed), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (self));
}
