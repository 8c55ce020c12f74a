/* Shows a figure: fits it to the room, and keeps its camera, time and selection. canvas-paint.c paints it,
 * and canvas-input.c handles the pointer and the keys. */
#include "appearance.h"
#include "canvas-private.h"
#include "scene/core/flow.h"

#define LARGEST_FIT 1.7
#define SHAPE_SCALE 0.1
#define THUMBNAIL_ROOM ((EspRoom){ 600, 320, .must_fit = TRUE })
#define PICK_SLACK 3.0

G_DEFINE_FINAL_TYPE (EspCanvas, esp_canvas, GTK_TYPE_WIDGET)

enum
{
  PROP_TIME = 1
};

guint esp_canvas_signals[ESP_CANVAS_N_SIGNALS];

gboolean
esp_canvas_can_zoom (EspCanvas *self)
{
  return self->figure != NULL && !self->figure->elastic;
}

static gboolean
is_thumbnail (EspCanvas *self)
{
  return self->magnification < 1;
}

/* The whole canvas, except the strip for the legend. */
EspBox
esp_canvas_get_room (EspCanvas *self)
{
  return (EspBox){ 0, 0, MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1),
                   MAX (gtk_widget_get_height (GTK_WIDGET (self)) - self->legend_height, 1) };
}

EspTransform
esp_canvas_get_transform (EspCanvas *self)
{
  return esp_canvas_can_zoom (self) ? self->camera.now : (EspTransform){ self->magnification };
}

EspView
esp_canvas_get_view (EspCanvas *self)
{
  const EspTransform transform = esp_canvas_get_transform (self);

  return (EspView){ .palette = esp_appearance_get_palette (),
                    .time = self->figure != NULL ? MIN (self->time, self->figure->n_steps) : 0,
                    .scale = transform.scale,
                    .visible =
                        esp_transform_box (esp_transform_invert (transform), esp_canvas_get_room (self)),
                    .selected = self->selected,
                    .hovered = self->hovered,
                    .magnification = is_thumbnail (self) ? transform.scale : self->magnification,
                    .wording = self->wording };
}

void
esp_canvas_redraw (EspCanvas *self)
{
  g_clear_pointer (&self->scene, esp_scene_free);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const EspScene *
esp_canvas_get_scene (EspCanvas *self)
{
  if (self->scene == NULL)
    {
      const EspView view = esp_canvas_get_view (self);
      EspScene *scene = esp_figure_draw (self->figure, &view);

      if (is_thumbnail (self))
        esp_scene_sketch_small_text (scene, 0.999 * ESP_SMALL_TYPE_SIZE / view.scale);
      g_signal_emit (self, esp_canvas_signals[ESP_CANVAS_DECORATE], 0, scene);
      self->scene = scene;
    }
  return self->scene;
}

EspRef
esp_canvas_pick (EspCanvas *self, EspPoint point)
{
  if (self->figure == NULL)
    return (EspRef){ 0 };
  return esp_scene_pick (esp_canvas_get_scene (self), point,
                         PICK_SLACK / esp_canvas_get_transform (self).scale);
}

static double
measure_legend (EspCanvas *self)
{
  if (!self->shows_legend || self->figure->kind->draw_legend == NULL)
    return 0;

  g_autoptr (EspScene) legend = esp_canvas_draw_legend (self);
  const double n_rows = MAX (ceil (esp_scene_get_bounds (legend).height / ESP_FLOW_LINE), 1);

  /* A legend that comes only with the last step has its row kept for it. */
  return legend->items->len > 0 || self->time < self->figure->n_steps
             ? (n_rows * ESP_FLOW_LINE + ESP_CANVAS_LEGEND_MARGIN) * self->magnification
             : 0;
}

/* A thumbnail has labels if the whole figure fits with them. Otherwise it is a large figure made small. */
static EspFigure *
fit_thumbnail (const EspFigure *figure, EspBox room)
{
  g_autoptr (EspFigure) small = esp_figure_fit (figure, &(EspRoom){ room.width, room.height });

  return small->bounds.width <= room.width && small->bounds.height <= room.height
             ? g_steal_pointer (&small)
             : esp_figure_fit (figure, &THUMBNAIL_ROOM);
}

/* Lays the figure out for what the legend leaves. The legend may change with the layout, so this goes on
 * until it has stopped growing. */
static void
fit_figure (EspCanvas *self)
{
  double needed = measure_legend (self);

  do
    {
      self->legend_height = needed;

      const EspBox room = esp_box_grow (esp_canvas_get_room (self), -ESP_CANVAS_PADDING);
      if (room.width < 1 || room.height < 1)
        return;

      g_autoptr (EspFigure) before = self->figure;
      const EspRoom own = { room.width / self->magnification, room.height / self->magnification,
                            .must_fit = self->collapses, .orientation = self->orientation };

      self->figure = is_thumbnail (self) ? fit_thumbnail (before, room) : esp_figure_fit (before, &own);
      needed = measure_legend (self);
    }
  while (needed > self->legend_height);
}

/* Close up, the root of a huge tree is only a box and two lines. So until it is animated, its whole shape is
 * shown. */
static double
get_least_fit (EspCanvas *self)
{
  const double whole = esp_transform_fit (self->figure->bounds, esp_canvas_get_room (self), 1).scale;
  const gboolean shows_shape =
      whole < SHAPE_SCALE * self->magnification && self->time >= self->figure->n_steps;

  return self->figure->kind->fit == NULL || is_thumbnail (self) || shows_shape ? 0 : self->magnification;
}

static void
reframe (EspCanvas *self)
{
  EspBox active;

  g_clear_pointer (&self->map, esp_scene_free);
  self->legend_height = 0;
  if (self->figure != NULL)
    fit_figure (self);
  if (esp_canvas_can_zoom (self))
    {
      const EspFigureKind *kind = self->figure->kind;

      if ((self->time >= self->figure->n_steps && kind->locate != NULL
           && kind->locate (self->figure, self->selected, &active))
          || esp_figure_locate_step (self->figure, self->time, &active))
        self->camera.anchor = esp_box_centre (active);
      esp_camera_frame (&self->camera, self->figure->bounds,
                        esp_box_grow (esp_canvas_get_room (self), -ESP_CANVAS_PADDING), get_least_fit (self),
                        LARGEST_FIT * self->magnification);
    }
  esp_canvas_redraw (self);
  g_signal_emit (self, esp_canvas_signals[ESP_CANVAS_LAID_OUT], 0);
}

static void
esp_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  reframe (ESP_CANVAS (widget));
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  EspCanvas *self = ESP_CANVAS (widget);
  const gint64 now = gdk_frame_clock_get_frame_time (clock);

  if (!esp_camera_advance (&self->camera, MAX (now - self->last_frame, 0) / 1e6))
    self->tick = 0;
  self->last_frame = now;
  esp_canvas_redraw (self);
  return self->tick != 0;
}

void
esp_canvas_move_camera (EspCanvas *self, gboolean eased)
{
  if (!eased || !esp_appearance_may_move (GTK_WIDGET (self)))
    self->camera.now = self->camera.goal;
  else if (self->tick == 0)
    {
      self->last_frame = g_get_monotonic_time ();
      self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
    }
  esp_canvas_redraw (self);
}

static void
reveal (EspCanvas *self, EspRef ref)
{
  EspBox box;

  if (esp_canvas_can_zoom (self) && self->figure->kind->locate != NULL
      && self->figure->kind->locate (self->figure, ref, &box))
    {
      esp_camera_reveal (&self->camera, box);
      esp_canvas_move_camera (self, TRUE);
    }
}

void
esp_canvas_set_figure (EspCanvas *self, const EspFigure *figure)
{
  g_autoptr (EspFigure) old = self->figure;

  self->figure = figure != NULL ? esp_figure_ref (figure) : NULL;
  reframe (self);
}

void
esp_canvas_show_anew (EspCanvas *self, const EspFigure *figure)
{
  if (self->tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
  self->tick = 0;
  self->camera = (EspCamera){ 0 };
  self->hovered = (EspRef){ 0 };
  esp_canvas_set_figure (self, figure);
}

const EspFigure *
esp_canvas_get_figure (EspCanvas *self)
{
  return self->figure;
}

void
esp_canvas_set_time (EspCanvas *self, double time)
{
  const EspFigure *figure = self->figure;
  const double before = self->time;

  if (time == before)
    return;
  self->time = time;
  if (esp_canvas_can_zoom (self))
    self->camera.least_fit = get_least_fit (self);
  if (figure != NULL && figure->kind->focus != NULL && figure->n_steps > 0
      && ceil (MIN (time, figure->n_steps)) != ceil (MIN (before, figure->n_steps)))
    reveal (self, figure->kind->focus (figure, (guint) ceil (MIN (time, figure->n_steps))));
  esp_canvas_redraw (self);
  g_object_notify (G_OBJECT (self), "time");
}

void
esp_canvas_set_selected (EspCanvas *self, EspRef ref)
{
  if (esp_ref_equal (ref, self->selected))
    return;

  g_autofree char *text = self->figure != NULL ? esp_figure_describe (self->figure, ref) : NULL;
  self->selected = ref;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text != NULL ? text : "", -1);
  if (!self->pointing)
    reveal (self, ref);
  esp_canvas_redraw (self);
}

void
esp_canvas_set_hovered (EspCanvas *self, EspRef ref)
{
  if (esp_ref_equal (ref, self->hovered))
    return;
  self->hovered = ref;
  esp_canvas_redraw (self);
}

void
esp_canvas_zoom (EspCanvas *self, double factor)
{
  if (!esp_canvas_can_zoom (self))
    return;
  esp_camera_zoom (&self->camera, factor, esp_box_centre (self->camera.room));
  reveal (self, self->selected);
  esp_canvas_move_camera (self, TRUE);
}

void
esp_canvas_fit (EspCanvas *self)
{
  if (!esp_canvas_can_zoom (self))
    return;
  esp_camera_fit (&self->camera);
  esp_canvas_move_camera (self, TRUE);
}

gboolean
esp_canvas_is_zoomed_in (EspCanvas *self)
{
  return self->camera.moved && self->camera.goal.scale > self->camera.largest_fit;
}

void
esp_canvas_set_magnification (EspCanvas *self, double magnification)
{
  self->magnification = magnification;
  reframe (self);
}

void
esp_canvas_set_tree_layout (EspCanvas *self, EspOrientation orientation, gboolean collapses)
{
  if (orientation == self->orientation && collapses == self->collapses)
    return;
  self->orientation = orientation;
  self->collapses = collapses;
  reframe (self);
}

void
esp_canvas_set_wording (EspCanvas *self, const EspWording *wording)
{
  self->wording = *wording;
  esp_canvas_redraw (self);
}

void
esp_canvas_set_shows_legend (EspCanvas *self, gboolean shows_legend)
{
  self->shows_legend = shows_legend;
  reframe (self);
}

static void
esp_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_double (value, ESP_CANVAS (object)->time);
}

static void
esp_canvas_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  esp_canvas_set_time (ESP_CANVAS (object), g_value_get_double (value));
}

static void
esp_canvas_finalize (GObject *object)
{
  EspCanvas *self = ESP_CANVAS (object);

  g_clear_pointer (&self->scene, esp_scene_free);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  g_clear_pointer (&self->map, esp_scene_free);
  g_clear_pointer (&self->figure, esp_figure_unref);
  G_OBJECT_CLASS (esp_canvas_parent_class)->finalize (object);
}

static void
esp_canvas_class_init (EspCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  const GType type = G_TYPE_FROM_CLASS (klass);
  guint *signals = esp_canvas_signals;

  object_class->get_property = esp_canvas_get_property;
  object_class->set_property = esp_canvas_set_property;
  object_class->finalize = esp_canvas_finalize;
  widget_class->snapshot = esp_canvas_snapshot;
  widget_class->size_allocate = esp_canvas_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  g_object_class_install_property (
      object_class, PROP_TIME,
      g_param_spec_double ("time", NULL, NULL, 0, G_MAXDOUBLE, G_MAXDOUBLE,
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS));

  signals[ESP_CANVAS_SELECTED] =
      g_signal_new ("selected", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[ESP_CANVAS_HOVERED] =
      g_signal_new ("hovered", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[ESP_CANVAS_ACTIVATED] =
      g_signal_new ("activated", type, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL, NULL,
                    G_TYPE_BOOLEAN, 0);
  signals[ESP_CANVAS_DRAG] =
      g_signal_new ("drag", type, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL, NULL,
                    G_TYPE_BOOLEAN, 2, G_TYPE_INT, G_TYPE_POINTER);
  signals[ESP_CANVAS_LAID_OUT] =
      g_signal_new ("laid-out", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[ESP_CANVAS_DECORATE] =
      g_signal_new ("decorate", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

/* From 125% to 150% the widget's whole scale factor stays 2, and only the surface tells of the change. */
static void
on_realize (GtkWidget *widget)
{
  g_signal_connect_object (gtk_native_get_surface (gtk_widget_get_native (widget)), "notify::scale",
                           G_CALLBACK (esp_canvas_redraw), widget, G_CONNECT_SWAPPED);
}

static void
esp_canvas_init (EspCanvas *self)
{
  self->time = G_MAXDOUBLE;
  self->magnification = 1;
  self->shows_legend = TRUE;
  g_object_set (self, "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (esp_canvas_redraw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (esp_canvas_redraw), NULL);
  g_signal_connect (self, "realize", G_CALLBACK (on_realize), NULL);
  esp_canvas_add_controllers (self);
}

GtkWidget *
esp_canvas_new (void)
{
  return g_object_new (ESP_TYPE_CANVAS, NULL);
}
