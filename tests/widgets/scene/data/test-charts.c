/* A bar or a cell leads to as many trees as it shows, and nothing is drawn outside the room. */
#include "scene/data/charts.h"
#include "scene/plot/plot.h"
#include "trees.h"

/* Chains of rising height. Tree i has the target that @format makes of i % @period, times @unit. */
static EspListing *
list_chains (guint count, const char *format, guint period, double unit)
{
  g_autoptr (GString) text = g_string_new ("tree\ttarget\n");

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *chain = esp_test_nest (i % 2 ? "f(" : "g(", "a", ")", 1 + i % 45);
      char target[G_ASCII_DTOSTR_BUF_SIZE];

      g_string_append_printf (text, "%s\t%s%s\n", chain, format,
                              g_ascii_formatd (target, sizeof target, "%.12g", i % period * unit));
    }

  g_autoptr (EspDataset) dataset = esp_test_read (text->str);
  g_autoptr (EspProblem) problem =
      esp_test_problem (dataset, *format == '\0' ? "target-kind=number hold-test=0.25" : "hold-test=0.25");
  g_autoptr (EspSnapshot) snapshot = esp_snapshot_new (problem);
  return esp_listing_new (&problem->data, problem, snapshot->weights, NULL, NULL);
}

static guint
count_picked (const EspListing *listing, EspSet set, const EspFigure *chart, EspRef ref)
{
  const EspQuery query = { set, .pick = esp_chart_get_pick (chart, ref) };
  g_autoptr (GArray) found = esp_query_run (&query, listing, NULL, NULL);

  g_assert_cmpint (query.pick.kind, !=, ESP_PICK_ALL);
  return found->len;
}

static void
check_histogram (const EspListing *listing, EspChart which)
{
  g_autoptr (EspFigure) chart = esp_chart_new (which, listing, ESP_TEST);
  guint total = 0;
  EspPoint bar;

  for (EspRef ref = { ESP_REF_POINT }; esp_plot_get_point (chart, ref, &bar); ref.unit++)
    {
      g_assert_cmpuint (count_picked (listing, ESP_TEST, chart, ref), ==, (guint) bar.y);
      total += (guint) bar.y;
    }
  g_assert_cmpuint (total, ==, listing->count / 4);
}

static void
test_histograms (void)
{
  static const double units[] = { 0.1, -0.1, 3, 1e-9, 7e20, 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    {
      g_autoptr (EspListing) listing = list_chains (200, "", 17, units[i]);

      check_histogram (listing, ESP_CHART_TARGETS);
      check_histogram (listing, ESP_CHART_HEIGHT);
    }
}

static void
test_confusion (void)
{
  g_autoptr (EspListing) listing = list_chains (90, "c", 3, 1);
  g_autoptr (EspFigure) chart = esp_chart_new (ESP_CHART_ANSWERS, listing, ESP_N_SETS);
  guint total = 0;

  for (guint i = 0; i < 9; i++)
    {
      const EspRef cell = { ESP_REF_ITEM, 0, i / 3, i % 3 };
      const guint count = count_picked (listing, ESP_N_SETS, chart, cell);
      g_autofree char *said = esp_figure_describe (chart, cell);
      g_autofree char *expected = g_strdup_printf (
          "Target “c%u”, predicted “c%u”\n%u of the 30 with this target", i / 3, i % 3, count);

      g_assert_cmpstr (said, ==, expected);
      total += count;
    }
  g_assert_cmpuint (total, ==, 90);
}

static void
test_scatter (void)
{
  g_autoptr (EspListing) listing = list_chains (40, "", 40, 2.5);
  g_autoptr (EspFigure) chart = esp_chart_new (ESP_CHART_ANSWERS, listing, ESP_TEST);
  EspRef ref = { ESP_REF_POINT, .bank = 1 };

  for (EspPoint point; esp_plot_get_point (chart, ref, &point); ref.unit++)
    {
      const guint entry = (guint) esp_chart_get_pick (chart, ref).low;

      g_assert_cmpfloat (point.x, ==, 2.5 * entry);
      g_assert_cmpfloat (point.y, ==, listing->entries[entry].number);
    }
  g_assert_cmpuint (ref.unit, ==, 10);
}

static void
test_symbols (void)
{
  g_autoptr (EspListing) listing = list_chains (4, "c", 2, 1);
  g_autoptr (EspFigure) chart = esp_chart_new (ESP_CHART_SYMBOLS, listing, ESP_N_SETS);

  /* f stands 2 + 4 times, g 1 + 3 times, and a in each tree. */
  g_assert_cmpstr (esp_chart_get_pick (chart, (EspRef){ ESP_REF_ITEM }).text, ==, "f");
  g_assert_cmpuint (count_picked (listing, ESP_N_SETS, chart, (EspRef){ ESP_REF_ITEM }), ==, 2);
  g_assert_cmpint (esp_chart_get_pick (chart, (EspRef){ ESP_REF_ITEM, .unit = 3 }).kind, ==, ESP_PICK_ALL);
}

static void
test_room (void)
{
  static const EspBox rooms[] = { { 0, 0, 230, 170 }, { 0, 0, 700, 400 } };
  g_autoptr (EspListing) listing = list_chains (120, "a class with a long name ", 40, 1);

  for (guint i = 0; i < 2 * ESP_N_CHARTS; i++)
    {
      g_autoptr (EspFigure) chart = esp_chart_new (i / 2, listing, ESP_N_SETS);
      g_autoptr (EspScene) scene =
          esp_figure_draw (chart, &(EspView){ &esp_palette_light, .scale = 1, .visible = rooms[i % 2] });
      const EspBox drawn = esp_scene_get_bounds (scene), allowed = esp_box_grow (rooms[i % 2], 3);

      g_test_message ("chart %u", i / 2);
      g_assert_true (esp_box_holds (allowed, esp_box_at (drawn, 0, 0))
                     && esp_box_holds (allowed, esp_box_at (drawn, 1, 1)));
    }
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/charts/histograms", test_histograms);
  g_test_add_func ("/charts/confusion", test_confusion);
  g_test_add_func ("/charts/scatter", test_scatter);
  g_test_add_func ("/charts/symbols", test_symbols);
  g_test_add_func ("/charts/room", test_room);
  return g_test_run ();
}
