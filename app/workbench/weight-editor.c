/* The controls in the inspector that change a weight or silence a neuron, and the score before and after. */
#include <glib/gi18n.h>

#include "controls.h"
#include "inspect/probe-weights.h"
#include "inspect/probe.h"
#include "scene/core/marks.h"
#include "workbench/insight.h"
#include "worker.h"

#define LEAST_REACH 2.0
#define GREATEST_WEIGHT 1000.0

typedef struct
{
  EspWorkbench *workbench;
  EspSession *session;
  GtkWidget *weight_row, *slider, *number, *silence, *result;
  gboolean showing; /* the program is setting the controls, so their signals are not the user's */
  gsize ranged;     /* the weight for which the slider's range was chosen */

  /* Consecutive changes to the same weight are undone together. */
  gsize last_changed;
  guint64 last_revision;

  EspWorker *measurer;
  EspWeights *measured;    /* (nullable): the weights that were measured last */
  EspSnapshot *changed_in; /* (nullable): the run before the first edit since it last trained */
  EspWeights *original;
} Editor;

typedef struct
{
  EspProblem *problem;
  EspWeights *weights, *original; /* the second is (nullable) */
  EspMeasure now, before;
} Measuring;

static Editor *
editor_of (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), "editor");
}

static void
measure (gpointer data, EspProgress *progress)
{
  Measuring *job = data;

  job->now = esp_probe_measure (job->problem, job->weights);
  job->before = job->original != NULL ? esp_probe_measure (job->problem, job->original) : job->now;
}

static void
on_measured (gpointer data, gpointer editor)
{
  const Measuring *job = data;
  const EspCount count = esp_problem_get_main_count (job->problem);
  g_autofree char *now = esp_count_format (count, job->now.figure),
                  *before = esp_count_format (count, job->before.figure);
  g_autofree char *change = job->original != NULL ? g_strconcat (before, " → ", now, NULL) : g_strdup (now);
  g_autofree char *text = g_strdup_printf (
      ngettext ("%s %s on %u tree (%s)", "%s %s on %u trees (%s)", job->now.n_trees),
      esp_count_get_title (count), change, job->now.n_trees, esp_set_get_title (job->now.set));

  esp_set_text (((Editor *) editor)->result, text);
}

static void
measuring_free (gpointer data)
{
  Measuring *job = data;

  esp_problem_unref (job->problem);
  esp_weights_unref (job->weights);
  esp_weights_unref (job->original);
  g_free (job);
}

static void
forget_original_unless_in (Editor *self, const EspSnapshot *snapshot)
{
  if (self->changed_in != NULL && snapshot != NULL && self->changed_in->problem == snapshot->problem
      && esp_snapshot_count_epochs (self->changed_in) == esp_snapshot_count_epochs (snapshot))
    return;
  g_clear_pointer (&self->changed_in, esp_snapshot_unref);
  g_clear_pointer (&self->original, esp_weights_unref);
}

/* During training the plots show the score, and measuring it here would only slow training down. */
static void
show_result (Editor *self, const EspSubject *subject)
{
  static const EspJobKind kind = { measure, on_measured, measuring_free };
  const gboolean running = esp_session_is_running (self->session);

  forget_original_unless_in (self, subject->snapshot);
  if (running)
    {
      esp_worker_cancel (self->measurer);
      esp_set_text (self->result, _ ("A change pauses the training."));
      g_clear_pointer (&self->measured, esp_weights_unref);
    }
  if (running || self->measured == subject->weights)
    return;

  const gboolean changed =
      self->original != NULL
      && memcmp (self->original->values, subject->weights->values, subject->weights->count * sizeof (float))
             != 0;
  const Measuring job = { esp_problem_ref (subject->snapshot->problem), esp_weights_ref (subject->weights),
                          changed ? esp_weights_ref (self->original) : NULL };
  esp_weights_unref (self->measured);
  self->measured = esp_weights_ref (subject->weights);
  esp_worker_submit (self->measurer, &kind, g_memdup2 (&job, sizeof job));
}

static void
show_weight (Editor *self, gsize parameter, double value)
{
  self->showing = TRUE;
  if (parameter != self->ranged
      || fabs (value) > gtk_adjustment_get_upper (gtk_range_get_adjustment (GTK_RANGE (self->slider))))
    {
      const double reach = MAX (esp_round_up (2 * fabs (value)), LEAST_REACH);

      gtk_range_set_range (GTK_RANGE (self->slider), -reach, reach);
      self->ranged = parameter;
    }
  gtk_range_set_value (GTK_RANGE (self->slider), value);
  if (gtk_spin_button_get_value (GTK_SPIN_BUTTON (self->number)) != round (1000 * value) / 1000)
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->number), round (1000 * value) / 1000);
  self->showing = FALSE;
}

/* Returns: (nullable): the network, if the pictures show the session's present run and it is not rewound. */
static const EspNet *
get_editable_net (const Editor *self)
{
  const EspSubject *subject = esp_workbench_get_subject (self->workbench);
  const EspSnapshot *snapshot = esp_session_get_snapshot (self->session);

  return subject != NULL && subject->snapshot != NULL && snapshot != NULL
                 && snapshot->problem == subject->snapshot->problem
                 && esp_session_get_checkpoint (self->session) == NULL
             ? snapshot->problem->net
             : NULL;
}

static gboolean
is_weight (const EspNet *net, EspRef ref)
{
  return net != NULL && ref.kind == ESP_REF_WEIGHT && ref.parameter < net->n_weights;
}

static gboolean
is_neuron (const EspNet *net, EspRef ref)
{
  return net != NULL && ref.kind == ESP_REF_NEURON && esp_net_can_silence (net, ref.bank)
         && ref.unit < esp_net_get_bank (net, ref.bank)->width;
}

static void
update (GtkWidget *widget)
{
  Editor *self = editor_of (widget);
  const EspNet *net = get_editable_net (self);
  const EspRef ref = esp_workbench_get_selected (self->workbench);

  gtk_widget_set_visible (self->weight_row, is_weight (net, ref));
  gtk_widget_set_visible (self->silence, is_neuron (net, ref));
  gtk_widget_set_visible (widget, is_weight (net, ref) || is_neuron (net, ref));
  if (is_weight (net, ref))
    show_weight (self, ref.parameter, esp_session_get_weights (self->session)->values[ref.parameter]);
  if (gtk_widget_get_visible (widget))
    show_result (self, esp_workbench_get_subject (self->workbench));
}

/* @parameter: the one that is changed, or ESP_NO_WEIGHT. */
static void
commit (Editor *self, const EspWeights *weights, gsize parameter)
{
  const EspSnapshot *snapshot = esp_session_get_snapshot (self->session);

  forget_original_unless_in (self, snapshot);

  const gboolean amends = self->original != NULL && parameter != ESP_NO_WEIGHT
                          && parameter == self->last_changed
                          && self->last_revision == esp_session_get_revision (self->session)
                          && esp_session_is_modified (self->session);
  if (self->original == NULL)
    {
      self->changed_in = esp_snapshot_ref (snapshot);
      self->original = esp_weights_ref (esp_session_get_weights (self->session));
    }
  esp_session_change_weights (self->session, weights, amends);
  self->last_changed = parameter;
  self->last_revision = esp_session_get_revision (self->session);
}

static void
on_value_changed (GtkWidget *widget, GtkWidget *control)
{
  Editor *self = editor_of (widget);
  const EspRef ref = esp_workbench_get_selected (self->workbench);

  if (self->showing || !is_weight (get_editable_net (self), ref))
    return;

  const double value = control == self->slider ? round (100 * gtk_range_get_value (GTK_RANGE (control))) / 100
                                               : gtk_spin_button_get_value (GTK_SPIN_BUTTON (control));
  g_autoptr (EspWeights) weights = esp_weights_copy (esp_session_get_weights (self->session));
  weights->values[ref.parameter] = (float) value;
  commit (self, weights, ref.parameter);
  show_weight (self, ref.parameter, value);
}

static void
on_silence (GtkWidget *widget)
{
  Editor *self = editor_of (widget);
  const EspRef ref = esp_workbench_get_selected (self->workbench);
  const EspNet *net = get_editable_net (self);

  if (!is_neuron (net, ref))
    return;

  g_autoptr (EspWeights) weights = esp_weights_copy (esp_session_get_weights (self->session));
  esp_net_silence (net, weights, ref.bank, ref.unit);
  commit (self, weights, ESP_NO_WEIGHT);
}

static void
on_destroy (GtkWidget *widget)
{
  g_clear_pointer (&editor_of (widget)->measurer, esp_worker_free);
}

static void
editor_free (gpointer data)
{
  Editor *self = data;

  forget_original_unless_in (self, NULL);
  esp_weights_unref (self->measured);
  g_free (self);
}

/* Writes a decimal point in every locale, as the rest of the window does. A typed comma is still accepted. */
static gboolean
on_output (GtkSpinButton *number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (text, sizeof text, "%.3f", gtk_spin_button_get_value (number));
  gtk_editable_set_text (GTK_EDITABLE (number), text);
  return TRUE;
}

static void
make_weight_row (Editor *self)
{
  self->slider =
      esp_explain (gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, -LEAST_REACH, LEAST_REACH, 0.05),
                   _ ("Change this weight in every copy, and see what happens. Undo brings it back"));
  self->number = esp_explain (gtk_spin_button_new_with_range (-GREATEST_WEIGHT, GREATEST_WEIGHT, 0.1),
                              _ ("Type a value for this weight"));
  gtk_scale_set_has_origin (GTK_SCALE (self->slider), FALSE);
  gtk_scale_add_mark (GTK_SCALE (self->slider), 0, GTK_POS_BOTTOM, NULL);
  g_object_set (self->number, "digits", 3, "numeric", FALSE, "update-policy", GTK_UPDATE_IF_VALID, NULL);
  g_signal_connect (self->number, "output", G_CALLBACK (on_output), NULL);
  self->weight_row = esp_box_new (GTK_ORIENTATION_VERTICAL, 8, NULL, self->slider, self->number, NULL);
}

GtkWidget *
esp_weight_editor_new (EspWorkbench *workbench)
{
  Editor *self = g_new (Editor, 1);

  *self = (Editor){ workbench, esp_workbench_get_session (workbench), .ranged = ESP_NO_WEIGHT,
                    .measurer = esp_worker_new (self) };
  make_weight_row (self);
  self->silence = esp_text_button_new (
      _ ("Silence This Neuron"),
      _ ("Set its output to zero in every copy, and see what it contributed. Undo brings it back"), NULL);
  self->result = esp_label_new (NULL, "caption numeric");
  gtk_label_set_max_width_chars (GTK_LABEL (self->result), 1);

  GtkWidget *widget = esp_box_new (GTK_ORIENTATION_VERTICAL, 6, "editor", self->result, self->weight_row,
                                   self->silence, NULL);
  gtk_widget_set_visible (widget, FALSE);
  g_object_set_data_full (G_OBJECT (widget), "editor", self, editor_free);
  g_signal_connect (widget, "destroy", G_CALLBACK (on_destroy), NULL);
  g_signal_connect_object (self->slider, "value-changed", G_CALLBACK (on_value_changed), widget,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->number, "value-changed", G_CALLBACK (on_value_changed), widget,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->silence, "clicked", G_CALLBACK (on_silence), widget, G_CONNECT_SWAPPED);
  g_signal_connect_object (workbench, "shown", G_CALLBACK (update), widget, G_CONNECT_SWAPPED);
  return widget;
}
