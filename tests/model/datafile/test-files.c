/* Files as people have them. Each is read rightly, with a note if that is a guess, or refused with its cause.
 */
#include "reading.h"
#include "trees.h"

static void
test_rows_and_words (void)
{
  static const EspTestReading readings[] = {
    { ",tree,y\n7,f(a),1\n3,g(b),0\n5,f(c),1\n", "f(a) => 1\ng(b) => 0\nf(c) => 1", .file = "t.csv" },
    { "Unnamed: 0,smiles\n0,CCO\n1,CCN\n", "C(C(O))\nC(C(N))", .file = "t.csv" },
    { "\"\",\"tree\"\n\"1\",\"f(a)\"\n\"2\",\"g(b)\"\n", "f(a)\ng(b)", .file = "t.csv",
      .note = "Column 1 is read as row numbers" },
    { "id,tree\n17,f(a)\n4,g(b)\n", "f(a)\ng(b)", .file = "t.csv" },
    { "row,tree\n1,f(a)\n2,g(b)\n", "f(a)\ng(b)", .file = "t.csv" },
    { "tree,sample\nf(a),s1\ng(b),s2\nh(b),s3\nh(c),s4\n", "f(a)\ng(b)\nh(b)\nh(c)", .file = "t.csv",
      .note = "Column 2 is read as names, since they all" },
    { "smiles,compound\nCCO,ethanol\nCC,ethane\n", "C(C(O))\nC(C)", .file = "t.csv",
      .note = "Column 2 is read as names, since they all" },
    { "smiles,chembl\nCCO,CHEMBL545\nCC,CHEMBL135626\nCCC,CHEMBL135416\n", "C(C(O))\nC(C)\nC(C(C))",
      .file = "t.csv", .note = "Column 2 is read as names, since they all" },
    { "tree,note,mood,y\nf(a),sad :(,happy :),0\ng(a,b),x,y,1\n", "f(a) => 0\ng(a, b) => 1",
      .file = "t.csv" },
    { "tree,y,notes\nf(a,b),1\ng(a),0,fine\n", "f(a, b) => 1\ng(a) => 0", .file = "t.csv" },
    { "tree,y\nf(a),01\ng(a),1\nh(a),001\n", "f(a) => 01\ng(a) => 1\nh(a) => 001", .file = "t.csv",
      .note = "The targets are text, such as “01”, and so" },
    { "tree,y\nf(a),1e39\ng(a),1\n", "!:2:6: the number 1e+39 is too large", .file = "t.csv" },
    { "tree,y\n\"[1,[2,3]]\",1\n\"[[4,5],6]\",0\n", "(1, (2, 3)) => 1\n((4, 5), 6) => 0", .file = "t.csv",
      .note = "Lists are read as nodes without labels" },
    { "tree,y\n\"['f', ['a']]\",1\n\"['g', 'b']\",0\n", "f(a) => 1\ng(b) => 0", .file = "t.csv" },
    { "<a><b/></a>\t1\n<a><c/></a>\t0\n", "a(b) => 1\na(c) => 0", .file = "t.tsv" },
    { "[\"f\",[\"a\"]]\t1\n[\"g\",[\"b\"]]\t0\n", "f(a) => 1\ng(b) => 0", .file = "t.tsv" },
    { "name,tree\ng1,\"((a,b),c);\"\ng2,\"(a,(b,c));\"\n", "((a, b), c)\n(a, (b, c))", .file = "t.csv" },
    { "sentence,label\nthe cat sat,1\na dog ran off,0\n", "sat(cat(the)) => 1\noff(ran(dog(a))) => 0",
      .file = "t.csv", .note = "Each text is read as a sequence of words" },
    { "0\t(S (NP a) (VP b))\n1\t(S (NP c) (VP d))\n2\t(S (NP c) (VP e))\n",
      "S(NP(a), VP(b))\nS(NP(c), VP(d))\nS(NP(c), VP(e))", .file = "t.txt",
      .note = "Column 1 is read as row numbers" },
    { "1. f(a)\n2. g(b)\n3. h(c)\n", "f(a)\ng(b)\nh(c)", .file = "t.txt",
      .note = "Column 1 is read as row numbers" },
    { "pos (S (NP a) (VP b))\nneg (S (NP c) (VP d))\n", "S(NP(a), VP(b)) => pos\nS(NP(c), VP(d)) => neg",
      .file = "t.txt", .note = "Column 1 is read as the target" },
    { "(S (NP a) (VP b)) pos\n(S (NP c) (VP d)) neg\n", "S(NP(a), VP(b)) => pos\nS(NP(c), VP(d)) => neg",
      .file = "t.txt", .note = "Column 2 is read as the target" },
    { "f(a, b) yes\ng(a) no\n", "f(a, b) => yes\ng(a) => no", .file = "t.txt",
      .note = "Column 2 is read as the target" },
    { "p & q 1\np | q 0\n", "&(p, q) => 1\n|(p, q) => 0", .file = "t.txt",
      .note = "Column 2 is read as the target" },
    { "tree label\nf(a,b) 1\ng(a) 0\nh(a) 0\n", "f(a, b) => 1\ng(a) => 0\nh(a) => 0", .file = "t.txt" },
    { "gene1 ((a,b),c);\ngene2 (a,(b,c));\n", "((a, b), c)\n(a, (b, c))", .file = "t.txt",
      .note = "Column 1 is read as names, since they all" },
    { "((a,b),c); 0.5\n(a,(b,c)); 0.25\n", "((a, b), c) => 0.5\n(a, (b, c)) => 0.25", .file = "t.txt" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

static void
test_molecules (void)
{
  static const EspTestReading readings[] = {
    { "CCO ethyl alcohol\nCC(=O)O acetic acid\n", "C(C(O))\nC(C('=O', O))", .file = "m.smi",
      .note = "Column 2 is read as names, since they all" },
    { "CCO ethanol 78.4\nCCC propane -42.1\n", "C(C(O)) => 78.4\nC(C(C)) => -42.1", .file = "m.smi",
      .note = "Column 3 is read as the target" },
    { "CCO ethyl alcohol 78.4\nCCC propane -42.1\n", "C(C(O)) => 78.4\nC(C(C)) => -42.1", .file = "m.smi",
      .note = "Column 3 is read as the target" },
    { "smiles name bp\nCCO ethanol 78.4\nCCC propane -42.1\n", "C(C(O)) => 78.4\nC(C(C)) => -42.1",
      .file = "m.smi", .note = "Column 3 “bp” is read as the target" },
    { "CCO compound 1\nCCC compound 2\n", "C(C(O))\nC(C(C))", .file = "m.smi",
      .note = "Column 2 is read as names, since they all" },
    { "CCO 1\nCCC 2\nCCN 3\nCC 4\n", "C(C(O))\nC(C(C))\nC(C(N))\nC(C)", .file = "m.smi",
      .note = "Column 2 is read as row numbers" },
    { "CCO active\nCCC inactive\nCCN active\n", "C(C(O)) => active\nC(C(C)) => inactive\nC(C(N)) => active",
      .file = "m.smi", .note = "Column 2 is read as the target" },
    { "CCO ethanol\nCCC\n", "C(C(O))\nC(C(C))", .file = "m.smi",
      .note = "Column 2 is read as names, since they all" },
    { "# my set\nCCO\tethanol\t78.4\nCCC\tpropane\t-42.1\n", "C(C(O)) => 78.4\nC(C(C)) => -42.1",
      .file = "m.smi" },
    { "CCO,78.4\nCCC,-42.1\n", "C(C(O)) => 78.4\nC(C(C)) => -42.1", .file = "m.smi" },
    { "CCO 78,4\nCCC -42,1\n", "C(C(O)) => 78.4\nC(C(C)) => -42.1", .file = "m.smi",
      .note = "Column 2 is read as the target" },
    { "C[C@H](N)O |&1:1| amino\nCCC propane\n", "C('[C@H]'(N, O))\nC(C(C))", .file = "m.smi",
      .note = "Column 2 is read as names, since they all" },
    { "CCO ethanol\nc1ccccc1 benzene\n", "C(C(O))\nc(1, c(c(c(c(c(1))))))", .file = "m.txt",
      .note = "The first word of each line is read as a" },
    { "ethanol CCO\nbenzene c1ccccc1\n", "C(C(O))\nc(1, c(c(c(c(c(1))))))", .file = "m.smi",
      .note = "Column 1 is read as names, since they all" },
    { "CC\nC()C\n", "!:2:3: expected an atom, but found “)”", .file = "m.smi" },
    { "CC\nCC=\n", "!:2:4: expected an atom, but the line ends here", .file = "m.smi" },
    { "CC\n[Xx]\n", "!:2:3: expected “]” after the atom, but found “x”", .file = "m.smi" },
    { "CC\nC..C\n", "!:2:3: expected an atom, but found “.”", .file = "m.smi" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

/* RDKit and Indigo both refuse each of the first group. At least one of them, or published data, has each of
 * the second. */
static void
test_chemistry (void)
{
  static const EspTestReading readings[] = {
    { "CCO\nCC(C)(C)(C)C\n", "!:2:2: this atom has too many bonds for its element (a valence of 5)",
      .file = "m.smi" },
    { "C(C)(C)(C)(C)C\n", "!:1:1: this atom has too many bonds", .file = "m.txt" },
    { "smiles,y\nCC,1\nC=O=C,2\n", "!:3:3: this atom has too many bonds", .file = "m.csv" },
    { "C=1(C)(C)CC1\n", "!:1:1: this atom has too many bonds", .file = "m.smi" },
    { "CClC\n", "!:1:2: this atom has too many bonds", .file = "m.smi" },
    { "c1cccc1\n", "!cannot alternate in this ring", .file = "m.smi" },
    { "c1cccc1c1cccc1\n", "!cannot alternate in this ring", .file = "m.smi" },
    { "Cn1ccccc1\n", "!cannot alternate in this ring", .file = "m.smi" },
    { "c1ccccc1(C)C\n", "!cannot alternate in this ring", .file = "m.smi" },
    { "c1cccc1\nCO\n", "C(O)", { .skip_bad_rows = TRUE }, "m.smi" },
  };
  static const char *const accepted[] = {
    "c1ccnc1",     "c1cc[nH]c1",    "[cH-]1cccc1",  "c1ccc2cccc2cc1",       "C[n+]1ccccc1",
    "O=n1ccccc1",  "O=c1cccc[nH]1", "CN(=O)=O",     "CN(=O)[O-]",           "OCl(=O)(=O)=O",
    "CO(C)[Mg]Br", "*1cccc1",       "c1#c(C)cccc1", "Cc1c(=O)n(C)n(C)c1=O",
  };

  ESP_TEST_CHECK_READINGS (readings);
  for (gsize i = 0; i < G_N_ELEMENTS (accepted); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (EspBuilder) builder = esp_builder_new ();
      EspCursor cursor = { accepted[i], accepted[i] + strlen (accepted[i]), builder };

      esp_cursor_read_all (&cursor, esp_notations[ESP_NOTATION_SMILES].read, &error);
      g_assert_no_error (error);
    }
}

static void
test_json (void)
{
  static const EspTestReading readings[] = {
    { "[{\"id\":1,\"parent\":null,\"name\":\"animal\"},{\"id\":2,\"parent\":1,\"name\":\"bird\"},{\"id\":3,"
      "\"parent\":1,\"name\":\"fish\"}]\n",
      "animal(bird, fish)", .file = "t.json" },
    { "[{\"id\":\"a\",\"parentId\":null},{\"id\":\"b\",\"parentId\":\"a\"}]\n", "a(b)", .file = "t.json" },
    { "{\"nodes\":[{\"id\":\"a\"},{\"id\":\"b\"},{\"id\":\"c\"}],\"links\":[{\"source\":\"a\",\"target\":"
      "\"b\"},{\"source\":\"a\",\"target\":\"c\"}]}\n",
      "a(b, c)", .file = "t.json" },
    { "{\"type\":\"Program\",\"body\":[{\"type\":\"ExpressionStatement\",\"expression\":{\"type\":"
      "\"BinaryExpression\",\"operator\":\"+\",\"left\":{\"type\":\"Literal\",\"value\":1},\"right\":{"
      "\"type\":\"Identifier\",\"name\":\"x\"}}}]}\n",
      "Program(ExpressionStatement(BinaryExpression(Literal, Identifier)))", .file = "t.json",
      .note = "Each node takes its label from one JSON field, and its other" },
    { "{\"_type\":\"Module\",\"body\":[{\"_type\":\"Expr\",\"value\":{\"_type\":\"Name\",\"id\":\"x\"}}]}\n",
      "Module(Expr(Name))", .file = "t.json",
      .note = "Each node takes its label from one JSON field, and its other" },
    { "[{\"name\":\"a\",\"children\":[{\"name\":\"b\"}]},{\"name\":\"c\"}]\n", "a(b)\nc", .file = "t.json" },
    { "[{\"name\":\"c\"},{\"name\":\"a\",\"children\":[{\"name\":\"b\"}]}]\n", "c\na(b)", .file = "t.json" },
    { "{\"data\":[{\"tree\":\"f(a)\",\"y\":1},{\"tree\":\"g(b)\",\"y\":0}]}\n", "f(a) => 1\ng(b) => 0",
      .file = "t.json", .note = "Column 2 “y” is read as the target" },
    { "{\"root\":{\"name\":\"a\",\"children\":[{\"name\":\"b\"}]}}\n", "a(b)", .file = "t.json" },
    { "{\"value\":5,\"left\":{\"value\":3},\"right\":null}\n", "5(3)", .file = "t.json" },
    { "{\"label\":\"S\",\"children\":[{\"label\":\"NP\",\"children\":[\"we\"]}]}\n", "S(NP(we))",
      .file = "t.json" },
    { "{\"name\":\"app\",\"version\":\"1.0\",\"dependencies\":{\"x\":\"^1\"}}\n",
      "!:1:1: this JSON has no field “tree”", .file = "t.json" },
    { "{\"animal\":{\"bird\":{\"owl\":{}},\"fish\":{}}}\n", "!:1:1: this JSON has no field “tree”",
      .file = "t.json" },
    { "{\"animal\":[\"bird\",\"fish\"],\"bird\":[\"owl\"]}\n", "!:1:1: this JSON has no field “tree”",
      .file = "t.json" },
    { "[\"f(a)\",\"g(b)\"]\n", "f(a)\ng(b)", .file = "t.json",
      .note = "Each item of the outer list is read as a" },
    { "[[\"f\",[\"a\"]],[\"g\",[\"b\"]]]\n", "f(a)\ng(b)", .file = "t.json",
      .note = "Each item of the outer list is read as a" },
    { "[[\"a\",\"b\"],[\"c\",\"d\"]]\n", "((a, b), (c, d))", .file = "t.json",
      .note = "Lists are read as nodes without labels" },
    { "[{\"name\":\"a\",\"children\":[{\"name\":\"b\"}]}\n", "!:1:1: this “[” is never closed",
      .file = "t.json" },
    { "{\"smiles\":\"CCO\",\"logp\":0.5}\n{\"smiles\":\"CCC\",\"logp\":1.5}\n",
      "C(C(O)) => 0.5\nC(C(C)) => 1.5", .file = "t.jsonl", .note = "Column 2 “logp” is read as the target" },
    { "{\"e\":\"1+2\",\"v\":3,\"w\":1}\n{\"e\":\"2*3\",\"v\":6,\"w\":2}\n",
      "+(1, 2) => 3\n*(2, 3) => 6",
      { .tree_columns = "e", .target_column = "v" },
      .file = "t.jsonl" },
    { "{\"tree\":[\"a\"],\"height\":1}\n{\"tree\":[\"b\",[\"c\"]],\"height\":2}\n", "a\nb(c)",
      .file = "t.jsonl", .note = "The trees are read without targets" },
    { "{\"id\":1,\"tree\":{\"name\":\"a\",\"children\":[{\"name\":\"b\"}]},\"label\":\"x\"}\n{\"id\":2,"
      "\"tree\":{\"name\":\"c\"},\"label\":\"y\"}\n",
      "a(b) => x\nc => y", .file = "t.jsonl", .note = "Column 3 “label” is read as the target" },
    { "{\"name\":\"a\",\"children\":[{\"name\":\"b\"}],\"target\":1}\n{\"name\":\"c\",\"target\":0}\n",
      "a(b) => 1\nc => 0", .file = "t.jsonl" },
    { "{\"tree\":[\"a\"],\"target\":\"f(b)\"}\n{\"tree\":[\"b\"],\"target\":\"g(b)\"}\n",
      "a => f(b)\nb => g(b)", .file = "t.jsonl" },
    { "{\"tree\":[\"a\"],\"target\":[\"f\",[\"b\"]]}\n", "a => f(b)", .file = "t.jsonl" },
    { "{\"tree\":[\"a\"],\"target\":[1,0,1]}\n{\"tree\":[\"b\"],\"target\":[0,0,1]}\n",
      "a => (1, 0, 1)\nb => (0, 0, 1)", .file = "t.jsonl",
      .note = "Each target is a list, and is read as a" },
    { "{\"tree\":[\"a\"],\"target\":1}\n{\"tree\":[\"a\"],\"target\":[\"b\"]}\n",
      "!:1:24: this target is not a tree, but the other targets are", .file = "t.jsonl" },
    { "{\"tree\":[\"a\"],\"target\":\"1\"}\n{\"tree\":[\"b\"],\"target\":\"2\"}\n", "a => 1\nb => 2",
      .file = "t.jsonl", .note = "The targets are text, such as “1”, and so" },
    { "{\"tree\":[\"a\"]}\n{\"tree\":[\"a\"\n{\"target\":1}\n{\"tree\":[\"b\"]}\n",
      "a\nb",
      { .skip_bad_rows = TRUE },
      .file = "t.jsonl",
      .note = "2 of 2 trees have no target." },
    { "('add', ('mul', 'x', 2), 'y')\n", "(add, (mul, x, 2), y)", .file = "t.txt" },
    { "[1, [2, 3]]\n[[4], 5]\n", "(1, (2, 3))\n(''(4), 5)", .file = "t.txt",
      .note = "Lists are read as nodes without labels" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

static void
test_edges (void)
{
  static const EspTestReading readings[] = {
    { "parent,child\na,b\nb,c\nc,a\n", "!:4:1: the edge from “c” to “a” closes a cycle, so this is not",
      .file = "t.csv" },
    { "id,parent,name\n1,,a\n2,1E+00,b\nTotal,1,\n", "a(b)", .note = "“Total” is skipped" },
    { "parent,child\na,b\nc,b\n", "!:3:1: “b” is already a child in an earlier line, and in a",
      .file = "t.csv" },
    { "animal,bird\nanimal,fish\nbird,owl\n", "animal(bird(owl), fish)", .file = "t.csv",
      .note = "This is read as an edge list, with the" },
    { "animal bird\nanimal fish\nbird owl\n", "animal(bird(owl), fish)", .file = "t.txt",
      .note = "This is read as an edge list, with the" },
    { "animal -> bird\nanimal -> fish\nbird -> owl\n", "->(animal, bird)\n->(animal, fish)\n->(bird, owl)",
      .file = "t.txt", .note = "Each line is read as an implication" },
    { "source\ttarget\n1\t2\n1\t3\n2\t4\n", "1(2(4), 3)", .file = "t.tsv" },
    { "from,to\nb,a\nc,a\nd,b\n", "a(b(d), c)", .file = "t.csv",
      .note = "The edges are read as leading from each" },
    { "Parent;Child;Length\na;b;0,5\na;c;1\n", "a(b{0.5}, c{1})", .file = "t.csv" },
    { "id,parent_id,label\n1,0,a\n2,1,b\n3,1,c\n", "a(b, c)", .file = "t.csv" },
    { "id,parent,name\n1,,a\n2,9,b\n", "!:3:1: no row has the id “9”", .file = "t.csv" },
    { "id,parent,name\n2,1.0,b\n1,,a\n", "a(b)", .file = "t.csv" },
    { "name,parent\nbird,animal\nanimal,\nowl,bird\n", "animal(bird(owl))", .file = "t.csv" },
    { "tree,id,parent,name,class\n1,1,,a,x\n1,2,1,b,\n2,1,,c,y\n", "a(b) => x\nc => y", .file = "t.csv" },
    { "source,target\nhello,hallo\nhello,servus\ncat,Katze\n",
      "hello => hallo\nhello => servus\ncat => Katze", .file = "t.csv",
      .note = "Each tree is read as a single leaf" },
    { "1 2\n1 3\n2 4\n", "1(2(4), 3)", .file = "t.txt", .note = "This is read as an edge list, with the" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

static void
test_other_files (void)
{
  static const EspTestReading readings[] = {
    { ">seq1\nACGT\n>seq2\nAGGT\n", "!:1:1: this is FASTA", .file = "t.txt" },
    { "[server]\nhost = x\nport = 80\n", "!:1:1: this is a configuration file", .file = "t.txt" },
    { "host = example\nport = 80\nuser = me\n", "=(host, example)\n=(port, 80)\n=(user, me)", .file = "t.txt",
      .note = "Signs such as - / and = are read as the" },
    { "name: x\nage: 3\n", "!:1:1: this is YAML", .file = "t.txt" },
    { "animal:\n  bird:\n    - owl\n", "!:1:1: this is YAML", .file = "t.txt" },
    { "graph {\n a -- b\n}\n", "!:1:1: this is Graphviz DOT", .file = "t.txt" },
    { "@startwbs\n* a\n** b\n@endwbs\n", "!:1:1: this is PlantUML", .file = "t.txt" },
    { "init─┬─cron\n     └─sshd───bash\n", "!:1:1: this is the output of pstree", .file = "t.txt" },
    { "init-+-cron\n     `-sshd---bash\n", "!:1:1: this is the output of pstree", .file = "t.txt" },
    { "init\n  ├─cron -f\n  └─sshd\n      └─bash\n", "init('cron -f', sshd(bash))", .file = "t.txt" },
    { "((..((...))..))\n(((....)))...\n", "!:1:1: this is RNA", .file = "t.txt" },
    { "GGGAAACCC\n(((...))) ( -1.20)\n", "!:1:1: this is RNA", .file = "t.txt" },
    { "((a<color = 5>,b<c),d)<tabs = on, x = 1>;\n", "((a, 'b<c'), d)", .file = "t.nwk" },
    { "apple\npear\n", "apple\npear", .file = "t.txt", .note = "Each tree is read as a single leaf" },
    { "def f(x):\n    return x + 1\n", "'def f(x):'('return x + 1')", .file = "t.txt",
      .note = "This is read as an outline, in which an" },
    { "# Title\n\nSome words in a paragraph.\n\nMore words here too.\n",
      "'paragraph.'(a(in(words(Some))))\n'too.'(here(words(More)))", .file = "t.md",
      .note = "Each text is read as a sequence of words" },
    { "2020-01-01\n2020-01-02\n", "-(-(2020, 01), 01)\n-(-(2020, 01), 02)", .file = "t.txt",
      .note = "Signs such as - / and = are read as the" },
    { "<html><body><p>a<br>b</p></body></html>\n",
      "!:1:1: not valid XML: Opening and ending tag mismatch: br line", .file = "t.html" },
    { "<?xml version=\"1.0\"?>\n<graphml><graph><node id=\"a\"/><edge source=\"a\" "
      "target=\"b\"/></graph></graphml>\n",
      "!:1:1: this is GraphML", .file = "t.graphml" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

static void
test_formats (void)
{
  static const EspTestReading readings[] = {
    { "My parses:\n(S (A x) y)\n(S z w)\n", "S(A(x), y)\nS(z, w)", { .skip_bad_rows = TRUE } },
    { "1\tOwls\towl\tN\tN\t_\t2\tSBJ\t_\t_\n2\thunt\thunt\tV\tV\t_\t0\tROOT\t_\t_\n", "hunt(Owls)",
      .file = "t.txt" },
    { "# mood = glad\n1\tOwls\towl\tN\tN\t_\t2\tnsubj\t_\t_\n2\thunt\thunt\tV\tV\t_\t0\troot\t_\t_\n",
      "V(N) => glad",
      { .tree_columns = "upos", .target_column = "mood" },
      .file = "t.conllu" },
    { "1\tOwls\towl\tN\tN\t_\t2\tnsubj\t_\t_\n2\thunt\thunt\tV\tV\t_\t0\troot\t_\t_\n",
      "hunt(owl) => V",
      { .node_label = "lemma", .target_column = "upos" },
      .file = "t.conllu" },
    { "1\tOwls\towl\tN\tN\t_\t2\tnsubj\t_\t_\n2\thunt\thunt\tV\tV\t_\t1\troot\t_\t_\n",
      "!:2:1: this word’s head closes a cycle, so the sentence is not", .file = "t.conllu" },
    { "EU NNP B-NP B-ORG\nrejects VBZ B-VP O\n",
      "!:1:1: this line has 4 columns, but a dependency tree needs", .file = "t.conll" },
    { "#NEXUS\nbegin taxa; taxlabels a 'b c' d; end;\nBEGIN TREES; TREE * 'my tree' = (1,(2,3)); END;\n",
      "(a, ('b c', d))", .file = "t.nex" },
    { "#NEXUS\nbegin data; matrix a ACGT; end;\n",
      "!:1:1: this NEXUS file has no TREE command, so it holds no tree", .file = "t.nex" },
    { "((a_b:1,'c_d':1)95:1,e);\n", "({1}(a_b{1}, c_d{1}), e)", .file = "t.nwk",
      .note = "Numbers at inner nodes are read as support" },
    { "<a x=\"1\"><b>one two</b>tail</a>\n", "a(b('one two'), tail)", .file = "t.xml",
      .note = "Nodes are named by their elements, and" },
    { "<a><b></a>\n", "!:1:1: not valid XML: Opening and ending tag mismatch: b line", .file = "t.xml" },
    { "<a/>\n<b><c/></b>\n", "a\nb(c)", .file = "t.xml" },
    { "<!DOCTYPE a [<!ENTITY e SYSTEM \"secret.txt\">]>\n<a>&e;</a>\n", "a('&e;')", .file = "t.xml" },
    { "% c\ninclude('Axioms/x.ax').\ncnf(c1,axiom,( p(X) | ~ q(X,a) | X != b )).\nfof(f,conjecture, ? [X,Y] "
      ": (p(X) <=> ~ q(Y))).\n",
      "cnf(c1, axiom, |(|(p(X), ~(q(X, a))), !=(X, b)))\nfof(f, conjecture, ?(X, Y, <=>(p(X), ~(q(Y)))))",
      .file = "t.p", .note = "Files named by include(…) are not" },
    { "% c\napp([],L,L).\napp([H|T],L,[H|R]) :-\n  app(T,L,R), X is 1+2*3, \\+ p.\n",
      "app('[]', L, L)\n':-'(app('[|]'(H, T), L, '[|]'(H, R)), ','(app(T, L, R), ','(is(X, +(1, *(2, 3))), "
      "'\\\\+'(p))))",
      .file = "t.pl" },
    { "parent(a,b).\nanc(X,Y) :- parent(X,Y).\n", "parent(a, b)\n':-'(anc(X, Y), parent(X, Y))",
      .file = "t.txt" },
    { "#!/usr/bin/perl\nprint \"x\";\n", "!:1:1: this is a program’s source code", .file = "t.pl" },
    { "(defun f (x) (* x x))\n((a b) c)\n'(1 2)\n", "defun(f, x, *(x, x))\n(a(b), c)\nquote(1(2))",
      .file = "t.lisp" },
    { "(define (f x) \"a (b\" x) ; c\n", "define(f(x), 'a (b', x)", .file = "t.txt" },
    { "\\documentclass{a}\n\\begin{document}\nText [x].\n\\Tree [.S [.NP a ].NP \\qroof{b c}.VP "
      "]\n\\end{document}\n",
      "S(NP(a), VP('b c'))", .file = "t.tex" },
    { "\\begin{forest} for tree={s sep=1}\n[S, name=x [{a, b}] [$x_1$]]\n\\end{forest}\n", "S('a, b', $x_1$)",
      .file = "t.tex" },
    { "1 a\n1.1 b\n1.2 c\n2 d\n", "a(b, c)\nd", .file = "t.txt" },
    { "# a\n## b\n### c\n## d\n", "a(b(c), d)", .file = "t.md" },
    { ".\n|-- a\n|   `-- b\n`-- c\n\n1 directory, 2 files\n", "'.'(a(b), c)", .file = "t.txt" },
    { "a\n    b\n  c\n", "!:3:1: this line’s indentation matches none of the lines above it",
      .file = "t.txt" },
    { "a,,\n,b,\n,,c\n,d,\n", "a(b(c), d)", .file = "t.csv",
      .note = "This is read as an outline, in which an" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

/* Each is close to a file that means something else. */
static void
test_near_misses (void)
{
  static const EspTestReading readings[] = {
    { "tree,SampleID\nf(a),17\ng(b),18\n", "f(a)\ng(b)", .file = "t.csv" },
    { "tree,number\nf(a),1\ng(b),2\nh(a),3\n", "f(a)\ng(b)\nh(a)", .file = "t.csv",
      .note = "Column 2 is read as row numbers" },
    { "species,tree\nash,f(a)\nelm,g(b)\noak,h(c)\n", "f(a)\ng(b)\nh(c)", .file = "t.csv",
      .note = "Column 1 is read as names, since they all" },
    { "101\t(S (NP a) (VP b))\n102\t(S (NP c) (VP d))\n103\t(S (NP c) (VP e))\n",
      "S(NP(a), VP(b))\nS(NP(c), VP(d))\nS(NP(c), VP(e))", .file = "t.tsv",
      .note = "Column 1 is read as row numbers" },
    { "1: (S (NP a) (VP b))\n2: (S (NP c) (VP d))\n", "S(NP(a), VP(b))\nS(NP(c), VP(d))", .file = "t.txt",
      .note = "Column 1 is read as names, since they all" },
    { "f(a,b) 0.5\ng(a) -1.5\n", "f(a, b) => 0.5\ng(a) => -1.5", .file = "t.txt",
      .note = "Column 2 is read as the target" },
    { "f(a,b) -1\ng(a) 1\n", "f(a, b) => -1\ng(a) => 1", .file = "t.txt",
      .note = "Column 2 is read as the target" },
    { "f(a,b) -1\ng(a) -2\n", "f(a, b) => -1\ng(a) => -2", .file = "t.txt",
      .note = "Column 2 is read as the target" },
    { "-1 f(a,b)\n1 g(a)\n", "f(a, b) => -1\ng(a) => 1", .file = "t.txt",
      .note = "Column 1 is read as the target" },
    { "tree,class\nf(a),007\ng(a),010\n", "f(a) => 007\ng(a) => 010", .file = "t.csv",
      .note = "The targets are text, such as “007”, and so" },
    { "{\"parse\":\"(S (A a) b)\",\"sentence\":\"a b\",\"gold_label\":\"neutral\"}\n{\"parse\":\"(S (A c) "
      "b)\",\"sentence\":\"c b\",\"gold_label\":\"entailment\"}\n",
      "S(A(a), b) => neutral\nS(A(c), b) => entailment", .file = "t.jsonl",
      .note = "Column 3 “gold_label” is read as the target" },
    { "{\"name\":\"r\",\"nodes\":[{\"name\":\"a\"},{\"name\":\"b\",\"nodes\":[{\"name\":\"c\"}]}]}\n",
      "r(a, b(c))", .file = "t.json" },
    { "{\"text\":\"r\",\"items\":[{\"text\":\"a\"},{\"text\":\"b\"}]}\n", "r(a, b)", .file = "t.json" },
    { "CCO\tethanol\nCCN ethylamine\n", "C(C(O))\nC(C(N))", .file = "m.smi",
      .note = "Column 2 is read as names, since they all" },
    { "canonical_smiles\nCCO\nCCC\n", "C(C(O))\nC(C(C))", .file = "m.smi" },
    { "root\n  a, b\n  c (d)\n", "root('a, b', 'c (d)')", .file = "t.txt",
      .note = "This is read as an outline, in which an" },
    { "from,to\na,b\n", "a(b)", .file = "t.csv" },
    { "---\n- a\n- b\n", "!:1:1: this is YAML", .file = "t.txt" },
    { "DEBUG=1\nPATH=/usr/bin\nNAME=\"x y\"\n", "!:1:1: this is a configuration file", .file = "t.txt" },
    { "root\n  a\n  c (d)\n", "root(a, 'c (d)')", .file = "t.txt",
      .note = "This is read as an outline, in which an" },
    { "f(a) - 1\ng(b) + 2\n", "-(f(a), 1)\n+(g(b), 2)", .file = "t.txt" },
    { "f(a) and 1\n(p or q) or 0\n", "and(f(a), 1)\nor(or(p, q), 0)", .file = "t.txt" },
    { "CC=O\nCCC=C\n", "C(C('=O'))\nC(C(C('=C')))", .file = "t.smi" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

/* Tables as pandas, R, Excel and NetworkX write them. */
static void
test_exported_tables (void)
{
  static const char two[] = "f(a, b) => 1\ng(a) => 0", edges[] = "r(a{0.5}(c{2}), b{1})";
  static const char target[] = "is read as the target", edge_list[] = "This is read as an edge list";
  static const EspTestReading readings[] = {
    { "tree|label\nf(a, b)|1\ng(a)|0\n", two, .file = "t.csv" },
    { "| x | y |\n|:--|--:|\n| f(a, b) | 1 |\n| g(a) | 0 |\n", two, .file = "t.md" },
    { "sep=|\na|b\nf(a, b)|1\ng(a)|0\n", two, .file = "t.csv" },
    { "label,tree,\n1,\"f(a, b)\",0\n0,g(a),1\n", two, .file = "t.csv" },
    { "p|q\nq|r\n", "|(p, q)\n|(q, r)", .file = "t.txt" },
    { "tree label\n\"f(a, b)\" 1\ng(a) 0\n", two, .file = "t.txt" },
    { "tree\ty\t\n1\tf(a, b)\t1\t\n2\tg(a)\t0\t\n", two, .file = "t.tsv" },
    { "tree\ty\n1\tf(a, b)\t\n2\tg(a)\t0\n", "f(a, b)\ng(a) => 0", .file = "t.tsv", .note = "no target" },
    { "\"tree\" \"y\"\n\"1\" \"f(a, b)\" 1\n\"2\" \"g(a)\" 0\n", two, .file = "t.txt" },
    { "tree\ty\nfirst\tf(a, b)\t1\nsecond\tg(a)\t0\n", two, .file = "t.tsv" },
    { "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n", "a(b(c))", .file = "t.txt" },
    { "smiles,y\nCO,1.5\nCC,#DIV/0!\nCN,#N/A\nC,2\n", "!:3:4: the target “#DIV/0!” is not a number",
      .file = "t.csv" },
    { "{\"tree\":{\"0\":\"f(a, b)\",\"1\":\"g(a)\"},\"label\":{\"0\":1,\"1\":0}}", two, .note = target },
    { "{\"tree\":[\"f(a, b)\",\"g(a)\"],\"label\":[1,0]}", two, .note = target },
    { "{\"0\":{\"tree\":\"f(a, b)\",\"y\":1},\"1\":{\"tree\":\"g(a)\",\"y\":0}}", two, .note = target },
    { "{\"columns\":[\"tree\",\"y\"],\"index\":[0,1],\"data\":[[\"f(a, b)\",1],[\"g(a)\",0]]}", two,
      .note = target },
    { "{\"tree\":[\"f\",\"a\"],\"target\":[\"g\",\"b\"]}", "f(a) => g(b)" },
    { "Sr. No.,tree\n1,f(a)\n4,g(a)\n", "f(a)\ng(a)", .file = "t.csv" },
    { "tree,__index_level_0__\nf(a),7\ng(a),2\n", "f(a)\ng(a)", .file = "t.csv" },
    { "X,tree\n1,f(a)\n4,g(a)\n", "f(a)\ng(a)", .file = "t.csv", .note = "Column 1 is read as row numbers" },
    { "tree,ref\nf(a),7\ng(a),2\nh(a),9\nk(a),4\n", "f(a) => 7\ng(a) => 2\nh(a) => 9\nk(a) => 4",
      .file = "t.csv", .note = target },
    { "cat_id,cat_name,parent_cat_id\n1,A,NULL\n2,B,1\n3,C,1\n", "A(B, C)", .file = "t.csv" },
    { "Person,Supervisor\nAl,\nBo,Al\nCy,Bo\n", "Al(Bo(Cy))", .file = "t.csv" },
    { "ids,labels,parents\nr,R,\na,A,r\n", "R(A)", .file = "t.csv" },
    { "# FromNodeId\tToNodeId\n0\t1\n0\t2\n1\t3\n", "0(1(3), 2)" },
    { "a b\nb c\nc a\n", "!:3:1: the edge from “c” to “a” closes a cycle" },
    { "a b\na c\nb d\nc d\n", "!:4:1: “d” is already a child" },
    { "__label__p a good film\n__label__n a bad film\n",
      "film(good(a)) => __label__p\nfilm(bad(a)) => __label__n", .note = target },
    { "r a 0.5\nr b 1\na c 2\n", edges, .note = edge_list },
    { "r a {'weight': 0.5}\nr b {'weight': 1}\na c {'weight': 2, 'k': 1}\n", edges, .note = edge_list },
    { "r a {}\nr b {}\na c {}\n", "r(a(c), b)", .note = edge_list },
    { "parent,node,branch.length,label\n3,1,0.5,x\n3,2,1,y\n3,3,NA,NA\n", "3(x{0.5}, y{1})",
      .file = "t.csv" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

/* Trees as parsers, provers and other programs print them. */
static void
test_printed_trees (void)
{
  static const char support[] = "read as support values";
  static const EspTestReading readings[] = {
    { "Module(body=[Expr(value=Call(func=Name(id='f'), args=[Constant(value=\"it's\", kind=None)]))])\n",
      "Module(Expr(Call(Name(f), Constant(it's))))" },
    { "Module(\n  body=[\n    Pass()],\n  type_ignores=[])\nModule(body=[Break()])\n",
      "Module(Pass)\nModule(Break)" },
    { "Expression(body=Name(id='x'))\n", "Expression(Name(x))", .note = "a dump from Python" },
    { "Module(body=[Pass())\n", "!:1:20: expected “]”" },
    { "Tree('S', [Tree('NP', [('we', 'PRP')]), 'nap'])\n", "S(NP(we, PRP), nap)" },
    { "(call [0, 0] - [0, 3]\n  function: (identifier [0, 0] - [0, 1]))\n", "call(identifier)" },
    { "(module (assignment left: (identifier) right: (integer)))\n",
      "module(assignment(identifier, integer))" },
    { "# ::id 1\n(w / want\n   :ARG0 (b / boy :name \"Al\")\n   :ARG1 b)\n", "want(boy(Al), b)" },
    { "[{\"type\":\"M\",\"children\":[1,3]},{\"type\":\"A\",\"children\":[2]},{\"type\":\"N\"},{\"type\":"
      "\"P\"}]\n",
      "M(A(N), P)" },
    { "{\"a\": {\"children\": [\"b\", {\"c\": {\"children\": [\"d\"]}}]}}", "a(b, c(d))" },
    { "[{\"type\":\"directory\",\"name\":\"r\",\"contents\":[{\"type\":\"file\",\"name\":\"a\"}]},\n"
      "{\"type\":\"report\",\"directories\":0,\"files\":1}]\n",
      "r(a)", .note = "--node-label" },
    { "Folder PATH listing\nVolume serial number is 1-A\nC:.\n│   a\n│\n├───d\n│       b\n│\n└───s\n    "
      "└───l\n",
      "'C:.'(a, d(b), s(l))" },
    { "# global.columns = ID FORM HEAD DEPREL\n1\twe\t2\tnsubj\n2\tnap\t0\troot\n", "nap(we)" },
    { "1\twe\twe\tPRP\tO\t2\tnsubj\n2\tnap\tnap\tVB\tO\t0\tROOT\n", "nap(we)" },
    { "1\twe\t_\t_\tP\tP\t_\t_\t2\t2\tSBJ\tSBJ\t_\t_\n2\tnap\t_\t_\tV\tV\t_\t_\t0\t0\tROOT\tROOT\t_\t_\n",
      "nap(we)" },
    { "2.5\tCD\t2\nfell\tVB\t0\n\nwe\tPRP\t2\nnap\tVB\t0\n", "fell(2.5)\nnap(we)" },
    { "((a,b)/87,c);\n", "((a, b), c)", .note = support },
    { "((a,b)'[q1=0.9;pp1=1.0]',c);\n", "((a, b), c)", .note = support },
    { ":- op(700, xfy, to).\na to b to c.\n", "':-'(op(700, xfy, to))\nto(a, to(b, c))", .file = "t.pl" },
    { "{\"name\":\"r\",\"subtopics\":[{\"name\":\"a\"}]}", "r(a)" },
    { "{\"name\":\"r\",\"parts\":[{\"name\":\"a\",\"parts\":[]}]}", "r(a)" },
    { "{\"messages\":[{\"role\":\"user\",\"content\":\"hi\"}]}\n{\"messages\":[]}\n",
      "!a tree begins with its label" },
    { "I.\tr\n\tA.\ta\n\t\to\tb\n\tB.\tc\n", "r(a(b), c)" },
    { "Animals > Birds > Owl\nAnimals > Fish\n", "!this is a list of paths" },
    { "name: r\nchildren:\n- name: a\n", "!this is YAML" },
    { "title = \"x\"\nport = 80\n", "!this is a configuration file" },
    { "[C][C][O]\n[C][=C][Branch1][C][O][N]\n", "!this is SELFIES" },
    { "$RXN\n\n\n\n  1  1\n$MOL\n", "!this is RXN" },
    { "nsubj(nap-2, we-1)\nroot(ROOT-0, nap-2)\n", "!have the parser write CoNLL-U" },
    { "numpy==1.24\npandas>=2.0\nscipy\n", "!this is a configuration file" },
    { "c two clauses\np cnf 3 2\n1 -3 0\n2 3 0\n", "!this is DIMACS" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/files/rows-and-words", test_rows_and_words);
  g_test_add_func ("/files/molecules", test_molecules);
  g_test_add_func ("/files/chemistry", test_chemistry);
  g_test_add_func ("/files/json", test_json);
  g_test_add_func ("/files/edges", test_edges);
  g_test_add_func ("/files/other-files", test_other_files);
  g_test_add_func ("/files/formats", test_formats);
  g_test_add_func ("/files/near-misses", test_near_misses);
  g_test_add_func ("/files/exported-tables", test_exported_tables);
  g_test_add_func ("/files/printed-trees", test_printed_trees);
  return g_test_run ();
}
