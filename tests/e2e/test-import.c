/* Files as people have them in the import dialog, and trees typed as a project's data were written. */
#include "canvas.h"
#include "driver.h"
#include "shell/window.h"
#include "term-entry.h"
#include "tree/word-order.h"
#include "trees.h"

static EspWindow *
open_file (const char *name, const char *text)
{
  EspWindow *window = esp_drive_open ();
  g_autofree char *path = esp_test_file (name, text);

  esp_window_open_file (window, path);
  return window;
}

static const EspDataset *
take_trees (EspWindow *window)
{
  esp_drive_press ("Take the trees as they are shown");
  return esp_session_get_data (esp_window_get_session (window))->sets[ESP_TRAIN];
}

static void
retype (const char *hint, const char *text)
{
  esp_drive_press (hint);
  esp_drive_keys ("ctrl+a");
  esp_drive_type (text);
}

static void
test_molecules (void)
{
  EspWindow *window = open_file ("m.csv", "smiles,y,z\nCC,1.5,7\nC),3.5,8\nCO,2.5,\n");

  esp_drive_find ("Line 3: expected an atom, but found “)” (column 1 is read in the format “smiles”).");
  esp_drive_press ("Skip Bad Rows");
  esp_drive_find ("SMILES: 2 trees up to height 2, with 2 different numbers as targets");
  esp_drive_pick (esp_drive_find ("What column 3 holds"), "Target");
  esp_drive_find ("SMILES: 2 trees up to height 2, with 1 number as target");
  esp_drive_pick (esp_drive_find ("What column 2 holds"), "Target");
  esp_drive_find ("SMILES: 2 trees up to height 2, with 2 targets");
  esp_test_assert_trees (take_trees (window), "C(C) => 1.5\t7\nC(O) => 2.5\t");

  retype ("Type a molecule in SMILES, such as CCO", "CCO");
  esp_test_assert_trees (esp_session_get_tree (esp_window_get_session (window)), "C(C(O))");
  esp_drive_close (window);
}

static void
test_node_label (void)
{
  EspWindow *window = open_file ("t.xml", "<a id='x'><b id='y'/></a>\n");

  esp_drive_pick (esp_drive_find ("What names the nodes"), "id");
  esp_test_assert_trees (take_trees (window), "x(y)");
  esp_drive_close (window);
}

static void
test_sentence (void)
{
  EspWindow *window = open_file (
      "s.txt", "(3 (2 (2 the) (2 film)) (3 (2 is) (3 good)))\n(1 (2 (2 a) (2 b)) (1 (2 is) (1 bad)))\n");
  EspSession *session = esp_window_get_session (window);

  take_trees (window);
  retype ("Type a sentence, or a tree with its brackets", "the film is bad");
  esp_drive_find ("The shape of this tree is a guess; the pencil lets you drag it into shape.");
  esp_test_assert_trees (esp_session_get_tree (session), "((the, film), (is, bad))");

  esp_drive_press ("Reshape this tree by dragging its nodes");
  esp_drive_find ("Show this tree to the network, and close (Ctrl+Enter)");

  EspCanvas *canvas = esp_drive_find_type (ESP_TYPE_CANVAS);
  esp_drive_drag (GTK_WIDGET (canvas), esp_drive_locate (canvas, (EspRef){ ESP_REF_NODE, 1 }),
                  esp_drive_locate (canvas, (EspRef){ ESP_REF_NODE, 5 }));
  esp_drive_shoot ("reshape");
  esp_drive_press ("Apply");
  esp_test_assert_trees (esp_session_get_tree (session), "(the, (film, (is, bad)))");
  esp_drive_find ("This tree is higher than any in training: 4, where the most was 3.");
  esp_drive_close (window);
}

static void
test_word_order (void)
{
  EspWindow *window = open_file ("s.conllu", "1\twe\t_\t_\t_\t_\t2\tnsubj\t_\t_\n"
                                             "2\tsaw\t_\t_\t_\t_\t0\troot\t_\t_\n"
                                             "3\tit\t_\t_\t_\t_\t2\tobj\t_\t_\n");
  EspSession *session = esp_window_get_session (window);

  take_trees (window);
  retype ("Type a sentence, or a tree with its brackets", "it saw we");
  esp_test_assert_trees (esp_session_get_tree (session), "saw(it, we)");
  esp_drive_shoot ("word-order");

  const EspTree tree = esp_dataset_get_tree (esp_session_get_tree (session), 0);
  g_autofree char *order = esp_word_order_write (&tree);
  g_assert_cmpstr (order, ==, "1,3,2");
  esp_drive_close (window);
}

/* Returns: (transfer full): a folder with two files of trees and a README. */
static char *
write_folder (void)
{
  char *folder = esp_test_file ("corpus", NULL);

  g_mkdir_with_parents (folder, 0700);
  g_free (esp_test_file ("corpus/b.txt", "g(b)\n"));
  g_free (esp_test_file ("corpus/a.txt", "f(a, b)\n"));
  g_free (esp_test_file ("corpus/README.md", "# Two trees\n"));
  return folder;
}

static void
test_several_files (void)
{
  EspWindow *window = esp_drive_open ();
  g_autofree char *folder = write_folder ();
  g_autofree char *uri = g_filename_to_uri (folder, NULL, NULL);
  char *list = g_strdup_printf ("%s/b.txt\r\n%s/README.md\r\n%s/a.txt\r\n", uri, uri, uri);
  g_autoptr (GBytes) bytes = g_bytes_new_take (list, strlen (list));
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes ("text/uri-list", bytes);

  esp_drive_drop (content, "Take the trees as they are shown");
  esp_drive_find ("These files hold no data, and are skipped: README.md.");
  esp_drive_shoot ("several-files");
  esp_test_assert_trees (take_trees (window), "f(a, b)\ng(b)");
  esp_drive_close (window);
}

static void
test_folder (void)
{
  EspWindow *window = esp_drive_open ();
  g_autofree char *folder = write_folder ();

  gtk_widget_activate_action (GTK_WIDGET (window), "win.open-folder", NULL);
  esp_drive_choose_file (folder);
  esp_drive_find ("These files hold no data, and are skipped: README.md.");
  esp_drive_shoot ("folder");
  esp_test_assert_trees (take_trees (window), "f(a, b)\ng(b)");
  esp_drive_close (window);
}

int
main (int argc, char **argv)
{
  esp_drive_init (&argc, &argv);
  g_test_add_func ("/import/molecules", test_molecules);
  g_test_add_func ("/import/node-label", test_node_label);
  g_test_add_func ("/import/sentence", test_sentence);
  g_test_add_func ("/import/word-order", test_word_order);
  g_test_add_func ("/import/several-files", test_several_files);
  g_test_add_func ("/import/folder", test_folder);
  return g_test_run ();
}
