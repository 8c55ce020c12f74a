/* Reads the options of the export command. */
#include "commands/export-options.h"

#include <glib/gi18n.h>

#include "train/catalogue.h"

/* Every option's value is read as text, since GLib would parse a number according to the locale. */
typedef enum
{
  VIEW,
  INDEX,
  ATOM,
  ORIENTATION,
  LOOK,
  COLLAPSE,
  COLOR_BY,
  MODEL,
  DIM,
  SEED,
  N_TEXTS
} Text;

static void
add_entries (EspExportRequest *self, char **texts)
{
  /* clang-format off */
  const GOptionEntry entries[] = {
    ESP_TEXT_OPTION ("view", &texts[VIEW], N_("The picture to draw; the views are listed below"), N_("VIEW")),
    { "tree", 0, 0, G_OPTION_ARG_FILENAME, &self->term, N_("The tree to show, as a term"), N_("TERM") },
    ESP_TEXT_OPTION ("index", &texts[INDEX], N_("The tree to show, by its number in the data, from 1"), "N"),
    ESP_TEXT_OPTION ("atom", &texts[ATOM], N_("In a molecule, the atom whose tree is unfolded, from 1"), "N"),
    ESP_FLAG_OPTION ("bare", &self->bare, N_("Show the tree without the network’s answers")),
    ESP_TEXT_OPTION ("orientation", &texts[ORIENTATION], N_("The direction of trees: best, top-down or left-to-right"), N_("NAME")),
    ESP_TEXT_OPTION ("style", &texts[LOOK], N_("The style of trees: best, term, sentence, arcs, lengths or line"), N_("NAME")),
    ESP_FLAG_OPTION ("nils", &self->options.tree.shows_nils, N_("Show the empty places below nodes")),
    ESP_TEXT_OPTION ("collapse", &texts[COLLAPSE], N_("Draw this many levels, and triangles for the rest"), "N"),
    ESP_FLAG_OPTION ("log", &self->options.log, N_("Give a plot a logarithmic scale")),
    ESP_TEXT_OPTION ("color-by", &texts[COLOR_BY], N_("What colours the codes: target, answer, symbol or height"), N_("NAME")),
    ESP_FLAG_OPTION ("hinton", &self->options.hinton, N_("Show each weight as a square whose area is its size")),
    ESP_TEXT_OPTION ("model", &texts[MODEL], N_("The family of the untrained network for DATA"), N_("NAME")),
    ESP_TEXT_OPTION ("dim", &texts[DIM], N_("The code size of that network"), "N"),
    ESP_TEXT_OPTION ("seed", &texts[SEED], N_("The seed of that network’s weights"), "N"),
    { NULL },
  };
  /* clang-format on */
  g_autoptr (GString) views = g_string_new (_ ("Views:"));

  g_option_context_add_main_entries (self->context, entries, textdomain (NULL));
  esp_page_request_add_options (&self->page, g_option_context_get_main_group (self->context));
  esp_command_add_read_options (self->context, &self->reading);
  for (const EspViewKind *view = esp_views; view->name != NULL; view++)
    if (!view->is_repeat)
      g_string_append_printf (views, "\n  %-12s %s", view->name, _ (view->help));
  g_string_append_printf (views, "\n\n%s\n",
                          _ ("A lesson is written to .html, .pdf or .lesson, and --students leaves out its "
                             "answers. A project can also be written to .html, or to .py."));
  g_option_context_set_description (self->context, views->str);
}

/* Leaves @value alone if the option was not given. */
static gboolean
read_count (const char *option, const char *text, guint *value, GError **error)
{
  guint64 number = *value;

  if (text != NULL && !g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT, &number, NULL))
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--%s takes a whole number from 1, not “%s”"), option, text);
  *value = (guint) number;
  return TRUE;
}

static gboolean
read_view (EspExportRequest *self, char **texts, GError **error)
{
  static const char *const orientations[] = { "best", "top-down", "left-to-right", NULL };
  static const char *const colorings[] = { "target", "answer", "symbol", "height", NULL };
  static const char *const looks[] = { "best", "term", "sentence", "arcs", "lengths", "line", NULL };
  guint orientation = 0, color_by = 0, look = 0;

  self->view = esp_view_find (texts[VIEW] != NULL ? texts[VIEW] : "tree", error);
  if (self->view == NULL || !read_count ("index", texts[INDEX], &self->index, error)
      || !read_count ("atom", texts[ATOM], &self->atom, error)
      || !read_count ("collapse", texts[COLLAPSE], &self->options.tree.max_depth, error)
      || !esp_command_read_choice ("orientation", texts[ORIENTATION], orientations, &orientation, error)
      || !esp_command_read_choice ("style", texts[LOOK], looks, &look, error)
      || !esp_command_read_choice ("color-by", texts[COLOR_BY], colorings, &color_by, error))
    return FALSE;
  self->options.tree.orientation = orientation;
  self->options.tree.look = look;
  self->options.color_by = color_by;
  if (self->term != NULL && texts[INDEX] != NULL)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--tree and --index both choose the tree; leave out one"));
  return TRUE;
}

static gboolean
read_settings (EspExportRequest *self, char **texts, GError **error)
{
  static const char *const keys[] = { "model", "dim", "seed" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      const char *text = texts[MODEL + i];
      const EspSetting *setting = text != NULL ? esp_catalogue_find (self->settings, keys[i]) : NULL;
      g_autofree char *value = setting != NULL ? esp_setting_check (setting, text, error) : g_strdup (text);

      if (text != NULL && value == NULL)
        return FALSE;
      esp_settings_set (self->settings, keys[i], value);
    }
  return TRUE;
}

char **
esp_export_request_parse (EspExportRequest *self, const EspCommand *command, char **args, GError **error)
{
  char *texts[N_TEXTS] = { NULL };

  *self = (EspExportRequest){ .index = 1,
                              .atom = 1,
                              .settings = esp_settings_new (),
                              .reading.target_optional = TRUE,
                              .context = esp_command_new_context (command, NULL) };
  add_entries (self, texts);

  g_auto (GStrv) operands = esp_command_parse (self->context, args, 1, error);
  const gboolean understood = operands != NULL && read_view (self, texts, error)
                              && esp_page_request_read (&self->page, error)
                              && read_settings (self, texts, error);
  for (Text i = 0; i < N_TEXTS; i++)
    g_free (texts[i]);
  return understood ? g_steal_pointer (&operands) : NULL;
}

void
esp_export_request_clear (EspExportRequest *self)
{
  g_clear_pointer (&self->context, g_option_context_free);
  g_clear_pointer (&self->settings, esp_settings_unref);
  esp_page_request_clear (&self->page);
  g_clear_pointer (&self->term, g_free);
}
