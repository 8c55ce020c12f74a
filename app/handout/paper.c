/* Lays out a lesson page by page: its text with Pango, and its pictures as sheets. */
#include "handout/paper.h"

#include <cairo-pdf.h>
#include <glib/gi18n.h>

#include "course/prose.h"
#include "handout/exhibit.h"
#include "lessons/rehearsal.h"
#include "scene/core/paint.h"
#include "scene/export/output.h"

/* All lengths are in points. */
typedef struct
{
  double width, height, margin;
  double text, label, plot_label; /* sizes of type */
  double picture; /* on paper the height that a picture may have, and on a slide the least that it needs */
} Format;

static const Format a4 = { 595.28, 841.89, 54, 10.5, 10, 9, 260 };
static const Format slide = { 960, 540, 36, 20, 18, 15, 250 };

typedef struct
{
  const Format *format;
  GString *out;
  cairo_t *cr;
  PangoContext *context;
  const EspLesson *lesson;
  EspRehearsal *rehearsal;
  EspProgress *progress;
  double y; /* where the next thing goes */
  guint page;
} Paper;

static cairo_status_t
append (void *out, const unsigned char *data, unsigned int length)
{
  g_string_append_len (out, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

static double
get_width (const Paper *self)
{
  return self->format->width - 2 * self->format->margin;
}

static double
get_room (const Paper *self)
{
  return self->format->height - self->format->margin - self->y;
}

static PangoLayout *
lay_out (const Paper *self, const char *markup, double size)
{
  PangoLayout *layout = pango_layout_new (self->context);
  PangoFontDescription *font = pango_font_description_from_string (ESP_FONT_FAMILY);

  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_width (layout, (int) (get_width (self) * PANGO_SCALE));
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_spacing (layout, (int) (0.2 * size * PANGO_SCALE));
  pango_layout_set_markup (layout, markup, -1);
  return layout;
}

static double
measure (const Paper *self, const char *markup)
{
  g_autoptr (PangoLayout) layout = lay_out (self, markup, self->format->text);
  int height;

  pango_layout_get_size (layout, NULL, &height);
  return (double) height / PANGO_SCALE + self->format->text;
}

static void
end_page (Paper *self)
{
  g_autofree char *foot = g_markup_printf_escaped ("%s · %u", self->lesson->title, ++self->page);
  g_autoptr (PangoLayout) layout = lay_out (self, foot, self->format == &slide ? 12 : 8);

  pango_layout_set_alignment (layout, PANGO_ALIGN_RIGHT);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  esp_paint_set_color (self->cr, esp_palette_light.muted);
  cairo_move_to (self->cr, self->format->margin, self->format->height - 0.75 * self->format->margin);
  pango_cairo_show_layout (self->cr, layout);
  cairo_show_page (self->cr);
  self->y = self->format->margin;
}

static void
make_room (Paper *self, double height)
{
  if (height > get_room (self) && self->y > self->format->margin)
    end_page (self);
}

/* Line by line, so that a long text goes on over the page. */
static void
put_markup (Paper *self, const char *markup, double size, EspColor color)
{
  g_autoptr (PangoLayout) layout = lay_out (self, markup, size);

  for (const GSList *line = pango_layout_get_lines_readonly (layout); line != NULL; line = line->next)
    {
      PangoRectangle box;

      pango_layout_line_get_extents (line->data, NULL, &box);
      make_room (self, (double) box.height / PANGO_SCALE);
      esp_paint_set_color (self->cr, color);
      cairo_move_to (self->cr, self->format->margin, self->y - (double) box.y / PANGO_SCALE);
      pango_cairo_show_layout_line (self->cr, line->data);
      self->y += (double) box.height / PANGO_SCALE + 0.2 * size;
    }
  self->y += 0.5 * size;
}

static void
put_text (Paper *self, const char *markup)
{
  put_markup (self, markup, self->format->text, esp_palette_light.ink);
}

static void
put_heading (Paper *self, const char *text, double scale)
{
  g_autofree char *markup = g_markup_printf_escaped ("<b>%s</b>", text);

  put_markup (self, markup, scale * self->format->text, esp_palette_light.accent);
}

static void
put_title (Paper *self)
{
  g_autofree char *summary =
      g_markup_escape_text (self->lesson->summary != NULL ? self->lesson->summary : "", -1);

  put_heading (self, self->lesson->title, 2);
  put_markup (self, summary, self->format->text, esp_palette_light.muted);
}

static EspSheet *
make_sheet (const Paper *self, const EspExhibit *exhibit, guint index, EspPoint size, GError **error)
{
  const EspFigure *figure = exhibit->pictures[index].figure;
  const EspExportOptions options = {
    .width = size.x / ESP_POINTS_PER_MM,
    .height = (figure->elastic ? MIN (size.y, 0.8 * size.x) : size.y) / ESP_POINTS_PER_MM,
    .type_size = figure->elastic ? self->format->plot_label : self->format->label,
    .tight = !figure->elastic,
    .selected = exhibit->selected,
  };

  return esp_sheet_new (figure, &options, error);
}

/* TRUE if the leading picture can be read in the full width and @height. */
static gboolean
is_legible (const Paper *self, const EspExhibit *exhibit, double height)
{
  g_autoptr (EspSheet) sheet = make_sheet (self, exhibit, 0, (EspPoint){ get_width (self), height }, NULL);

  return sheet != NULL && !sheet->shrunk;
}

/* Puts the pictures from @first to before @end side by side, each with its share of the width. */
static gboolean
put_row (Paper *self, const EspExhibit *exhibit, guint first, guint end, double height, GError **error)
{
  const double width = get_width (self) / (end - first);
  g_autoptr (GPtrArray) sheets = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_sheet_free);
  double tallest = 0;

  for (guint i = first; i < end; i++)
    {
      EspSheet *sheet = make_sheet (self, exhibit, i, (EspPoint){ width, height }, error);

      if (sheet == NULL)
        return FALSE;
      g_ptr_array_add (sheets, sheet);
      tallest = MAX (tallest, sheet->height);
    }
  make_room (self, tallest - 1);
  for (guint i = 0; i < sheets->len; i++)
    {
      const EspSheet *sheet = sheets->pdata[i];
      g_autoptr (EspScene) scene = esp_sheet_draw (sheet, 0);

      cairo_new_path (self->cr);
      cairo_save (self->cr);
      cairo_translate (self->cr, self->format->margin + i * width + (width - sheet->width) / 2,
                       self->y + ((self->format == &slide ? height : tallest) - sheet->height) / 2);
      esp_paint (self->cr, scene, sheet->transform, 1);
      cairo_restore (self->cr);
    }
  self->y += tallest + self->format->text;
  return TRUE;
}

/* Returns: (transfer full) (nullable): the step's pictures, without those that only accompany the others. */
static EspExhibit *
make_exhibit (const Paper *self, guint index, GError **error)
{
  const gboolean trains = esp_lesson_get_step (self->lesson, index)->training == ESP_LESSON_WATCH;
  const EspProject *project = esp_rehearsal_play (self->rehearsal, index, self->progress, error);
  EspExhibit *exhibit = project != NULL ? esp_exhibit_new (project, trains, self->progress, error) : NULL;
  guint count = 1;

  if (exhibit == NULL)
    return NULL;
  for (guint i = 1; i < exhibit->n_pictures; i++)
    {
      const EspExhibitPicture *picture = &exhibit->pictures[i];

      if (picture->is_needed || picture->view->pane >= ESP_PANE_ERROR)
        exhibit->pictures[count++] = *picture;
      else
        esp_figure_unref (picture->figure);
    }
  exhibit->n_pictures = count;
  return exhibit;
}

static char *
write_question (const EspLessonStep *step, gboolean leaves_room)
{
  g_autofree char *question = esp_prose_convert (step->question, ESP_PROSE_PANGO);
  GString *markup = g_string_new (NULL);

  g_string_printf (markup, "<b>%s</b>", question);
  for (guint i = 0; step->ask == ESP_ASK_CHOICE && step->choices[i] != NULL; i++)
    {
      g_autofree char *choice = esp_prose_convert (step->choices[i], ESP_PROSE_PANGO);

      g_string_append_printf (markup, "\n%c)  %s", 'a' + (int) i, choice);
    }
  if (leaves_room && (step->ask == ESP_ASK_NUMBER || step->ask == ESP_ASK_TREE))
    g_string_append (markup, "\n\n________________________________");
  return g_string_free (markup, FALSE);
}

/* Returns: (transfer full) (nullable) */
static char *
write_answer (const EspLessonStep *step)
{
  g_autofree char *words = esp_prose_convert (step->answer != NULL ? step->answer : "", ESP_PROSE_PANGO);
  g_autofree char *correct = g_markup_escape_text (step->correct != NULL ? step->correct : "", -1);

  if (step->question == NULL || (step->answer == NULL && step->correct == NULL))
    return NULL;
  if (step->ask == ESP_ASK_CHOICE)
    return g_strdup_printf ("%c)  %s", 'a' + (int) g_ascii_strtoull (correct, NULL, 10) - 1, words);
  return g_strdup (step->answer != NULL ? words : correct);
}

static gboolean
repeats_picture (const EspLesson *lesson, guint index)
{
  const EspLessonStep *step = esp_lesson_get_step (lesson, index);

  return index > 0 && g_strcmp0 (step->show, step[-1].show) == 0 && g_strcmp0 (step->task, step[-1].task) == 0
         && g_strcmp0 (step->project, step[-1].project) == 0
         && g_strcmp0 (step->settings, step[-1].settings) == 0
         && (step->training == ESP_LESSON_UNTRAINED) == (step[-1].training == ESP_LESSON_UNTRAINED);
}

static gboolean
put_handout_step (Paper *self, guint index, GError **error)
{
  const EspLessonStep *step = esp_lesson_get_step (self->lesson, index);
  g_autoptr (EspExhibit) exhibit = make_exhibit (self, index, error);
  g_autofree char *heading = g_strdup_printf (_ ("Step %u of %u"), index + 1, self->lesson->steps->len);
  g_autofree char *text = esp_prose_convert (step->text, ESP_PROSE_PANGO);
  g_autofree char *question = step->question != NULL ? write_question (step, TRUE) : NULL;

  if (exhibit == NULL)
    return FALSE;

  const double height = is_legible (self, exhibit, a4.picture) ? a4.picture : 2 * a4.picture;
  g_autoptr (EspSheet) lead = make_sheet (self, exhibit, 0, (EspPoint){ get_width (self), height }, NULL);
  const guint n_pictures = repeats_picture (self->lesson, index) ? 0 : exhibit->n_pictures;
  make_room (self, measure (self, text) + 3 * a4.text + (lead != NULL && n_pictures > 0 ? lead->height : 0));
  put_heading (self, heading, 1.15);
  put_text (self, text);
  for (guint first = 0, end = 1; first < n_pictures; first = end, end = MIN (end + 2, n_pictures))
    if (!put_row (self, exhibit, first, end, first == 0 ? height : 0.7 * a4.picture, error))
      return FALSE;
  if (question != NULL)
    {
      make_room (self, measure (self, question));
      put_text (self, question);
    }
  self->y += a4.text;
  return TRUE;
}

static void
put_answers (Paper *self)
{
  gboolean has_begun = FALSE;

  for (guint i = 0; i < self->lesson->steps->len; i++)
    {
      g_autofree char *answer = write_answer (esp_lesson_get_step (self->lesson, i));
      g_autofree char *place = g_strdup_printf (_ ("Step %u: "), i + 1);
      g_autofree char *markup = g_strconcat ("<b>", place, "</b>", answer, NULL);

      if (answer == NULL)
        continue;
      if (!has_begun)
        {
          make_room (self, a4.height);
          put_heading (self, _ ("Answers"), 1.5);
        }
      has_begun = TRUE;
      put_text (self, markup);
    }
}

static gboolean
has_room_on_slide (const Paper *self, const EspExhibit *exhibit)
{
  return get_room (self) >= slide.picture && is_legible (self, exhibit, get_room (self));
}

/* The leading picture shares a slide with the words if they leave it enough room. A question has a slide of
 * its own, which is repeated with the answer. */
static gboolean
put_slides_of_step (Paper *self, guint index, GError **error)
{
  const EspLessonStep *step = esp_lesson_get_step (self->lesson, index);
  g_autoptr (EspExhibit) exhibit = make_exhibit (self, index, error);
  g_autofree char *text = esp_prose_convert (step->text, ESP_PROSE_PANGO), *answer = write_answer (step);
  g_autofree char *question = step->question != NULL ? write_question (step, FALSE) : NULL;

  if (exhibit == NULL)
    return FALSE;
  end_page (self);
  put_text (self, text);
  for (guint first = 0, end = 1; first < exhibit->n_pictures;
       first = end, end = MIN (end + 2, exhibit->n_pictures))
    {
      if (first > 0 || !has_room_on_slide (self, exhibit))
        make_room (self, slide.height);
      if (!put_row (self, exhibit, first, end, get_room (self), error))
        return FALSE;
    }
  for (guint i = 0; question != NULL && i < (answer != NULL ? 2u : 1u); i++)
    {
      end_page (self);
      put_text (self, question);

      const double below = self->y + (answer != NULL ? measure (self, answer) : 0);
      if (i > 0)
        put_markup (self, answer, slide.text, esp_palette_light.accent);
      self->y = below;
      if (has_room_on_slide (self, exhibit) && !put_row (self, exhibit, 0, 1, get_room (self), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
put_lesson (Paper *self, GError **error)
{
  const gboolean as_slides = self->format == &slide;

  self->y = as_slides ? slide.height / 3 : a4.margin;
  put_title (self);
  for (guint i = 0; i < self->lesson->steps->len; i++)
    if (!(as_slides ? put_slides_of_step : put_handout_step) (self, i, error)
        || !esp_progress_report (self->progress, (i + 1.0) / self->lesson->steps->len, error))
      {
        g_prefix_error (error, _ ("Step %u: "), i + 1);
        return FALSE;
      }
  if (!as_slides)
    put_answers (self);
  end_page (self);
  return TRUE;
}

static GString *
make (const EspLesson *lesson, const Format *format, EspProgress *progress, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (EspRehearsal) rehearsal = esp_rehearsal_new (lesson);
  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream (append, out, format->width, format->height);
  cairo_t *cr = cairo_create (surface);
  PangoContext *context = pango_cairo_create_context (cr);

  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, lesson->title);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Espalier");
  pango_context_set_round_glyph_positions (context, FALSE);

  gboolean is_written = put_lesson (&(Paper){ format, out, cr, context, lesson, rehearsal, progress }, error);
  g_object_unref (context);
  cairo_destroy (cr);
  cairo_surface_finish (surface);
  is_written = is_written && esp_output_check_status (cairo_surface_status (surface), error);
  cairo_surface_destroy (surface);
  return is_written ? g_steal_pointer (&out) : NULL;
}

GString *
esp_paper_make_handout (const EspLesson *lesson, EspProgress *progress, GError **error)
{
  return make (lesson, &a4, progress, error);
}

GString *
esp_paper_make_slides (const EspLesson *lesson, EspProgress *progress, GError **error)
{
  return make (lesson, &slide, progress, error);
}
