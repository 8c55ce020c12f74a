/* The Data page: lays out the list and the charts, and turns the search, the switches and a click in a chart
 * into a query. */
#include <glib/gi18n.h>

#include "base/system.h"
#include "controls.h"
#include "data/data-page-private.h"
#include "data/labelling.h"
#include "editor/editing.h"
#include "session/view-state.h"

#define WIDE 1560 /* a window at least this wide shows all histograms side by side */

G_DEFINE_FINAL_TYPE (EspDataPage, esp_data_page, ADW_TYPE_BIN)

static const struct
{
  const char *name, *help;
} chart_names[] = {
  { "height", N_ ("How many trees have each height") },
  { "fan-out", N_ ("How many nodes have each number of children") },
  { "symbols", N_ ("How often each symbol occurs") },
  { "targets", N_ ("How often each target occurs") },
  { "predictions", N_ ("The network’s answers against the targets") },
};

static EspTab
get_tab (EspDataPage *self, EspChart chart)
{
  return (EspTab){ chart_names[chart].name, esp_chart_get_title (chart, self->listing),
                   _ (chart_names[chart].help) };
}

static void
show_chart (EspDataPage *self, EspPanel *panel, EspChart chart, const EspTab *tabs, guint count)
{
  const EspWording wording = { .class_names =
                                   esp_view_state_get_class_names (esp_session_get_views (self->session)) };

  esp_panel_set_views (panel, tabs, count, chart_names[chart].name);
  esp_canvas_set_wording (esp_panel_get_canvas (panel), &wording);
  if (self->charts[chart] == NULL)
    esp_panel_set_message (panel, _ ("Counting…"));
  else if (esp_canvas_get_figure (esp_panel_get_canvas (panel)) != self->charts[chart])
    esp_panel_set_figure (panel, self->charts[chart], FALSE);
}

void
esp_data_page_show_charts (EspDataPage *self)
{
  EspTab tabs[ESP_N_CHARTS];
  EspChart chosen = ESP_CHART_HEIGHT;

  for (EspChart chart = 0; chart < ESP_N_CHARTS; chart++)
    {
      tabs[chart] = get_tab (self, chart);
      if (chart != ESP_CHART_ANSWERS
          && g_strcmp0 (esp_session_get_view (self->session, "histogram"), tabs[chart].name) == 0)
        chosen = chart;
    }
  for (EspChart chart = 0; chart < ESP_N_CHARTS; chart++)
    {
      const gboolean holds_all = chart == 0 && !self->wide;

      gtk_widget_set_visible (GTK_WIDGET (self->panels[chart]),
                              self->wide || holds_all || chart == ESP_CHART_ANSWERS);
      show_chart (self, self->panels[chart], holds_all ? chosen : chart, &tabs[chart],
                  holds_all ? ESP_CHART_ANSWERS : 1);
    }
}

static void
on_histogram_chosen (EspDataPage *self, const char *name)
{
  esp_canvas_set_selected (esp_panel_get_canvas (self->panels[0]), (EspRef){ 0 });
  esp_session_set_view (self->session, "histogram", name);
}

static void
change_query (EspDataPage *self, EspQuery query)
{
  g_autoptr (EspQuery) old = self->query;

  self->query = esp_query_copy (&query);
  esp_data_page_search (self);
  if (query.set != old->set)
    esp_data_page_relist (self);
}

/* The chosen set and Wrong Ones Only are view keys, so that a project or a lesson can set them. */
static void
read_controls (EspDataPage *self)
{
  EspQuery query = *self->query;

  query.set = 0;
  while (query.set < ESP_N_SETS
         && g_strcmp0 (esp_session_get_view (self->session, "listed"), esp_set_names[query.set]) != 0)
    query.set++;
  esp_data_page_follow_folds (self);
  query.search = gtk_editable_get_text (GTK_EDITABLE (self->search));
  query.wrong_only = g_strcmp0 (esp_session_get_view (self->session, "wrong-only"), "yes") == 0;
  esp_tree_list_get_order (ESP_TREE_LIST (self->list), &query);
  change_query (self, query);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->wrong_only), query.wrong_only);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->labelling),
                                g_strcmp0 (esp_session_get_view (self->session, "labelling"), "yes") == 0);
}

static void
on_wrong_only_toggled (EspDataPage *self, GtkToggleButton *button)
{
  esp_session_set_view (self->session, "wrong-only", gtk_toggle_button_get_active (button) ? "yes" : NULL);
}

static void
on_labelling_toggled (EspDataPage *self, GtkToggleButton *button)
{
  esp_session_set_view (self->session, "labelling", gtk_toggle_button_get_active (button) ? "yes" : NULL);
}

static void
on_set_chosen (EspDataPage *self, const char *name)
{
  esp_session_set_view (self->session, "listed", name);
}

const char *
esp_data_page_get_heading (EspSet set)
{
  return set == ESP_TRAIN   ? C_ ("set", "Training")
         : set == ESP_VALID ? C_ ("set", "Validation")
                            : C_ ("set", "Test");
}

void
esp_data_page_show_sets (EspDataPage *self)
{
  EspTab tabs[2 + ESP_N_SETS] = { { "all", _ ("All"), _ ("List and chart the trees of all sets") } };
  const EspSnapshot *run = esp_session_get_whole_run (self->session);
  const EspSet chosen = self->query->set;
  gboolean has_set[ESP_N_SETS + 1] = { FALSE };
  guint count = 1;

  /* The listing of a cross-validation knows nothing of the run's sets. */
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    has_set[set] =
        self->lists_folds ? run != NULL && run->problem->sets[set] != NULL : self->listing->counts[set] > 0;
  has_set[ESP_TRAIN] &= has_set[ESP_VALID] || has_set[ESP_TEST];
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    if (has_set[set])
      tabs[count++] = (EspTab){ esp_set_names[set], esp_data_page_get_heading (set),
                                _ ("List and chart the trees of this set only") };
  if (esp_session_get_cross_validation (self->session) != NULL)
    tabs[count++] = (EspTab){ "folds", _ ("Cross-Validated"),
                              _ ("Each tree’s answer from the network that has not seen it") };
  esp_switcher_set_tabs (ESP_SWITCHER (self->sets), tabs, count,
                         self->lists_folds ? "folds"
                         : has_set[chosen] ? esp_set_names[chosen]
                                           : "all");
  gtk_widget_set_visible (self->sets, count > 1);
  if (chosen < ESP_N_SETS && !has_set[chosen])
    esp_session_set_view (self->session, "listed", NULL);
}

static void
set_pick (EspDataPage *self, EspPick pick, const EspCanvas *from)
{
  g_autofree char *words = esp_pick_describe (&pick);
  EspQuery query = *self->query;

  adw_button_content_set_label (ADW_BUTTON_CONTENT (gtk_button_get_child (GTK_BUTTON (self->pick))), words);
  gtk_widget_set_visible (self->pick, pick.kind != ESP_PICK_ALL);
  query.pick = pick;
  change_query (self, query);
  for (EspChart chart = 0; chart < ESP_N_CHARTS; chart++)
    if (esp_panel_get_canvas (self->panels[chart]) != from)
      esp_canvas_set_selected (esp_panel_get_canvas (self->panels[chart]), (EspRef){ 0 });
}

static void
drop_pick (EspDataPage *self)
{
  set_pick (self, (EspPick){ ESP_PICK_ALL }, NULL);
}

static EspPick
get_pick (EspCanvas *canvas)
{
  const EspFigure *figure = esp_canvas_get_figure (canvas);

  return figure != NULL ? esp_chart_get_pick (figure, esp_canvas_get_view (canvas).selected)
                        : (EspPick){ ESP_PICK_ALL };
}

static void
on_chart_selected (EspDataPage *self, EspCanvas *canvas)
{
  set_pick (self, get_pick (canvas), canvas);
}

/* For a moment after a change, the list still shows the old data. */
static gboolean
is_current (EspDataPage *self, const EspEntry *entry)
{
  const EspDataset *dataset = esp_session_get_data (self->session)->sets[entry->source];

  return self->listing != NULL && dataset != NULL && entry->index < dataset->n_trees;
}

static void
on_opened (EspDataPage *self, const EspEntry *entry)
{
  if (!is_current (self, entry))
    return;
  esp_session_show_example (self->session, entry->source, entry->index);
  esp_session_set_view (self->session, "page", "workbench");
}

static gboolean
on_chart_activated (EspDataPage *self, EspCanvas *canvas)
{
  const EspPick pick = get_pick (canvas);

  if (pick.kind == ESP_PICK_ENTRY && self->listing != NULL && pick.low < self->listing->count)
    on_opened (self, &self->listing->entries[(guint) pick.low]);
  return TRUE;
}

static void
on_edit (EspDataPage *self, const EspEntry *entry)
{
  if (is_current (self, entry))
    esp_editing_edit (GTK_WIDGET (self), self->session, entry->source, entry->index);
}

static void
on_delete (EspDataPage *self, const EspEntry *entry)
{
  if (is_current (self, entry))
    esp_editing_delete (GTK_WIDGET (self), self->session, entry->source, entry->index);
}

static void
add_tree (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const EspDataPage *self = ESP_DATA_PAGE (widget);
  const EspSet set = self->query->set;

  esp_editing_edit (widget, self->session,
                    set < ESP_N_SETS && esp_session_get_data (self->session)->sets[set] != NULL ? set
                                                                                                : ESP_TRAIN,
                    ESP_NONE);
}

static void
on_project_opened (EspDataPage *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  drop_pick (self);
}

static void
on_data_changed (EspDataPage *self)
{
  if (self->query->pick.kind == ESP_PICK_ENTRY)
    drop_pick (self);
}

/* A grid reserves room even for the columns of hidden children, so a narrow page puts all hidden panels in
 * the first column. */
static void
arrange_panels (EspDataPage *self)
{
  for (int chart = 0; chart < ESP_N_CHARTS; chart++)
    {
      GtkWidget *panel = GTK_WIDGET (self->panels[chart]);
      const gboolean last = chart == ESP_CHART_ANSWERS;

      g_object_set (gtk_layout_manager_get_layout_child (
                        gtk_widget_get_layout_manager (gtk_widget_get_parent (panel)), panel),
                    "column", self->wide ? 2 * chart : last, "column-span", self->wide ? 2 + last : 1, NULL);
    }
}

static void
on_resized (EspDataPage *self, GParamSpec *spec, GdkSurface *surface)
{
  if (self->session == NULL || self->wide == (gdk_surface_get_width (surface) >= WIDE))
    return;
  self->wide = !self->wide;

  arrange_panels (self);
  esp_canvas_set_selected (esp_panel_get_canvas (self->panels[0]), (EspRef){ 0 });
  esp_data_page_show_charts (self);
}

static void
on_realize (EspDataPage *self)
{
  GdkSurface *surface = gtk_native_get_surface (gtk_widget_get_native (GTK_WIDGET (self)));

  g_signal_connect_object (surface, "notify::width", G_CALLBACK (on_resized), self, G_CONNECT_SWAPPED);
  on_resized (self, NULL, surface);
}

static gboolean
focus_search (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  return gtk_widget_grab_focus (ESP_DATA_PAGE (widget)->search);
}

static void
esp_data_page_dispose (GObject *object)
{
  EspDataPage *self = ESP_DATA_PAGE (object);

  if (self->session != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->list, self);
      esp_data_page_unfollow (self);
    }
  g_clear_pointer (&self->saver, esp_worker_free);
  G_OBJECT_CLASS (esp_data_page_parent_class)->dispose (object);
  g_clear_pointer (&self->query, esp_query_free);
  g_clear_object (&self->session);
}

static void
esp_data_page_class_init (EspDataPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_data_page_dispose;
  gtk_widget_class_set_css_name (widget_class, "datapage");
  gtk_widget_class_install_action (widget_class, "data.add", NULL, add_tree);
  esp_data_page_install_saving (widget_class);
}

static GtkWidget *
make_tools (EspDataPage *self)
{
  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text",
                               _ ("Search trees, names and targets"), "hexpand", TRUE, NULL);
  esp_explain (self->search, _ ("List only the trees that contain all of these words (Ctrl+F)"));
  g_signal_connect_swapped (self->search, "search-changed", G_CALLBACK (read_controls), self);
  self->wrong_only = gtk_toggle_button_new_with_label (_ ("Wrong Ones Only"));
  gtk_widget_set_tooltip_text (self->wrong_only,
                               _ ("List only the trees for which the network’s answer is wrong"));
  g_signal_connect_swapped (self->wrong_only, "toggled", G_CALLBACK (on_wrong_only_toggled), self);
  self->labelling = gtk_toggle_button_new_with_label (C_ ("verb", "Label"));
  gtk_widget_set_tooltip_text (self->labelling,
                               _ ("Give the trees their targets, with a key for each class"));
  g_signal_connect_swapped (self->labelling, "toggled", G_CALLBACK (on_labelling_toggled), self);
  return esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 6, "head " ESP_CONTROL, self->search, self->wrong_only, self->labelling,
      esp_text_button_new (_ ("New Tree…"), _ ("Build a tree by hand, and add it to the data"), "data.add"),
      esp_data_page_make_save_button (), NULL);
}

static GtkWidget *
make_foot (EspDataPage *self)
{
  self->sets = esp_switcher_new ();
  g_object_set (self->sets, "visible", FALSE, NULL);
  g_signal_connect_swapped (self->sets, "chosen", G_CALLBACK (on_set_chosen), self);
  self->pick =
      g_object_new (GTK_TYPE_BUTTON, "child",
                    g_object_new (ADW_TYPE_BUTTON_CONTENT, "icon-name", "window-close-symbolic", NULL),
                    "visible", FALSE, "tooltip-text", _ ("List all trees again"), NULL);
  gtk_widget_add_css_class (self->pick, "pick");
  g_signal_connect_swapped (self->pick, "clicked", G_CALLBACK (drop_pick), self);
  self->count =
      g_object_new (GTK_TYPE_LABEL, "label", _ ("Counting…"), "hexpand", TRUE, "xalign", 1.0, "ellipsize",
                    PANGO_ELLIPSIZE_END, "css-classes", (const char *[]){ "numeric", "count", NULL }, NULL);
  return esp_box_new (GTK_ORIENTATION_HORIZONTAL, 6, "foot", self->sets, self->pick, self->count, NULL);
}

static GtkWidget *
make_charts (EspDataPage *self)
{
  GtkWidget *row = g_object_new (GTK_TYPE_GRID, "column-spacing", 8, "column-homogeneous", TRUE,
                                 "height-request", 200, NULL);

  for (EspChart chart = 0; chart < ESP_N_CHARTS; chart++)
    {
      self->panels[chart] =
          ESP_PANEL (esp_panel_new (chart_names[chart].name, esp_chart_get_title (chart, NULL)));
      g_object_connect (esp_panel_get_canvas (self->panels[chart]), "swapped-signal::selected",
                        on_chart_selected, self, "swapped-signal::activated", on_chart_activated, self, NULL);
      gtk_grid_attach (GTK_GRID (row), GTK_WIDGET (self->panels[chart]), 0, 0, 1, 1);
    }
  arrange_panels (self);
  g_signal_connect_swapped (self->panels[0], "chosen", G_CALLBACK (on_histogram_chosen), self);
  return row;
}

static void
esp_data_page_init (EspDataPage *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  self->query = esp_query_copy (&(EspQuery){ ESP_N_SETS });
  self->saver = esp_worker_new (self);
  self->list = esp_tree_list_new ();
  g_object_connect (self->list, "swapped-signal::sorted", read_controls, self, "swapped-signal::opened",
                    on_opened, self, "swapped-signal::edit", on_edit, self, "swapped-signal::delete",
                    on_delete, self, NULL);
  g_signal_connect (self, "realize", G_CALLBACK (on_realize), NULL);
  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (keys), GTK_SHORTCUT_SCOPE_MANAGED);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys), gtk_shortcut_new (gtk_shortcut_trigger_parse_string (ESP_PRIMARY "f"),
                                                        gtk_callback_action_new (focus_search, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

GtkWidget *
esp_data_page_new (EspSession *session)
{
  EspDataPage *self = g_object_new (ESP_TYPE_DATA_PAGE, NULL);

  self->session = g_object_ref (session);

  GtkWidget *table =
      esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "sheet", make_tools (self), self->list,
                   esp_labelling_new (session, ESP_TREE_LIST (self->list)), make_foot (self), NULL);
  g_object_set (table, "overflow", GTK_OVERFLOW_HIDDEN, "height-request", 290, NULL);

  GtkWidget *work = esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "page",
                                 esp_paned_new (GTK_ORIENTATION_VERTICAL, table, make_charts (self)), NULL);
  gtk_widget_set_hexpand (work, TRUE);
  adw_bin_set_child (ADW_BIN (self),
                     esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, NULL, esp_sets_new (session), work, NULL));

  esp_data_page_follow (self);
  g_object_connect (session, "swapped-signal::view-changed::histogram", esp_data_page_show_charts, self,
                    "swapped-signal::view-changed::class-names", esp_data_page_show_charts, self,
                    "swapped-signal::view-changed::listed", read_controls, self,
                    "swapped-signal::view-changed::wrong-only", read_controls, self,
                    "swapped-signal::view-changed::labelling", read_controls, self, "swapped-signal::opened",
                    on_project_opened, self, "swapped-signal::data-changed", on_data_changed, self, NULL);
  read_controls (self);
  esp_data_page_show_charts (self);
  return GTK_WIDGET (self);
}
