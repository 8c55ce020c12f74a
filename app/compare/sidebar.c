/* The Compare page's sidebar: the choice of runs, the split, the status, and the button Train All. */
#include <glib/gi18n.h>

#include "compare/parts.h"
#include "controls.h"
#include "form.h"
#include "train/catalogue.h"

#define WIDTH 244

typedef struct
{
  EspComparer *comparer;
  GtkWidget *title, *split, *status, *detail, *bar, *button;
} Sidebar;

static void
sidebar_free (gpointer data)
{
  g_object_unref (((Sidebar *) data)->comparer);
  g_free (data);
}

static char *
describe_status (EspComparer *comparer)
{
  const EspComparison *comparison = esp_comparer_get_comparison (comparer);

  if (comparison == NULL)
    return g_strdup (_ ("Nothing to compare"));

  const guint count = comparison->variants->chosen->len;
  if (!comparison->begun)
    return g_strdup_printf (ngettext ("%u run to train", "%u runs to train", count), count);
  if (esp_comparer_is_running (comparer))
    return g_strdup_printf (ngettext ("%u of %u run done", "%u of %u runs done", count),
                            esp_comparison_count_ended (comparison), count);
  if (esp_comparison_get_progress (comparison) < 1)
    return g_strdup (_ ("Cancelled"));
  return g_strdup_printf (ngettext ("Finished %u run", "Finished %u runs", count), count);
}

/* Gives the sizes of the sets, and warns if the split has changed or if no trees are held out. */
static char *
describe_split (EspComparer *comparer)
{
  const EspComparison *comparison = esp_comparer_get_comparison (comparer);
  const EspProblem *problem = comparison != NULL ? esp_comparison_get_problem (comparison, ESP_NONE) : NULL;
  GString *text = g_string_new (NULL);

  for (EspSet set = 0; problem != NULL && set < ESP_N_SETS; set++)
    if (problem->sets[set] != NULL)
      g_string_append_printf (text, "%s%s %u", set > 0 ? ", " : _ ("Trees: "), esp_set_get_title (set),
                              problem->sets[set]->count);
  if (problem != NULL
      && !esp_variants_has_split (comparison->variants,
                                  esp_session_get_chosen (esp_comparer_get_session (comparer))))
    g_string_append_printf (text, ". %s", _ ("The split has been changed since."));
  else if (problem != NULL && problem->sets[ESP_VALID] == NULL && problem->sets[ESP_TEST] == NULL)
    g_string_append_printf (text, ". %s", _ ("Hold some trees out to see how each run does on new ones."));
  return g_string_free (text, FALSE);
}

static void
update_run (GtkWidget *widget)
{
  const Sidebar *self = g_object_get_data (G_OBJECT (widget), "sidebar");
  const EspComparison *comparison = esp_comparer_get_comparison (self->comparer);
  const gboolean running = esp_comparer_is_running (self->comparer);
  g_autofree char *status = describe_status (self->comparer), *detail = describe_split (self->comparer);

  esp_set_text (self->status, status);
  esp_set_text (self->detail, detail);
  gtk_widget_set_visible (self->detail, *detail != '\0');
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar),
                                 comparison != NULL ? esp_comparison_get_progress (comparison) : 0);
  esp_set_text (gtk_button_get_child (GTK_BUTTON (self->button)), running ? _ ("Cancel") : _ ("Train All"));
  esp_set_style (self->button, "suggested-action", !running);
  gtk_widget_set_sensitive (self->button, running || esp_comparer_get_plan (self->comparer) != NULL);
}

static void
update_plan (GtkWidget *widget)
{
  const Sidebar *self = g_object_get_data (G_OBJECT (widget), "sidebar");
  EspSession *session = esp_comparer_get_session (self->comparer);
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
on_clicked (EspComparer *comparer)
{
  (esp_comparer_is_running (comparer) ? esp_comparer_cancel : esp_comparer_start) (comparer);
}

static GtkWidget *
narrow_label_new (const char *text, const char *style)
{
  GtkWidget *label = esp_label_new (text, style);

  gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
  return label;
}

GtkWidget *
esp_compare_sidebar_new (EspComparer *comparer)
{
  Sidebar *self = g_new (Sidebar, 1);
  EspSession *session = esp_comparer_get_session (comparer);

  *self = (Sidebar){ g_object_ref (comparer),
                     narrow_label_new (NULL, "title-4"),
                     esp_form_new (),
                     narrow_label_new (NULL, "heading numeric"),
                     narrow_label_new (NULL, "caption numeric"),
                     esp_explain (gtk_progress_bar_new (), _ ("Progress of the runs")),
                     esp_text_button_new ("", _ ("Start or cancel the runs of the comparison"), NULL) };

  GtkWidget *settings =
      esp_box_new (GTK_ORIENTATION_VERTICAL, 4, "settings", self->title,
                   narrow_label_new (_ ("All other settings are the workbench’s. Other models use their "
                                        "defaults, within the same budget."),
                                     "dim-label caption"),
                   esp_label_new (_ ("Runs"), "section"), esp_variants_form_new (comparer),
                   esp_label_new (_ ("Split, shared with the workbench"), "section"), self->split, NULL);
  GtkWidget *widget = esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "side", esp_scroller_new (settings),
                                   esp_box_new (GTK_ORIENTATION_VERTICAL, 6, "run", self->status,
                                                self->detail, self->bar, self->button, NULL),
                                   NULL);

  gtk_widget_set_size_request (widget, WIDTH, -1);
  g_object_set_data_full (G_OBJECT (widget), "sidebar", self, sidebar_free);
  g_signal_connect_object (self->button, "clicked", G_CALLBACK (on_clicked), comparer, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->split, "changed", G_CALLBACK (esp_session_choose), session,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (update_plan), widget, G_CONNECT_SWAPPED);
  g_object_connect (comparer, "swapped-object-signal::planned", update_plan, widget,
                    "swapped-object-signal::changed", update_run, widget, NULL);
  update_plan (widget);
  return widget;
}
