/* Plays each lesson in a session, and tests every step against the claims of its "check". */
#include "base/text.h"
#include "inspect/backward.h"
#include "lessons/judge.h"
#include "lessons/player.h"
#include "resources.h"
#include "session/lab-request.h"
#include "session/setup.h"
#include "session/view-state.h"
#include "support.h"
#include "train/run.h"

static char *
number (double value)
{
  return g_strdup (esp_numeral_exact (value).text);
}

static char *
measure_score (const EspSnapshot *run, const char *name)
{
  for (EspCount count = 0; count < ESP_N_COUNTS; count++)
    {
      g_autofree char *by_height = g_strconcat (esp_count_names[count], " at ", NULL);

      if (g_str_has_prefix (name, by_height))
        return number (esp_tally_get_figure (
            &run->tallies[ESP_TRAIN], count,
            (g_ascii_strtoull (name + strlen (by_height), NULL, 10) - 1) / run->problem->bin_width, 1));
      for (EspSet set = 0; set < ESP_N_SETS; set++)
        {
          g_autofree char *both = g_strjoin (" ", esp_set_names[set], esp_count_names[count], NULL);

          if (g_str_equal (name, both))
            return number (
                esp_snapshot_get_epoch (run, esp_snapshot_get_final_epoch (run))->scores[set].figures[count]);
        }
    }
  g_error ("a lesson checks “%s”, which cannot be measured", name);
}

static char *
measure (const EspSubject *subject, const char *name)
{
  const EspTrace *trace = subject->trace;
  const EspNet *net = trace->net;
  const guint root = esp_tree_root (&trace->tree), height = trace->tree.nodes[root].height;
  const struct
  {
    const char *name;
    double value;
  } facts[] = {
    { "nodes", trace->tree.n_nodes },
    { "height", height },
    { "steps", esp_trace_count_steps (trace) },
    { "fan-out", net->schema.input.fan_out },
    { "code", esp_net_get_dim (net, height) },
    { "growth", (double) esp_net_get_dim (net, height) / MAX (esp_net_get_dim (net, height - 1), 1) },
    { "weights", esp_net_count_trainable (net) },
    { "trees", trace->problem->sets[ESP_TRAIN]->count },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (facts); i++)
    if (g_str_equal (name, facts[i].name))
      return number (facts[i].value);
  if (g_str_equal (name, "answer"))
    return g_strdup (esp_names_get (net->schema.classes, esp_trace_get_answer (trace, root).best_class));
  if (g_str_equal (name, "decoded"))
    {
      const EspTree decoded = esp_dataset_get_tree (subject->decoding->tree, 0);

      return g_strdup (esp_tree_equal (&decoded, &subject->wanted) ? "same" : "different");
    }
  if (g_str_equal (name, "reach"))
    {
      g_autoptr (GArray) shares = esp_backward_measure_trace (trace);

      return number (g_array_index (shares, double, shares->len - 1));
    }
  return measure_score (subject->snapshot, name);
}

/* "COLUMN at A B" is a cell of the row that begins with A and B. */
static const json_t *
find_cell (const EspOutcome *outcome, char **words)
{
  for (gsize row = 0; row < esp_outcome_count_rows (outcome); row++)
    {
      gboolean fits = TRUE;

      for (gsize i = 0; words[2 + i] != NULL; i++)
        {
          g_autofree char *text =
              esp_value_to_text (esp_outcome_get_cell (outcome, row, outcome->columns[i].key));

          fits &= g_str_equal (text, words[2 + i]);
        }
      if (fits)
        return esp_outcome_get_cell (outcome, row, words[0]);
    }
  return NULL;
}

/* On the Lab page, a claim names a fact of the bench, or a cell of its table. */
static char *
measure_bench (const EspOutcome *outcome, const char *name)
{
  g_auto (GStrv) words = g_strsplit (name, " ", 0);
  const json_t *value =
      g_strv_length (words) > 2 ? find_cell (outcome, words) : esp_outcome_get_fact (outcome, name);

  g_assert_true (value != NULL && !json_is_null (value));
  return json_is_number (value) ? number (json_number_value (value)) : esp_value_to_text (value);
}

/* Returns: (transfer full) (nullable): what the Lab page shows, if that is the page. */
static EspOutcome *
run_bench (EspSession *session)
{
  const EspSettings *view = esp_session_get_views (session);

  if (!esp_settings_is (view, "page", "lab"))
    return NULL;

  g_autoptr (EspLabRequest) request = esp_lab_request_new (
      esp_lab_get_bench (view), view, esp_session_get_data (session), esp_session_get_snapshot (session));
  EspOutcome *outcome = esp_lab_request_run (request, NULL, NULL, NULL);
  g_assert_true (esp_lab_check_view (view, NULL) && esp_lab_is_started (view, request->bench));
  g_assert_nonnull (outcome);
  g_assert_nonnull (esp_picture_find (outcome, esp_settings_get (view, "lab-view"), NULL));
  return outcome;
}

static gboolean
holds (const char *measured, char relation, const char *claimed)
{
  const double difference = g_ascii_strtod (measured, NULL) - g_ascii_strtod (claimed, NULL);

  return relation == '='   ? g_str_equal (measured, claimed)
         : relation == '<' ? difference < 0
                           : difference > 0;
}

static void
check_claims (const EspLessonStep *step, const EspSubject *subject, const EspOutcome *outcome)
{
  g_assert_nonnull (step->check);

  g_auto (GStrv) claims = g_strsplit (step->check, ",", 0);
  for (char **claim = claims; *claim != NULL; claim++)
    {
      g_auto (GStrv) parts = g_regex_split_simple ("\\s([<=>])\\s", g_strstrip (*claim), 0, 0);
      g_autofree char *measured =
          outcome != NULL ? measure_bench (outcome, parts[0]) : measure (subject, parts[0]);

      g_test_message ("line %u: %s; it is %s", step->line, *claim, measured);
      if (!holds (measured, *parts[1], parts[2]))
        g_test_fail_printf ("line %u claims %s, but it is %s", step->line, *claim, measured);
    }
}

static void
check_views (EspSession *session, const EspSubject *subject)
{
  const EspSettings *view = esp_session_get_views (session);
  const EspViewOptions options = esp_view_state_get_options (view);

  for (EspPane pane = 0; pane < ESP_N_PANES; pane++)
    {
      const char *named = esp_settings_get (view, esp_view_key_of_pane (pane));
      const EspViewKind *kind = esp_view_state_get_kind (view, pane, subject->snapshot->problem);
      g_autoptr (EspFigure) figure = esp_view_build (kind, subject, &options, NULL);

      g_assert_nonnull (figure);
      if (named != NULL)
        g_assert_cmpstr (kind->name, ==, named);
    }
}

static void
test_lesson (gconstpointer data)
{
  const EspLesson *lesson = data;
  g_autoptr (EspSession) session = esp_session_new ();
  gboolean asks = FALSE;

  for (guint i = 0; i < lesson->steps->len; i++)
    {
      const EspLessonStep *step = esp_lesson_get_step (lesson, i);

      g_assert_true (esp_player_go (session, lesson, i, NULL));
      esp_session_set_view (session, "pace", "0");
      while (esp_session_get_snapshot (session) == NULL
             || esp_session_get_snapshot (session)->history->len == 0 || esp_session_is_running (session))
        {
          g_assert_cmpstr (esp_session_get_trouble (session), ==, NULL);
          g_main_context_iteration (NULL, TRUE);
        }
      g_assert_cmpint (esp_session_get_snapshot (session)->epoch > 0, ==,
                       step->training != ESP_LESSON_UNTRAINED);

      g_auto (EspCodeEdit) edit = esp_view_state_get_code_edit (esp_session_get_views (session));
      g_autoptr (EspSubject) subject =
          esp_subject_new (esp_session_get_tree (session), esp_session_get_snapshot (session),
                           esp_session_get_weights (session), &edit);
      g_autoptr (EspOutcome) outcome = run_bench (session);
      check_views (session, subject);
      check_claims (step, subject, outcome);
      asks |= step->ask != ESP_ASK_NOTHING;
    }
  g_assert_true (asks);
}

/* For each goal of the course, an attempt that reaches it: settings to train with, or trees of which one
 * does. */
static const struct
{
  const char *goal, *settings, *trees[3];
} solutions[] = {
  { "nodes = 7, height = 3", NULL, { "and(or(0, 1), or(1, 1))" } },
  { "valid accuracy >= 95%, weights <= 60", "dim=3" },
  { "model = hrr, train recovered >= 90%", "dim=2048" },
  { "network = wrong",
    NULL,
    { "not(not(not(not(not(not(not(not(not(0)))))))))", "not(not(not(not(not(not(not(not(not(1)))))))))",
      "p(q(q(q(q(p(a, b))))), p(p(c, q(b)), p(q(a), p(b, c))))" } },
};

/* @settings: (nullable): they change those of the step. */
static EspMark
attempt (EspRehearsal *rehearsal, guint step, const char *settings, const char *tree)
{
  g_autoptr (EspProject) project = esp_project_copy (esp_rehearsal_prepare (rehearsal, step, NULL));
  g_autoptr (json_t) answer = esp_answer_new (tree);
  g_autoptr (GString) report = g_string_new (NULL);

  if (tree == NULL)
    {
      esp_setup_read_pairs (settings, project->chosen, NULL);

      g_autoptr (EspProblem) problem = esp_problem_new (&project->data, project->chosen, NULL);
      g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);
      g_autoptr (EspSnapshot) run = esp_run_to_end (start, NULL, NULL, NULL);
      esp_answer_set_network (answer, run->settings, esp_snapshot_get_final_weights (run));
    }

  const EspMark mark = esp_judge (rehearsal, step, answer, NULL, report);
  g_test_message ("%s", g_strdelimit (report->str, "\n", ' '));
  return mark;
}

/* A goal can be reached, and is not reached by what the step shows. */
static void
check_goal (EspRehearsal *rehearsal, guint index)
{
  const EspLessonStep *step = esp_lesson_get_step (esp_rehearsal_get_lesson (rehearsal), index);
  const char *shown = esp_settings_get (esp_rehearsal_prepare (rehearsal, index, NULL)->view, "tree");
  gsize i = 0;

  while (!g_str_equal (solutions[i].goal, step->goal))
    g_assert_cmpuint (++i, <, G_N_ELEMENTS (solutions));
  g_assert_cmpint (attempt (rehearsal, index, NULL, solutions[i].settings == NULL ? shown : NULL), ==,
                   ESP_MARK_WRONG);

  gboolean is_reached = solutions[i].settings != NULL
                        && attempt (rehearsal, index, solutions[i].settings, NULL) == ESP_MARK_RIGHT;
  for (gsize j = 0; j < G_N_ELEMENTS (solutions[i].trees) && solutions[i].trees[j] != NULL; j++)
    is_reached |= attempt (rehearsal, index, NULL, solutions[i].trees[j]) == ESP_MARK_RIGHT;
  g_assert_true (is_reached);
}

static void
test_goals (gconstpointer lesson)
{
  g_autoptr (EspRehearsal) rehearsal = esp_rehearsal_new (lesson);

  for (guint i = 0; i < ((const EspLesson *) lesson)->steps->len; i++)
    if (esp_lesson_get_step (lesson, i)->ask == ESP_ASK_GOAL)
      check_goal (rehearsal, i);
}

/* A formula alone needs no translation. */
static void
assert_translated (const char *english, const char *german)
{
  if (english != NULL && g_str_equal (english, german)
      && !g_regex_match_simple ("^\\$[^$]*\\$$", english, 0, 0))
    g_test_fail_printf ("“%s” has no German", english);
}

static void
test_german (gconstpointer data)
{
  const EspLesson *english = data;
  g_autoptr (GBytes) bytes = g_bytes_new (english->source, strlen (english->source));
  g_autoptr (EspSource) source = esp_source_new ("lesson", bytes, NULL, NULL);
  g_autoptr (EspLesson) german = esp_lesson_read (source, (const char *[]){ "de_DE", "de", "C", NULL }, NULL);

  assert_translated (english->title, german->title);
  assert_translated (english->summary, german->summary);
  for (guint i = 0; i < english->steps->len; i++)
    {
      const EspLessonStep *a = esp_lesson_get_step (english, i), *b = esp_lesson_get_step (german, i);

      assert_translated (a->text, b->text);
      assert_translated (a->question, b->question);
      assert_translated (a->answer, b->answer);
      assert_translated (a->hints[0], b->hints[0]);
      g_assert_cmpuint (g_strv_length (a->choices), ==, g_strv_length (b->choices));
    }
}

static void
test_as_people_type (void)
{
  const char *const texts[] = {
    "title: T\n[Step]\ntask: boolean\ntext: a b\n[Step]\ntext: c: d",
    "\xef\xbb\xbf\r\nTitle = T\r\n\r\n[step 2]\r\nTASK:boolean  \r\nText: a\r\n\tb\r\n[step 2]\r\n# "
    "note\r\ntext:\r\n  c: d\r\n",
    "title: T\n[Step]\n  task: boolean\n  text[fr]: x\n    y\n  text: a\n    b\n[Step]\n  text: c: d\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *path = esp_test_file ("own.lesson", texts[i]);
      g_autoptr (GError) error = NULL;
      g_autoptr (EspLesson) lesson = esp_player_load (path, &error);

      g_assert_no_error (error);
      g_assert_cmpstr (lesson->title, ==, "T");
      g_assert_cmpuint (lesson->steps->len, ==, 2);
      g_assert_cmpstr (esp_lesson_get_step (lesson, 0)->text, ==, "a b");
      g_assert_cmpstr (esp_lesson_get_step (lesson, 1)->text, ==, "c: d");
      g_assert_cmpstr (esp_lesson_get_step (lesson, 1)->task, ==, "boolean");
    }
}

/* Numbers outside their range have always been clamped, so they are not refused. */
static void
test_documented_keys (void)
{
  g_autoptr (GError) error = NULL;

  esp_setup_check (
      &(EspSetup){ "boolean", NULL,
                   "page=compare tree=a target=1 set=test index=1e9 view=codes tree-view=answers "
                   "error-view=gradient score-view=heights step=1.5 select=4,1 orientation=across "
                   "nils=yes log=no hinton=yes depth=2 color-by=symbol noise=200 other=f(a) blend=0.5 "
                   "pace=2.5 lab=real-code lab-step=0 real-code.bits=53 compare-vary=dim "
                   "compare-values='4 8' compare-seeds=2 compare-epochs=5 compare-set=valid "
                   "compare-curves=error compare-heights=rmse compare-axis=time "
                   "compare-table=comparison-by-height listed=valid wrong-only=yes histogram=symbols" },
      &error);
  g_assert_no_error (error);
}

static void
test_mistakes (void)
{
  const char *const cases[][2] = {
    { "", "*:1:1: *title*" },
    { "title: T", "*no [Step]" },
    { "title: T\n[Step]\ntext: a", "*:2:1: *task*" },
    { "title: T\n[Step]\ntask: boolean\ntext: a\nb", "*:5:1: *indent*" },
    { "title: T\n[Step]\ntask: boolean\ntext: a\ntext: b", "*:5:1: *twice*" },
    { "title: T\n[Step]\ntask: boolean\ntxet: a", "*:4:1: *txet*" },
    { "title: T\n[Step]\ntask: bool\ntext: a", "*:2: *no task*" },
    { "title: T\n[Step]\ntask: boolean\ntext: a\n[Step]\nsettings: dim=x\ntext: b", "*:5: *dim*" },
    { "title: T\n[Step]\ntask: boolean\nshow: tree='f(a'\ntext: a", "*:2: *never closed*" },
    { "title: T\n[Step]\ntask: boolean\nshow: lab=shater\ntext: a", "*:2: *no bench*" },
    { "title: T\n[Step]\ntask: boolean\nshow: lab=shatter lab-view=digits\ntext: a",
      "*:2: *labels, neurons" },
    { "title: T\n[Step]\ntask: boolean\nshow: shatter.gain=1\ntext: a", "*:2: *no setting*" },
    { "title: T\n[Step]\ntask: boolean\nshow: shatter.bits=x\ntext: a", "*:2: *bits*" },
    { "title: T\n[Step]\ntask: boolean\nshow: veiw=codes\ntext: a", "*:2: *no key “veiw”*, view, *" },
    { "title: T\n[Step]\ntask: boolean\nshow: view=code\ntext: a", "*:2: *“view” takes one of *codes*" },
    { "title: T\n[Step]\ntask: boolean\nshow: step=two\ntext: a", "*:2: *“step” takes a number*" },
    { "title: T\n[Step]\ntask: boolean\nshow: nils=maybe\ntext: a", "*:2: *no, yes*" },
    { "title: T\n[Step]\ntask: boolean\nshow: select=root\ntext: a", "*:2: *a node*" },
    { "title: T\n[Step]\ntask: boolean\nshow: shater.bits=1\ntext: a", "*:2: *no key*" },
    { "title: T\n[Step]\ntask: boolean\nlock: setings\ntext: a", "*:2: *no control “setings”*" },
    { "title: T\n[Step]\nproject: p\ntext: a", "*:2:1: *no attachment “p”*" },
    { "title: T\ncover: 2\n[Step]\ntask: boolean\ntext: a", "*cover*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = esp_test_file ("own.lesson", cases[i][0]);
      g_autoptr (GError) error = NULL;

      g_assert_null (esp_player_load (path, &error));
      if (!g_pattern_match_simple (cases[i][1], error->message))
        g_test_fail_printf ("%s is not %s", error->message, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  esp_get_resource ();

  g_autoptr (GPtrArray) lessons = esp_player_list_lessons ();
  g_assert_cmpuint (lessons->len, >=, 13);
  for (guint i = 0; i < lessons->len; i++)
    {
      g_autofree char *played = g_strdup_printf ("/lessons/%u/claims", i),
                      *goals = g_strdup_printf ("/lessons/%u/goals", i),
                      *translated = g_strdup_printf ("/lessons/%u/german", i);

      g_test_add_data_func (played, lessons->pdata[i], test_lesson);
      g_test_add_data_func (goals, lessons->pdata[i], test_goals);
      g_test_add_data_func (translated, lessons->pdata[i], test_german);
    }
  g_test_add_func ("/lessons/documented-keys", test_documented_keys);
  g_test_add_func ("/lessons/as-people-type", test_as_people_type);
  g_test_add_func ("/lessons/mistakes", test_mistakes);
  return g_test_run ();
}
