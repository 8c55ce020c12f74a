/* The Lab's pictures: all are sound at every moment, and what they show is what the papers say. */
#include <string.h>

#include "oracle.h"
#include "scene/export/sheet.h"
#include "scene/lab/pictures.h"
#include "trees.h"

static EspOutcome *
run (const char *bench, const char *pairs, const char *key, const char *text)
{
  g_autoptr (GError) error = NULL;
  EspOutcome *outcome = oracle_try (bench, pairs, key, text, &error);

  g_assert_no_error (error);
  return outcome;
}

static EspScene *
draw_at (const EspFigure *figure, const EspPalette *palette, double time)
{
  EspView view = esp_figure_get_whole_view (figure, palette);

  view.time = MIN (time, figure->n_steps);
  return esp_figure_draw (figure, &view);
}

static void
check_moment (const EspFigure *figure, double time)
{
  g_autoptr (EspScene) scene = draw_at (figure, &esp_palette_dark, time);
  g_autofree char *caption = esp_figure_caption (figure, (guint) ceil (time));
  const EspBox room = esp_box_grow (figure->bounds, 4), drawn = esp_scene_get_bounds (scene);

  g_assert_cmpuint (scene->items->len, >, 2);
  g_assert_cmpfloat (drawn.x, >=, room.x);
  g_assert_cmpfloat (drawn.y, >=, room.y);
  g_assert_cmpfloat (drawn.x + drawn.width, <=, room.x + room.width);
  g_assert_cmpfloat (drawn.y + drawn.height, <=, room.y + room.height);
  g_assert_true (figure->n_steps == 0
                 || (caption != NULL && *caption != '\0' && strchr (caption, '\n') == NULL));
}

/* Whatever the keys reach has words, and what another picture left selected does no harm. */
static void
check_keys (const EspFigure *figure)
{
  EspView view = esp_figure_get_whole_view (figure, &esp_palette_light);

  for (guint i = 0; figure->kind->move != NULL && i < 12; i++)
    {
      view.selected = figure->kind->move (figure, view.selected, i % 3 == 2 ? ESP_MOVE_RIGHT : ESP_MOVE_DOWN);

      g_autofree char *words = esp_figure_describe (figure, view.selected);
      g_assert_true (words != NULL || figure->elastic);
    }
  for (EspRefKind kind = ESP_REF_NODE; kind <= ESP_REF_ITEM; kind++)
    {
      view.hovered = (EspRef){ kind, 99999, 1, 99999 };
      g_assert_null (esp_figure_describe (figure, view.hovered));
      esp_scene_free (esp_figure_draw (figure, &view));
    }
}

/* From the top of capitals to the baseline, and a little less than the text's width. */
static EspBox
letters_of (const EspItem *item)
{
  const double height = 0.7 * item->type.size;

  return item->type.upward ? item->box
                           : esp_box_around (esp_box_centre (item->box), item->box.width - 2, height);
}

static void
check_texts_are_apart (const EspScene *scene, const char *room)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();

  for (guint i = 0; i < scene->items->len; i++)
    if (esp_scene_get_item (scene, i)->kind == ESP_ITEM_TEXT)
      g_ptr_array_add (texts, (gpointer) esp_scene_get_item (scene, i));
  for (guint i = 0; i < texts->len; i++)
    for (guint other = 0; other < i; other++)
      if (esp_box_meets (letters_of (texts->pdata[i]), letters_of (texts->pdata[other])))
        {
          g_test_fail_printf ("in %s, '%s' and '%s' overlap", room, ((const EspItem *) texts->pdata[i])->text,
                              ((const EspItem *) texts->pdata[other])->text);
          return;
        }
}

/* On a page all of it fits, in type of at least @least points. */
static void
check_page (const EspFigure *figure, const EspExportOptions *options, double least, const char *name)
{
  g_autoptr (EspSheet) sheet = esp_sheet_new (figure, options, NULL);
  g_autoptr (EspScene) scene = esp_sheet_draw (sheet, 0);

  if (!isfinite (sheet->smallest_type) || sheet->smallest_type < 0.99 * least)
    g_test_fail_printf ("on %s the smallest type has %g pt", name, sheet->smallest_type);
  if (!figure->elastic)
    check_texts_are_apart (scene, name);
}

/* In a window it is shown at least at its own size, and the camera may have to move down, but not across. */
static void
check_window (const EspFigure *figure, const EspRoom *room, gboolean all_in_sight)
{
  g_autoptr (EspFigure) fitted = esp_figure_fit (figure, room);
  g_autoptr (EspScene) scene = draw_at (fitted, &esp_palette_light, INFINITY);

  g_assert_nonnull (fitted->kind->fit);
  g_assert_cmpfloat (esp_scene_get_smallest_text (scene), >=, 0.99 * ESP_SMALL_TYPE_SIZE);
  g_assert_true (isfinite (esp_scene_get_smallest_text (scene)));
  if (fitted->bounds.width > room->width + 0.01
      || (all_in_sight && fitted->bounds.height > room->height + 0.01))
    g_test_fail_printf ("it takes %g x %g of %g x %g", fitted->bounds.width, fitted->bounds.height,
                        room->width, room->height);
  check_moment (fitted, fitted->n_steps / 2.0);
  check_moment (fitted, fitted->n_steps);
  check_keys (fitted);
}

/* The stage at 1366x768, where a bench's own example must be seen whole; then a small window's. */
static void
check_rooms (const EspFigure *figure, gboolean is_example)
{
  check_page (figure, &(EspExportOptions){ .width = 85 }, 6, "a column");
  check_page (figure, &(EspExportOptions){ .width = 254, .height = 143, .type_size = 18 }, 12, "a slide");
  if (figure->elastic)
    return;
  check_window (figure, &(EspRoom){ 800, 330 }, is_example);
  check_window (figure, &(EspRoom){ 640, 200 }, FALSE);

  /* A room of no use, as while a window is being set up, does no harm. */
  g_autoptr (EspFigure) squeezed = esp_figure_fit (figure, &(EspRoom){ 1, 1, TRUE });
  g_autoptr (EspScene) scene = draw_at (squeezed, &esp_palette_light, INFINITY);
  g_assert_cmpuint (scene->items->len, >, 2);
  check_keys (squeezed);
}

/* Returns: (transfer full): a binary tree of @n_nodes, filled level by level, with the digits as labels. */
static char *
grow_tree (guint n_nodes)
{
  g_auto (GStrv) terms = g_new0 (char *, 2 * (gsize) n_nodes + 2);

  for (gsize i = n_nodes; i-- > 0;)
    terms[i] = 2 * i + 2 < n_nodes
                   ? g_strdup_printf ("%u(%s, %s)", (guint) (1 + i % 9), terms[2 * i + 1], terms[2 * i + 2])
                   : g_strdup_printf ("%u", (guint) (1 + i % 9));
  return g_strdup (terms[0]);
}

static void
test_all_are_sound (void)
{
  g_autofree char *chain = esp_test_nest ("1(", "2", ")", 60);
  g_autofree char *large = grow_tree (45), *medium = grow_tree (11);
  const char *const cases[][4] = {
    { "real-code", "" },
    { "real-code", "bits=16 fan-out=5", "tree", "1" },
    { "real-code", "bits=16", "tree", chain },
    { "real-code", "", "tree", "a{0.5, 2}(b{-3}, 'a very long label indeed')" },
    { "real-code", "bits=64", "tree", large },
    { "vector-code", "" },
    { "vector-code", "pieces=1", "tree", medium },
    { "vector-code", "pieces=1", "tree", large },
    { "decode", "" },
    { "decode", "", "tree", medium },
    { "decode", "", "tree", large },
    { "few-leaves", "" },
    { "shatter", "" },
    { "bottleneck", "leaves=16 max-dim=1 seeds=1 epochs=1 count=20" },
    { "interpolate", "count=30 epochs=3" },
    { "interpolate", "count=1 epochs=0 example=random" },
    { "vector-code", "height=4" },
    { "vector-code", "fan-out=1", "tree", "a{1, 2, 3, 4, 5}" },
    { "vector-code", "", "tree", "f(nil, b, c)" },
    { "decode", "others=40" },
    { "decode", "fan-out=3", "tree", "a" },
    { "automaton", "count=5 gain=1 example=pattern" },
    { "automaton", "count=5", "rules", "a -> p" },
    { "automaton", "count=5", "rules",
      "a -> p; s(p) -> q; s(q) -> r; s(r) -> t; s(t) -> u; f(_, _) -> p; accept u" },
    { "automaton", "direction=extract height=3 dim=1" },
    { "capacity", "height=2 seeds=1 epochs=1 count=2 goal=0.1" },
    { "paths", "" },
    { "paths", "height=6" },
    { "paths", "height=2 decoder=counting" },
    { "paths", "height=3 decoder=trained dim=1 epochs=1" },
    { "few-leaves", "height=4 count=1" },
    { "few-leaves", "height=2 count=1 leaves=8", "tree", "a" },
    { "few-leaves", "height=2 count=1", "tree", chain },
    { "grow", "epochs=0 intervals=1024 input=4" },
    { "grow", "epochs=1 count=10 intervals=1 input=0.5" },
    { "regions", "count=8 epochs=1" },
    { "regions", "count=8 epochs=1", "tree", "picture(disc{1, 0, 1, 1})" },
    { "search", "count=5 epochs=1 tests=1", "tree", "a - a + 0" },
    { "search", "count=5 epochs=1 tests=2 limit=1" },
    { "shatter", "sequences=1" },
    { "shatter", "sequences=600 bits=9" },
    { "bottleneck", "leaves=4 max-dim=3 seeds=1 epochs=1 count=20" },
    { "generalization", "sizes=32,16 heights=3 seeds=2 batches=5" },
  };
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  const EspPicture *picture = esp_pictures;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (EspOutcome) outcome = run (cases[i][0], cases[i][1], cases[i][2], cases[i][3]);

      for (picture = esp_pictures; picture->name != NULL; picture++)
        {
          g_autoptr (EspFigure) figure =
              esp_picture_applies (picture, outcome) ? picture->build (outcome, NULL) : NULL;

          if (figure == NULL)
            continue;
          g_test_message ("%s %s: %s", cases[i][0], cases[i][1], picture->name);
          g_hash_table_add (seen, (gpointer) picture);
          for (guint moment = 0; moment <= 7; moment++)
            check_moment (figure, moment * figure->n_steps / 7.0);
          check_keys (figure);
          check_rooms (figure, *cases[i][1] == '\0' && cases[i][2] == NULL);
        }
    }
  g_assert_cmpuint (g_hash_table_size (seen), ==, picture - esp_pictures);
}

static int
in_reading_order (gconstpointer a, gconstpointer b)
{
  const EspPoint first = ((const EspItem *) a)->at, second = ((const EspItem *) b)->at;

  return fabs (first.y - second.y) > 1 ? (first.y > second.y ? 1 : -1)
                                       : (first.x > second.x) - (first.x < second.x);
}

/* Asserts that the texts of the picture, read line by line with spaces between, match @pattern. With @color,
 * only the texts in that colour. */
static void
assert_reads (const EspOutcome *outcome, const char *name, double time, EspColor color, const char *pattern)
{
  g_autoptr (EspFigure) figure = esp_picture_find (outcome, name, NULL)->build (outcome, NULL);
  g_autoptr (EspScene) scene = draw_at (figure, &esp_palette_light, time);
  g_autoptr (GArray) texts = g_array_new (FALSE, FALSE, sizeof (EspItem));
  g_autoptr (GString) read = g_string_new (NULL);

  for (guint i = 0; i < scene->items->len; i++)
    if (esp_scene_get_item (scene, i)->kind == ESP_ITEM_TEXT
        && (color == 0 || esp_scene_get_item (scene, i)->type.color == color))
      g_array_append_vals (texts, esp_scene_get_item (scene, i), 1);
  g_array_sort (texts, in_reading_order);
  for (guint i = 0; i < texts->len; i++)
    g_string_append_printf (read, "%s%s", i > 0 ? " " : "", g_array_index (texts, EspItem, i).text);
  if (!g_pattern_match_simple (pattern, read->str))
    g_assert_cmpstr (read->str, ==, pattern);
}

static void
test_digits (void)
{
  g_autoptr (EspOutcome) exact = run ("real-code", "", "tree", "7(3, 5(9))");
  g_autoptr (EspOutcome) coarse = run ("real-code", "bits=53", NULL, NULL);

  assert_reads (exact, "digits", 2, 0, "* prefix form 7 3 code 0. 7 3 network");
  assert_reads (exact, "digits", INFINITY, 0,
                "* 7 3 ⊥ ⊥ 5 9 ⊥ ⊥ ⊥ code 0. 7 3 0 0 5 9 0 0 0 network 0. 7 3 0 0 5 9 0 0 0");
  assert_reads (exact, "digits", INFINITY, esp_palette_light.bad, "");
  assert_reads (coarse, "digits", INFINITY, esp_palette_light.bad, "? ? ? ? ? ? ? ? ? ? *");
  assert_reads (exact, "neurons", 3, 0, "*0.900 v₁*σ(εv) 0.59000*σ(εs) 1e-05*");
}

static void
test_vectors (void)
{
  g_autoptr (EspOutcome) outcome = run ("vector-code", "", "tree", "7(3, 5(9))");

  assert_reads (outcome, "prefix", INFINITY, 0, "* vector 7 3 ⊥ ⊥ 5 9 ⊥ ⊥ ⊥ 0 0 0 0 0 0");
  assert_reads (outcome, "encoder", INFINITY, 0, "* present 1 1 1 0 0 1 0 label 7 3 5 0 0 9 0 code");
  assert_reads (outcome, "decoder", 1, 0, "* label 7 3 0 0 0 0 0 0 5 9 0 0 0 0 0 child 1 child 2");
}

static void
test_decoders (void)
{
  g_autoptr (EspOutcome) counted = run ("decode", "", "tree", "7(3)");
  g_autoptr (EspOutcome) chained = run ("few-leaves", "height=2 count=1", "tree", "p(a, q(b))");
  g_autoptr (EspOutcome) walked = run ("paths", "", "labels", "0111");

  assert_reads (counted, "counter", INFINITY, 0,
                "* marks b 7 b 3 b ⊥ e b ⊥ e e b ⊥ e e * 1 1 2 2 1 2 2 1 0 1 1 0 *");
  assert_reads (chained, "chains", INFINITY, 0, "* 0. 4 1 1 0 *0. 3 1 2 0 *0. 1 0 0. 3 1 2 0 *");
  assert_reads (walked, "walk", INFINITY, 0,
                "* label 0 1 1 1 0 0 1 1 sequence 0 1 0 1 1 1 1 1 G answers 0 1 1 1");
}

static void
test_states (void)
{
  g_autoptr (EspOutcome) outcome =
      run ("automaton", "count=1", "rules", "a -> p; f(p, _) -> q; f(q, q) -> p; accept q");
  g_autoptr (EspFigure) figure = esp_picture_find (outcome, "states", NULL)->build (outcome, NULL);
  g_autoptr (GString) told = g_string_new (NULL);

  for (char *words;
       (words = esp_figure_describe (figure, (EspRef){ ESP_REF_ITEM, .bank = 1, .unit = told->len / 100 }))
       != NULL;
       g_free (words))
    g_string_append_printf (told, "%-100s", words);
  g_assert_cmpuint (told->len, ==, 300);
  g_assert_nonnull (strstr (told->str, "a leaf → p\na "));
  g_assert_nonnull (strstr (told->str, "p → q\nf(•, _) "));
  g_assert_nonnull (strstr (told->str, "q → p\nf(•, q) "));
}

static void
test_shattering (void)
{
  g_autoptr (EspOutcome) outcome = run ("shatter", "", "labels", "1, 0, 0");
  const EspPicture *picture = esp_picture_find (outcome, NULL, NULL);
  g_autoptr (EspFigure) figure = picture->build (outcome, NULL);
  g_autoptr (EspScene) scene = draw_at (figure, &esp_palette_light, 0);
  g_autoptr (EspSettings) settings = esp_settings_new ();
  EspBox second;

  assert_reads (outcome, NULL, INFINITY, 0, "* answer 1 0. 3 1 1 1 0 0. 1 1 0 0 0. 1 0 0 ½ 1");
  g_assert_true (figure->kind->locate (figure, figure->kind->focus (figure, 2), &second));
  g_assert_false (picture->activate (outcome, (EspRef){ 0 }, settings));
  g_assert_true (picture->activate (outcome, esp_scene_pick (scene, esp_box_centre (second), 0), settings));
  g_assert_cmpstr (esp_settings_get (settings, "labels"), ==, "110");
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/lab/pictures/all-are-sound", test_all_are_sound);
  g_test_add_func ("/lab/pictures/digits", test_digits);
  g_test_add_func ("/lab/pictures/vectors", test_vectors);
  g_test_add_func ("/lab/pictures/decoders", test_decoders);
  g_test_add_func ("/lab/pictures/states", test_states);
  g_test_add_func ("/lab/pictures/shattering", test_shattering);
  return g_test_run ();
}
