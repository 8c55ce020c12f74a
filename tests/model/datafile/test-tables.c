/* CSV and TSV, as people and spreadsheets save them. */
#include "reading.h"
#include "trees.h"

#define CLEAN "f(a, b) => 0.5\ng(a) => -1200"

static void
test_spellings (void)
{
  static const EspTestReading readings[] = {
    { "tree,target\n\"f(a, b)\",0.5\ng(a),-1200\n", CLEAN },
    { "f(a, b)\t0.5\ng(a)\t-1200\n", CLEAN },
    { "0.5,f(a,b)\n-1200,g(a)", CLEAN },
    { "sep=;\r\n TREE ;Target;\r\n;;\r\nf(a, b);0,5;\r\ng(a);−1.200;\r\n", CLEAN },
    { "tree\ttarget\nf(a, b)\t50%\ng(a)\t-1 200\n", CLEAN },
    { ",id,formula,score,notes\n0,7,\"f(a, b)\",.5,\"two\nlines\"\n1,9,g(a),\"-1,200.0\",\n", CLEAN },
    { "Week 3,\n,\ntree,y\n\"f(a, b)\",0.5\ng(a),-1.2e3\n", CLEAN, .note = "begins in line 3" },
    { "tree,y\n\"f(a, b)\",0.5\ntree,y\ng(a),-1200\nTotal,-1199.5\n", CLEAN, .note = "“tree” is skipped" },
    { "tree,y\n\"f(a, b)\",0.5\ng(a),(1200)\n", CLEAN },
    { "tree,y\nf(a),0.5-\ng(a),(2.5)\n", "f(a) => -0.5\ng(a) => -2.5" },
    { "tree,y\n-,°C\n\"f(a, b)\",0.5\ng(a),-1200\n", CLEAN, .note = "Line 2 is skipped as a row of units" },
    { "(p>q);(q&p);1\n(q>p);(p|p);0\n", "(>(p, q), &(q, p)) => 1\n(>(q, p), |(p, p)) => 0",
      .note = "joined under one root" },
    { "tree\nf(a)\n", "f(a)" },
    { "f('a,b',c),yes\ng(a),no\n", "f('a,b', c) => yes\ng(a) => no" },
    { "\"it's\"(a)\tyes\ng(a)\tno\n", "it's(a) => yes\ng(a) => no" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

static void
test_columns (void)
{
  static const EspTestReading readings[] = {
    { "tree,a,b\nf(x),1,2\n", "!t:1:1: the target could be column 2 “a”, 3 “b”" },
    { "tree,a,b\nf(x),1,2\n", "f(x) => 2", { .target_column = "B" } },
    { "tree,a,b\nf(x),1,2\n", "f(x) => 1", { .target_column = "2" } },
    { "tree,a,b\nf(x),1,2\n", "f(x)", { .target_column = "none" } },
    { "tree,a,b\nf(x),1,2\n", "f(x)", { .target_optional = TRUE } },
    { "tree,a,b\nf(x),1,2\n", "!there is no column “c”", { .target_column = "c" } },
    { "(p>q),~(p),1\n", "(>(p, q), ~(p)) => 1", .note = "joined under one root" },
    { "f(a)\tg(a)\n", "(f(a), g(a))", .note = "joined under one root" },
    { "f(a)\tg(a)\n", "f(a) => g(a)", { .target_column = "2" } },
    { "f(a)\tg(a)\t1\n", "(g(a), f(a)) => 1", { .tree_columns = "2,1" } },
    { "a\tyes\nf(b)\tno\ng(b)\tno\n", "a => yes\nf(b) => no\ng(b) => no" },
    { "Formel\tWert\nf(b)\tno\ng(b)\tno\n", "f(b) => no\ng(b) => no", .note = "Line 1 is read as the names" },
    { "name,smiles,bp\nethane,CC,-89\n", "C(C) => -89" },
    { "6\t( ( [MAX 6 ) ] )\n4\t4\n", "(('[MAX', 6), ']') => 6\n4 => 4" },
    { "tree,class\nf(a),x<5\n", "f(a) => x<5" },
    { "tree,y\nf(a),1\ng(a),2\nh(a),3\n", "f(a) => 1\ng(a) => 2", { .max_trees = 2 } },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

static void
test_targets (void)
{
  static const EspTestReading readings[] = {
    { "tree,y\na,Yes\nb,yes\nc,A\nd,a\n", "a => Yes\nb => Yes\nc => A\nd => a",
      .note = "“yes” is read as “Yes”" },
    { "tree,y\na,1.0\nb,NA\nc,\nd,1\n", "a => 1\nb\nc\nd => 1", .note = "“NA” is read as a missing target" },
    { "tree;y\na;1.234\n", "a => 1.234", .note = "decimal point" },
    { "tree,y\na,1.5 kg\nb,2 kg\n", "a => 1.5 kg\nb => 2 kg", .note = "without their unit" },
    { "tree,y\na,1st\nb,2nd\n", "a => 1st\nb => 2nd" },
    { "tree,y\na,'=1+1\n", "a => =1+1" },
    { "tree,y\na,\"1,234\"\n", "!t:2:4: the comma in “1,234” may be" },
    { "tree,y\na,1\nb,#DIV/0!\nc,2\n", "!t:3:3: the target “#DIV/0!” is not a number" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

static void
test_mistakes (void)
{
  static const EspTestReading readings[] = {
    { "y,tree\n1,f(a)\n0,\"g(b,,c)\"\n", "!t:3:8: expected a symbol" },
    { "tree,y\nf(a),1\ng(b,0\nh(a),1\n", "!t:3:2: this “(” is never closed" },
    { "tree,y\nf(a),1,5\n", "!t:2:8: this row has 3 cells" },
    { "tree,y\n,1\n,2\n", "!t:2:1: the tree in column 1 is missing" },
    { "name,tree,y\n\"5 inch,f(a),1\nb,g(a),0\n\"c\",h(a),1\n",
      "!t:2:1: this quotation mark is never closed" },
    { "Compound ID,y,smiles\n\"1,2-Diol(a)\",1,\nb,2,\n", "!the tree in column 3 is missing" },
    { "tree,y,notes\nf(a),1,x\nf(a b),2,y\n", "!(column 1 is read in the format “term”)" },
    { "tree,y\n", "!there is no tree" },
    { "year,spots\n", "!there is no tree" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

#define SERIES "{5} => 7\n{7}({5}) => 2"

static void
test_series (void)
{
  static const EspTestReading readings[] = {
    { "year,spots\n1700,5\n1701,7\n1702,2\n", SERIES, .note = "Column 2 is read as a time series." },
    { "year,spots\n-,-\n1700,5\n1701,7\n1702,2\n", SERIES, .note = "row of units" },
    { "spots,year\n5,1700\n7,1701\n2,1702\n", SERIES, .note = "Column 1" },
    { "year,spots\n1702,2\n1701,7\n1700,5\n", SERIES, .note = "from its last row up" },
    { "date,price\n2003-02-01,2\n2003-01-31,7\n2002-12-24,5\n", SERIES, .note = "from its last row up" },
    { "5\n7\n2\n", "{5} => 7\n{7} => 2", { "series", .window = 1 }, .note = "time series" },
    { "year,spots\n1700,5\n1701,\n1702,2\n", "!t:3:5: a time series needs a number in every row" },
  };
  g_autoptr (EspDataset) falling = esp_test_read ("year,spots\n1704,2\n1702,7\n1700,5\n");

  ESP_TEST_CHECK_READINGS (readings);
  g_assert_cmpfloat (falling->times.start, ==, 1702);
  g_assert_cmpfloat (falling->times.step, ==, 2);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/tables/spellings", test_spellings);
  g_test_add_func ("/tables/columns", test_columns);
  g_test_add_func ("/tables/targets", test_targets);
  g_test_add_func ("/tables/mistakes", test_mistakes);
  g_test_add_func ("/tables/series", test_series);
  return g_test_run ();
}
