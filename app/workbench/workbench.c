/* The workbench page: lays out its four panes, rebuilds their figures when the session changes, and links
 * their selection and animation. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"
#include "scene/molecule/molecule-figure.h"
#include "scene/tree/drawing.h"
#include "session/view-state.h"
#include "workbench/insight.h"
#include "workbench/panes.h"
#include "workbench/parts.h"
#include "workbench/pictures.h"

/* During training, there is at least this pause between two sets of pictures, and building them takes at most
 * this share of a core. */
#define LEAST_PAUSE_SECONDS 0.07
#define BUILDING_SHARE 0.25

/* In a window at least this high, the inspector starts open. */
#define ROOMY 1200

struct _EspWorkbench
{
  AdwBin parent;
  EspSession *session;
  EspPanel *panels[ESP_N_PANES];
  EspTimeline *timeline;
  GtkWidget *inspector_button;

  EspWorker *builder;
  guint pause;    /* the timeout that ends the pause between two builds; 0 if there is none */
  gboolean stale; /* the session has changed since the last job began */

  EspSubject *subject;
  const EspViewKind *views[ESP_N_PANES];
  EspRef selected;
  GArray *code_entries; /* (nullable) */
  gboolean has_been_mapped, writing_step;
};

G_DEFINE_FINAL_TYPE (EspWorkbench, esp_workbench, ADW_TYPE_BIN)

static guint shown_signal;

static void build (EspWorkbench *self);

EspSession *
esp_workbench_get_session (EspWorkbench *self)
{
  return self->session;
}
EspPanel *
esp_workbench_get_panel (EspWorkbench *self, EspPane pane)
{
  return self->panels[pane];
}
const EspSubject *
esp_workbench_get_subject (EspWorkbench *self)
{
  return self->subject;
}
const EspViewKind *
esp_workbench_get_view (EspWorkbench *self, EspPane pane)
{
  return self->views[pane];
}
EspRef
esp_workbench_get_selected (EspWorkbench *self)
{
  return self->selected;
}

static EspCanvas *
canvas_of (EspWorkbench *self, EspPane pane)
{
  return esp_panel_get_canvas (self->panels[pane]);
}

static guint
count_steps (EspWorkbench *self, EspPane pane)
{
  const EspFigure *figure = esp_canvas_get_figure (canvas_of (self, pane));

  return figure != NULL ? figure->n_steps : 0;
}

/* Gives the timeline's time to both panes. The tree is animated along with the network only if both figures
 * have the same steps. */
static void
pass_time_on (EspWorkbench *self)
{
  const EspViewKind *network = self->views[ESP_PANE_NETWORK], *tree = self->views[ESP_PANE_TREE];
  const gboolean in_step = count_steps (self, ESP_PANE_NETWORK) == 0
                           || (tree != NULL && g_strcmp0 (network->companion, tree->name) == 0
                               && count_steps (self, ESP_PANE_NETWORK) == count_steps (self, ESP_PANE_TREE));
  double time;

  g_object_get (self->timeline, "time", &time, NULL);
  esp_canvas_set_time (canvas_of (self, ESP_PANE_NETWORK), time);
  esp_canvas_set_time (canvas_of (self, ESP_PANE_TREE), in_step ? time : G_MAXDOUBLE);
}

static void
show_tabs (EspWorkbench *self, EspPane pane)
{
  const EspProblem *problem = self->subject->snapshot != NULL ? self->subject->snapshot->problem : NULL;
  g_autoptr (GArray) tabs = g_array_new (FALSE, FALSE, sizeof (EspTab));

  for (const EspViewKind *view = esp_views; view->name != NULL; view++)
    if (view->pane == pane && esp_view_applies (view, problem))
      g_array_append_vals (tabs, &(EspTab){ view->name, _ (view->title), _ (view->help) }, 1);
  if (tabs->len > 0)
    esp_panel_set_views (self->panels[pane], (const EspTab *) tabs->data, tabs->len, self->views[pane]->name);
}

static void
show_absence (EspWorkbench *self, EspPane pane, const char *trouble)
{
  const char *refusal = esp_session_get_trouble (self->session);
  g_autofree char *advice =
      refusal != NULL ? g_strdup_printf (
          _ ("There is no network: %s.\n\nChange the model or its settings at the left."), refusal)
                      : NULL;

  if (trouble == NULL && pane == ESP_PANE_NETWORK)
    trouble = advice != NULL ? advice : _ ("Building the network…");
  esp_panel_set_message (self->panels[pane], trouble != NULL ? trouble : "");
}

static gboolean
end_pause (gpointer data)
{
  EspWorkbench *self = data;

  self->pause = 0;
  if (self->stale)
    build (self);
  return G_SOURCE_REMOVE;
}

static const EspNet *
net_of (const EspSubject *subject)
{
  return subject->snapshot != NULL ? subject->snapshot->problem->net : NULL;
}

static guint
atom_of (const EspSubject *subject)
{
  return subject->trace != NULL ? subject->trace->atom : 0;
}

/* The key "select" is a node, counted from 1 in post-order, and after a comma one of its code's neurons. */
static void
read_selection (EspWorkbench *self)
{
  const char *text = esp_session_get_view (self->session, "select");
  char *rest = NULL;
  const guint node = text != NULL ? (guint) g_ascii_strtoull (text, &rest, 10) : 0;
  const gsize unit = rest != NULL && *rest == ',' ? g_ascii_strtoull (rest + 1, NULL, 10) : 0;

  if (node > 0 && unit > 0 && net_of (self->subject) != NULL)
    esp_workbench_select (self,
                          (EspRef){ ESP_REF_NEURON, node - 1, net_of (self->subject)->code_bank, unit - 1 });
  else
    esp_workbench_select (self, node > 0 ? (EspRef){ ESP_REF_NODE, node - 1 } : (EspRef){ 0 });
}

static void
on_built (gpointer job, gpointer workbench)
{
  const EspPictures *built = job;
  EspWorkbench *self = workbench;
  g_autoptr (EspSubject) old = self->subject;
  const gboolean other = old == NULL || old->tree != built->tree || net_of (old) != net_of (built->subject)
                         || atom_of (old) != atom_of (built->subject);

  self->subject = esp_subject_ref (built->subject);
  for (EspPane pane = 0; pane < ESP_N_PANES; pane++)
    {
      const EspPicture *picture = &built->pictures[pane];
      const gboolean anew = other || picture->kind != self->views[pane];

      self->views[pane] = picture->kind;
      if (anew)
        show_tabs (self, pane);
      if (picture->kind != NULL)
        {
          const EspWording wording =
              esp_view_state_get_wording (esp_session_get_views (self->session), picture->kind->name);

          esp_canvas_set_wording (canvas_of (self, pane), &wording);
        }
      if (picture->figure != NULL)
        esp_panel_set_figure (self->panels[pane], picture->figure, anew);
      else
        show_absence (self, pane, picture->trouble);
    }
  esp_timeline_set_figure (
      self->timeline,
      built->pictures[count_steps (self, ESP_PANE_NETWORK) > 0 ? ESP_PANE_NETWORK : ESP_PANE_TREE].figure);
  if (other)
    read_selection (self);
  g_signal_emit (self, shown_signal, 0);

  g_clear_handle_id (&self->pause, g_source_remove);
  self->pause = g_timeout_add (
      (guint) (1000 * MAX (LEAST_PAUSE_SECONDS, built->seconds * (1 / BUILDING_SHARE - 1))), end_pause, self);
}

static void
build (EspWorkbench *self)
{
  static const EspJobKind kind = { esp_pictures_build, on_built, esp_pictures_free };
  const gboolean preparing =
      esp_session_get_snapshot (self->session) == NULL && esp_session_get_trouble (self->session) == NULL;

  /* The old network stays until the new one is there, so that nothing flickers. */
  self->stale = !gtk_widget_get_mapped (GTK_WIDGET (self));
  if (self->stale
      || (preparing && self->subject != NULL && self->subject->tree == esp_session_get_tree (self->session)))
    return;

  EspPictures *job = esp_pictures_new (self->session);
  job->edit.entries = self->code_entries != NULL ? g_array_copy (self->code_entries) : NULL;
  for (EspPane pane = 0; pane < ESP_N_PANES; pane++)
    {
      const EspFigure *figure = esp_canvas_get_figure (canvas_of (self, pane));

      job->before[pane] = (EspPicture){ self->views[pane], figure != NULL ? esp_figure_ref (figure) : NULL };
    }
  esp_worker_submit (self->builder, &kind, job);
}

/* Waits for the main loop, so that several changes in a row cause only one build. */
static void
build_soon (EspWorkbench *self)
{
  self->stale = TRUE;
  g_clear_handle_id (&self->pause, g_source_remove);
  self->pause = g_idle_add_full (G_PRIORITY_DEFAULT, end_pause, self, NULL);
}

static void
on_run_changed (EspWorkbench *self)
{
  self->stale = TRUE;
  if (self->pause == 0 && !esp_worker_is_busy (self->builder))
    build_soon (self);
}

static void
on_tree_changed (EspWorkbench *self)
{
  esp_workbench_set_code_entry (self, ESP_NONE, 0);
}

void
esp_workbench_set_code_entry (EspWorkbench *self, guint unit, float value)
{
  if (unit == ESP_NONE)
    g_clear_pointer (&self->code_entries, g_array_unref);
  else
    {
      if (self->code_entries == NULL)
        self->code_entries = g_array_new (FALSE, FALSE, sizeof (float));
      while (self->code_entries->len <= unit)
        g_array_append_vals (self->code_entries, &(float){ NAN }, 1);
      g_array_index (self->code_entries, float, unit) = value;
    }
  build_soon (self);
}

static void
read_step (EspWorkbench *self)
{
  esp_timeline_set_time (
      self->timeline, esp_view_state_get_number (esp_session_get_views (self->session), "step", G_MAXDOUBLE));
}

static void
write_step (EspWorkbench *self)
{
  const EspNumeral step = esp_numeral_exact (round (100 * esp_timeline_get_time (self->timeline)) / 100);

  self->writing_step = TRUE;
  esp_session_set_view (self->session, "step", esp_timeline_is_at_end (self->timeline) ? NULL : step.text);
  self->writing_step = FALSE;
}

static void
on_view_changed (EspWorkbench *self, const char *key)
{
  if (!g_str_equal (key, "step"))
    build_soon (self);
  else if (!self->writing_step)
    read_step (self);
  if (g_str_equal (key, "select") && self->subject != NULL)
    read_selection (self);
}

static void
on_view_chosen (EspWorkbench *self, const char *name, EspPanel *panel)
{
  EspPane pane = 0;

  while (self->panels[pane] != panel)
    pane++;
  if (pane == ESP_PANE_NETWORK && esp_view_find (name, NULL)->companion != NULL)
    esp_session_set_view (self->session, esp_view_key_of_pane (ESP_PANE_TREE), NULL);
  esp_session_set_view (self->session, esp_view_key_of_pane (pane), name);
}

/* Nodes, neurons and weights mean the same in every figure. A point or an item belongs to one figure only. */
static gboolean
is_shared (EspRef ref)
{
  return ref.kind != ESP_REF_POINT && ref.kind != ESP_REF_ITEM;
}

void
esp_workbench_select (EspWorkbench *self, EspRef ref)
{
  self->selected = ref;
  esp_canvas_set_selected (canvas_of (self, ESP_PANE_TREE), ref);
  esp_canvas_set_selected (canvas_of (self, ESP_PANE_NETWORK), ref);
  if (ref.kind == ESP_REF_NEURON || ref.kind == ESP_REF_WEIGHT)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->inspector_button), TRUE);
  g_signal_emit (self, shown_signal, 0);
}

static void
on_selected (EspWorkbench *self, EspCanvas *canvas)
{
  const EspRef ref = esp_canvas_get_view (canvas).selected;

  if (is_shared (ref))
    esp_workbench_select (self, ref);
  else if (esp_figure_is_molecule (esp_canvas_get_figure (canvas)) && ref.bank == ESP_MOLECULE_SIMILAR)
    esp_session_show_example (self->session, ESP_TRAIN, (guint) ref.unit);
  else if (esp_figure_is_molecule (esp_canvas_get_figure (canvas)))
    esp_session_set_view (self->session, "atom", esp_numeral_exact ((double) ref.unit + 1).text);
}

static void
on_hovered (EspWorkbench *self, EspCanvas *canvas)
{
  const EspRef ref = esp_canvas_get_view (canvas).hovered;

  esp_canvas_set_hovered (
      canvas_of (self, canvas == canvas_of (self, ESP_PANE_TREE) ? ESP_PANE_NETWORK : ESP_PANE_TREE),
      is_shared (ref) ? ref : (EspRef){ 0 });
}

/* The tree lies the same way as the network. Beside a network that shows every node it is only an overview,
 * and so may collapse. */
static void
follow_network (EspWorkbench *self)
{
  const EspFigure *network = esp_canvas_get_figure (canvas_of (self, ESP_PANE_NETWORK));
  const gboolean beside =
      network != NULL && gtk_widget_get_visible (GTK_WIDGET (self->panels[ESP_PANE_NETWORK]));
  const gboolean is_overview = beside && self->views[ESP_PANE_NETWORK]->draws_tree
                               && self->subject->tree->max_size <= ESP_MAX_FITTED_NODES;

  esp_canvas_set_tree_layout (canvas_of (self, ESP_PANE_TREE),
                              beside ? network->orientation : ESP_ORIENT_BEST, is_overview);
}

/* In a low window the inspector takes the place of the plots, so it gives way to a step that names one. */
static void
on_opened (EspWorkbench *self)
{
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));
  const gboolean names_plot = esp_session_get_view (self->session, "error-view") != NULL
                              || esp_session_get_view (self->session, "score-view") != NULL;

  if (names_plot && window != NULL && gtk_widget_get_height (GTK_WIDGET (window)) < ROOMY)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->inspector_button), FALSE);
  read_step (self);
}

static void
on_map (EspWorkbench *self)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)));

  if (!self->has_been_mapped)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->inspector_button),
                                  gtk_widget_get_height (window) >= ROOMY);
  self->has_been_mapped = TRUE;
  build_soon (self);
}

static void
make_panel (EspWorkbench *self, EspPane pane)
{
  const EspViewKind *first = esp_views;

  while (first->pane != pane)
    first++;

  GtkWidget *panel = esp_panel_new (first->name, _ (first->title));
  self->panels[pane] = ESP_PANEL (panel);
  gtk_widget_set_size_request (panel, 250, 130);
  esp_panel_add_tool (ESP_PANEL (panel), esp_view_options_new (self, pane));
  g_signal_connect_object (panel, "chosen", G_CALLBACK (on_view_chosen), self, G_CONNECT_SWAPPED);
  if (pane == ESP_PANE_TREE || pane == ESP_PANE_NETWORK)
    g_object_connect (canvas_of (self, pane), "swapped-object-signal::selected", on_selected, self,
                      "swapped-object-signal::hovered", on_hovered, self, NULL);
}

static GtkWidget *
make_toggle (const char *icon, const char *tooltip, gboolean active)
{
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", icon, "has-frame", FALSE, "active",
                                    active, "valign", GTK_ALIGN_CENTER, NULL);

  return esp_explain (button, tooltip);
}

static GtkWidget *
as_control (GtkWidget *widget)
{
  GtkWidget *box = esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, ESP_CONTROL, widget, NULL);

  gtk_widget_set_hexpand (box, FALSE);
  return box;
}

static GtkWidget *
lay_out (EspWorkbench *self)
{
  GtkWidget *sidebar = esp_sidebar_new (self->session);
  GtkWidget *sidebar_button = make_toggle ("sidebar-show-symbolic", _ ("Show the settings"), TRUE);

  for (EspPane pane = 0; pane < ESP_N_PANES; pane++)
    make_panel (self, pane);
  g_signal_connect_object (canvas_of (self, ESP_PANE_NETWORK), "laid-out", G_CALLBACK (follow_network), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->panels[ESP_PANE_NETWORK], "notify::visible", G_CALLBACK (follow_network),
                           self, G_CONNECT_SWAPPED);

  GtkWidget *inspector = esp_inspector_new (self);
  gtk_box_append (GTK_BOX (inspector), esp_weight_editor_new (self));
  esp_panel_add_tool (self->panels[ESP_PANE_ERROR], esp_rewinder_new (self));
  esp_code_picker_attach (self);
  self->inspector_button =
      make_toggle ("sidebar-show-right-symbolic", _ ("Show the numbers behind what is selected"), FALSE);
  g_object_bind_property (sidebar_button, "active", sidebar, "visible", G_BINDING_DEFAULT);
  esp_panel_add_footer (self->panels[ESP_PANE_NETWORK], as_control (esp_code_editor_new (self)));

  GtkWidget *bar =
      esp_box_new (GTK_ORIENTATION_HORIZONTAL, 4, NULL, as_control (sidebar_button), esp_tree_bar_new (self),
                   as_control (esp_panes_menu_new ()), as_control (self->inspector_button), NULL);
  return esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 0, NULL, as_control (sidebar),
      esp_box_new (GTK_ORIENTATION_VERTICAL, 8, "page", bar,
                   esp_panes_new (self, GTK_WIDGET (self->timeline), inspector, self->inspector_button),
                   NULL),
      NULL);
}

static void
esp_workbench_dispose (GObject *object)
{
  EspWorkbench *self = ESP_WORKBENCH (object);

  g_clear_pointer (&self->builder, esp_worker_free);
  G_OBJECT_CLASS (esp_workbench_parent_class)->dispose (object);
  g_clear_handle_id (&self->pause, g_source_remove);
  g_clear_pointer (&self->subject, esp_subject_unref);
  g_clear_pointer (&self->code_entries, g_array_unref);
  g_clear_object (&self->session);
}

static void
esp_workbench_class_init (EspWorkbenchClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_workbench_dispose;
  shown_signal = g_signal_new ("shown", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
esp_workbench_init (EspWorkbench *self)
{
  self->builder = esp_worker_new (self);
  self->timeline = ESP_TIMELINE (esp_timeline_new ());
  g_signal_connect (self, "map", G_CALLBACK (on_map), NULL);
}

GtkWidget *
esp_workbench_new (EspSession *session)
{
  EspWorkbench *self = g_object_new (ESP_TYPE_WORKBENCH, NULL);

  self->session = g_object_ref (session);
  adw_bin_set_child (ADW_BIN (self), lay_out (self));
  g_object_connect (self->timeline, "swapped-object-signal::notify::time", pass_time_on, self,
                    "swapped-object-signal::rested", write_step, self, NULL);
  g_object_connect (session, "swapped-object-signal::run-changed", on_run_changed, self,
                    "swapped-object-signal::report-changed", on_run_changed, self,
                    "swapped-object-signal::tree-changed", on_tree_changed, self,
                    "swapped-object-signal::view-changed", on_view_changed, self,
                    "swapped-object-signal::opened", on_opened, self, NULL);
  read_step (self);
  return GTK_WIDGET (self);
}
