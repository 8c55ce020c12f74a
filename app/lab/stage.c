/* Builds the picture of a result in the background, and shows it with its tabs and timeline. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"
#include "lab/circuits/reals.h"
#include "lab/parts.h"
#include "panel.h"
#include "scene/lab/pictures.h"
#include "session/view-state.h"
#include "timeline.h"

#define PATIENCE_MILLISECONDS 300

/* A picture of an outcome; also the job that builds its figure. */
typedef struct
{
  const EspPicture *picture;
  EspOutcome *outcome;
  EspFigure *figure;
} Drawing;

typedef struct
{
  EspSession *session;
  EspPanel *panel;
  EspTimeline *timeline;
  GtkWidget *invitation, *table;
  EspWorker *builder;
  Drawing wanted; /* without its figure */
  const EspPicture *shown;
  guint patience;
  gboolean slow, writing_step;
} Stage;

static Stage *
stage_of (gpointer widget)
{
  return g_object_get_data (widget, "stage");
}

static void
read_step (GtkWidget *widget)
{
  Stage *self = stage_of (widget);

  if (!self->writing_step)
    esp_timeline_set_time (self->timeline, esp_view_state_get_number (esp_session_get_views (self->session),
                                                                      "lab-step", G_MAXDOUBLE));
}

static void
write_step (Stage *self)
{
  const EspNumeral step = esp_numeral_exact (round (100 * esp_timeline_get_time (self->timeline)) / 100);

  self->writing_step = TRUE;
  esp_session_set_view (self->session, "lab-step",
                        esp_timeline_is_at_end (self->timeline) ? NULL : step.text);
  self->writing_step = FALSE;
}

static void
build (gpointer job, EspProgress *progress)
{
  Drawing *drawing = job;

  drawing->figure = drawing->picture->build (drawing->outcome, progress);
  mpfr_free_cache2 (MPFR_FREE_LOCAL_CACHE);
}

static void
free_drawing (gpointer job)
{
  Drawing *drawing = job;

  esp_outcome_unref (drawing->outcome);
  g_clear_pointer (&drawing->figure, esp_figure_unref);
  g_free (drawing);
}

/* The zoom is kept for a figure of the same size, as when only the precision has changed. */
static void
on_built (gpointer job, gpointer stage)
{
  const Drawing *drawing = job;
  Stage *self = stage;
  const EspFigure *before = esp_canvas_get_figure (esp_panel_get_canvas (self->panel));

  if (!esp_worker_is_busy (self->builder))
    g_clear_handle_id (&self->patience, g_source_remove);
  if (drawing->picture != self->shown)
    esp_canvas_set_selected (esp_panel_get_canvas (self->panel), (EspRef){ 0 });
  esp_panel_set_figure (self->panel, drawing->figure,
                        drawing->picture != self->shown || before == NULL
                            || before->n_steps != drawing->figure->n_steps);
  esp_timeline_set_figure (self->timeline, drawing->figure);
  gtk_widget_set_visible (GTK_WIDGET (self->timeline), drawing->figure->n_steps > 0);
  self->shown = drawing->picture;
  self->slow = FALSE;
}

static void
show_message (Stage *self, const char *message)
{
  esp_panel_set_message (self->panel, message);
  esp_timeline_set_figure (self->timeline, NULL);
}

static gboolean
lose_patience (gpointer stage)
{
  Stage *self = stage;

  self->patience = 0;
  self->slow = TRUE;
  show_message (self, _ ("Drawing…"));
  return G_SOURCE_REMOVE;
}

static const EspPicture *
show_tabs (Stage *self, const EspBench *bench, const EspOutcome *outcome)
{
  const char *name = esp_session_get_view (self->session, "lab-view");
  g_autoptr (GArray) tabs = g_array_new (FALSE, FALSE, sizeof (EspTab));
  const EspPicture *chosen = NULL;

  for (const EspPicture *picture = esp_pictures; picture->name != NULL; picture++)
    if (outcome != NULL ? esp_picture_applies (picture, outcome)
                        : picture->bench == bench && picture->applies == NULL)
      {
        g_array_append_vals (tabs, &(EspTab){ picture->name, _ (picture->title), _ (picture->help) }, 1);
        chosen = chosen == NULL || g_strcmp0 (picture->name, name) == 0 ? picture : chosen;
      }
  g_return_val_if_fail (chosen != NULL, NULL);
  g_array_append_vals (tabs, &(EspTab){ ESP_LAB_TABLE, _ ("Table"), _ ("The result as a table") }, 1);
  esp_panel_set_views (self->panel, (const EspTab *) tabs->data, tabs->len,
                       g_strcmp0 (name, ESP_LAB_TABLE) == 0 ? name : chosen->name);
  return chosen;
}

/* The table takes the place of the canvas. @outcome: (nullable): NULL brings the canvas back. */
static void
show_table (Stage *self, const EspOutcome *outcome)
{
  GtkWidget *drawing = gtk_widget_get_parent (GTK_WIDGET (esp_panel_get_canvas (self->panel)));

  esp_lab_table_show (self->table, outcome);
  if (outcome != NULL)
    esp_release_focus (drawing);
  gtk_widget_set_visible (drawing, outcome == NULL);
  gtk_widget_set_visible (self->table, outcome != NULL);
}

void
esp_lab_stage_show (GtkWidget *stage, const EspBench *bench, const EspOutcome *outcome, const char *message)
{
  static const EspJobKind kind = { build, on_built, free_drawing };
  Stage *self = stage_of (stage);
  const gboolean same_bench = self->wanted.picture != NULL && self->wanted.picture->bench == bench;
  const EspPicture *picture = outcome == NULL && same_bench && !bench->is_experiment
                                  ? self->wanted.picture
                                  : show_tabs (self, bench, outcome);
  const gboolean tabular = g_strcmp0 (esp_session_get_view (self->session, "lab-view"), ESP_LAB_TABLE) == 0;

  show_table (self, tabular ? outcome : NULL);
  if (tabular)
    outcome = NULL;
  esp_set_text (self->invitation,
                outcome != NULL && picture->invitation != NULL ? _ (picture->invitation) : "");

  if (outcome != NULL && outcome == self->wanted.outcome && picture == self->wanted.picture)
    return;
  if (outcome == NULL || self->slow || picture != self->wanted.picture)
    esp_worker_cancel (self->builder);
  g_clear_pointer (&self->wanted.outcome, esp_outcome_unref);
  self->wanted = (Drawing){ picture, outcome != NULL ? esp_outcome_ref (outcome) : NULL };
  if (outcome == NULL)
    {
      g_clear_handle_id (&self->patience, g_source_remove);
      show_message (self, message);
      if (!same_bench || tabular)
        gtk_widget_set_visible (GTK_WIDGET (self->timeline), FALSE);
      return;
    }
  esp_worker_submit (self->builder, &kind,
                     g_memdup2 (&(Drawing){ picture, esp_outcome_ref (outcome) }, sizeof (Drawing)));
  if (self->patience == 0)
    self->patience = g_timeout_add (PATIENCE_MILLISECONDS, lose_patience, self);
}

static void
on_view_chosen (Stage *self, const char *name)
{
  esp_session_set_view (self->session, "lab-step", NULL);
  esp_session_set_view (self->session, "lab-view", name);
}

static gboolean
takes_clicks (Stage *self)
{
  return self->wanted.outcome != NULL && self->shown == self->wanted.picture && self->shown->activate != NULL;
}

/* It starts from the view, which may be ahead of the picture. */
static gboolean
activate (Stage *self, EspRef ref)
{
  if (!takes_clicks (self))
    return FALSE;

  g_autoptr (EspLabRequest) request = esp_lab_request_new (
      self->shown->bench, esp_session_get_views (self->session), esp_session_get_data (self->session), NULL);
  g_autoptr (EspSettings) changed = esp_settings_copy (request->settings);
  if (!self->shown->activate (self->wanted.outcome, ref, changed))
    return FALSE;

  g_autofree const char **keys = esp_settings_list_keys (changed);
  for (const char **key = keys; *key != NULL; key++)
    if (!esp_settings_is (request->settings, *key, esp_settings_get (changed, *key)))
      esp_lab_choose (self->session, *key, esp_settings_get (changed, *key));
  return TRUE;
}

static gboolean
on_drag (Stage *self, EspDragPhase phase, const EspPoint *point, EspCanvas *canvas)
{
  return phase == ESP_DRAG_BEGIN && activate (self, esp_canvas_pick (canvas, *point));
}

/* The canvas's own "activated" also comes with a double click, each press of which has counted already. */
static gboolean
on_key (Stage *self, guint key)
{
  return (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
         && activate (self, esp_canvas_get_view (esp_panel_get_canvas (self->panel)).selected);
}

static void
on_destroy (Stage *self)
{
  g_clear_pointer (&self->builder, esp_worker_free);
  g_clear_handle_id (&self->patience, g_source_remove);
  g_clear_pointer (&self->wanted.outcome, esp_outcome_unref);
}

GtkWidget *
esp_lab_stage_new (EspSession *session)
{
  Stage *self = g_new (Stage, 1);
  GtkEventController *keys = gtk_event_controller_key_new ();

  *self = (Stage){ session,
                   ESP_PANEL (esp_panel_new ("lab", _ ("Lab"))),
                   ESP_TIMELINE (esp_timeline_new ()),
                   g_object_new (GTK_TYPE_LABEL, "css-classes", (const char *[]){ "dim-label", NULL },
                                 "margin-end", 8, NULL),
                   esp_lab_table_new (),
                   esp_worker_new (self) };

  GtkWidget *widget = esp_box_new (GTK_ORIENTATION_VERTICAL, 6, NULL, self->panel, self->timeline, NULL);
  EspCanvas *canvas = esp_panel_get_canvas (self->panel);
  g_object_set_data_full (G_OBJECT (widget), "stage", self, g_free);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (canvas), keys);
  esp_timeline_drive (self->timeline, canvas);
  esp_panel_add_footer (self->panel, self->table);
  esp_panel_add_tool (self->panel, self->invitation);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (canvas, "drag", G_CALLBACK (on_drag), self);
  g_signal_connect_swapped (canvas, "activated", G_CALLBACK (takes_clicks), self);
  g_signal_connect_swapped (self->panel, "chosen", G_CALLBACK (on_view_chosen), self);
  g_signal_connect_swapped (self->timeline, "rested", G_CALLBACK (write_step), self);
  g_signal_connect_swapped (widget, "destroy", G_CALLBACK (on_destroy), self);
  g_object_connect (session, "swapped-object-signal::view-changed::lab-step", read_step, widget,
                    "swapped-object-signal::opened", read_step, widget, NULL);
  read_step (widget);
  return widget;
}
