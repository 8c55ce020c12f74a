/* Shows the keys of a step in fields, and writes each change back. */
#include "authoring/step-form.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"
#include "course/lesson.h"
#include "lessons/restrictions.h"

#define MAX_CONTROLS 12

/* The fields that are typed in. */
typedef enum
{
  TEXT,
  QUESTION,
  CHOICES,
  CORRECT,
  GOAL,
  HINT,
  ANSWER,
  N_FIELDS
} Field;

#define ASKS(ask) (1u << (ask))
#define ALWAYS (~0u)

static const struct
{
  const char *key, *title, *help;
  int height;       /* of a field with several lines; 0 for one line */
  gboolean is_list; /* each line is an item */
  guint asks;       /* the kinds of exercise that have it */
} fields[N_FIELDS] = {
  { "text", N_ ("Text"), N_ ("What the step says. It takes Markdown, and mathematics such as $x_1^2$"), 90,
    FALSE, ALWAYS },
  { "question", N_ ("Question"), N_ ("What the student is asked"), 44, FALSE, ALWAYS },
  { "choices", N_ ("Choices"), N_ ("One choice on each line"), 64, TRUE, ASKS (ESP_ASK_CHOICE) },
  { "correct", N_ ("Right answer"), N_ ("A number such as 5 or 0.5 ± 0.1, or a tree as a term"), 0, FALSE,
    ASKS (ESP_ASK_NUMBER) | ASKS (ESP_ASK_TREE) },
  { "goal", N_ ("Goal"), N_ ("Conditions with commas between them; the button has examples"), 0, FALSE,
    ASKS (ESP_ASK_GOAL) },
  { "hint", N_ ("Hints"), N_ ("One hint on each line"), 44, TRUE, ALWAYS },
  { "answer", N_ ("Explanation"),
    N_ ("Shown once the question is answered. The students’ copy leaves it out"), 44, FALSE, ALWAYS },
};

static const char *const goal_examples[][2] = {
  { N_ ("95% with at most 60 weights"), "valid accuracy >= 95%, weights <= 60" },
  { N_ ("A small error"), "valid rmse <= 0.05" },
  { N_ ("All trees come back from a small code"), "train recovered = 100%, code <= 20" },
  { N_ ("A tree that the network gets wrong"), "network = wrong" },
  { N_ ("A tree of a given size"), "nodes = 7, height = 3" },
};

/* The keys that list controls, in the order of the lists' entries after “As usual”. */
static const char *const restrictions[] = { "hide", "lock", "keep" };

struct _EspStepForm
{
  AdwBin parent;
  EspSettings *values; /* (nullable) */
  gboolean updating;
  GtkWidget *inputs[N_FIELDS], *rows[N_FIELDS];
  GtkWidget *ask, *right_choice, *right_choice_row, *training, *to_try, *controls[MAX_CONTROLS];
};

G_DEFINE_FINAL_TYPE (EspStepForm, esp_step_form, ADW_TYPE_BIN)

static guint changed_signal;

static const char *
get (EspStepForm *self, const char *key)
{
  g_autofree char *name = esp_draft_choose_key (self->values, key, g_get_language_names ());
  const char *value = esp_settings_get (self->values, name);

  return value != NULL ? value : "";
}

static void
set (EspStepForm *self, const char *key, const char *value)
{
  g_autofree char *name = esp_draft_choose_key (self->values, key, g_get_language_names ());

  esp_settings_set (self->values, name, *value != '\0' || !g_str_equal (name, key) ? value : NULL);
}

static guint
get_selected (GtkWidget *list)
{
  return gtk_drop_down_get_selected (GTK_DROP_DOWN (list));
}

static GtkTextBuffer *
get_buffer (EspStepForm *self, Field field)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->inputs[field]));
}

/* Returns: (transfer full): what is typed in @field, as the file has it. */
static char *
read_field (EspStepForm *self, Field field)
{
  g_autofree char *text = NULL;

  g_object_get (fields[field].height > 0 ? (gpointer) get_buffer (self, field) : self->inputs[field], "text",
                &text, NULL);
  if (!fields[field].is_list)
    return g_strdup (g_strstrip (text));

  g_auto (GStrv) items = esp_lesson_split_list (text);
  g_autofree char *joined = g_strjoinv ("\n- ", items);
  return g_strconcat (items[0] != NULL ? "- " : "", joined, NULL);
}

static void
show_field (EspStepForm *self, Field field)
{
  const gboolean applies = (fields[field].asks & ASKS (get_selected (self->ask))) != 0;
  const char *value = applies ? get (self, fields[field].key) : "";
  g_auto (GStrv) items = esp_lesson_split_list (value);
  g_autofree char *lines = g_strjoinv ("\n", items);

  g_object_set (fields[field].height > 0 ? (gpointer) get_buffer (self, field) : self->inputs[field], "text",
                fields[field].is_list ? lines : value, NULL);
}

static void
show_rows (EspStepForm *self)
{
  for (Field field = 0; field < N_FIELDS; field++)
    gtk_widget_set_visible (self->rows[field], (fields[field].asks & ASKS (get_selected (self->ask))) != 0);
  gtk_widget_set_visible (self->right_choice_row, get_selected (self->ask) == ESP_ASK_CHOICE);
}

/* The list's first entry stands for no choice yet, so the number of a choice is its place in the list. */
static void
list_choices (EspStepForm *self, guint selected)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (GTK_DROP_DOWN (self->right_choice)));
  g_autofree char *text = read_field (self, CHOICES);
  g_auto (GStrv) choices = esp_lesson_split_list (text);
  const gboolean was_updating = self->updating;

  self->updating = TRUE;
  gtk_string_list_splice (list, 1, g_list_model_get_n_items (G_LIST_MODEL (list)) - 1, NULL);
  for (guint i = 0; choices[i] != NULL; i++)
    gtk_string_list_take (list, esp_shorten (choices[i], 16));
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->right_choice),
                              selected <= g_strv_length (choices) ? selected : 0);
  self->updating = was_updating;
}

/* Names that the lists do not offer, such as single settings, stay as the file has them. */
static void
write_restriction (EspStepForm *self, guint which)
{
  g_auto (GStrv) old = g_strsplit_set (get (self, restrictions[which]), ", ", -1);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; esp_lesson_controls[i].name != NULL; i++)
    {
      for (char **name = old; *name != NULL; name++)
        if (g_str_equal (*name, esp_lesson_controls[i].name))
          **name = '\0';
      if (get_selected (self->controls[i]) == which + 1)
        g_string_append_printf (names, "%s ", esp_lesson_controls[i].name);
    }
  for (char **name = old; *name != NULL; name++)
    g_string_append_printf (names, "%s%s", *name, **name != '\0' ? " " : "");
  set (self, restrictions[which], g_strstrip (names->str));
}

static void
write_step (EspStepForm *self)
{
  const EspAsk ask = get_selected (self->ask);

  if (self->updating || self->values == NULL)
    return;
  for (Field field = 0; field < N_FIELDS; field++)
    {
      g_autofree char *text = read_field (self, field);

      if ((fields[field].asks & ASKS (ask)) != 0)
        set (self, fields[field].key, text);
      else
        esp_draft_remove_key (self->values, fields[field].key);
    }
  if (ask == ESP_ASK_CHOICE && get_selected (self->right_choice) > 0)
    set (self, "correct", esp_numeral_fixed (get_selected (self->right_choice), 0).text);
  set (self, "ask", ask != ESP_ASK_NOTHING ? esp_ask_names[ask] : "");
  set (self, "train",
       get_selected (self->training) > 0 ? esp_training_names[get_selected (self->training)] : "");
  set (self, "try", get_selected (self->to_try) > 0 ? esp_try_names[get_selected (self->to_try)] : "");
  for (guint which = 0; which < G_N_ELEMENTS (restrictions); which++)
    write_restriction (self, which);
  show_rows (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_choices_changed (EspStepForm *self)
{
  list_choices (self, get_selected (self->right_choice));
}

static void
select_word (GtkWidget *list, const char *const *words, const char *word)
{
  guint place = 0;

  for (guint i = 0; words[i] != NULL; i++)
    if (g_ascii_strcasecmp (words[i], word) == 0)
      place = i;
  gtk_drop_down_set_selected (GTK_DROP_DOWN (list), place);
}

static void
show_step (EspStepForm *self)
{
  const char *implied = *get (self, "goal") != '\0' ? "goal" : *get (self, "choices") != '\0' ? "choice" : "";

  select_word (self->ask, esp_ask_names, *get (self, "ask") != '\0' ? get (self, "ask") : implied);
  select_word (self->training, esp_training_names, get (self, "train"));
  select_word (self->to_try, esp_try_names, get (self, "try"));
  for (Field field = 0; field < N_FIELDS; field++)
    show_field (self, field);
  list_choices (self, (guint) g_ascii_strtoull (get (self, "correct"), NULL, 10));
  for (guint i = 0; esp_lesson_controls[i].name != NULL; i++)
    {
      guint place = G_N_ELEMENTS (restrictions);

      while (place > 0
             && !esp_restrictions_has (get (self, restrictions[place - 1]), esp_lesson_controls[i].name))
        place--;
      gtk_drop_down_set_selected (GTK_DROP_DOWN (self->controls[i]), place);
    }
  show_rows (self);
}

void
esp_step_form_edit (EspStepForm *self, EspSettings *values)
{
  g_autoptr (EspSettings) old = self->values;

  self->values = values != NULL ? esp_settings_ref (values) : NULL;
  gtk_widget_set_visible (GTK_WIDGET (self), values != NULL);
  self->updating = TRUE;
  if (values != NULL)
    show_step (self);
  self->updating = FALSE;
}

void
esp_step_form_focus (EspStepForm *self)
{
  gtk_widget_grab_focus (self->inputs[TEXT]);
  g_signal_emit_by_name (self->inputs[TEXT], "select-all", TRUE);
}

static void
use_example (GtkWidget *widget, const char *action, GVariant *goal)
{
  gtk_editable_set_text (GTK_EDITABLE (ESP_STEP_FORM (widget)->inputs[GOAL]),
                         g_variant_get_string (goal, NULL));
}

static GtkWidget *
make_goal_menu (void)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (goal_examples); i++)
    {
      g_autoptr (GMenuItem) item = g_menu_item_new (_ (goal_examples[i][0]), NULL);

      g_menu_item_set_action_and_target (item, "step.goal", "s", goal_examples[i][1]);
      g_menu_append_item (menu, item);
    }
  return esp_explain (g_object_new (GTK_TYPE_MENU_BUTTON, "menu-model", menu, NULL), _ ("Examples of goals"));
}

static GtkWidget *
make_field (EspStepForm *self, Field field)
{
  GtkWidget *input, *holder;

  if (fields[field].height > 0)
    {
      input = self->inputs[field] =
          g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE, NULL);
      holder = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", input, "min-content-height",
                             fields[field].height, "css-classes", (const char *[]){ "sheet", NULL },
                             "overflow", GTK_OVERFLOW_HIDDEN, NULL);
      if (field == CHOICES)
        g_signal_connect_swapped (get_buffer (self, field), "changed", G_CALLBACK (on_choices_changed), self);
      g_signal_connect_swapped (get_buffer (self, field), "changed", G_CALLBACK (write_step), self);
    }
  else
    {
      input = self->inputs[field] = g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 4, NULL);
      holder = esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, "linked", input,
                            field == GOAL ? make_goal_menu () : NULL, NULL);
      g_signal_connect_swapped (input, "changed", G_CALLBACK (write_step), self);
    }
  esp_explain (input, _ (fields[field].help));
  return self->rows[field] = esp_box_new (GTK_ORIENTATION_VERTICAL, 2, NULL,
                                          esp_label_new (_ (fields[field].title), "section"), holder, NULL);
}

/* @entries: translated, ending with NULL. */
static GtkWidget *
make_list (EspStepForm *self, GtkWidget **list, const char *title, const char *help,
           const char *const *entries)
{
  GtkWidget *label = esp_label_new (title, NULL);

  *list = esp_explain (gtk_drop_down_new_from_strings (entries), help);
  g_object_set (label, "hexpand", TRUE, "max-width-chars", 1, NULL);
  gtk_widget_set_valign (*list, GTK_ALIGN_CENTER);
  g_signal_connect_swapped (*list, "notify::selected", G_CALLBACK (write_step), self);
  return esp_box_new (GTK_ORIENTATION_HORIZONTAL, 6, "pick", label, *list, NULL);
}

static GtkWidget *
make_options (EspStepForm *self)
{
  GtkWidget *box = esp_box_new (
      GTK_ORIENTATION_VERTICAL, 0, NULL,
      make_list (self, &self->training, _ ("Training"), _ ("Whether the network trains when the step opens"),
                 (const char *[]){ _ ("As stored"), _ ("Watch it"), _ ("Finish it"), NULL }),
      make_list (self, &self->to_try, _ ("To try"),
                 _ ("Something for the student to do. It gets a tick, but no marks"),
                 (const char *[]){ _ ("Nothing"), _ ("The steps"), _ ("A neuron"), _ ("A weight"),
                                   _ ("Rewinding"), NULL }),
      esp_label_new (_ ("Controls"), "section"), NULL);

  for (guint i = 0; esp_lesson_controls[i].name != NULL; i++)
    gtk_box_append (
        GTK_BOX (box),
        make_list (self, &self->controls[i], _ (esp_lesson_controls[i].title),
                   _ ("Hide or lock this control in the step, or keep it while presenting"),
                   (const char *[]){ _ ("As usual"), _ ("Hidden"), _ ("Locked"), _ ("Kept"), NULL }));
  return g_object_new (GTK_TYPE_EXPANDER, "label-widget",
                       esp_label_new (_ ("Training and controls"), "section"), "child", box, NULL);
}

static void
esp_step_form_dispose (GObject *object)
{
  g_clear_pointer (&ESP_STEP_FORM (object)->values, esp_settings_unref);
  G_OBJECT_CLASS (esp_step_form_parent_class)->dispose (object);
}

static void
esp_step_form_class_init (EspStepFormClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_step_form_dispose;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "step.goal", "s", use_example);
  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
esp_step_form_init (EspStepForm *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  self->right_choice_row =
      make_list (self, &self->right_choice, _ ("Right answer"), _ ("Which of the choices is right"),
                 (const char *[]){ _ ("Choose…"), NULL });
  for (Field field = 0; field < N_FIELDS; field++)
    {
      gtk_box_append (GTK_BOX (box), make_field (self, field));
      if (field == QUESTION)
        gtk_box_append (GTK_BOX (box),
                        make_list (self, &self->ask, _ ("Ask for"),
                                   _ ("What kind of answer is checked and marked"),
                                   (const char *[]){ _ ("Nothing"), _ ("A choice"), _ ("A number"),
                                                     _ ("A tree"), _ ("A goal"), NULL }));
      else if (field == CHOICES)
        gtk_box_append (GTK_BOX (box), self->right_choice_row);
    }
  gtk_box_append (GTK_BOX (box), make_options (self));
  adw_bin_set_child (ADW_BIN (self), box);
}

GtkWidget *
esp_step_form_new (void)
{
  return g_object_new (ESP_TYPE_STEP_FORM, "visible", FALSE, NULL);
}
