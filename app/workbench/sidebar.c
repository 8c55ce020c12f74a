/* The workbench's sidebar: a summary of the task, the settings, and the controls of the run. */
#include <glib/gi18n.h>

#include "coders/families.h"
#include "controls.h"
#include "form.h"
#include "net/target.h"
#include "session/run-controls.h"
#include "train/catalogue.h"
#include "workbench/parts.h"

#define WIDTH 244

enum
{
  MODEL,
  TRAINING,
  DATA,
  ADVANCED,
  N_FORMS
};

typedef struct
{
  EspSession *session;
  GtkWidget *title, *summary, *forms[N_FORMS];
} Sidebar;

static guint
form_of (const EspSetting *setting)
{
  if ((setting->flags & ESP_SETTING_ADVANCED) != 0)
    return ADVANCED;
  return setting->group == ESP_GROUP_MODEL ? MODEL : setting->group == ESP_GROUP_TRAINING ? TRAINING : DATA;
}

static char *
summarise (const EspProblem *problem)
{
  const EspSchema *schema = &problem->net->schema;
  const guint n_trees = problem->sets[ESP_TRAIN]->count;
  const gulong n_weights = esp_net_count_trainable (problem->net);
  g_autofree char *trees =
      g_strdup_printf (ngettext ("%u training tree", "%u training trees", n_trees), n_trees);
  g_autofree char *targets = schema->target->describe (schema);
  g_autofree char *weights =
      g_strdup_printf (ngettext ("%lu weight to learn", "%lu weights to learn", n_weights), n_weights);

  return g_strdup_printf ("%s, %s, %s", trees, targets, weights);
}

static void
update (GtkWidget *widget)
{
  const Sidebar *self = g_object_get_data (G_OBJECT (widget), "sidebar");
  const EspSettings *values = esp_session_get_settings (self->session);
  const EspDataset *trees = esp_session_get_data (self->session)->sets[ESP_TRAIN];
  const EspSnapshot *snapshot = esp_session_get_snapshot (self->session);
  const gboolean learns =
      esp_names_count (trees->targets) > 0 || esp_family_of (values)->learning == ESP_LEARNS_TO_DECODE;
  g_autoptr (GPtrArray) all = esp_catalogue_list (values);
  g_autofree char *summary = snapshot != NULL ? summarise (snapshot->problem) : NULL;

  for (guint form = 0; form < N_FORMS; form++)
    {
      g_autoptr (GPtrArray) list = g_ptr_array_new ();

      for (guint i = 0; i < all->len; i++)
        {
          const EspSetting *setting = g_ptr_array_index (all, i);
          const gboolean applies = setting->applies == NULL || setting->applies (values, trees);
          const gboolean needs_learning =
              setting->group == ESP_GROUP_TRAINING && !g_str_equal (setting->key, "seed");

          if (form_of (setting) == form && applies && (learns || !needs_learning))
            g_ptr_array_add (list, (gpointer) setting);
        }
      esp_form_show (ESP_FORM (self->forms[form]), list, values);
    }
  gtk_widget_set_visible (gtk_widget_get_prev_sibling (self->forms[TRAINING]), learns);
  gtk_label_set_text (GTK_LABEL (self->title), esp_session_get_title (self->session));
  if (summary != NULL)
    gtk_label_set_text (GTK_LABEL (self->summary), summary);
  gtk_widget_set_opacity (self->summary, summary != NULL);
}

static GtkWidget *
fold (const char *title, const char *tooltip, GtkWidget *form)
{
  GtkWidget *label = esp_label_new (title, "section");

  gtk_widget_set_tooltip_text (label, tooltip);
  return g_object_new (GTK_TYPE_EXPANDER, "label-widget", label, "child", form, NULL);
}

GtkWidget *
esp_sidebar_new (EspSession *session)
{
  Sidebar *self = g_new0 (Sidebar, 1);

  self->session = session;
  self->title = esp_label_new (NULL, "title-4");
  self->summary = esp_label_new (NULL, "dim-label caption");
  g_object_set (self->title, "max-width-chars", 1, NULL);
  g_object_set (self->summary, "max-width-chars", 1, NULL);
  for (guint form = 0; form < N_FORMS; form++)
    {
      self->forms[form] = esp_form_new ();
      g_signal_connect_object (self->forms[form], "changed", G_CALLBACK (esp_session_choose), session,
                               G_CONNECT_SWAPPED);
    }

  GtkWidget *settings = esp_box_new (
      GTK_ORIENTATION_VERTICAL, 4, "settings", self->title, self->summary,
      esp_label_new (_ ("Network"), "section"), self->forms[MODEL], esp_label_new (_ ("Training"), "section"),
      self->forms[TRAINING], fold (_ ("Data"), _ ("Which trees the network learns from"), self->forms[DATA]),
      fold (_ ("More"), _ ("Settings that seldom need a change"), self->forms[ADVANCED]), NULL);
  GtkWidget *widget = esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "side", esp_scroller_new (settings),
                                   esp_run_controls_new (session), NULL);

  gtk_widget_set_size_request (widget, WIDTH, -1);
  g_object_set_data_full (G_OBJECT (widget), "sidebar", self, g_free);
  g_object_connect (session, "swapped-object-signal::settings-changed", update, widget,
                    "swapped-object-signal::status-changed", update, widget, NULL);
  update (widget);
  return widget;
}
