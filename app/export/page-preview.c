/* Renders the page of an export in the background, and shows it with its size and any warning. */
#include "export/page-preview.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"
#include "scene/export/export.h"
#include "worker.h"

#define BORDER 16
#define CHECK 8

struct _EspPagePreview
{
  AdwBin parent;
  GtkWidget *area, *pager, *measures, *warning;
  EspWorker *worker;
  EspFigure *figure;
  EspExportOptions options;
  cairo_surface_t *image;
  gboolean possible;
};

G_DEFINE_FINAL_TYPE (EspPagePreview, esp_page_preview, ADW_TYPE_BIN)

static GParamSpec *possible_property;

typedef struct
{
  EspFigure *figure;
  EspExportOptions options;
  guint page;
  EspPoint room;

  EspSheet *sheet;
  cairo_surface_t *image;
  GError *error;
} Rendering;

static void
render (gpointer data, EspProgress *progress)
{
  Rendering *job = data;

  job->sheet = esp_sheet_new (job->figure, &job->options, &job->error);
  if (job->sheet == NULL)
    return;
  job->image = esp_export_preview (job->sheet, MIN (job->page, job->sheet->n_pages - 1), job->room, progress,
                                   &job->error);
  if (job->image != NULL)
    esp_export_check (job->sheet, &job->error);
}

static char *
describe_measures (const EspSheet *sheet)
{
  const EspPoint pixels = esp_sheet_get_pixels (sheet);
  const guint n_files = esp_export_count_files (sheet->figure, &sheet->options);
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("%s × %s mm, smallest type %s pt"),
                   esp_numeral_fixed (sheet->width / ESP_POINTS_PER_MM, 0).text,
                   esp_numeral_fixed (sheet->height / ESP_POINTS_PER_MM, 0).text,
                   esp_numeral_rounded (isfinite (sheet->smallest_type) ? sheet->smallest_type : 0, 2).text);
  if (sheet->options.dpi > 0)
    g_string_append_printf (text, _ (", %s × %s pixels"), esp_numeral_fixed (pixels.x, 0).text,
                            esp_numeral_fixed (pixels.y, 0).text);
  if (n_files > 1)
    g_string_append_printf (text, _ (", %u files"), n_files);
  else if (sheet->n_pages > 1 && sheet->options.format == ESP_EXPORT_PDF)
    g_string_append_printf (text, _ (", %u pages"), sheet->n_pages);
  return g_string_free (text, FALSE);
}

static void
show_rendering (gpointer data, gpointer owner)
{
  Rendering *job = data;
  EspPagePreview *self = owner;
  g_autofree char *measures = job->sheet != NULL ? describe_measures (job->sheet) : NULL;
  g_autofree char *warning = job->error != NULL
                                 ? g_strdup_printf (_ ("This cannot be exported: %s"), job->error->message)
                                 : esp_sheet_get_warning (job->sheet);

  cairo_surface_destroy (self->image);
  self->image = g_steal_pointer (&job->image);
  gtk_widget_queue_draw (self->area);
  gtk_widget_set_visible (self->pager, job->sheet != NULL && job->sheet->n_pages > 1);
  gtk_label_set_text (GTK_LABEL (self->measures), measures);
  gtk_label_set_text (GTK_LABEL (self->warning), warning);
  gtk_widget_set_visible (self->warning, warning != NULL);
  gtk_widget_set_css_classes (self->warning,
                              (const char *[]){ job->error != NULL ? "error" : "warning", NULL });
  self->possible = job->error == NULL;
  g_object_notify_by_pspec (owner, possible_property);
}

static void
rendering_free (gpointer data)
{
  Rendering *job = data;

  g_clear_pointer (&job->sheet, esp_sheet_free);
  g_clear_error (&job->error);
  cairo_surface_destroy (job->image);
  esp_figure_unref (job->figure);
  g_free (job);
}

static void
request_rendering (EspPagePreview *self)
{
  static const EspJobKind kind = { render, show_rendering, rendering_free };
  const int density = gtk_widget_get_scale_factor (self->area);
  const EspPoint room = { density * (gtk_widget_get_width (self->area) - 2 * BORDER),
                          density * (gtk_widget_get_height (self->area) - 2 * BORDER) };

  if (self->figure != NULL && room.x > 0 && room.y > 0)
    esp_worker_submit (self->worker, &kind,
                       g_memdup2 (&(Rendering){ esp_figure_ref (self->figure), self->options,
                                                esp_page_preview_get_page (self), room },
                                  sizeof (Rendering)));
}

/* A chequerboard shows through the transparent parts. */
static void
draw_area (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const EspPagePreview *self = data;

  if (self->image == NULL)
    return;

  const EspBox page = { 0, 0, cairo_image_surface_get_width (self->image),
                        cairo_image_surface_get_height (self->image) };
  const double scale = esp_transform_fit (page, esp_box_grow ((EspBox){ 0, 0, width, height }, -BORDER),
                                          1.0 / gtk_widget_get_scale_factor (self->area))
                           .scale;
  cairo_translate (cr, round ((width - scale * page.width) / 2), round ((height - scale * page.height) / 2));
  cairo_rectangle (cr, 0, 0, scale * page.width, scale * page.height);
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.5);
  cairo_stroke_preserve (cr);
  cairo_clip (cr);
  cairo_set_source_rgb (cr, 0.8, 0.8, 0.8);
  cairo_paint (cr);
  for (int row = 0; self->options.transparent && row * CHECK < height; row++)
    for (int column = row % 2; column * CHECK < width; column += 2)
      cairo_rectangle (cr, column * CHECK, row * CHECK, CHECK, CHECK);
  cairo_set_source_rgb (cr, 0.92, 0.92, 0.92);
  cairo_fill (cr);
  cairo_scale (cr, scale, scale);
  cairo_set_source_surface (cr, self->image, 0, 0);
  cairo_paint (cr);
}

void
esp_page_preview_show (EspPagePreview *self, const EspFigure *figure, const EspExportOptions *options)
{
  const gboolean first = self->figure == NULL;
  EspFigure *kept = esp_figure_ref (figure);

  g_clear_pointer (&self->figure, esp_figure_unref);
  gtk_range_set_range (GTK_RANGE (self->pager), 0, MAX (figure->n_steps, 1));
  if (first)
    gtk_range_set_value (GTK_RANGE (self->pager), round (options->time));
  self->figure = kept;
  self->options = *options;
  request_rendering (self);
}

guint
esp_page_preview_get_page (EspPagePreview *self)
{
  return (guint) round (gtk_range_get_value (GTK_RANGE (self->pager)));
}

gboolean
esp_page_preview_is_busy (EspPagePreview *self)
{
  return esp_worker_is_busy (self->worker);
}

static void
esp_page_preview_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  g_value_set_boolean (value, ESP_PAGE_PREVIEW (object)->possible);
}

static void
esp_page_preview_dispose (GObject *object)
{
  EspPagePreview *self = ESP_PAGE_PREVIEW (object);

  g_clear_pointer (&self->worker, esp_worker_free);
  g_clear_pointer (&self->figure, esp_figure_unref);
  g_clear_pointer (&self->image, cairo_surface_destroy);

  G_OBJECT_CLASS (esp_page_preview_parent_class)->dispose (object);
}

static void
esp_page_preview_class_init (EspPagePreviewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = esp_page_preview_get_property;
  object_class->dispose = esp_page_preview_dispose;
  possible_property = g_param_spec_boolean ("possible", NULL, NULL, FALSE, G_PARAM_READABLE);
  g_object_class_install_property (object_class, 1, possible_property);
}

static GtkWidget *
make_line (const char *style)
{
  GtkWidget *label = esp_label_new (NULL, style);

  g_object_set (label, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, "max-width-chars", 1, NULL);
  return label;
}

static void
esp_page_preview_init (EspPagePreview *self)
{
  self->worker = esp_worker_new (self);
  self->area =
      g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, "content-width", 320,
                    "content-height", 240, "hexpand", TRUE, "vexpand", TRUE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->area), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Preview"),
                                  -1);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw_area, self, NULL);
  g_signal_connect_object (self->area, "resize", G_CALLBACK (request_rendering), self, G_CONNECT_SWAPPED);
  self->pager = esp_explain (gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 0, 1, 1),
                             _ ("The step that the preview shows"));
  g_object_set (self->pager, "round-digits", 0, "visible", FALSE, NULL);
  g_signal_connect_object (self->pager, "value-changed", G_CALLBACK (request_rendering), self,
                           G_CONNECT_SWAPPED);
  self->measures = make_line ("dim-label");
  self->warning = make_line (NULL);
  gtk_widget_set_visible (self->warning, FALSE);
  adw_bin_set_child (ADW_BIN (self), esp_box_new (GTK_ORIENTATION_VERTICAL, 4, NULL, self->area, self->pager,
                                                  self->measures, self->warning, NULL));
}

GtkWidget *
esp_page_preview_new (void)
{
  return g_object_new (ESP_TYPE_PAGE_PREVIEW, NULL);
}
