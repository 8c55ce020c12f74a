/* The text of a lesson: its Markdown and mathematics, its file, and the numbers and goals of its exercises.
 */
#include "course/attachment.h"
#include "course/goal.h"
#include "course/lesson.h"
#include "course/prose.h"
#include "support.h"

static const char *const english[] = { "C", NULL };

static EspLesson *
read_lesson (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (EspSource) source = esp_source_new ("lesson", bytes, NULL, NULL);

  return esp_lesson_read (source, english, error);
}

static void
test_prose (void)
{
  const char *const cases[][2] = {
    { "a **b** *c* `d<e`", "<p>a <b>b</b> <i>c</i> <code>d&lt;e</code></p>" },
    { "<script>x</script> &amp;", "<p>&lt;script&gt;x&lt;/script&gt; &amp;amp;</p>" },
    { "r0*a + r1*t", "<p>r0*a + r1*t</p>" },
    { "[a](javascript:b) ![c](d.png)", "<p>a (javascript:b) c</p>" },
    { "- a\n- b", "<ul><li>a</li><li>b</li></ul>" },
    { "$c_1^{T-1}$", "<p><span class=\"math\"><i>c</i><sub>1</sub><sup><i>T</i>−1</sup></span></p>" },
    { "$\\frac{a+1}{2} \\le \\text{<b>}$",
      "<p><span class=\"math\">(<i>a</i>+1) / 2 ≤ &lt;b&gt;</span></p>" },
    { "$\\what_\\sigma$", "<p><span class=\"math\">\\what<sub><i>σ</i></sub></span></p>" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *html = esp_prose_convert (cases[i][0], ESP_PROSE_HTML);

      g_assert_cmpstr (html, ==, cases[i][1]);
    }

  g_autofree char *lines = esp_prose_convert ("a\nb\n\n1. c\n2. d\n\ne", ESP_PROSE_PANGO);
  g_assert_cmpstr (lines, ==, "a b\n1. c\n2. d\ne");
}

static char *
draw_text (GRand *random)
{
  const char *const pieces[] = { "$",  "$$", "^",   "_",  "{", "}",  "\\",     "\\frac{", "\\text{", "*",
                                 "**", "`",  "```", "<",  "&", "a",  "ä",      " ",       "\n",      "\n\n",
                                 "- ", "# ", "[",   "](", ")", "| ", "[Step]", "text: ",  "goal: " };
  GString *text = g_string_new ("x");

  for (int i = g_rand_int_range (random, 0, 30); i > 0; i--)
    g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
  return g_string_free (g_string_append_c (text, 'x'), FALSE);
}

static void
test_markup_is_well_formed (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 3000; i++)
    {
      g_autofree char *text = draw_text (random), *markup = esp_prose_convert (text, ESP_PROSE_PANGO);
      g_autofree char *whole = g_strconcat ("<a>", markup, "</a>", NULL);
      g_autoptr (GMarkupParseContext) parser =
          g_markup_parse_context_new (&(GMarkupParser){ 0 }, 0, NULL, NULL);

      if (!g_markup_parse_context_parse (parser, whole, -1, NULL)
          || !g_markup_parse_context_end_parse (parser, NULL))
        g_error ("“%s” gives “%s”", text, markup);
    }
}

/* Whatever is typed in the editor comes back from the file, but for spaces at the ends of lines. */
static void
test_any_text_comes_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (GRegex) spaces = g_regex_new (" +$", G_REGEX_MULTILINE, 0, NULL);

  for (guint i = 0; i < 500; i++)
    {
      g_autofree char *text = draw_text (random),
                      *trimmed = g_regex_replace_literal (spaces, text, -1, 0, "", 0, NULL);
      g_autoptr (EspDraft) draft = esp_draft_new ();
      EspSettings *step = esp_draft_insert_step (draft, 0);

      esp_settings_set (draft->head.values, "title", "T");
      esp_settings_set (step, "task", "boolean");
      esp_settings_set (step, "text", text);

      g_autoptr (EspLesson) lesson = esp_lesson_new (draft, english, NULL);
      g_assert_cmpuint (lesson->steps->len, ==, 1);
      g_assert_cmpstr (esp_lesson_get_step (lesson, 0)->text, ==, trimmed);
    }
}

static void
test_wrapped_words_are_no_keys (void)
{
  g_autoptr (EspLesson) lesson = read_lesson (
      "title: T\n[Step]\ntask: boolean\ntext: Our\n  goal: learn.\n\nquestion: Why? A\n  hint: no.", NULL);

  g_assert_cmpstr (esp_lesson_get_step (lesson, 0)->text, ==, "Our goal: learn.");
  g_assert_cmpstr (esp_lesson_get_step (lesson, 0)->question, ==, "Why? A hint: no.");
}

static void
test_students_copy (void)
{
  g_autoptr (EspLesson) lesson =
      read_lesson ("title: T\n# SECRET\n[Step]\ntask: boolean\ntext: a\nquestion: q\nask: number\n"
                   "correct: 4711\nanswer: SECRET\nanswer[de]: SECRET\ncheck: SECRET = 1\nhint: h",
                   NULL);
  g_autoptr (EspLesson) copy = esp_lesson_copy_for_students (lesson, english);
  g_autoptr (EspLesson) again = read_lesson (copy->source, NULL);

  g_assert_null (strstr (copy->source, "SECRET"));
  g_assert_null (strstr (copy->source, "4711"));
  g_assert_true (again->is_for_students);
  g_assert_cmpstr (again->version, ==, lesson->version);
  g_assert_cmpint (esp_lesson_get_step (again, 0)->ask, ==, ESP_ASK_NUMBER);
  g_assert_cmpstr (esp_lesson_get_step (again, 0)->hints[0], ==, "h");
}

static void
test_numbers (void)
{
  const char *const halves[] = { "0.5", " 0,5 ", "1/2", "1 / 2", "50%", "50 %", "5e-1", ".5", "−1/−2" };
  const char *const others[] = { "", "half", "1/0", "1/", "%", "0.5.1", "nan", "1 2" };
  double value, tolerance;

  for (gsize i = 0; i < G_N_ELEMENTS (halves); i++)
    {
      g_assert_true (esp_lesson_parse_number (halves[i], &value));
      g_assert_cmpfloat (value, ==, 0.5);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_false (esp_lesson_parse_number (others[i], &value));
  g_assert_true (esp_lesson_parse_range ("-2 +- 0,25", &value, &tolerance) && value == -2
                 && tolerance == 0.25);
}

static void
test_mistakes (void)
{
  const char *const cases[][2] = {
    { "question: q\nchoices:\n  - a\ncorrect: 1", "*from 2 to 12*" },
    { "question: q\nchoices:\n  - a\n  - b\ncorrect: 3", "*from 1 to 2" },
    { "question: q\nask: number", "*which answer*" },
    { "question: q\ncorrect: 5", "*ask: number*" },
    { "question: q\nask: tree\ncorrect: f(a", "*never closed*" },
    { "goal: weights < 5", "*no “question”" },
    { "question: q\ngoal: speed > 5", "*cannot measure “speed”*" },
    { "question: q\ngoal: epochs < 5", "*cannot measure “epochs”*" },
    { "question: q\ngoal: valid accuracy >= 95", "*0.95 or 95%" },
    { "question: q\ngoal: network = bad", "*network = wrong*" },
    { "project: p", "*either*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat ("title: T\n[Step]\ntask: boolean\ntext: a\n", cases[i][0], NULL);
      g_autoptr (GError) error = NULL;

      g_assert_null (read_lesson (text, &error));
      if (!g_pattern_match_simple (cases[i][1], error->message)
          || !g_str_has_prefix (error->message, "lesson:2:"))
        g_test_fail_printf ("%s is not %s", error->message, cases[i][1]);
    }
}

/* With all weights zero, a network gives the same class for every tree: here that is right for two of four.
 */
static void
test_goal (void)
{
  g_autoptr (EspDataset) trees = esp_test_read ("a\tyes\nb\tno\nf(a, b)\tyes\nf(b, a)\tno\n");
  g_autoptr (EspProblem) problem =
      esp_test_problem (trees, "model=folding dim=2 hidden=none head-hidden=none hold-valid=0");
  g_autoptr (EspWeights) zero = esp_weights_new (problem->net->n_weights);
  const struct
  {
    const char *goal;
    gboolean is_met;
  } cases[] = { { "train accuracy = 50%", TRUE },
                { "train accuracy > 0,5", FALSE },
                { "valid accuracy >= 0", FALSE },
                { "train rmse < 9", FALSE },
                { "code ≤ 2, model = folding", TRUE },
                { "code < 2, model = folding", FALSE },
                { "hidden = 4,2", FALSE } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (EspGoal) goal = esp_goal_new (cases[i].goal, NULL);
      g_autoptr (GString) report = g_string_new (NULL);

      g_assert_cmpint (esp_goal_judge (goal, &(EspAttempt){ problem, zero }, NULL, report), ==,
                       cases[i].is_met);
    }
}

static void
test_attachment (void)
{
  g_autoptr (EspProject) project = esp_project_new ();
  g_autoptr (GError) error = NULL;

  project->data.sets[ESP_TRAIN] = esp_test_read ("a\tyes\nf(b, a)\tno\n");

  g_autofree char *text = esp_attachment_pack (project, NULL);
  g_autoptr (EspProject) again = esp_attachment_unpack ("p", text, NULL);
  const EspTree a = esp_dataset_get_tree (project->data.sets[ESP_TRAIN], 1),
                b = esp_dataset_get_tree (again->data.sets[ESP_TRAIN], 1);
  g_assert_true (esp_tree_equal (&a, &b));

  text[strlen (text) / 2] = '\0';
  g_assert_null (esp_attachment_unpack ("p", text, &error));
  g_assert_error (error, ESP_ERROR, ESP_ERROR_DAMAGED);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/course/prose", test_prose);
  g_test_add_func ("/course/markup-is-well-formed", test_markup_is_well_formed);
  g_test_add_func ("/course/any-text-comes-back", test_any_text_comes_back);
  g_test_add_func ("/course/wrapped-words-are-no-keys", test_wrapped_words_are_no_keys);
  g_test_add_func ("/course/students-copy", test_students_copy);
  g_test_add_func ("/course/numbers", test_numbers);
  g_test_add_func ("/course/mistakes", test_mistakes);
  g_test_add_func ("/course/goal", test_goal);
  g_test_add_func ("/course/attachment", test_attachment);
  return g_test_run ();
}
