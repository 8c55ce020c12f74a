#include <glib/gi18n.h>

#include "compare/parts.h"
#include "controls.h"
#include "form.h"
#include "learn/catalogue.h"

#define WIDTH 244

typedef struct
{
  EspContest *contest;
  GtkWidget *title, *split, *status, *detail, *bar, *button;
} Sidebar;

static void
sidebar_free (gpointer data)
{
  g_object_unref (((Sidebar *) data)->contest);
  g_free (data);
}

static char *
describe_status (EspContest *contest)
{
  const EspStandings *standings = esp_contest_get_standings (contest);

  if (standings == NULL)
    return g_strdup (_ ("Nothing to compare"));

  const guint count = standings->lineup->chosen->len;
  if (!standings->begun)
    return g_strdup_printf (ngettext ("%u run to train", "%u runs to train", count), count);
  if (esp_contest_is_running (contest))
    return g_strdup_printf (ngettext ("%u of %u run done", "%u of %u runs done", count),
                            esp_standings_count_ended (standings), count);
  if (esp_standings_get_progress (standings) < 1)
    return g_strdup (_ ("Cancelled"));
  return g_strdup_printf (ngettext ("Finished %u run", "Finished %u runs", count), count);
}

/* What the user should know before trusting the figures. */
static char *
describe_split (EspContest *contest)
{
  const EspStandings *standings = esp_contest_get_standings (contest);
  const EspProblem *problem = standings != NULL ? esp_standings_get_problem (standings, ESP_NONE) : NULL;
  GString *text = g_string_new (NULL);

  for (EspSet set = 0; problem != NULL && set < ESP_N_SETS; set++)
    if (problem->sets[set] != NULL)
      g_string_append_printf (text, "%s%s %u", set > 0 ? ", " : _ ("Trees: "), esp_set_get_title (set),
                              problem->sets[set]->count);
  if (problem != NULL
      && !esp_lineup_has_split (standings->lineup,
                                esp_session_get_chosen (esp_contest_get_session (contest))))
    g_string_append_printf (text, ". %s", _ ("The split has been changed since."));
  else if (problem != NULL && problem->sets[ESP_VALID] == NULL && problem->sets[ESP_TEST] == NULL)
    g_string_append_printf (text, ". %s", _ ("Hold some out to see how each does on new ones."));
  return g_string_free (text, FALSE);
}

static void
update_run (GtkWidget *widget)
{
  const Sidebar *self = g_object_get_data (G_OBJECT (widget), "sidebar");
  const EspStandings *standings = esp_contest_get_standings (self->contest);
  const gboolean running = esp_contest_is_running (self->contest);
  g_autofree char *status = describe_status (self->contest), *detail = describe_split (self->contest);

  esp_set_text (self->status, status);
  esp_set_text (self->detail, detail);
  gtk_widget_set_visible (self->detail, *detail != '\0');
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar),
                                 standings != NULL ? esp_standings_get_progress (standings) : 0);
  esp_set_text (gtk_button_get_child (GTK_BUTTON (self->button)), running ? _ ("Cancel") : _ ("Train All"));
  esp_set_style (self->button, "suggested-action", !running);
  gtk_widget_set_sensitive (self->button, running || esp_contest_get_plan (self->contest) != NULL);
}

static void
update_plan (GtkWidget *widget)
{
  const Sidebar *self = g_object_get_data (G_OBJECT (widget), "sidebar");
  EspSession *session = esp_contest_get_session (self->contest);
  const EspSettings *values = esp_session_get_settings (session);
  g_autoptr (GPtrArray) list = g_ptr_array_new ();

  if (values == NULL)
    return;
  if (esp_session_get_data (session)->sets[ESP_VALID] == NULL)
    g_ptr_array_add (list, (gpointer) esp_catalogue_find (values, "hold-valid"));
  if (esp_session_get_data (session)->sets[ESP_TEST] == NULL)
    g_ptr_array_add (list, (gpointer) esp_catalogue_find (values, "hold-test"));
  if (list->len > 0)
    g_ptr_array_add (list, (gpointer) &esp_setting_split);
  esp_form_show (ESP_FORM (self->split), list, values);
  gtk_widget_set_visible (gtk_widget_get_prev_sibling (self->split), list->len > 0);
  gtk_label_set_text (GTK_LABEL (self->title), esp_session_get_title (session));
  update_run (widget);
}

static void
on_clicked (EspContest *contest)
{
  (esp_contest_is_running (contest) ? esp_contest_cancel : esp_contest_start) (contest);
}

static GtkWidget *
narrow_label_new (const char *text, const char *style)
{
  GtkWidget *label = esp_label_new (text, style);

  gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
  return label;
}

GtkWidget *
esp_compare_sidebar_new (EspContest *contest)
{
  Sidebar *self = g_new (Sidebar, 1);
  EspSession *session = esp_contest_get_session (contest);

  *self = (Sidebar){ g_object_ref (contest),
                     narrow_label_new (NULL, "title-4"),
                     esp_form_new (),
                     narrow_label_new (NULL, "heading numeric"),
                     narrow_label_new (NULL, "caption numeric"),
                     esp_explain (gtk_progress_bar_new (), _ ("How far the runs have come")),
                     esp_text_button_new ("", _ ("Start or cancel the runs of the comparison"), NULL) };

  GtkWidget *settings =
      esp_box_new (GTK_ORIENTATION_VERTICAL, 4, "settings", self->title,
                   narrow_label_new (_ ("All else is as on the workbench. Other models use their defaults."),
                                     "dim-label caption"),
                   esp_label_new (_ ("Runs"), "section"), esp_lineup_form_new (contest),
                   esp_label_new (_ ("Split, shared with the workbench"), "section"), self->split, NULL);
  GtkWidget *widget = esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "side", esp_scroller_new (settings),
                                   esp_box_new (GTK_ORIENTATION_VERTICAL, 6, "run", self->status,
                                                self->detail, self->bar, self->button, NULL),
                                   NULL);

  gtk_widget_set_size_request (widget, WIDTH, -1);
  g_object_set_data_full (G_OBJECT (widget), "sidebar", self, sidebar_free);
  g_signal_connect_object (self->button, "clicked", G_CALLBACK (on_clicked), contest, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->split, "changed", G_CALLBACK (esp_session_choose), session,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (update_plan), widget, G_CONNECT_SWAPPED);
  g_object_connect (contest, "swapped-object-signal::planned", update_plan, widget,
                    "swapped-object-signal::changed", update_run, widget, NULL);
  update_plan (widget);
  return widget;
}
