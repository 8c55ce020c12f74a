/* The bar at the top of the workbench: the tree as text, the network's answer, and arrows to other trees. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"
#include "net/target.h"
#include "scene/tree/words.h"
#include "term-entry.h"
#include "train/predict.h"
#include "workbench/parts.h"

typedef struct
{
  EspWorkbench *workbench;
  EspSession *session;
  GtkWidget *entry, *answer, *place;
} Bar;

static const Bar *
bar_of (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), "bar");
}

/* The arrows go through the trees of all sets as one list. This counts those that come before the set @end.
 */
static guint
count_before (const EspData *data, EspSet end)
{
  guint count = 0;

  for (EspSet set = 0; set < end; set++)
    count += data->sets[set] != NULL ? data->sets[set]->n_trees : 0;
  return count;
}

static void
show_tree (GtkWidget *widget)
{
  const Bar *self = bar_of (widget);
  const EspData *data = esp_session_get_data (self->session);
  EspSet set;
  guint index;
  const gboolean listed = esp_session_get_example (self->session, &set, &index);
  g_autofree char *place =
      g_strdup_printf (_ ("%u of %u"), count_before (data, set) + index + 1, count_before (data, ESP_N_SETS));

  esp_term_entry_set_tree (ESP_TERM_ENTRY (self->entry), esp_session_get_tree (self->session));
  esp_set_text (self->place, listed ? place : _ ("Your own"));
}

static void
leave_tree (EspSession *session)
{
  esp_session_set_view (session, "select", NULL);
  esp_session_set_view (session, "atom", NULL);
  esp_session_set_view (session, "step", NULL);
}

static void
go (GtkWidget *widget, int by)
{
  EspSession *session = bar_of (widget)->session;
  const EspData *data = esp_session_get_data (session);
  const guint total = count_before (data, ESP_N_SETS);
  EspSet set;
  guint index;
  const gboolean listed = esp_session_get_example (session, &set, &index);
  const guint place = (count_before (data, set) + index + total + (listed ? by : 0)) % total;

  for (set = 0; place >= count_before (data, set + 1); set++)
    continue;
  leave_tree (session);
  esp_session_show_example (session, set, place - count_before (data, set));
}

static void
on_typed (EspSession *session, const EspDataset *tree)
{
  leave_tree (session);
  esp_session_show_tree (session, tree);
}

static void
go_back (GtkWidget *widget)
{
  go (widget, -1);
}
static void
go_on (GtkWidget *widget)
{
  go (widget, 1);
}

static char *
describe_answer (const EspSubject *subject, EspVerdict *verdict)
{
  const EspTrace *trace = subject->trace;
  const guint root = esp_tree_root (&trace->tree);
  const char *target = esp_tree_get_target (&trace->tree, root);

  if (esp_target_is_direct (trace->net->schema.target))
    {
      g_autofree char *answer = esp_words_for_answer (trace, root),
                      *wanted = target != NULL ? esp_shorten (target, 16) : NULL;

      *verdict = esp_judge_answer (trace, root);
      if (target == NULL || *verdict == ESP_VERDICT_RIGHT)
        return g_strdup_printf (_ ("Answer: %s"), answer);
      return g_strdup_printf (_ ("Answer: %s, target: %s"), answer, wanted);
    }
  if (subject->decoding == NULL)
    return NULL;

  if (!subject->decoding->stopped)
    {
      *verdict = ESP_VERDICT_WRONG;
      return g_strdup (_ ("The decoder does not stop"));
    }

  g_autoptr (EspDataset) restored = esp_predict_restore_shape (trace->problem, subject->decoding);
  const EspTree decoded = esp_dataset_get_tree (restored, 0);
  g_autofree char *term = esp_words_for_subtree (&decoded, esp_tree_root (&decoded));
  return g_strdup_printf (_ ("Decoded: %s"), term);
}

/* The answer is hidden until the animation has reached its last step. */
static void
show_answer (GtkWidget *widget)
{
  const Bar *self = bar_of (widget);
  const EspSubject *subject = esp_workbench_get_subject (self->workbench);
  const char *const signs[] = { "", "✓ ", "✗ " };
  EspVerdict verdict = ESP_VERDICT_NONE;
  g_autofree char *answer =
      subject != NULL && subject->trace != NULL && esp_session_get_view (self->session, "step") == NULL
          ? describe_answer (subject, &verdict)
          : NULL;
  g_autofree char *text = g_strconcat (signs[verdict], answer, NULL);

  esp_set_text (self->answer, text);
  esp_set_style (self->answer, "success", verdict == ESP_VERDICT_RIGHT);
  esp_set_style (self->answer, "error", verdict == ESP_VERDICT_WRONG);
}

static GtkWidget *
make_button (GtkWidget *widget, const char *icon, const char *tooltip, void (*func) (GtkWidget *))
{
  GtkWidget *button = esp_icon_button_new (icon, tooltip, NULL);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (func), widget);
  return button;
}

GtkWidget *
esp_tree_bar_new (EspWorkbench *workbench)
{
  Bar *self = g_new (Bar, 1);

  *self = (Bar){
    workbench, esp_workbench_get_session (workbench), esp_term_entry_new (),
    g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 19, "max-width-chars", 34,
                  "css-classes", (const char *[]){ "answer", "numeric", NULL }, NULL),
    g_object_new (GTK_TYPE_LABEL, "width-chars", 10, "css-classes", (const char *[]){ "numeric", NULL }, NULL)
  };
  gtk_widget_set_tooltip_text (self->answer, _ ("What the network makes of this tree"));
  gtk_widget_set_tooltip_text (self->place, _ ("Which of the data’s trees this is"));

  GtkWidget *widget = esp_box_new (GTK_ORIENTATION_HORIZONTAL, 8, NULL, self->entry, self->answer, NULL);
  gtk_box_append (
      GTK_BOX (widget),
      esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, ESP_CONTROL,
                   make_button (widget, "go-previous-symbolic", _ ("The previous example"), go_back),
                   self->place, make_button (widget, "go-next-symbolic", _ ("The next example"), go_on),
                   NULL));
  g_object_set_data_full (G_OBJECT (widget), "bar", self, g_free);
  g_signal_connect_object (self->entry, "typed", G_CALLBACK (on_typed), self->session, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "tree-changed", G_CALLBACK (show_tree), widget, G_CONNECT_SWAPPED);
  g_signal_connect_object (workbench, "shown", G_CALLBACK (show_answer), widget, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "view-changed::step", G_CALLBACK (show_answer), widget,
                           G_CONNECT_SWAPPED);
  show_tree (widget);
  return widget;
}
