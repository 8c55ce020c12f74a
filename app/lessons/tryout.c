/* Checks a few times a second whether the user has done what a step asks for. */
#include "lessons/tryout.h"

#include <glib/gi18n.h>

#include "canvas.h"
#include "controls.h"

#define PERIOD_MILLISECONDS 200

typedef struct
{
  EspSession *session;
  EspTry what;
  GtkWidget *label;
  guint timer;
} Tryout;

const char *
esp_tryout_get_request (EspTry what)
{
  static const char *const requests[] = {
    [ESP_TRY_NOTHING] = N_ ("Nothing"),
    [ESP_TRY_STEP] = N_ ("Step through the animation to its end"),
    [ESP_TRY_NEURON] = N_ ("Click a neuron"),
    [ESP_TRY_WEIGHT] = N_ ("Change a weight"),
    [ESP_TRY_REWIND] = N_ ("Rewind the training"),
  };

  return _ (requests[what]);
}

static gboolean
is_neuron_selected (GtkWidget *near)
{
  GtkRoot *window = gtk_widget_get_root (near);
  g_autoptr (GPtrArray) canvases = esp_widget_find_all (GTK_WIDGET (window), ESP_TYPE_CANVAS);

  for (guint i = 0; i < canvases->len; i++)
    if (esp_canvas_get_figure (canvases->pdata[i]) != NULL
        && esp_canvas_get_view (canvases->pdata[i]).selected.kind == ESP_REF_NEURON)
      return TRUE;
  return FALSE;
}

static gboolean
is_done (const Tryout *self)
{
  const EspSnapshot *run = esp_session_get_snapshot (self->session);

  switch (self->what)
    {
    case ESP_TRY_STEP:
      return esp_session_get_view (self->session, "step") == NULL
             && esp_session_get_view (self->session, "lab-step") == NULL;
    case ESP_TRY_NEURON:
      return is_neuron_selected (self->label);
    case ESP_TRY_WEIGHT:
      return run != NULL && run->changed_by_hand;
    default:
      return esp_session_get_checkpoint (self->session) != NULL;
    }
}

static void
show (const Tryout *self, gboolean done)
{
  g_autofree char *text =
      g_strdup_printf (done ? _ ("✓ Done: %s") : _ ("Your turn: %s"), esp_tryout_get_request (self->what));

  esp_set_text (self->label, text);
  esp_set_style (self->label, "success", done);
}

static gboolean
look (gpointer data)
{
  Tryout *self = data;

  if (!gtk_widget_get_mapped (self->label) || !is_done (self))
    return G_SOURCE_CONTINUE;
  show (self, TRUE);
  self->timer = 0;
  return G_SOURCE_REMOVE;
}

static void
tryout_free (gpointer data)
{
  g_clear_handle_id (&((Tryout *) data)->timer, g_source_remove);
  g_free (data);
}

GtkWidget *
esp_tryout_new (EspSession *session, EspTry what)
{
  Tryout *self = g_new (Tryout, 1);

  *self = (Tryout){ session, what, esp_label_new (NULL, "question"),
                    g_timeout_add (PERIOD_MILLISECONDS, look, self) };
  g_object_set_data_full (G_OBJECT (self->label), "tryout", self, tryout_free);
  show (self, FALSE);
  return self->label;
}
