/* Puts a page together. Words and forms are plain HTML, and the frames of the pictures are JSON for the
 * script. */
#include "handout/web-page.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "course/answers.h"
#include "course/prose.h"
#include "handout/web-film.h"
#include "lessons/rehearsal.h"
#include "lessons/restrictions.h"

#define FOLDER "/io/github/espalier/Espalier/web/"

/* The budget in bytes for all animations of a page. Frames that are essential may exceed it. */
#define FILM_BYTES 3000000

/* The room for a picture, in pixels. page.css leaves about this much. */
#define WIDE ((EspPoint){ 880, 540 })
#define HALF ((EspPoint){ 440, 320 })
#define PHONE ((EspPoint){ 336, 0 })

typedef struct
{
  GString *out;
  EspFilmPool *pool;
  json_t *steps; /* for each, what the script needs */
  gsize budget;  /* for one step */
  EspProgress *progress;
} Page;

static void
page_clear (Page *self)
{
  if (self->out != NULL)
    g_string_free (self->out, TRUE);
  esp_film_pool_free (self->pool);
  json_decref (self->steps);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Page, page_clear)

/* Like printf, but every argument is escaped. */
static void G_GNUC_PRINTF (2, 3) put (const Page *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *html = g_markup_vprintf_escaped (format, args);
  va_end (args);
  g_string_append (self->out, html);
}

static void
put_prose (const Page *self, const char *open, const char *text, EspProseFormat format, const char *close)
{
  g_autofree char *html = esp_prose_convert (text, format);

  g_string_append_printf (self->out, "%s%s%s\n", open, html, close);
}

static void
put_resource (const Page *self, const char *tag, const char *path)
{
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);

  g_string_append_printf (self->out, "<%s>\n%s</%s>\n", tag, (const char *) g_bytes_get_data (bytes, NULL),
                          tag);
}

static void
begin_page (Page *self, const char *title, guint n_steps, EspProgress *progress)
{
  *self = (Page){ g_string_new (NULL), esp_film_pool_new (), json_array (), FILM_BYTES / n_steps, progress };

  /* Translators: the code of your language, for the web page's lang attribute. */
  const char *language = C_ ("language code", "en");
  put (self,
       "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
       "<meta http-equiv=\"Content-Security-Policy\" "
       "content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
       "<meta name=\"generator\" content=\"Espalier\">\n<title>%s</title>\n",
       language, title);
  put_resource (self, "style", FOLDER "page.css");
  put (self, "</head>\n<body>\n<header><h1>%s</h1>\n", title);
}

/* The HTML parser must find neither the end of the script nor the start of a comment in the JSON. */
static int
append_json (const char *text, size_t length, void *data)
{
  GString *out = data;

  for (size_t i = 0; i < length; i++)
    if (text[i] == '!' && out->str[out->len - 1] == '<')
      g_string_append (out, "\\u0021");
    else
      g_string_append_c (out, text[i]);
  return 0;
}

/* @answers: (nullable) (transfer full) */
static GString *
end_page (Page *self, json_t *answers)
{
  g_autoptr (json_t) data = json_pack (
      "{sO sO so? s{ss ss ss ss ss ss ss ss ss}}", "pool", esp_film_pool_get_texts (self->pool), "steps",
      self->steps, "answers", answers, "words", "right", _ ("✓ Right"), "wrong", _ ("✗ Not yet"), "kept",
      _ ("Kept for handing in"), "number", _ ("Type a number, such as 12 or 0.5."), "play", _ ("Play"),
      "pause", _ ("Pause"), "step", _ ("Step %u of %u"), "place", _ ("%u of %u"), "saved",
      _ ("Saved. Hand in the file that was downloaded."));

  g_string_append (
      self->out,
      "<div id=\"tip\" role=\"status\" hidden></div>\n<script type=\"application/json\" id=\"data\">");
  json_dump_callback (data, append_json, self->out, JSON_COMPACT | JSON_ESCAPE_SLASH);
  g_string_append (self->out, "</script>\n");
  put_resource (self, "script", FOLDER "page.js");
  g_string_append (self->out, "</body>\n</html>\n");
  return g_steal_pointer (&self->out);
}

static guint
count_animations (const EspExhibit *exhibit)
{
  guint count = 0;

  for (guint i = 0; i < exhibit->n_pictures; i++)
    count += exhibit->pictures[i].figure->n_steps > 0;
  return count;
}

static gboolean
put_picture (Page *self, const EspExhibit *exhibit, guint index, json_t *pictures, GError **error)
{
  const EspExhibitPicture *picture = &exhibit->pictures[index];
  const gboolean is_wide = index == 0 || (exhibit->n_pictures == 2 && !picture->figure->elastic);
  const gsize budget = self->budget / 2 / MAX (count_animations (exhibit), 1);
  g_autoptr (json_t) wide =
      esp_film_record (self->pool, exhibit, picture, is_wide ? WIDE : HALF, budget, self->progress, error);
  g_autoptr (json_t) narrow =
      wide != NULL ? esp_film_record (self->pool, exhibit, picture, PHONE, budget, self->progress, error)
                   : NULL;

  if (narrow == NULL)
    return FALSE;
  json_array_append_new (pictures, json_pack ("{sO sO}", "wide", wide, "narrow", narrow));
  put (self,
       "<figure class=\"%s\"><figcaption>%s <button class=\"fit\" aria-pressed=\"false\" "
       "hidden>%s</button></figcaption>\n"
       "<div class=\"frame\" tabindex=\"0\" role=\"img\" aria-label=\"%s. %s\">",
       is_wide ? "wide" : "half", picture->title, _ ("Show All"), picture->title,
       _ ("The up and down keys read out its parts"));
  if (index == 0)
    esp_film_write_still (self->pool, wide, self->out);
  g_string_append (self->out, "</div>\n");
  return TRUE;
}

static void
put_timeline (const Page *self)
{
  put (self,
       "<div class=\"timeline\" hidden><div class=\"row\"><button class=\"back\" aria-label=\"%s\">‹</button>"
       "<button class=\"play\">%s</button><button class=\"forward\" aria-label=\"%s\">›</button>"
       "<input type=\"range\" step=\"any\" min=\"0\" aria-label=\"%s\"></div>"
       "<p aria-live=\"polite\"><b class=\"counter\"></b> <span class=\"caption\"></span></p></div>\n",
       _ ("One step back"), _ ("Play"), _ ("One step forward"), _ ("Steps of the animation"));
}

static void
put_stages (const Page *self, const EspExhibit *exhibit, json_t *step)
{
  json_t *names = json_array ();

  for (guint i = 0; i <= exhibit->stages->len; i++)
    {
      const guint epoch =
          i < exhibit->stages->len ? (guint) ((const EspCheckpoint *) exhibit->stages->pdata[i])->epoch : 0;
      g_autofree char *name = i == exhibit->stages->len ? g_strdup (_ ("Trained"))
                              : epoch == 0              ? g_strdup (_ ("Untrained"))
                                                        : g_strdup_printf (_ ("After epoch %u"), epoch);

      json_array_append_new (names, json_string (name));
    }
  json_object_set_new (step, "stages", names);
  put (self,
       "<div class=\"training row\"><button class=\"train\">%s</button>"
       "<input type=\"range\" min=\"0\" max=\"%u\" aria-label=\"%s\"><output></output></div>\n",
       _ ("Replay Training"), exhibit->stages->len, _ ("Stages of training"));
}

static gboolean
put_exhibit (Page *self, const EspExhibit *exhibit, GError **error)
{
  json_t *pictures = json_array ();
  json_t *step = json_pack ("{so sf}", "pictures", pictures, "time", MIN (exhibit->time, 1e6));

  json_array_append_new (self->steps, step);
  g_string_append (self->out, "<div class=\"pictures\">\n");
  for (guint i = 0; i < exhibit->n_pictures; i++)
    {
      if (!put_picture (self, exhibit, i, pictures, error))
        return FALSE;
      if (i == 0)
        put_timeline (self);
      if (i == 0 && exhibit->stages != NULL && exhibit->stages->len > 0)
        put_stages (self, exhibit, step);
      g_string_append (self->out, "</figure>\n");
    }
  g_string_append (self->out, "</div>\n");
  return TRUE;
}

static void
put_inputs (const Page *self, const EspLessonStep *step, guint number)
{
  for (guint i = 0; step->ask == ESP_ASK_CHOICE && step->choices[i] != NULL; i++)
    {
      put (self, "<label class=\"choice\"><input type=\"radio\" name=\"answer-%u\" value=\"%u\">", number,
           i + 1);
      put_prose (self, "<span>", step->choices[i], ESP_PROSE_HTML_LINE, "</span></label>");
    }
  if (step->ask == ESP_ASK_NUMBER || step->ask == ESP_ASK_TREE)
    put (self,
         "<div class=\"row\"><input type=\"text\" name=\"answer-%u\" autocomplete=\"off\" "
         "autocapitalize=\"off\" "
         "spellcheck=\"false\" aria-label=\"%s\" placeholder=\"%s\"><button "
         "class=\"check\">%s</button></div>\n",
         number, _ ("Your answer"), step->ask == ESP_ASK_NUMBER ? _ ("A number") : _ ("A tree, as a term"),
         step->ask == ESP_ASK_NUMBER && step->correct != NULL ? _ ("Check") : _ ("Keep"));
  if (step->ask == ESP_ASK_GOAL)
    put (self, "<p class=\"aside\">%s</p>\n", _ ("This exercise needs Espalier itself."));
}

static void
put_solution (const Page *self, const EspLessonStep *step)
{
  if (step->answer == NULL && step->correct == NULL)
    return;
  put (self, "<details class=\"solution\"><summary>%s</summary>", _ ("Show the Answer"));
  if (step->answer != NULL)
    put_prose (self, "", step->answer, ESP_PROSE_HTML, "");
  else if (step->ask == ESP_ASK_CHOICE)
    put_prose (self, "", step->choices[g_ascii_strtoull (step->correct, NULL, 10) - 1], ESP_PROSE_HTML, "");
  else
    put (self, "<p>%s</p>", step->correct);
  g_string_append (self->out, "</details>\n");
}

static void
put_exercise (const Page *self, const EspLessonStep *step, guint number)
{
  double value, tolerance;

  put (self, "<form class=\"exercise\" data-ask=\"%s\" data-step=\"%u\"", esp_ask_names[step->ask], number);
  if (step->correct != NULL && step->ask != ESP_ASK_TREE
      && esp_lesson_parse_range (step->correct, &value, &tolerance))
    put (self, " data-correct=\"%s\" data-tolerance=\"%s\"", esp_numeral_exact (value).text,
         esp_numeral_exact (tolerance).text);
  put_prose (self, "><fieldset><legend>", step->question, ESP_PROSE_HTML_LINE, "</legend>");
  put_inputs (self, step, number);
  g_string_append (self->out, "</fieldset><p class=\"verdict\" aria-live=\"polite\"></p>\n");
  for (char **hint = step->hints; *hint != NULL; hint++)
    {
      put (self, "<details><summary>%s</summary>", _ ("Hint"));
      put_prose (self, "", *hint, ESP_PROSE_HTML, "</details>");
    }
  put_solution (self, step);
  g_string_append (self->out, "</form>\n");
}

/* The slider of training is on a step that trains, and on the first that shows a network of the lecturer's.
 */
static gboolean
put_step (Page *self, EspRehearsal *rehearsal, guint index, GError **error)
{
  const EspLesson *lesson = esp_rehearsal_get_lesson (rehearsal);
  const EspLessonStep *step = esp_lesson_get_step (lesson, index);
  const gboolean is_new =
      step->project != NULL && (index == 0 || g_strcmp0 (step[-1].project, step->project) != 0);
  const EspProject *project = esp_rehearsal_play (rehearsal, index, self->progress, error);
  const gboolean trains =
      project != NULL && project->snapshot->epoch > 0 && (step->training == ESP_LESSON_WATCH || is_new);
  g_autoptr (EspExhibit) exhibit =
      project != NULL ? esp_exhibit_new (project, trains, self->progress, error) : NULL;
  g_autofree char *heading = g_strdup_printf (_ ("Step %u of %u"), index + 1, lesson->steps->len);

  if (exhibit == NULL)
    return FALSE;
  exhibit->is_still = esp_restrictions_forbid (step, "steps");
  if (trains && exhibit->subject != NULL)
    exhibit->stages = esp_rehearsal_get_stages (rehearsal, index, self->progress);
  put (self, "<section class=\"step\" id=\"step-%u\"><h2 tabindex=\"-1\">%s</h2>\n", index + 1, heading);
  put_prose (self, "<div class=\"words\"><div class=\"text\">", step->text, ESP_PROSE_HTML, "</div>");
  if (step->to_try == ESP_TRY_NEURON || step->to_try == ESP_TRY_WEIGHT)
    put (self, "<p class=\"aside\">%s</p>\n", _ ("This exercise needs Espalier itself."));
  if (step->question != NULL)
    put_exercise (self, step, index + 1);
  g_string_append (self->out, "</div>\n");
  if (!put_exhibit (self, exhibit, error))
    return FALSE;
  g_string_append (self->out, "</section>\n");
  return esp_progress_report (self->progress, (index + 1.0) / lesson->steps->len, error);
}

GString *
esp_web_page_for_lesson (const EspLesson *lesson, EspProgress *progress, GError **error)
{
  g_autoptr (EspRehearsal) rehearsal = esp_rehearsal_new (lesson);
  g_auto (Page) page;

  begin_page (&page, lesson->title, lesson->steps->len, progress);
  put (&page,
       "<nav hidden><button id=\"previous\" aria-label=\"%s\">‹</button><span id=\"place\"></span>"
       "<button id=\"next\" class=\"main\">%s</button></nav></header>\n<main>\n",
       _ ("Back in the lesson"), _ ("Next"));
  for (guint i = 0; i < lesson->steps->len; i++)
    if (!put_step (&page, rehearsal, i, error))
      {
        g_prefix_error (error, _ ("Step %u: "), i + 1);
        return NULL;
      }
  if (esp_lesson_count_exercises (lesson) > 0)
    put (&page,
         "<form id=\"hand-in\" hidden><div class=\"row\"><label>%s <input type=\"text\" name=\"student\" "
         "required></label>"
         "<button class=\"main\">%s</button></div><p class=\"verdict\" aria-live=\"polite\"></p></form>\n",
         _ ("Your name"), _ ("Save My Answers"));
  g_string_append (page.out, "</main>\n");
  return end_page (&page, esp_answers_new (lesson));
}

GString *
esp_web_page_for_exhibit (const EspExhibit *exhibit, const char *title, EspProgress *progress, GError **error)
{
  g_auto (Page) page;

  begin_page (&page, title, 1, progress);
  g_string_append (page.out, "</header>\n<main>\n<section class=\"step\">\n");
  if (!put_exhibit (&page, exhibit, error))
    return NULL;
  g_string_append (page.out, "</section>\n</main>\n");
  return end_page (&page, NULL);
}
