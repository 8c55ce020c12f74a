/* Editing trees and data sets. */
#include "tree/edit.h"
#include "trees.h"

/* The nodes of f(g(a), nil, b), in post-order. */
enum
{
  A,
  G,
  B,
  F
};

typedef struct
{
  EspDataset *dataset, *other;
  EspTree tree, scion;
  guint result;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->dataset = esp_test_read ("f(g(a), nil, b)\tyes\n");
  self->other = esp_test_read ("x{2}(y)\tno\n");
  self->tree = esp_dataset_get_tree (self->dataset, 0);
  self->scion = esp_dataset_get_tree (self->other, 0);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  esp_dataset_unref (self->dataset);
  esp_dataset_unref (self->other);
}

/* Takes @edited. @symbol: (nullable): that of the result. */
static void
check (const Fixture *self, EspDataset *edited, const char *expected, const char *symbol)
{
  const EspTree tree = esp_dataset_get_tree (edited, 0);

  esp_test_assert_trees (edited, expected);
  g_assert_false (edited->inner_targets);
  g_assert_cmpuint (esp_names_count (edited->targets), ==,
                    esp_tree_get_target (&tree, esp_tree_root (&tree)) != NULL);
  if (symbol != NULL)
    g_assert_cmpstr (esp_tree_get_symbol (&tree, self->result), ==, symbol);
  esp_dataset_unref (edited);
}

static void
check_add (Fixture *self, guint parent, guint slot, const char *expected)
{
  check (self, esp_edit_add (&self->tree, (EspSlot){ parent, slot }, &self->scion, &self->result, NULL),
         expected, "x");
}

static void
test_add (Fixture *self, gconstpointer data)
{
  check_add (self, F, 0, "f(x{2}(y), g(a), nil, b) => yes");
  check_add (self, F, 1, "f(g(a), x{2}(y), b) => yes");
  check_add (self, F, 2, "f(g(a), nil, x{2}(y), b) => yes");
  check_add (self, F, 3, "f(g(a), nil, b, x{2}(y)) => yes");
  check_add (self, A, 1, "f(g(a(nil, x{2}(y))), nil, b) => yes");
  check (self, esp_edit_add_parent (&self->tree, B, "p", &self->result, NULL), "f(g(a), nil, p(b)) => yes",
         "p");
  check (self, esp_edit_add_parent (&self->tree, F, "p", &self->result, NULL), "p(f(g(a), nil, b)) => yes",
         "p");
}

static void
test_move (Fixture *self, gconstpointer data)
{
  const EspTree *tree = &self->tree;
  g_autoptr (GError) error = NULL;

  check (self, esp_edit_move (tree, G, (EspSlot){ B, 0 }, &self->result, NULL), "f(nil, b(g(a))) => yes",
         "g");
  check (self, esp_edit_move (tree, B, (EspSlot){ F, 0 }, &self->result, NULL), "f(b, g(a)) => yes", "b");
  check (self, esp_edit_move (tree, G, (EspSlot){ F, 3 }, &self->result, NULL), "f(nil, b, g(a)) => yes",
         "g");
  check (self, esp_edit_move (tree, G, (EspSlot){ F, 0 }, &self->result, NULL), "f(g(a), nil, b) => yes",
         "g");
  g_assert_null (esp_edit_move (tree, G, (EspSlot){ A, 0 }, NULL, &error));
  esp_test_assert_says (error, "into itself");
}

static void
test_delete (Fixture *self, gconstpointer data)
{
  check (self, esp_edit_delete (&self->tree, A, &self->result, NULL), "f(g, nil, b) => yes", "g");
  check (self, esp_edit_delete (&self->tree, B, &self->result, NULL), "f(g(a)) => yes", "f");
  g_assert_null (esp_edit_delete (&self->tree, F, NULL, NULL));
}

static void
test_labels (Fixture *self, gconstpointer data)
{
  check (self, esp_edit_rename (&self->tree, F, &self->scion), "x{2}(g(a), nil, b) => yes", NULL);
  check (self, esp_edit_set_target (&self->tree, F, "maybe"), "f(g(a), nil, b) => maybe", NULL);
  check (self, esp_edit_set_target (&self->tree, F, NULL), "f(g(a), nil, b)", NULL);
}

static void
test_splice (Fixture *self, gconstpointer data)
{
  g_autoptr (EspDataset) inserted = esp_edit_splice (self->dataset, 0, 0, self->other);
  g_autoptr (EspDataset) replaced = esp_edit_splice (inserted, 1, 1, self->other);
  g_autoptr (EspDataset) removed = esp_edit_splice (inserted, 1, 1, NULL);

  esp_test_assert_trees (inserted, "x{2}(y) => no\nf(g(a), nil, b) => yes");
  esp_test_assert_trees (replaced, "x{2}(y) => no\nx{2}(y) => no");
  esp_test_assert_same_trees (removed, self->other);
  g_assert_cmpuint (esp_names_count (removed->symbols), ==, 2);
  g_assert_cmpuint (removed->fan_out, ==, 1);
}

static void
test_limit (Fixture *self, gconstpointer data)
{
  g_autofree char *text = esp_test_nest ("s(", "o", ")", ESP_MAX_HEIGHT - 1);
  g_autoptr (EspDataset) chain = esp_test_read (text);
  const EspTree tree = esp_dataset_get_tree (chain, 0);
  g_autoptr (GError) error = NULL;

  g_assert_null (esp_edit_add (&tree, (EspSlot){ 0, 0 }, &self->scion, NULL, &error));
  g_assert_error (error, ESP_ERROR, ESP_ERROR_LIMIT);
}

static void
test_inherit (void)
{
  g_autoptr (EspDataset) old = esp_test_read ("(3 (2 a) (4 b))\n"), typed = esp_test_read ("f(c, d)\ng(c)\n");
  const EspTree before = esp_dataset_get_tree (old, 0), alike = esp_dataset_get_tree (typed, 0),
                other = esp_dataset_get_tree (typed, 1);
  g_autoptr (EspDataset) all = esp_edit_inherit_targets (&alike, &before),
                         root = esp_edit_inherit_targets (&other, &before);
  const EspTree renamed = esp_dataset_get_tree (all, 0);

  esp_test_assert_trees (all, "f(c, d) => 3");
  g_assert_cmpstr (esp_tree_get_target (&renamed, 1), ==, "4");
  esp_test_assert_trees (root, "g(c) => 3");
  g_assert_false (root->inner_targets);
}

static void
test_regroup (void)
{
  static const struct
  {
    guint node, partner;
    const char *expected;
  } cases[] = { { 1, 3, "(a, ((b, c), d)) => 1" },
                { 3, 2, "(((a, b), c), d) => 1" },
                { 4, 6, "(((a, b), c), d) => 1" },
                { 0, 6, "(a, (b, (c, d))) => 1" } };
  g_autoptr (EspDataset) dataset = esp_test_read ("((a, b), (c, d))\t1\n");
  const EspTree tree = esp_dataset_get_tree (dataset, 0);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      guint moved;
      g_autoptr (EspDataset) edited = esp_edit_regroup (&tree, cases[i].node, cases[i].partner, &moved, NULL);
      const EspTree result = esp_dataset_get_tree (edited, 0);

      esp_test_assert_trees (edited, cases[i].expected);
      g_assert_cmpstr (esp_tree_get_symbol (&result, moved), ==, esp_tree_get_symbol (&tree, cases[i].node));
    }
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add ("/edit/add", Fixture, NULL, set_up, test_add, tear_down);
  g_test_add ("/edit/move", Fixture, NULL, set_up, test_move, tear_down);
  g_test_add ("/edit/delete", Fixture, NULL, set_up, test_delete, tear_down);
  g_test_add ("/edit/labels", Fixture, NULL, set_up, test_labels, tear_down);
  g_test_add ("/edit/splice", Fixture, NULL, set_up, test_splice, tear_down);
  g_test_add ("/edit/limit", Fixture, NULL, set_up, test_limit, tear_down);
  g_test_add_func ("/edit/inherit", test_inherit);
  g_test_add_func ("/edit/regroup", test_regroup);
  return g_test_run ();
}
