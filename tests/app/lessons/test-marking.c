/* "espalier mark" on honest, dishonest and damaged files, and the exports of a lesson on paper. */
#include "course/answers.h"
#include "lessons/player.h"
#include "lessons/rehearsal.h"
#include "support.h"

static const char lesson_text[] =
    "title: Homework\n"
    "[Step]\ntask: boolean count=120 max-height=3\nsettings: dim=4 epochs=200 hold-valid=0.25\nshow: "
    "tree='not(1)'\n"
    "text: One **bold** word\nquestion: Which?\nchoices:\n  - this\n  - that\ncorrect: 2\nanswer: SECRET\n"
    "[Step]\ntext: b\nquestion: How much?\nask: number\ncorrect: 0.5 ± 0.1\n"
    "[Step]\ntext: c\nquestion: Which tree?\nask: tree\ncorrect: f(a, b)\n"
    "[Step]\ntrain: finish\ntext: d\nquestion: Reach it.\ngoal: train accuracy >= 75%, weights <= 80\n"
    "[Step]\ntext: e\nquestion: Find one.\ngoal: network = right, target = 0, nodes = 2\n";

static void
hand_in (const EspLesson *lesson, const char *file, const char *name, const char *const values[5],
         json_t *network)
{
  g_autofree char *path = esp_test_file (file, NULL);
  g_autoptr (json_t) answers = esp_answers_new (lesson);

  json_object_set_new (answers, "name", json_string (name));
  for (guint step = 0; step < 5; step++)
    {
      g_autoptr (json_t) answer = step == 3              ? network
                                  : values[step] != NULL ? esp_answer_new (values[step])
                                                         : NULL;

      if (answer != NULL)
        esp_answers_set (answers, step, answer);
    }
  g_assert_true (esp_answers_save (answers, path, NULL));
}

/* The answer also claims to be right, which must count for nothing. @key: (nullable) */
static json_t *
offer (const EspSnapshot *run, const EspWeights *weights, const char *key, const char *value)
{
  g_autoptr (EspSettings) settings = esp_settings_copy (run->settings);
  json_t *answer = json_pack ("{sb sf}", "right", TRUE, "accuracy", 1.0);

  if (key != NULL)
    esp_settings_set (settings, key, value);
  esp_answer_set_network (answer, settings, weights);
  return answer;
}

static void
test_mark (void)
{
  g_autofree char *path = esp_test_file ("homework.lesson", lesson_text);
  g_autoptr (EspLesson) lesson = esp_player_load (path, NULL);
  g_autoptr (EspRehearsal) rehearsal = esp_rehearsal_new (lesson);
  const EspSnapshot *run = esp_rehearsal_play (rehearsal, 3, NULL, NULL)->snapshot;
  g_autoptr (EspWeights) zero = esp_weights_new (run->weights->count);
  const EspWeights *trained = esp_snapshot_get_final_weights (run);

  g_free (esp_test_shell ("mkdir -p in/e"));
  hand_in (lesson, "in/a.answers", "=Ä, B", (const char *[]){ "2", "0,6", " f( a,b )", NULL, "not(1)" },
           offer (run, trained, NULL, NULL));
  hand_in (lesson, "in/b.answers", "B", (const char *[]){ "1", "0.61", "f(b, a)", NULL, "not(0)" },
           offer (run, zero, NULL, NULL));
  hand_in (lesson, "in/c.answers", "C", (const char *[]){ "9", "much", NULL, NULL, "x(1)" },
           offer (run, trained, "hold-valid", "0"));
  hand_in (lesson, "in/e/e.answers", "E", (const char *[5]){ NULL }, offer (run, trained, "dim", "2"));
  g_free (esp_test_shell (
      "head -c 200 in/a.answers > in/d.answers; sed s/Homework/Other/ in/a.answers > in/f.answers"));

  g_autofree char *table = esp_test_shell ("$ESPALIER mark homework.lesson in missing.answers");
  g_auto (GStrv) rows = g_strsplit (table, "\n", 0);
  const char *const expected[] = {
    "file,name,score,of,step 1,step 2,step 3,step 4,step 5,problem",
    "in/a.answers,\"'=Ä, B\",5,5,1,1,1,1,1,",
    "in/b.answers,B,0,5,0,0,0,0,0,*Step 4: ✗ Accuracy*Step 5: *✗ Target: 1*",
    "in/c.answers,C,0,5,0,0,,0,0,*not one of the choices*Type a number*must stay*not known*",
    "in/d.answers,,,5,,,,,,*damaged*",
    "in/e/e.answers,E,0,5,,,,0,,*does not fit*",
    "in/f.answers,,,5,,,,,,*another lesson*",
    "missing.answers,,,5,,,,,,*missing.answers*",
  };
  g_assert_cmpuint (g_strv_length (rows), ==, G_N_ELEMENTS (expected));
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    if (!g_pattern_match_simple (expected[i], rows[i]))
      g_test_fail_printf ("%s is not %s", rows[i], expected[i]);

  g_free (esp_test_shell ("$ESPALIER export homework.lesson --students -o copy.lesson"));
  g_auto (EspTestOutput) with_copy = esp_test_run (NULL, "mark copy.lesson in");
  g_assert_cmpint (with_copy.status, ==, 1);
  g_assert_nonnull (strstr (with_copy.err, "original"));

  g_auto (EspTestOutput) onto_itself =
      esp_test_run (NULL, "export homework.lesson --students -o ./homework.lesson");
  g_assert_cmpint (onto_itself.status, ==, 2);
  esp_test_assert_prints ("grep -c SECRET homework.lesson", "1");
}

static void
test_paper (void)
{
  g_free (esp_test_file ("homework.lesson", lesson_text));

  g_autofree char *handout =
      esp_test_shell ("$ESPALIER export homework.lesson -o a.pdf; pdfinfo a.pdf; pdftotext a.pdf -");
  g_assert_true (g_pattern_match_simple (
      "*(A4)*Homework*One bold word*Which?*b) that*Answers*b) SECRET*0.5 ± 0.1*", handout));

  g_autofree char *slides = esp_test_shell ("$ESPALIER export homework.lesson --students --preset slide -o "
                                            "b.pdf; pdfinfo b.pdf; pdftotext b.pdf -");
  g_assert_true (g_pattern_match_simple ("*960 x 540*One bold word*Which?*", slides));
  g_assert_null (strstr (slides, "SECRET"));
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/marking/mark", test_mark);
  g_test_add_func ("/marking/paper", test_paper);
  return g_test_run ();
}
