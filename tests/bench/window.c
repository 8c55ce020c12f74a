/* Measures the window: its start, its stalls and speed while it trains, a huge tree, and idling.
 * Usage: bench-window TREEBANK [MINUTES], where the minutes are those of a long run whose memory is watched.
 */
#include <malloc.h>
#include <stdio.h>
#include <sys/resource.h>

#include "driver.h"
#include "session/setup.h"
#include "train/run.h"
#include "tree/builder.h"
#include "workbench/workbench.h"

#define N_EPOCHS "20"
#define N_HUGE_NODES 100000

static double
seconds_since (gint64 start)
{
  return (g_get_monotonic_time () - start) / 1e6;
}

static int
by_size (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
quantile (GArray *values, double share)
{
  g_array_sort (values, by_size);
  return g_array_index (values, double, (guint) (share * (values->len - 1)));
}

static double
count_megabytes (void)
{
  g_autofree char *status = NULL;

  g_file_get_contents ("/proc/self/status", &status, NULL, NULL);
  return g_ascii_strtod (strstr (status, "VmRSS:") + strlen ("VmRSS:"), NULL) / 1024;
}

static double
count_processor_seconds (void)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec
         + (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/* The main loop is busy from the end of one poll to the start of the next. */
static GArray *turns;

static int
timed_poll (GPollFD *descriptors, guint count, int timeout)
{
  static gint64 woke;

  if (woke != 0)
    g_array_append_vals (turns, &(double){ 1000 * seconds_since (woke) }, 1);

  const int result = g_poll (descriptors, count, timeout);
  woke = g_get_monotonic_time ();
  return result;
}

static void
begin_timing (void)
{
  g_main_context_iteration (NULL, FALSE);
  g_array_set_size (turns, 0);
}

static void
wait_for_frame (GtkWidget *widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  const gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  gtk_widget_queue_draw (widget);
  while (gdk_frame_clock_get_frame_counter (clock) == frame)
    g_main_context_iteration (NULL, TRUE);
}

static void
measure_start (void)
{
  const gint64 start = g_get_monotonic_time ();
  g_autoptr (GSubprocess) program =
      g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, g_getenv ("ESPALIER"), NULL);
  g_autofree char *list = NULL;

  while (list == NULL || *list == '\0')
    {
      g_usleep (10000);
      g_clear_pointer (&list, g_free);
      g_spawn_command_line_sync ("xdotool search --onlyvisible --name ^Espalier$", &list, NULL, NULL, NULL);
    }
  printf ("start, until the window is on the screen: %.2f s\n", seconds_since (start));
  g_subprocess_force_exit (program);
  g_subprocess_wait (program, NULL, NULL);
}

static void
train_to_end (EspSession *session)
{
  while (esp_session_is_running (session))
    g_main_context_iteration (NULL, TRUE);
}

static void
measure_training (EspSession *session, const char *path)
{
  g_autoptr (EspProject) project = esp_project_new ();

  project->data.sets[ESP_TRAIN] = esp_read_file (path, &(EspReadOptions){ 0 }, NULL, NULL, NULL);
  esp_setup_read_pairs ("model=folding dim=32 epochs=" N_EPOCHS, project->chosen, NULL);
  esp_settings_set (project->view, "pace", "0");
  esp_session_open (session, project, "treebank", NULL, 0);
  esp_drive_until (esp_session_get_snapshot (session) != NULL
                   && esp_session_get_snapshot (session)->history->len > 0);
  esp_drive_rest (1000);

  gint64 start = g_get_monotonic_time ();
  g_autoptr (EspSnapshot) end = esp_run_to_end (esp_session_get_snapshot (session), NULL, NULL, NULL);
  const double alone = seconds_since (start);

  begin_timing ();
  start = g_get_monotonic_time ();
  esp_session_command (session, ESP_TRAINER_RUN);
  train_to_end (session);
  printf (
      "training in the window: %.0f%% of its speed without; the longest stall of the main loop: %.0f ms\n",
      100 * alone / seconds_since (start), quantile (turns, 1));
}

static void
measure_idling (EspSession *session)
{
  const gint64 start = g_get_monotonic_time ();

  while (esp_session_get_report (session) == NULL)
    g_main_context_iteration (NULL, TRUE);
  printf ("the baselines are ready %.1f s after the end of training\n", seconds_since (start));
  esp_drive_rest (1500);

  const double before = count_processor_seconds ();
  esp_drive_rest (5000);
  printf ("idle for 5 s: %.0f ms of processor time\n", 1000 * (count_processor_seconds () - before));
}

static void
measure_huge_tree (EspSession *session)
{
  EspWorkbench *workbench = esp_drive_find_type (ESP_TYPE_WORKBENCH);
  EspCanvas *canvas = esp_panel_get_canvas (esp_workbench_get_panel (workbench, ESP_PANE_NETWORK));
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GArray) sizes =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (int)), &(int){ N_HUGE_NODES / 2 }, 1);

  /* The stack holds numbers of leaves; 0 stands for a comma, and -1 for a closing bracket. */
  while (sizes->len > 0)
    {
      const int size = g_array_index (sizes, int, sizes->len - 1),
                left = size > 1 ? g_rand_int_range (random, 1, size) : 0;

      g_array_set_size (sizes, sizes->len - 1);
      g_string_append (text, size > 1 ? "(" : size == 1 ? "film" : size == 0 ? "," : ")");
      if (size > 1)
        g_array_append_vals (sizes, (int[]){ -1, size - left, 0, left }, 4);
    }

  const gint64 start = g_get_monotonic_time ();
  begin_timing ();
  esp_session_set_view (session, "tree", text->str);
  while (esp_workbench_get_subject (workbench)->tree != esp_session_get_tree (session))
    g_main_context_iteration (NULL, TRUE);
  wait_for_frame (GTK_WIDGET (canvas));
  printf ("a tree of %u nodes, with its network, shows after %.2f s; the longest stall: %.0f ms\n",
          esp_session_get_tree (session)->max_size, seconds_since (start), quantile (turns, 1));

  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint i = 0; i < 120; i++)
    {
      begin_timing ();
      esp_canvas_zoom (canvas, 1.1);
      wait_for_frame (GTK_WIDGET (canvas));
      g_main_context_iteration (NULL, FALSE);
      g_array_append_vals (frames, &(double){ quantile (turns, 1) }, 1);
    }
  printf ("its frames, from all of it to one node: %.0f ms at the median, %.0f ms at the 95th percentile\n",
          quantile (frames, 0.5), quantile (frames, 0.95));
  esp_session_set_view (session, "tree", NULL);
}

static void
measure_long_run (EspSession *session, guint minutes)
{
  g_main_context_set_poll_func (NULL, NULL);
  esp_session_choose (session, "epochs", "1000000");
  esp_session_command (session, ESP_TRAINER_RUN);
  for (guint minute = 1; minute <= minutes; minute++)
    {
      esp_drive_rest (60000);
      printf ("after %u min, at epoch %u: %.1f MB\n", minute, esp_session_get_snapshot (session)->epoch,
              count_megabytes ());
      fflush (stdout);
    }
}

int
main (int argc, char **argv)
{
  g_setenv ("ESP_SCREEN", "1920x1080", FALSE);
  esp_drive_init (&argc, &argv);
  mallopt (M_PERTURB, 0); /* the driver has all memory overwritten, which takes time */
  if (argc < 2 || !g_file_test (argv[1], G_FILE_TEST_EXISTS))
    {
      fputs ("Usage: bench-window TREEBANK [MINUTES]\n", stderr);
      return 2;
    }
  turns = g_array_new (FALSE, FALSE, sizeof (double));
  measure_start ();

  EspWindow *window = esp_drive_open ();
  g_main_context_set_poll_func (NULL, timed_poll);
  measure_training (esp_window_get_session (window), argv[1]);
  if (argc > 2)
    measure_long_run (esp_window_get_session (window), (guint) g_ascii_strtoull (argv[2], NULL, 10));
  else
    {
      measure_idling (esp_window_get_session (window));
      measure_huge_tree (esp_window_get_session (window));
    }
  esp_drive_close (window);
  return 0;
}
