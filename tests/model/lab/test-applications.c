/* The benches regions and search, and the tasks under them. */
#include <string.h>

#include "oracle.h"
#include "tasks/drawings.h"
#include "tasks/prover.h"

static void
test_regions_lie_in_their_parents (void)
{
  g_autoptr (EspDataset) drawings =
      esp_task_generate (&esp_task_drawings, &(EspRequest){ 200, 3, 4, 5 }, NULL);

  for (guint t = 0; t < drawings->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (drawings, t);
      g_autofree EspDrawingRegion *regions = esp_drawing_read (&tree, NULL);

      for (guint node = 0; node + 1 < tree.n_nodes; node++)
        {
          const EspDrawingRegion *part = &regions[node], *whole = &regions[tree.nodes[node].parent];

          /* The values are rounded to hundredths. */
          g_assert_cmpfloat (ABS (part->x - whole->x) + part->width / 2, <=, 0.51 * whole->width);
          g_assert_cmpfloat (ABS (part->y - whole->y) + part->height / 2, <=, 0.51 * whole->height);
        }
    }
}

static void
test_recognition (void)
{
  g_autoptr (json_t) result = oracle_run ("regions", "", NULL, NULL);

  g_assert_cmpfloat (oracle_number (result, "accuracy"), >, 0.9);
  oracle_refuse ("regions", "", "tree", "picture(star{0.5, 0.5, 1, 1})", "“star” is not a region*");
}

/* The value of a term in the whole numbers. Every rule of a commutative group must keep it. */
static int
evaluate (const char *term)
{
  int stack[2 * ESP_MAX_TERM_NODES] = { 0 }, depth = 0;

  for (gsize i = strlen (term); i-- > 0;)
    if (term[i] == '+')
      {
        depth--;
        stack[depth - 1] += stack[depth];
      }
    else if (term[i] == '-')
      stack[depth - 1] *= -1;
    else
      stack[depth++] = term[i] == '0' ? 0 : 1 << 5 * (term[i] - 'a');
  g_assert_cmpint (depth, ==, 1);
  return stack[0];
}

static void
test_rules_are_sound (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree char *term = g_strdup ("+-+a+-0b++c-c--+0a");
  const int value = evaluate (term);

  for (guint i = 0; i < 50; i++)
    {
      g_autoptr (GArray) rewrites = esp_prover_list_rewrites (term);

      for (guint r = 0; r < rewrites->len; r++)
        g_assert_cmpint (evaluate (g_array_index (rewrites, EspRewrite, r).term), ==, value);
      if (rewrites->len == 0)
        break;
      g_free (term);
      term = g_strdup (
          g_array_index (rewrites, EspRewrite, g_rand_int_range (random, 0, (int) rewrites->len)).term);
    }
}

static void
test_guidance (void)
{
  g_autoptr (json_t) result = oracle_run ("search", "count=60 tests=10", NULL, NULL);
  const json_t *proof = json_object_get (result, "proof"), *line;
  gsize i;

  g_assert_cmpfloat (oracle_number (result, "saved"), >, 0.5);
  g_assert_cmpuint (json_array_size (proof), >=, 3);
  json_array_foreach (proof, i, line)
  {
    const char *next =
        i + 1 < json_array_size (proof) ? oracle_text (json_array_get (proof, i + 1), "term") : "0";
    const gsize place = (gsize) oracle_number (line, "place");

    g_assert_cmpint (evaluate (oracle_text (line, "term")), ==, 0);
    g_assert_cmpmem (oracle_text (line, "term"), place, next, place);
  }
  oracle_refuse ("search", "count=5", "tree", "a + a", "this term does not equal 0*");
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/lab/regions/nesting", test_regions_lie_in_their_parents);
  g_test_add_func ("/lab/regions/recognition", test_recognition);
  g_test_add_func ("/lab/search/sound-rules", test_rules_are_sound);
  g_test_add_func ("/lab/search/guidance", test_guidance);
  return g_test_run ();
}
