/* The bar at the top of the workbench: the tree as text, the network's answer, and arrows to other trees. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"
#include "editor/editor.h"
#include "net/target.h"
#include "scene/tree/words.h"
#include "term-entry.h"
#include "train/predict.h"
#include "workbench/parts.h"

typedef struct
{
  EspWorkbench *workbench;
  EspSession *session;
  GtkWidget *entry, *answer, *place, *caution, *name;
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

  /* Only the tree in the data set has the text in which it was written. */
  const EspTree tree = esp_dataset_get_tree (
      listed && data->sets[set] != NULL ? data->sets[set] : esp_session_get_tree (self->session),
      listed ? index : 0);
  esp_term_entry_set_data (ESP_TERM_ENTRY (self->entry), data->sets[ESP_TRAIN]);
  esp_term_entry_show (ESP_TERM_ENTRY (self->entry), &tree);
  esp_set_text (self->place, listed ? place : _ ("Your own"));

  const char *name = esp_tree_get_name (&tree);
  esp_set_text (self->name, name != NULL ? name : "");
  gtk_widget_set_tooltip_text (self->name, name);
  gtk_widget_set_visible (self->name, name != NULL);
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
reshape (GtkWidget *widget)
{
  EspSession *session = bar_of (widget)->session;
  GtkWindow *editor = esp_editor_new_for_trial (GTK_WINDOW (gtk_widget_get_root (widget)),
                                                esp_session_get_data (session)->sets[ESP_TRAIN],
                                                esp_session_get_tree (session));

  g_signal_connect_object (editor, "applied", G_CALLBACK (on_typed), session, G_CONNECT_SWAPPED);
  gtk_window_present (editor);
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
      g_autofree char *answer = esp_words_for_answer_at (trace, root),
                      *wanted = target != NULL ? esp_words_for_target (trace, target, 16) : NULL;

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

/* Returns: (transfer full): why the answer for the user's own tree should not be trusted; or the empty text.
 */
static char *
describe_doubts (const Bar *self, const EspSubject *subject)
{
  EspTermEntry *entry = ESP_TERM_ENTRY (self->entry);
  const EspDataset *own = esp_session_get_tree (self->session);
  const EspTree tree = esp_dataset_get_tree (own, 0);
  const EspProblem *problem = subject != NULL && subject->trace != NULL ? subject->trace->problem : NULL;
  const EspHabits *habits = esp_dialect_get_habits (esp_term_entry_get_dialect (entry));
  g_autoptr (EspExamples) bound = problem != NULL ? esp_problem_bind (problem, own, NULL) : NULL;
  g_autofree char *unknown = bound != NULL ? esp_examples_describe_unknown (bound) : NULL;

  /* A network that reads atoms does not see the shape in which a molecule is written. */
  const gboolean sees_shape = habits != NULL && (problem == NULL || problem->net->schema.atom_depth == 0)
                              && (bound == NULL || bound->n_narrowed == 0);
  g_autofree char *oddity = sees_shape ? esp_habits_describe_oddity (habits, &tree) : NULL;
  const char *const doubts[] = {
    esp_term_entry_has_guessed (entry)
        ? _ ("The shape of this tree is a guess; the pencil lets you drag it into shape.")
        : NULL,
    unknown, oddity
  };
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (doubts); i++)
    if (doubts[i] != NULL)
      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", doubts[i]);
  return g_string_free (text, FALSE);
}

static void
show_doubts (const Bar *self, const EspSubject *subject)
{
  EspSet set;
  guint index;
  g_autofree char *doubts =
      esp_session_get_example (self->session, &set, &index) ? g_strdup ("") : describe_doubts (self, subject);

  esp_set_text (self->caution, doubts);
  gtk_widget_set_tooltip_text (self->caution, doubts);
  gtk_widget_set_visible (self->caution, *doubts != '\0');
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

  show_doubts (self, subject);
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
    g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 19, "max-width-chars", 36,
                  "css-classes", (const char *[]){ "answer", "numeric", NULL }, NULL),
    g_object_new (GTK_TYPE_LABEL, "width-chars", 10, "css-classes", (const char *[]){ "numeric", NULL }, NULL)
  };
  gtk_widget_set_tooltip_text (self->answer, _ ("What the network makes of this tree"));
  gtk_widget_set_tooltip_text (self->place, _ ("Which of the data’s trees this is"));

  self->caution =
      g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_END,
                    "css-classes", (const char *[]){ "warning", NULL }, NULL);

  self->name = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 20,
                             "single-line-mode", TRUE, NULL);

  GtkWidget *line = esp_box_new (GTK_ORIENTATION_HORIZONTAL, 8, NULL, self->name, self->entry, NULL);
  GtkWidget *widget = esp_box_new (GTK_ORIENTATION_VERTICAL, 2, NULL, line, self->caution, NULL);
  GtkWidget *edit =
      make_button (widget, "document-edit-symbolic", _ ("Reshape this tree by dragging its nodes"), reshape);
  gtk_widget_add_css_class (edit, ESP_CONTROL);
  gtk_box_append (GTK_BOX (line), edit);
  gtk_box_append (GTK_BOX (line), self->answer);
  gtk_box_append (
      GTK_BOX (line),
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
