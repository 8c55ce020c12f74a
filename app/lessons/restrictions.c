/* Finds the widgets of each control by their types and style classes, so that pages need not know of lessons.
 */
#include "lessons/restrictions.h"

#include <glib/gi18n.h>

#include "controls.h"
#include "course/goal.h"
#include "form.h"
#include "switcher.h"
#include "term-entry.h"
#include "timeline.h"
#include "train/catalogue.h"

/* Keys of a widget's data. The last says whether its page wants a hidden widget to be visible. */
#define LOCKED "esp-locked"
#define HIDDEN "esp-hidden"
#define WANTED "esp-wanted"

const EspChoice esp_lesson_controls[] = {
  { "settings", N_ ("Settings") },
  { "training", N_ ("Training") },
  { "tree", N_ ("Choice of the tree") },
  { "views", N_ ("Choice of the view") },
  { "steps", N_ ("Steps of the animation") },
  { "weights", N_ ("Changing a weight") },
  { "code", N_ ("Changing a code") },
  { "theorem", N_ ("The Lab’s theorem") },
  { "pages", N_ ("Other pages") },
  { NULL },
};

static char **
split (const char *list)
{
  return g_strsplit_set (list != NULL ? list : "", ", ", -1);
}

static gboolean
check_list (const char *list, GError **error)
{
  g_auto (GStrv) names = split (list);
  g_autoptr (GString) known = g_string_new (NULL);

  for (const EspChoice *control = esp_lesson_controls; control->name != NULL; control++)
    g_string_append_printf (known, "%s, ", control->name);
  for (char **name = names; *name != NULL; name++)
    if (!esp_restrictions_has (known->str, *name) && esp_catalogue_find (NULL, *name) == NULL)
      return esp_fail (error, ESP_ERROR_INPUT, _ ("there is no control “%s”; there are %sand each setting"),
                       *name, known->str);
  return TRUE;
}

gboolean
esp_restrictions_check (const EspLessonStep *step, GError **error)
{
  return check_list (step->hide, error) && check_list (step->lock, error) && check_list (step->keep, error);
}

gboolean
esp_restrictions_has (const char *list, const char *name)
{
  g_auto (GStrv) names = split (list);

  return g_strv_contains ((const char *const *) names, name);
}

gboolean
esp_restrictions_forbid (const EspLessonStep *step, const char *name)
{
  return step != NULL && (esp_restrictions_has (step->hide, name) || esp_restrictions_has (step->lock, name));
}

/* Returns: (nullable): the control that @widget is. */
static const char *
name_control (GtkWidget *widget)
{
  GtkWidget *parent = gtk_widget_get_parent (widget);
  const gboolean is_beside_entry = parent != NULL && ESP_IS_TERM_ENTRY (gtk_widget_get_first_child (parent));

  if (gtk_widget_has_css_class (widget, "settings"))
    return "settings";
  if (gtk_widget_has_css_class (widget, "theorem"))
    return "theorem";
  if (gtk_widget_has_css_class (widget, "run"))
    return "training";
  if (gtk_widget_has_css_class (widget, "footer"))
    return "code";
  if (gtk_widget_has_css_class (widget, "editor"))
    return "weights";
  if (ESP_IS_TERM_ENTRY (widget) || (is_beside_entry && gtk_widget_has_css_class (widget, ESP_CONTROL)))
    return "tree";
  if (ESP_IS_SWITCHER (widget))
    return "views";
  return ESP_IS_TIMELINE (widget) ? "steps" : ADW_IS_VIEW_SWITCHER (widget) ? "pages" : NULL;
}

/* A page may show a widget again at any time. */
static void
hide_again (GtkWidget *widget)
{
  if (!gtk_widget_get_visible (widget))
    return;
  g_object_set_data (G_OBJECT (widget), WANTED, widget);
  gtk_widget_set_visible (widget, FALSE);
}

static void
hide (GtkWidget *widget)
{
  if (g_object_get_data (G_OBJECT (widget), HIDDEN) != NULL)
    return;
  g_object_set_data (G_OBJECT (widget), HIDDEN, widget);
  g_signal_connect (widget, "notify::visible", G_CALLBACK (hide_again), NULL);
  hide_again (widget);
}

static void
lift (GtkWidget *widget)
{
  if (g_object_steal_data (G_OBJECT (widget), LOCKED) != NULL)
    gtk_widget_set_sensitive (widget, TRUE);
  if (g_object_steal_data (G_OBJECT (widget), HIDDEN) != NULL)
    g_signal_handlers_disconnect_by_func (widget, hide_again, NULL);
  if (g_object_steal_data (G_OBJECT (widget), WANTED) != NULL)
    gtk_widget_set_visible (widget, TRUE);
}

/* Shows what a presentation has hidden around and in @widget. */
static void
keep (GtkWidget *widget)
{
  g_autoptr (GPtrArray) related = esp_widget_find_all (widget, GTK_TYPE_WIDGET);

  while ((widget = gtk_widget_get_parent (widget)) != NULL)
    g_ptr_array_add (related, widget);
  for (guint i = 0; i < related->len; i++)
    if (gtk_widget_has_css_class (related->pdata[i], ESP_CONTROL))
      gtk_widget_set_visible (related->pdata[i], TRUE);
}

/* A step that changes a code needs its sliders, and a goal for a network needs the settings. */
static gboolean
needs (const EspLessonStep *step, const char *name)
{
  if (g_str_equal (name, "code") && step->show != NULL
      && g_regex_match_simple ("\\b(noise|blend)=", step->show, 0, 0))
    return TRUE;

  g_autoptr (EspGoal) goal =
      step->ask == ESP_ASK_GOAL && g_str_equal (name, "training") ? esp_goal_new (step->goal, NULL) : NULL;
  return (goal != NULL && goal->is_about_network) || esp_restrictions_has (step->keep, name);
}

static void
restrict_widget (GtkWidget *widget, const char *name, const EspLessonStep *step)
{
  if (esp_restrictions_has (step->hide, name))
    hide (widget);
  else if (needs (step, name))
    keep (widget);
  if (esp_restrictions_has (step->lock, name) && gtk_widget_get_sensitive (widget))
    {
      g_object_set_data (G_OBJECT (widget), LOCKED, widget);
      gtk_widget_set_sensitive (widget, FALSE);
    }
}

static void
restrict_form (EspForm *form, const EspLessonStep *step)
{
  const char *const lists[] = { step->hide, step->lock, step->keep };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      g_auto (GStrv) names = split (lists[i]);

      for (char **name = names; *name != NULL; name++)
        if (esp_form_get_field (form, *name) != NULL)
          restrict_widget (gtk_widget_get_parent (gtk_widget_get_parent (esp_form_get_field (form, *name))),
                           *name, step);
    }
}

void
esp_restrictions_apply (GtkWidget *top, const EspLessonStep *step)
{
  g_autoptr (GPtrArray) widgets = esp_widget_find_all (top, GTK_TYPE_WIDGET);

  for (guint i = 0; i < widgets->len; i++)
    lift (widgets->pdata[i]);
  for (guint i = 0; step != NULL && i < widgets->len; i++)
    if (name_control (widgets->pdata[i]) != NULL)
      restrict_widget (widgets->pdata[i], name_control (widgets->pdata[i]), step);
    else if (ESP_IS_FORM (widgets->pdata[i]))
      restrict_form (widgets->pdata[i], step);
}
