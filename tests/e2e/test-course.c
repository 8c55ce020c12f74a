/* A lecturer writes a lesson by clicking, a student answers it, and the lecturer marks it; and the tour. */
#include "controls.h"
#include "driver.h"
#include "lessons/exercise.h"
#include "lessons/lesson-bar.h"
#include "lessons/player.h"
#include "workbench/workbench.h"

/* A click may miss while a list closes, or while the editor's rows move. */
static void
fill_in (const char *tooltip, const char *text)
{
  GtkWidget *field = esp_drive_find (tooltip);

  esp_drive_until (
      (esp_drive_click (field), gtk_widget_get_state_flags (field) & GTK_STATE_FLAG_FOCUS_WITHIN));
  esp_drive_keys ("ctrl+a");
  esp_drive_type (text);
}

static void
choose_from_menu (const char *menu, const char *item)
{
  esp_drive_press (menu);
  esp_drive_press (item);
}

static gboolean
is_trained (EspSession *session)
{
  return esp_session_get_snapshot (session) != NULL
         && esp_session_get_snapshot (session)->status == ESP_FINISHED;
}

static EspPoint
find_weight (EspCanvas *canvas)
{
  const EspView view = esp_canvas_get_view (canvas);
  g_autoptr (EspScene) scene = esp_figure_draw (esp_canvas_get_figure (canvas), &view);
  g_autoptr (GArray) regions = esp_scene_list_regions (scene, 1000);
  guint i = 0;

  while (g_array_index (regions, EspRegion, i).ref.kind != ESP_REF_WEIGHT)
    g_assert_cmpuint (++i, <, regions->len);
  return esp_transform_point (esp_canvas_get_transform (canvas),
                              esp_box_centre (g_array_index (regions, EspRegion, i).box));
}

static void
add_step (const char *text, const char *question, const char *kind)
{
  esp_drive_press ("Add This as a Step");
  esp_drive_until (GTK_IS_TEXT_VIEW (gtk_root_get_focus (esp_drive_find_type (ESP_TYPE_WINDOW))));
  esp_drive_type (text);
  fill_in ("What the student is asked", question);
  esp_drive_pick (esp_drive_find ("What kind of answer is checked and marked"), kind);
  esp_drive_rest (300);
}

/* Returns: (transfer full): the weights that the lecturer has trained. */
static EspWeights *
write_lesson (const char *original, const char *copy)
{
  g_autofree char *data =
      esp_test_file ("plants.tsv", "stem(leaf, leaf)\tgreen\nstem(bud, leaf)\tred\nstem(leaf, bud)\tred\n"
                                   "stem(stem(leaf, leaf), leaf)\tgreen\nleaf\tgreen\nbud\tred\n");
  EspWindow *window = esp_drive_open ();
  EspSession *session = esp_window_get_session (window);

  esp_window_open_file_at_once (window, data);
  esp_drive_until (esp_session_get_snapshot (session) != NULL);
  esp_session_command (session, ESP_TRAINER_PAUSE);
  esp_session_choose (session, "epochs", "200");
  esp_session_choose (session, "dim", "4");
  esp_session_set_view (session, "pace", "0");
  choose_from_menu ("Main menu", "Write a Lesson");
  fill_in ("The lesson’s title", "Plants");
  add_step ("Make it **small**", "Reach it", "A goal");
  fill_in ("Conditions with commas between them; the button has examples",
           "train accuracy = 100%, code <= 3");

  esp_drive_press ("Train");
  esp_drive_until (is_trained (session));
  add_step ("Trained", "How many?", "A number");
  fill_in ("A number such as 5 or 0.5 ± 0.1, or a tree as a term", "4711");
  add_step ("Buds", "Which?", "A choice");
  fill_in ("One choice on each line", "lime");
  esp_drive_keys ("Return r o s e");
  esp_drive_rest (500);
  esp_drive_pick (esp_drive_find ("Which of the choices is right"), "rose");
  esp_drive_press ("Move the step up");
  esp_drive_find ("2. Buds");

  EspWeights *weights = esp_weights_ref (esp_session_get_weights (session));
  esp_drive_press ("Preview");
  esp_drive_find ("Which?");
  esp_drive_shoot ("course-editor");
  esp_drive_press ("Save the lesson, with its answers");
  esp_drive_choose_file (original);
  esp_drive_until (g_file_test (original, G_FILE_TEST_EXISTS));
  esp_drive_press ("Make a students’ copy, a web page, a handout or slides");
  esp_drive_press ("For students who have Espalier");
  esp_drive_shoot ("course-export");
  esp_drive_press ("Choose a file, and write it");
  esp_drive_choose_file (copy);
  esp_drive_until (esp_drive_look ("For students who have Espalier") == NULL);
  esp_drive_close (window);
  g_free (esp_test_shell ("rm plants.tsv"));
  return weights;
}

static void
answer_lesson (const char *copy, const char *answers, const EspWeights *lecturers)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = esp_window_get_session (window);

  esp_window_open_file (window, copy);
  esp_drive_find ("Make it small");
  esp_session_set_view (session, "pace", "0");
  esp_drive_until (esp_session_get_snapshot (session) != NULL);
  esp_session_choose (session, "dim", "3");
  esp_drive_press ("Train");
  esp_drive_find ("✓ Accuracy, training: 100% (wanted: 100%)\n✓ Code size: 3 (wanted: ≤ 3)\nGoal reached");
  esp_drive_shoot ("course-goal");

  esp_drive_press ("Next");
  esp_drive_click (esp_drive_find ("rose"));
  esp_drive_find ("Kept for handing in");
  g_assert_null (esp_drive_look ("Show the Answer"));
  g_assert_cmpmem (esp_session_get_weights (session)->values, lecturers->count * sizeof (float),
                   lecturers->values, lecturers->count * sizeof (float));
  esp_drive_press ("Next");
  fill_in ("Your answer", "12");
  esp_drive_press ("Hand In…");
  esp_drive_find ("You have answered every exercise.");
  fill_in ("Your name", "Student 1");
  esp_drive_keys ("Return");
  esp_drive_choose_file (answers);
  esp_drive_until (g_file_test (answers, G_FILE_TEST_EXISTS));
  esp_drive_close (window);
}

static void
test_homework (void)
{
  g_autofree char *original = esp_test_file ("plants.lesson", NULL),
                  *copy = esp_test_file ("copy.lesson", NULL);
  g_autofree char *folder = esp_test_file ("in", NULL), *answers = esp_test_file ("in/one.answers", NULL);
  g_autoptr (EspWeights) weights = write_lesson (original, copy);

  esp_test_assert_prints (
      "mkdir in; echo broken > in/two.answers; cat plants.lesson copy.lesson | grep -c 'correct: '", "2");
  esp_test_assert_prints ("grep -c '^.Attachment' copy.lesson", "2");
  answer_lesson (copy, answers, weights);

  EspWindow *window = esp_drive_open ();
  choose_from_menu ("Main menu", "Mark Answers…");
  esp_drive_press ("Lesson…");
  esp_drive_choose_file (original);
  esp_drive_find ("Plants");
  esp_drive_press ("Folder…");
  esp_drive_choose_file (folder);
  esp_drive_find ("Student 1");
  esp_drive_find ("2 of 3");
  esp_drive_find ("the file is damaged, or is not a file of answers");
  esp_drive_shoot ("course-marks");
  esp_drive_keys ("Escape");
  esp_drive_close (window);
}

static void
test_restrictions (void)
{
  g_autofree char *path = esp_test_file (
      "locked.lesson", "title: T\n[Step]\ntask: boolean count=40\nlock: training\nhide: dim\ntext: first\n"
                       "[Step]\ntask: random max-height=2\nsettings: model=lraam\nshow: view=decoding "
                       "noise=1\ntext: second\n");
  const char *const size = "How many numbers stand for a tree",
                    *const noise = "Add noise to the code, and see what still comes back";
  EspWindow *window = esp_drive_open ();

  esp_window_open_file (window, path);
  esp_drive_find ("first");
  esp_drive_until (esp_session_get_snapshot (esp_window_get_session (window)) != NULL);
  esp_drive_keys ("ctrl+t");
  g_assert_false (esp_session_is_running (esp_window_get_session (window)));
  g_assert_null (esp_drive_look ("Train"));
  g_assert_null (esp_drive_look (size));

  esp_drive_press ("Next");
  esp_drive_find ("Train");
  esp_drive_find (size);
  esp_drive_keys ("F5");
  esp_drive_until (esp_drive_look ("Train") == NULL);
  esp_drive_find (noise);
  esp_drive_close (window);
}

/* A copy of a built-in lesson keeps its German, and is not lost by closing the window. */
static void
test_unsaved_lesson (void)
{
  g_autofree char *path = esp_test_file ("own.lesson", NULL), *page = esp_test_file ("view.html", NULL);
  g_autoptr (GPtrArray) lessons = esp_player_list_lessons ();
  EspWindow *window = esp_drive_open ();

  g_assert_true (esp_player_go (esp_window_get_session (window), lessons->pdata[0], 1, NULL));
  choose_from_menu ("Main menu", "Export as a Web Page…");
  esp_drive_press ("Choose a file, and write it");
  esp_drive_choose_file (page);
  esp_drive_find ("Exported “view.html”.");
  esp_test_assert_prints ("grep -c '<figure' view.html", "3");

  choose_from_menu ("Hand in, export or edit this lesson", "Edit the Lesson");
  fill_in ("What the step says. It takes Markdown, and mathematics such as $x_1^2$", "Mine $x_1$");
  esp_drive_find ("Mine x1");
  gtk_window_close (GTK_WINDOW (window));
  esp_drive_find ("Save the Lesson?");
  esp_drive_press ("Cancel");
  esp_drive_until (esp_drive_look ("Save the Lesson?") == NULL);
  esp_drive_press ("Save the lesson, with its answers");
  esp_drive_choose_file (path);
  esp_drive_find ("The lesson is saved.");
  esp_test_assert_prints ("grep -c -e '^text: Mine' -e '^text.de.:' own.lesson", "7");
  esp_drive_close (window);
}

/* The tour's four requests are ticked off by doing them, and the gallery then shows it as finished. */
static void
test_tour (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = esp_window_get_session (window);

  esp_drive_shoot ("course-gallery");
  esp_drive_press ("Start here");
  esp_drive_press ("Next");
  esp_drive_find ("Your turn: Step through the animation to its end");
  esp_drive_find ("Step 0 of 5");
  esp_drive_keys ("Next Next Next Next Next");
  esp_drive_find ("✓ Done: Step through the animation to its end");

  EspWorkbench *workbench = esp_drive_find_type (ESP_TYPE_WORKBENCH);
  EspCanvas *canvas = esp_panel_get_canvas (esp_workbench_get_panel (workbench, ESP_PANE_NETWORK));
  const EspRef neuron = { ESP_REF_NEURON, 3, esp_session_get_snapshot (session)->problem->net->code_bank, 1 };
  esp_drive_press ("Next");
  esp_drive_find ("Your turn: Click a neuron");
  esp_drive_rest (500);
  esp_drive_click_at (GTK_WIDGET (canvas), esp_drive_locate (canvas, neuron), 1);
  esp_drive_find ("✓ Done: Click a neuron");
  esp_drive_shoot ("course-tour-neuron");

  esp_drive_press ("Next");
  esp_drive_until (g_str_equal (esp_workbench_get_view (workbench, ESP_PANE_NETWORK)->name, "weights"));
  esp_drive_rest (500);
  esp_drive_click_at (GTK_WIDGET (canvas), find_weight (canvas), 1);
  esp_drive_click_at (
      esp_drive_find ("Change this weight in every copy, and see what happens. Undo brings it back"),
      (EspPoint){ 20, 12 }, 1);
  esp_drive_find ("✓ Done: Change a weight");
  esp_drive_shoot ("course-tour-weight");

  esp_drive_press ("Next");
  esp_session_set_view (session, "pace", "0");
  esp_drive_until (is_trained (session));

  GtkWidget *plot = GTK_WIDGET (esp_panel_get_canvas (esp_workbench_get_panel (workbench, ESP_PANE_ERROR)));
  const double width = gtk_widget_get_width (plot), middle = gtk_widget_get_height (plot) / 2.0;
  esp_drive_drag (plot, (EspPoint){ 0.7 * width, middle }, (EspPoint){ 0.4 * width, middle });
  esp_drive_find ("✓ Done: Rewind the training");

  esp_drive_press ("Next");
  esp_drive_press ("Hint");
  esp_drive_find ("It stands above the top node.");
  esp_drive_press ("y");
  esp_drive_find ("✗ Not yet");
  esp_drive_press ("h");
  esp_drive_find ("✓ Right");
  esp_drive_press ("Next Lesson");
  esp_drive_find ("Your answer");
  esp_drive_press ("Gallery");
  esp_drive_find ("✓ Finished");
  esp_drive_close (window);
}

static double
find_smallest_type (EspCanvas *canvas)
{
  const EspView view = esp_canvas_get_view (canvas);
  g_autoptr (EspScene) scene = esp_figure_draw (esp_canvas_get_figure (canvas), &view);
  double smallest = INFINITY;

  for (guint i = 0; i < scene->items->len; i++)
    if (esp_scene_get_item (scene, i)->kind == ESP_ITEM_TEXT)
      smallest =
          MIN (smallest, esp_scene_get_item (scene, i)->type.size * esp_canvas_get_transform (canvas).scale);
  return smallest;
}

/* Returns: the smallest type in the window's pictures; INFINITY if there is no picture yet. */
static double
measure_pictures (EspWindow *window)
{
  g_autoptr (GPtrArray) canvases = esp_widget_find_all (GTK_WIDGET (window), ESP_TYPE_CANVAS);
  double smallest = INFINITY;

  for (guint i = 0; i < canvases->len; i++)
    if (gtk_widget_get_mapped (canvases->pdata[i]) && esp_canvas_get_figure (canvases->pdata[i]) != NULL)
      smallest = MIN (smallest, find_smallest_type (canvases->pdata[i]));
  return smallest;
}

static gboolean
text_scrolls (void)
{
  g_autoptr (GPtrArray) viewports =
      esp_widget_find_all (esp_drive_find_type (ESP_TYPE_LESSON_BAR), GTK_TYPE_VIEWPORT);
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (viewports->pdata[0]);

  return gtk_adjustment_get_upper (adjustment) > gtk_adjustment_get_page_size (adjustment);
}

/* Every step fits a projector of 1366 by 768 pixels with its answer showing, in type of at least 16 pixels.
 */
static void
test_presenting (gconstpointer data)
{
  const EspLesson *lesson = data;
  EspWindow *window = esp_drive_open ();
  EspSession *session = esp_window_get_session (window);

  for (guint i = 0; i < lesson->steps->len; i++)
    {
      g_autofree char *name =
          g_strdup_printf ("presenting-%s-%u", strrchr (g_test_get_path (), '/') + 1, i + 1);
      int height;

      g_assert_true (esp_player_go (session, lesson, i, NULL));
      esp_session_set_view (session, "pace", "0");
      if (i == 0)
        esp_drive_keys ("F5");
      esp_drive_until (esp_session_get_snapshot (session) != NULL && !esp_session_is_running (session));
      esp_drive_rest (700);
      esp_drive_until (isfinite (measure_pictures (window)));
      if (esp_lesson_get_step (lesson, i)->question != NULL)
        esp_exercise_reveal (esp_drive_find_type (ESP_TYPE_EXERCISE));
      esp_drive_rest (300);
      esp_drive_shoot (name);
      gtk_widget_measure (GTK_WIDGET (window), GTK_ORIENTATION_VERTICAL, 1366, &height, NULL, NULL, NULL);
      g_test_message ("%s: needs %d pixels, and its smallest type has %.1f", name, height,
                      measure_pictures (window));
      if (height > 768 || text_scrolls () || measure_pictures (window) < 15.95)
        g_test_fail_printf ("%s does not fit", name);
    }
  esp_drive_close (window);
}

int
main (int argc, char **argv)
{
  esp_drive_init (&argc, &argv);

  /* This takes minutes, and needs ESP_SCREEN=1366x768. */
  g_autoptr (GPtrArray) lessons = esp_player_list_lessons ();
  for (guint i = 0; g_test_slow () && i < lessons->len; i++)
    {
      g_autofree char *path = g_strdup_printf ("/e2e/course/presenting/%02u", i);

      g_test_add_data_func (path, lessons->pdata[i], test_presenting);
    }
  g_test_add_func ("/e2e/course/unsaved-lesson", test_unsaved_lesson);
  g_test_add_func ("/e2e/course/tour", test_tour);
  g_test_add_func ("/e2e/course/homework", test_homework);
  g_test_add_func ("/e2e/course/restrictions", test_restrictions);
  return g_test_run ();
}
