/* The Data page's sidebar: where each set comes from, and the settings that split and reshape the trees. */
#include <glib/gi18n.h>

#include "appearance.h"
#include "controls.h"
#include "data/data-page-private.h"
#include "datafile/vectors.h"
#include "form.h"
#include "import/import.h"
#include "scene/core/paint.h"
#include "session/run-controls.h"
#include "session/setup.h"
#include "session/study-button.h"
#include "train/catalogue.h"

#define WIDTH 244
#define DOT 10

/* The three sets, and after them the starting vectors. */
#define VECTORS ESP_N_SETS
#define N_ROWS (ESP_N_SETS + 1)

typedef struct
{
  GtkWidget *count, *origin, *remove;
} Row;

#define ESP_TYPE_SETS (esp_sets_get_type ())
G_DECLARE_FINAL_TYPE (EspSets, esp_sets, ESP, SETS, AdwBin)

struct _EspSets
{
  AdwBin parent;
  EspSession *session;
  GtkWidget *bar, *form, *folds_score;
  Row rows[N_ROWS];
  guint counts[ESP_N_SETS];
};

G_DEFINE_FINAL_TYPE (EspSets, esp_sets, ADW_TYPE_BIN)

static void
draw_bar (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const EspSets *self = data;
  const double total = MAX (self->counts[ESP_TRAIN] + self->counts[ESP_VALID] + self->counts[ESP_TEST], 1);
  double x = 0;

  for (EspSet set = 0; set < ESP_N_SETS; set++)
    {
      const double length = (width + 2) * (self->counts[set] / total);

      esp_paint_set_color (cr, esp_palette_class (esp_appearance_get_palette (), set));
      cairo_rectangle (cr, round (x), 0, self->counts[set] > 0 ? MAX (round (length) - 2, 1) : 0, height);
      cairo_fill (cr);
      x += length;
    }
}

static void
draw_dot (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer row)
{
  esp_paint_set_color (cr, esp_palette_class (esp_appearance_get_palette (), GPOINTER_TO_UINT (row)));
  cairo_arc (cr, width / 2.0, height / 2.0, DOT / 2.0, 0, 2 * G_PI);
  cairo_fill (cr);
}

static void
show_row (Row *row, guint count, const char *origin, gboolean removable)
{
  g_autofree char *number = count > 0 ? g_strdup_printf ("%u", count) : g_strdup ("");

  gtk_label_set_text (GTK_LABEL (row->count), number);
  g_object_set (row->origin, "label", origin, "tooltip-text", origin, NULL);
  gtk_widget_set_visible (row->remove, removable);
}

static void
show_sets (EspSets *self)
{
  const EspData *data = esp_session_get_data (self->session);
  const EspSnapshot *snapshot = esp_session_get_snapshot (self->session);

  if (snapshot == NULL && esp_session_get_trouble (self->session) == NULL)
    return;
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    {
      const EspExamples *examples = snapshot != NULL ? snapshot->problem->sets[set] : NULL;
      const guint count = examples != NULL          ? examples->count
                          : data->sets[set] != NULL ? data->sets[set]->n_trees
                                                    : 0;
      const char *file = data->names[set] != NULL ? data->names[set] : esp_session_get_title (self->session);

      if (count != self->counts[set])
        gtk_widget_queue_draw (self->bar);
      self->counts[set] = count;
      show_row (&self->rows[set], count,
                data->sets[set] != NULL ? file
                : count > 0             ? _ ("Held out")
                                        : _ ("None"),
                set != ESP_TRAIN && data->sets[set] != NULL);
    }
}

static void
show_vectors (EspSets *self)
{
  const EspData *data = esp_session_get_data (self->session);
  const EspDataset *trees = data->sets[ESP_TRAIN];
  g_autofree char *origin =
      data->vectors == NULL
          ? g_strdup (_ ("None"))
          : g_strdup_printf (_ ("For %u of %u symbols"), esp_vectors_count_covered (data->vectors, trees),
                             esp_names_count (trees->symbols));

  show_row (&self->rows[VECTORS], 0, origin, data->vectors != NULL);
}

/* A set that comes from a file is not held out, so the settings for holding it out are hidden. */
static gboolean
matters (const EspSetting *setting, const EspSettings *values, const EspData *data)
{
  if (setting->group != ESP_GROUP_DATA
      || (setting->applies != NULL && !setting->applies (values, data->sets[ESP_TRAIN])))
    return FALSE;
  if (g_str_equal (setting->key, "hold-valid"))
    return data->sets[ESP_VALID] == NULL;
  if (g_str_equal (setting->key, "hold-test"))
    return data->sets[ESP_TEST] == NULL && esp_settings_get_whole (values, "folds") < 2;
  if (g_str_has_prefix (setting->key, "fold"))
    return data->sets[ESP_TEST] == NULL;
  return !g_str_has_prefix (setting->key, "split") || data->sets[ESP_VALID] == NULL
         || data->sets[ESP_TEST] == NULL;
}

static void
show_settings (EspSets *self)
{
  const EspSettings *values = esp_session_get_settings (self->session);
  g_autoptr (GPtrArray) all = esp_catalogue_list (values), shown = g_ptr_array_new ();

  for (guint i = 0; i < all->len; i++)
    if (matters (g_ptr_array_index (all, i), values, esp_session_get_data (self->session)))
      g_ptr_array_add (shown, g_ptr_array_index (all, i));
  esp_form_show (ESP_FORM (self->form), shown, values);
}

static void
show_folds (EspSets *self)
{
  const EspFolds *folds = esp_session_get_cross_validation (self->session);

  gtk_widget_set_visible (self->folds_score, folds != NULL);
  if (folds == NULL)
    return;

  g_autofree char *score = esp_metric_format_spread (folds->metric, esp_folds_get_score (folds));
  g_autoptr (GString) text = g_string_new (NULL);
  g_string_printf (text, _ ("%s on unseen trees: %s"), esp_metric_get_title (folds->metric), score);
  if (!esp_setup_pairs_equal (folds->chosen, esp_session_get_chosen (self->session)))
    g_string_append_printf (text, "\n%s", _ ("The settings have changed since."));
  esp_set_text (self->folds_score, text->str);
}

static void
open_file (GtkWidget *widget, const char *action, GVariant *row)
{
  static const EspUse uses[N_ROWS] = { ESP_USE_MORE, ESP_USE_VALID, ESP_USE_TEST, ESP_USE_VECTORS };

  esp_import_choose (widget, ESP_SETS (widget)->session, uses[g_variant_get_int32 (row)]);
}

static void
remove_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  EspSession *session = ESP_SETS (widget)->session;
  EspData data = *esp_session_get_data (session);
  const int row = g_variant_get_int32 (parameter);

  if (row == VECTORS)
    data.vectors = NULL;
  else
    {
      data.sets[row] = NULL;
      data.names[row] = NULL;
    }
  esp_session_set_data (session, &data);
}

static void
esp_sets_class_init (EspSetsClass *klass)
{
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "sets.open", "i", open_file);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "sets.remove", "i", remove_file);
}

static GtkWidget *
make_area (int height, GtkDrawingAreaDrawFunc draw, gpointer data)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", DOT, "content-height", height,
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, data, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (gtk_widget_queue_draw),
                           area, G_CONNECT_SWAPPED);
  return area;
}

static GtkWidget *
make_row (EspSets *self, guint index)
{
  static const char *const helps[N_ROWS] = {
    N_ ("Add training trees from a file"), N_ ("Take the validation trees from a file"),
    N_ ("Take the test trees from a file"), N_ ("Take starting vectors from a GloVe or word2vec text file")
  };
  g_autofree char *open = g_strdup_printf ("sets.open(%u)", index),
                  *remove = g_strdup_printf ("sets.remove(%u)", index);
  Row *row = &self->rows[index];

  row->count = esp_label_new (NULL, "numeric heading");
  row->origin = esp_label_new (NULL, "dim-label caption");
  row->remove =
      esp_icon_button_new ("window-close-symbolic", _ ("Take this file out of the project"), remove);
  g_object_set (row->origin, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1,
                "hexpand", TRUE, NULL);
  g_object_set (row->count, "wrap", FALSE, NULL);
  gtk_widget_set_visible (row->remove, FALSE);

  GtkWidget *title = esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 6, NULL,
      gtk_label_new (index == VECTORS ? _ ("Starting vectors") : esp_data_page_get_heading (index)),
      row->count, NULL);
  GtkWidget *box =
      esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, "set",
                   esp_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL, title, row->origin, NULL), row->remove,
                   esp_icon_button_new ("document-open-symbolic", _ (helps[index]), open), NULL);
  GtkWidget *dot = make_area (DOT, index != VECTORS ? draw_dot : NULL, GUINT_TO_POINTER (index));
  gtk_widget_set_margin_end (dot, 8);
  gtk_box_prepend (GTK_BOX (box), dot);
  return box;
}

static void
esp_sets_init (EspSets *self)
{
  self->bar = make_area (DOT, draw_bar, self);
  gtk_widget_set_overflow (self->bar, GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class (self->bar, "shares");
  self->form = esp_form_new ();
  self->folds_score = esp_label_new (NULL, "numeric");
  gtk_label_set_max_width_chars (GTK_LABEL (self->folds_score), 1);
  g_object_set (self, "width-request", WIDTH, "hexpand", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), ESP_CONTROL);
}

GtkWidget *
esp_sets_new (EspSession *session)
{
  EspSets *self = g_object_new (ESP_TYPE_SETS, NULL);
  GtkWidget *settings =
      esp_box_new (GTK_ORIENTATION_VERTICAL, 4, "settings", esp_label_new (_ ("Trees"), "title-4"), self->bar,
                   make_row (self, ESP_TRAIN), make_row (self, ESP_VALID), make_row (self, ESP_TEST),
                   make_row (self, VECTORS), esp_label_new (_ ("Shape and Split"), "section"), self->form,
                   esp_study_button_new (session, ESP_STUDY_FOLDS), self->folds_score, NULL);

  self->session = session;
  adw_bin_set_child (ADW_BIN (self),
                     esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "side", esp_scroller_new (settings),
                                  esp_run_controls_new (session), NULL));
  g_signal_connect_object (self->form, "changed", G_CALLBACK (esp_session_choose), session,
                           G_CONNECT_SWAPPED);
  g_object_connect (session, "swapped-object-signal::settings-changed", show_settings, self,
                    "swapped-object-signal::run-changed", show_sets, self,
                    "swapped-object-signal::data-changed", show_vectors, self,
                    "swapped-object-signal::settings-changed", show_folds, self,
                    "swapped-object-signal::results-changed", show_folds, self, NULL);
  show_folds (self);
  show_settings (self);
  show_sets (self);
  show_vectors (self);
  return GTK_WIDGET (self);
}
