/* The controls of a figure's animation, and the clock that plays it. */
#include "timeline.h"

#include <glib/gi18n.h>

#include "appearance.h"
#include "controls.h"

#define STEP_SECONDS 1.1
#define BACKWARD_HASTE 3
#define AT_END G_MAXDOUBLE

static const struct
{
  const char *title;
  double factor;
} speeds[] = { { "¼×", 0.25 }, { "½×", 0.5 }, { "1×", 1 }, { "2×", 2 }, { "4×", 4 }, { "16×", 16 } };
#define NORMAL_SPEED 2

struct _EspTimeline
{
  AdwBin parent;
  GtkWidget *buttons, *play, *scale, *speed, *counter, *caption;

  EspFigure *figure;
  guint n_steps;
  double position; /* or AT_END; without animations, the time is this rounded to a step */
  double goal;     /* where it stops moving */
  gboolean playing;
  guint tick;
  gint64 last_frame;
};

G_DEFINE_FINAL_TYPE (EspTimeline, esp_timeline, ADW_TYPE_BIN)

enum
{
  PROP_TIME = 1
};
static guint rested_signal;

double
esp_timeline_get_time (EspTimeline *self)
{
  const double time = MIN (self->position, self->n_steps);

  return self->playing && !adw_get_enable_animations (GTK_WIDGET (self)) ? floor (time) : time;
}

gboolean
esp_timeline_is_at_end (EspTimeline *self)
{
  return self->position >= self->n_steps;
}

gboolean
esp_timeline_is_playing (EspTimeline *self)
{
  return self->playing;
}

static void
update (EspTimeline *self)
{
  const double time = esp_timeline_get_time (self);
  const guint step = (guint) ceil (time);
  g_autofree char *caption = self->figure != NULL ? esp_figure_caption (self->figure, step) : NULL;
  g_autofree char *counter = g_strdup_printf (_ ("Step %u of %u"), step, self->n_steps);

  gtk_range_set_value (GTK_RANGE (self->scale), time);
  esp_set_text (self->counter, self->n_steps > 0 ? counter : "");
  esp_set_text (self->caption, caption != NULL ? caption : "");
  g_object_notify (G_OBJECT (self), "time");
}

static void
show_playing (EspTimeline *self, gboolean playing)
{
  self->playing = playing;
  gtk_button_set_icon_name (GTK_BUTTON (self->play),
                            playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
  esp_explain (self->play, playing ? _ ("Pause the animation") : _ ("Play the steps one after another"));
}

void
esp_timeline_set_time (EspTimeline *self, double time)
{
  if (self->tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
  self->tick = 0;
  self->position = self->goal = MAX (time, 0);
  show_playing (self, FALSE);
  update (self);
}

static void
rest_at (EspTimeline *self, double time)
{
  esp_timeline_set_time (self, time >= self->n_steps ? AT_END : time);
  g_signal_emit (self, rested_signal, 0);
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  EspTimeline *self = ESP_TIMELINE (widget);
  const gint64 now = gdk_frame_clock_get_frame_time (clock);
  const double left = MIN (self->goal, self->n_steps) - self->position;
  const double factor = speeds[gtk_drop_down_get_selected (GTK_DROP_DOWN (self->speed))].factor;

  /* If several steps were requested in quick succession, move faster to catch up. */
  const double haste = self->playing ? 1 : MAX (ceil (fabs (left)), 1) * (left < 0 ? BACKWARD_HASTE : 1);
  const double stride = CLAMP ((now - self->last_frame) / 1e6, 0, 0.25) * factor * haste / STEP_SECONDS;

  self->last_frame = now;
  if (stride >= fabs (left))
    {
      self->tick = 0;
      rest_at (self, self->goal);
      return G_SOURCE_REMOVE;
    }
  self->position += copysign (stride, left);
  update (self);
  return G_SOURCE_CONTINUE;
}

static void
head_for (EspTimeline *self, double goal)
{
  self->position = MIN (self->position, self->n_steps);
  self->goal = goal;
  if (self->tick != 0)
    return;
  self->last_frame = g_get_monotonic_time ();
  self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
}

gboolean
esp_timeline_step (EspTimeline *self, int direction)
{
  const double from = MIN (self->playing ? self->position : self->goal, self->n_steps);
  const double goal = direction > 0 ? floor (from) + 1 : ceil (from) - 1;

  if (goal < 0 || goal > self->n_steps)
    return FALSE;
  show_playing (self, FALSE);
  if (esp_appearance_may_move (GTK_WIDGET (self)))
    head_for (self, goal);
  else
    rest_at (self, goal);
  return TRUE;
}

void
esp_timeline_set_playing (EspTimeline *self, gboolean playing)
{
  if (!playing)
    {
      rest_at (self, esp_timeline_get_time (self));
      return;
    }
  if (esp_timeline_is_at_end (self))
    self->position = 0;
  show_playing (self, TRUE);
  head_for (self, AT_END);
}

void
esp_timeline_set_figure (EspTimeline *self, const EspFigure *figure)
{
  g_autoptr (EspFigure) old = self->figure;

  self->figure = figure != NULL ? esp_figure_ref (figure) : NULL;
  self->n_steps = figure != NULL ? figure->n_steps : 0;
  gtk_range_set_range (GTK_RANGE (self->scale), 0, MAX (self->n_steps, 1));
  gtk_widget_set_sensitive (self->buttons, self->n_steps > 0);
  update (self);
}

void
esp_timeline_drive (EspTimeline *self, EspCanvas *canvas)
{
  g_object_bind_property (self, "time", canvas, "time", G_BINDING_SYNC_CREATE);
}

static gboolean
on_scrub (EspTimeline *self, GtkScrollType scroll, double value)
{
  rest_at (self, scroll == GTK_SCROLL_JUMP ? value : round (value));
  return TRUE;
}

static void
on_action (GtkWidget *widget, const char *action, GVariant *direction)
{
  EspTimeline *self = ESP_TIMELINE (widget);

  if (g_str_equal (action, "timeline.play"))
    esp_timeline_set_playing (self, !self->playing);
  else if (g_str_equal (action, "timeline.step"))
    esp_timeline_step (self, g_variant_get_int32 (direction));
  else
    rest_at (self, g_variant_get_int32 (direction) > 0 ? AT_END : 0);
}

/* At the end, "time" is the largest double, so that a later figure with more steps is at its end too. */
static void
esp_timeline_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  EspTimeline *self = ESP_TIMELINE (object);

  g_value_set_double (value, esp_timeline_is_at_end (self) ? AT_END : esp_timeline_get_time (self));
}

static void
esp_timeline_finalize (GObject *object)
{
  g_clear_pointer (&ESP_TIMELINE (object)->figure, esp_figure_unref);
  G_OBJECT_CLASS (esp_timeline_parent_class)->finalize (object);
}

static void
esp_timeline_class_init (EspTimelineClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = esp_timeline_get_property;
  object_class->finalize = esp_timeline_finalize;
  gtk_widget_class_set_css_name (widget_class, "timeline");
  gtk_widget_class_install_action (widget_class, "timeline.play", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "timeline.step", "i", on_action);
  gtk_widget_class_install_action (widget_class, "timeline.jump", "i", on_action);
  g_object_class_install_property (
      object_class, PROP_TIME,
      g_param_spec_double ("time", NULL, NULL, 0, AT_END, AT_END, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  rested_signal = g_signal_new ("rested", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static GtkWidget *
make_speed (void)
{
  GtkStringList *titles = gtk_string_list_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (speeds); i++)
    gtk_string_list_append (titles, speeds[i].title);

  GtkWidget *list = gtk_drop_down_new (G_LIST_MODEL (titles), NULL);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (list), NORMAL_SPEED);
  gtk_widget_set_valign (list, GTK_ALIGN_CENTER);
  return esp_explain (list, _ ("How fast the animation plays"));
}

static void
esp_timeline_init (EspTimeline *self)
{
  self->play = esp_icon_button_new ("media-playback-start-symbolic", "", "timeline.play");
  gtk_widget_add_css_class (self->play, "play");
  self->scale = esp_explain (gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 0, 1, 1),
                             _ ("Drag to move through the steps"));
  g_object_set (self->scale, "hexpand", TRUE, "round-digits", -1, NULL);
  g_signal_connect_swapped (self->scale, "change-value", G_CALLBACK (on_scrub), self);
  self->speed = make_speed ();
  self->buttons = esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 2, ESP_CONTROL,
      esp_icon_button_new ("media-skip-backward-symbolic", _ ("Go to the start"), "timeline.jump(-1)"),
      esp_icon_button_new ("go-previous-symbolic", _ ("One step back"), "timeline.step(-1)"), self->play,
      esp_icon_button_new ("go-next-symbolic", _ ("One step forward"), "timeline.step(1)"),
      esp_icon_button_new ("media-skip-forward-symbolic", _ ("Go to the end"), "timeline.jump(1)"),
      self->scale, self->speed, NULL);

  self->counter =
      g_object_new (GTK_TYPE_LABEL, "css-classes", (const char *[]){ "counter", "numeric", NULL }, NULL);
  self->caption = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
  g_object_bind_property (self->caption, "label", self->caption, "tooltip-text", G_BINDING_DEFAULT);
  adw_bin_set_child (ADW_BIN (self), esp_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL,
                                                  esp_box_new (GTK_ORIENTATION_HORIZONTAL, 12, "words",
                                                               self->counter, self->caption, NULL),
                                                  self->buttons, NULL));
  esp_timeline_set_figure (self, NULL);
  esp_timeline_set_time (self, AT_END);
}

GtkWidget *
esp_timeline_new (void)
{
  return g_object_new (ESP_TYPE_TIMELINE, NULL);
}
