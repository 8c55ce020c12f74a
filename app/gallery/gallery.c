/* The gallery page. The pictures on its cards are drawn one after another in the background. */
#include "gallery/gallery.h"

#include <glib/gi18n.h>

#include "canvas.h"
#include "controls.h"
#include "gallery/examples.h"
#include "gallery/thumbnail.h"
#include "lessons/lesson-bar.h"
#include "lessons/player.h"
#include "lessons/record.h"
#include "session/recent.h"
#include "worker.h"

#define CARD_WIDTH 216
#define THUMBNAIL_HEIGHT 132
#define THUMBNAIL_MAGNIFICATION 0.6

/* A job that draws the picture of one card. */
typedef struct
{
  char *task, *settings, *show; /* the lines of an EspSetup */
  const char *view;
  EspCanvas *canvas;
  EspFigure *figure;
} Thumbnail;

struct _EspGallery
{
  AdwBin parent;
  EspSession *session;
  GtkWidget *recent, *recent_section;
  EspWorker *painter;
  GQueue thumbnails;
  GPtrArray *lessons; /* the tour, and then the course */
  GPtrArray *marks;   /* for each, the label that shows the user's progress */
};

G_DEFINE_FINAL_TYPE (EspGallery, esp_gallery, ADW_TYPE_BIN)

static void paint_next (EspGallery *self);

static void
thumbnail_free (gpointer data)
{
  Thumbnail *job = data;

  g_clear_pointer (&job->figure, esp_figure_unref);
  g_free (job->task);
  g_free (job->settings);
  g_free (job->show);
  g_free (job);
}

static void
paint (gpointer data, EspProgress *progress)
{
  Thumbnail *job = data;

  job->figure = esp_thumbnail_new (&(EspSetup){ job->task, job->settings, job->show }, job->view);
}

static void
on_painted (gpointer data, gpointer gallery)
{
  const Thumbnail *job = data;

  esp_canvas_show_anew (job->canvas, job->figure);
  paint_next (gallery);
}

/* Draws only while the gallery is visible, so that it takes no processor time from training. */
static void
paint_next (EspGallery *self)
{
  static const EspJobKind kind = { paint, on_painted, thumbnail_free };

  if (self->thumbnails.length > 0 && gtk_widget_get_mapped (GTK_WIDGET (self))
      && !esp_worker_is_busy (self->painter))
    esp_worker_submit (self->painter, &kind, g_queue_pop_head (&self->thumbnails));
}

static GtkWidget *
make_card (EspGallery *self, const char *title, const char *summary, EspSetup setup, const char *view)
{
  GtkWidget *canvas = esp_canvas_new (), *words = esp_label_new (summary, "dim-label caption"),
            *name = esp_label_new (title, "heading");

  g_object_set (canvas, "height-request", THUMBNAIL_HEIGHT, "vexpand", FALSE, "can-target", FALSE,
                "can-focus", FALSE, NULL);
  g_object_set (words, "max-width-chars", 1, NULL);
  g_object_set (name, "max-width-chars", 1, NULL);
  esp_canvas_set_shows_legend (ESP_CANVAS (canvas), FALSE);
  esp_canvas_set_magnification (ESP_CANVAS (canvas), THUMBNAIL_MAGNIFICATION);
  g_queue_push_tail (&self->thumbnails,
                     g_memdup2 (&(Thumbnail){ g_strdup (setup.task), g_strdup (setup.settings),
                                              g_strdup (setup.show), view, ESP_CANVAS (canvas) },
                                sizeof (Thumbnail)));

  GtkWidget *card =
      g_object_new (GTK_TYPE_BUTTON, "child",
                    esp_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL, canvas,
                                 esp_box_new (GTK_ORIENTATION_VERTICAL, 2, "text", name, words, NULL), NULL),
                    "css-classes", (const char *[]){ "sheet", "tile", NULL }, "overflow", GTK_OVERFLOW_HIDDEN,
                    "width-request", CARD_WIDTH, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (card), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, summary, -1);
  return card;
}

static GtkWidget *
make_shelf (void)
{
  return g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                       "column-spacing", 12, "row-spacing", 12, "max-children-per-line", 7, NULL);
}

static void
shelve (GtkWidget *shelf, GtkWidget *button)
{
  gtk_flow_box_append (GTK_FLOW_BOX (shelf),
                       g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", button, "focusable", FALSE, NULL));
}

static GtkWidget *
make_section (const char *title, GtkWidget *shelf)
{
  return esp_box_new (GTK_ORIENTATION_VERTICAL, 10, NULL, esp_label_new (title, "title-3"), shelf, NULL);
}

static EspSession *
get_session (GtkWidget *card)
{
  return ESP_GALLERY (gtk_widget_get_ancestor (card, ESP_TYPE_GALLERY))->session;
}

static void
open_example (GtkWidget *card, const EspExample *example)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspProject) project = esp_setup_make_project (&example->setup, &error);

  if (project == NULL)
    esp_show_error (card, _ (example->title), error->message);
  else
    esp_session_offer (get_session (card), project, _ (example->title), ESP_OPEN_TRAIN | ESP_OPEN_DISPOSABLE);
}

static GtkWidget *
make_examples (EspGallery *self)
{
  GtkWidget *shelf = make_shelf ();

  for (const EspExample *example = esp_gallery_examples; example->title != NULL; example++)
    {
      GtkWidget *card =
          make_card (self, _ (example->title), _ (example->summary), example->setup, example->thumbnail);

      gtk_widget_set_tooltip_text (card, _ ("Open this example, and start to train"));
      g_signal_connect (card, "clicked", G_CALLBACK (open_example), (gpointer) example);
      shelve (shelf, card);
    }
  return make_section (_ ("Examples"), shelf);
}

static void
open_lesson (GtkWidget *card, const EspLesson *lesson)
{
  esp_lesson_begin (card, get_session (card), lesson);
}

static GtkWidget *
make_lessons (EspGallery *self)
{
  GtkWidget *shelf = make_shelf ();

  for (guint i = 1; i < self->lessons->len; i++)
    {
      const EspLesson *lesson = g_ptr_array_index (self->lessons, i);
      const EspLessonStep *cover = esp_lesson_get_step (lesson, lesson->cover);
      g_autofree char *title = g_strdup_printf ("%u. %s", i, lesson->title);
      GtkWidget *card = make_card (self, title, lesson->summary,
                                   (EspSetup){ cover->task, cover->settings, cover->show }, NULL);

      gtk_box_append (GTK_BOX (gtk_widget_get_last_child (gtk_button_get_child (GTK_BUTTON (card)))),
                      self->marks->pdata[i]);
      gtk_widget_set_tooltip_text (card, _ ("Begin this lesson, or continue where you left off"));
      g_signal_connect (card, "clicked", G_CALLBACK (open_lesson), (gpointer) lesson);
      shelve (shelf, card);
    }
  return make_section (_ ("Lessons"), shelf);
}

static GtkWidget *
make_tour (EspGallery *self)
{
  const EspLesson *tour = self->lessons->pdata[0];
  GtkWidget *words = esp_box_new (GTK_ORIENTATION_VERTICAL, 2, NULL, esp_label_new (tour->title, "title-3"),
                                  esp_label_new (tour->summary, NULL), NULL);
  GtkWidget *row = esp_box_new (GTK_ORIENTATION_HORIZONTAL, 14, NULL,
                                gtk_image_new_from_icon_name ("media-playback-start-symbolic"), words,
                                self->marks->pdata[0], NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", row, "css-classes",
                                    (const char *[]){ "suggested-action", "tour", NULL }, "tooltip-text",
                                    _ ("Take the tour"), NULL);

  gtk_widget_set_hexpand (words, TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, tour->title, -1);
  g_signal_connect (button, "clicked", G_CALLBACK (open_lesson), (gpointer) tour);
  return button;
}

static void
show_progress (EspGallery *self)
{
  for (guint i = 0; i < self->lessons->len; i++)
    {
      const EspLesson *lesson = self->lessons->pdata[i];
      const guint seen = esp_record_count_steps (lesson);
      g_autofree char *place = g_strdup_printf (_ ("Step %u of %u"), seen, lesson->steps->len);

      esp_set_text (self->marks->pdata[i], seen == lesson->steps->len ? _ ("✓ Finished")
                                           : seen > 0                 ? place
                                                                      : "");
      esp_set_style (self->marks->pdata[i], "success", i > 0 && seen == lesson->steps->len);
      gtk_widget_set_visible (self->marks->pdata[i], seen > 0);
    }
}

static void
list_recent (EspGallery *self)
{
  g_auto (GStrv) paths = esp_recent_list ();

  esp_release_focus (self->recent);
  for (GtkWidget *child; (child = gtk_widget_get_first_child (self->recent)) != NULL;)
    gtk_flow_box_remove (GTK_FLOW_BOX (self->recent), child);
  for (char **path = paths; *path != NULL; path++)
    {
      g_autofree char *name = g_filename_display_basename (*path), *place = g_filename_display_name (*path);
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", name, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                       "max-width-chars", 1, "hexpand", TRUE, "xalign", 0.0, NULL);
      GtkWidget *icon = gtk_image_new_from_icon_name (
          g_str_has_suffix (*path, ESP_PROJECT_EXTENSION) ? "esp-tree-symbolic" : "view-list-symbolic");
      GtkWidget *button = g_object_new (
          GTK_TYPE_BUTTON, "child", esp_box_new (GTK_ORIENTATION_HORIZONTAL, 8, NULL, icon, label, NULL),
          "tooltip-text", place, "width-request", CARD_WIDTH, "action-name", "win.open-path", "action-target",
          g_variant_new_bytestring (*path), NULL);

      shelve (self->recent, button);
    }
  gtk_widget_set_visible (self->recent_section, paths[0] != NULL);
}

static GtkWidget *
make_welcome (void)
{
  GtkWidget *words =
      esp_box_new (GTK_ORIENTATION_VERTICAL, 4, NULL, esp_label_new ("Espalier", "title-1"),
                   esp_label_new (_ ("Watch neural networks learn on trees. Follow the lessons, pick an "
                                     "example, or drop a file of your own here."),
                                  "dim-label"),
                   NULL);
  GtkWidget *buttons = esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 8, NULL,
      esp_text_button_new (_ ("Generate…"), _ ("Generate trees of any task and height"), "win.generate"),
      esp_text_button_new (_ ("Open a File…"), _ ("Open a file of trees, or a project"), "win.open"), NULL);

  gtk_widget_set_hexpand (words, TRUE);
  gtk_widget_set_valign (buttons, GTK_ALIGN_CENTER);
  return esp_box_new (GTK_ORIENTATION_HORIZONTAL, 16, NULL, words, buttons, NULL);
}

static void
esp_gallery_dispose (GObject *object)
{
  EspGallery *self = ESP_GALLERY (object);

  g_clear_pointer (&self->painter, esp_worker_free);
  g_queue_clear_full (&self->thumbnails, thumbnail_free);
  g_clear_pointer (&self->lessons, g_ptr_array_unref);
  g_clear_pointer (&self->marks, g_ptr_array_unref);
  G_OBJECT_CLASS (esp_gallery_parent_class)->dispose (object);
}

static void
esp_gallery_class_init (EspGalleryClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_gallery_dispose;
}

static void
esp_gallery_init (EspGallery *self)
{
  self->painter = esp_worker_new (self);
  self->recent = make_shelf ();
  self->recent_section = make_section (_ ("Recent"), self->recent);
  self->lessons = esp_player_list_lessons ();
  self->marks = g_ptr_array_new ();
  while (self->marks->len < self->lessons->len)
    g_ptr_array_add (self->marks, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "css-classes",
                                                (const char *[]){ "caption-heading", NULL }, NULL));

  GtkWidget *column = esp_box_new (GTK_ORIENTATION_VERTICAL, 24, "gallery", make_welcome (), make_tour (self),
                                   self->recent_section, NULL);
  gtk_box_append (GTK_BOX (column), make_lessons (self));
  gtk_box_append (GTK_BOX (column), make_examples (self));
  adw_bin_set_child (ADW_BIN (self),
                     esp_scroller_new (g_object_new (ADW_TYPE_CLAMP, "child", column, "maximum-size", 1720,
                                                     "tightening-threshold", 1720, NULL)));
  g_signal_connect (self, "map", G_CALLBACK (list_recent), NULL);
  g_signal_connect (self, "map", G_CALLBACK (show_progress), NULL);
  g_signal_connect (self, "map", G_CALLBACK (paint_next), NULL);
}

GtkWidget *
esp_gallery_new (EspSession *session)
{
  EspGallery *self = g_object_new (ESP_TYPE_GALLERY, NULL);

  self->session = session;
  return GTK_WIDGET (self);
}
