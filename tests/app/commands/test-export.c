/* Other people's programs read the files: Poppler, librsvg, libxml2, ImageMagick and pdfLaTeX. */
#include <string.h>

#include "trees.h"

#define HOSTILE "'a<b&c'('50%_{x}', '$\\\\input', '#~^|\"', '--->', '2x3', ']]>')"

static const char *const hostile[] = { "a<b&c", "50%_{x}", "$\\input", "#~^|\"", "--->", "2x3", "]]>" };

#define RUN(...) g_free (esp_test_shell (__VA_ARGS__))
#define EXPORT "\"$ESPALIER\" export "
#define PDFLATEX "pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape "

/* So that leaks.supp can tell Cairo's leak. */
#define WITH_FULL_STACKS "ASAN_OPTIONS=fast_unwind_on_malloc=0 "

static double
measure (const char *line)
{
  g_autofree char *output = esp_test_shell ("%s", line);

  g_assert_true (g_ascii_isdigit (*output));
  return g_ascii_strtod (output, NULL);
}

static void
assert_refused (const char *arguments, int status, const char *cause)
{
  g_auto (EspTestOutput) output = esp_test_run (NULL, "export %s", arguments);

  if (strstr (output.err, cause) == NULL)
    g_error ("export %s said: %s", arguments, output.err);
  g_assert_cmpint (output.status, ==, status);
}

static void
make_project (void)
{
  RUN ("\"$ESPALIER\" generate boolean --count 40 --max-height 3 >data.tsv;"
       "\"$ESPALIER\" train data.tsv -o net.espalier --dim 3 --epochs 4 --threads 1");
}

static void
test_literal_labels (void)
{
  g_free (esp_test_file ("data.txt", HOSTILE "\n"));
  RUN ("for f in a.pdf a.svg b.tex; do " EXPORT "data.txt --format term -o $f; done;" PDFLATEX "b.tex");

  g_autofree char *pdf = esp_test_shell ("pdftotext -raw a.pdf -"),
                  *tex = esp_test_shell ("pdftotext -raw b.pdf -");
  g_autofree char *svg = esp_test_shell ("xmllint --xpath 'string(//*[@id=\"nodes\"])' a.svg");
  for (gsize i = 0; i < G_N_ELEMENTS (hostile); i++)
    if (strstr (pdf, hostile[i]) == NULL || strstr (tex, hostile[i]) == NULL
        || strstr (svg, hostile[i]) == NULL)
      g_error ("%s is missing from PDF:\n%s\nTikZ:\n%s\nor SVG:\n%s", hostile[i], pdf, tex, svg);
}

/* The four are laid out alike, so they look alike when blurred; a label that was lost or moved would show. */
static void
test_formats_agree (void)
{
  make_project ();
  RUN ("for f in a.pdf a.svg a.png b.tex; do " EXPORT
       "net.espalier --view unfolded --tree 'and(1, not(0))' --width 50.8 --height 76.2 --dpi 200 -o $f; "
       "done;" PDFLATEX "b.tex; pdftoppm -r 200 -png -singlefile a.pdf pdf; pdftoppm -r 200 -png -singlefile "
       "b.pdf tex; rsvg-convert -d 200 -p 200 -o svg.png a.svg");
  esp_test_assert_prints ("identify -format '%wx%h ' a.png pdf.png svg.png tex.png",
                          "400x600 400x600 400x600 400x600");
  esp_test_assert_prints ("identify -units PixelsPerInch -format '%[fx:round(resolution.x)]' a.png", "200");
  esp_test_assert_prints ("pdfinfo b.pdf | grep -c '^Pages: *1$'", "1");
  for (const char *const *name = (const char *const[]){ "pdf", "svg", "tex", NULL }; *name != NULL; name++)
    {
      g_autofree char *line = g_strdup_printf ("convert a.png %s.png -alpha off -scale 5%% -compose "
                                               "difference -composite -format '%%[fx:maxima]' info:",
                                               *name);

      g_assert_cmpfloat (measure (line), <, g_str_equal (*name, "tex") ? 0.16 : 0.06);
    }
}

/* The character 口 is a square ring. The box for a missing glyph has digits in it. */
static void
test_chinese (void)
{
  g_free (esp_test_file ("data.txt", "树(你好, 世界)\n口\n"));
  RUN ("for f in a.pdf a.svg; do " WITH_FULL_STACKS EXPORT "data.txt -o $f; done");
  esp_test_assert_prints ("pdftotext -raw a.pdf - | tr -d ' \\n\\f' | grep -o '树\\|你好\\|世界' | wc -l",
                          "3");
  esp_test_assert_prints ("xmllint --xpath 'count(//*[text()=\"你好\"])' a.svg", "1");
  RUN ("for f in a.pdf a.svg a.png b.tex; do " WITH_FULL_STACKS EXPORT
       "data.txt --index 2 --type-size 80 --dpi 72 -o $f; done;" PDFLATEX
       "b.tex; pdftoppm -r 72 -png -singlefile a.pdf pdf; pdftoppm -r 72 -png -singlefile b.pdf tex; "
       "rsvg-convert -d 72 -p 72 -o svg.png a.svg");
  esp_test_assert_prints (
      "for f in a pdf svg tex; do convert $f.png -gravity center -crop 90x90+0+0 +repage "
      "-threshold 50% -trim +repage"
      " -format '%[fx:w>50] ' -write info: -crop 50%x50%+0+0 -format '%[fx:minima] ' info:; done",
      "1 1 1 1 1 1 1 1");
}

static void
test_german (void)
{
  make_project ();
  RUN ("localedef -i de_DE -f UTF-8 \"$PWD/de_DE.UTF-8\"");
  esp_test_assert_prints ("LOCPATH=$PWD LC_ALL=de_DE.UTF-8 /usr/bin/printf %.1f 1", "1,0");
  RUN ("for view in unfolded curve; do for f in pdf svg tex; do"
       "  set -- net.espalier --view $view --width 84.5 --type-size 7.5;"
       "  LC_ALL=C " EXPORT "\"$@\" -o c.$f; LOCPATH=$PWD LC_ALL=de_DE.UTF-8 LANGUAGE=en " EXPORT
       "\"$@\" -o de.$f; cmp c.$f de.$f;"
       "done; done");
}

static void
test_sizes (void)
{
  make_project ();
  RUN (EXPORT "data.tsv --tree 'f(a, b)' --preset column -o a.svg;" EXPORT
              "net.espalier --view curve --preset slide -o a.png;" EXPORT
              "net.espalier --view curve --width 127 -o a.pdf;" EXPORT
              "data.tsv --tree 'f(a, b)' --tight --dpi 300 -o tight.png");
  esp_test_assert_prints ("xmllint --xpath 'concat(/*/@width, \" \", //*[text()=\"f\"]/@font-size)' a.svg",
                          "84mm 8");
  esp_test_assert_prints ("identify -format %wx%h a.png", "1920x1080");
  esp_test_assert_prints ("pdfinfo a.pdf | grep -c '^Page size: *360 x'", "1");
  g_assert_cmpfloat (measure ("convert tight.png -trim -format '%[fx:page.width-w+page.height-h]' info:"), <=,
                     8);
  assert_refused ("net.espalier --view unfolded --width 10 --type-size 12 -o a.pdf", 0, "the type is only");
}

static void
test_colors (void)
{
  make_project ();
  RUN ("set -- net.espalier --view unfolded --tree 'not(0)';" EXPORT "\"$@\" -o color.png;" EXPORT
       "\"$@\" --colors grey -o grey.png;"
       "for f in clear.png clear.svg clear.pdf clear.gif; do " EXPORT
       "\"$@\" --transparent --pace 0.1 -o $f; done;"
       "rsvg-convert -o svg.png clear.svg; pdftocairo -transp -png -singlefile clear.pdf pdf");
  esp_test_assert_prints ("convert color.png grey.png -colorspace HSL -format '%[fx:maxima.g>0] ' info:",
                          "1 0");
  esp_test_assert_prints ("convert color.png clear.png svg.png pdf.png 'clear.gif[0]' -alpha extract -format "
                          "'%[fx:p{1,1}]%[fx:maxima] ' info:",
                          "11 01 01 01 01");
}

static void
test_animations (void)
{
  make_project ();
  RUN ("set -- net.espalier --view unfolded --tree 'or(0, 1)' --dpi 72;" EXPORT
       "\"$@\" --steps -o a.pdf;" EXPORT "\"$@\" --steps -o a.png >names;" EXPORT
       "\"$@\" --pace 0.5 -o a.gif");

  /* Before the first step, three nodes, and h. */
  esp_test_assert_prints ("pdfinfo a.pdf | grep -c '^Pages: *5$'", "1");
  esp_test_assert_prints ("pdftotext -f 4 -l 4 a.pdf - | grep -c '“or” joins'", "1");
  esp_test_assert_prints ("xargs <names", "a-00.png a-01.png a-02.png a-03.png a-04.png");
  esp_test_assert_prints (
      "md5sum a-0?.png | cut -c1-32 | sort -u | wc -l; identify -format '%wx%h\\n' a-0?.png | uniq | wc -l",
      "5\n1");
  g_assert_cmpfloat (measure ("identify a.gif | wc -l"), >, 10);
  esp_test_assert_prints ("identify -format '%T\\n' a.gif | awk '{ sum += $1 } END { print sum }'", "450");
  g_assert_cmpfloat (measure ("convert a.gif -coalesce -delete 0--2 a-04.png -alpha off -compose difference "
                              "-composite -format '%[fx:maxima]' info:"),
                     <, 0.15);
}

static void
test_view_options (void)
{
  g_free (esp_test_file ("data.txt", "a\nroot(x(deep(deeper)), y)\n"));
  RUN ("set -- data.txt --index 2;" EXPORT "\"$@\" --collapse 2 -o collapsed.svg;" EXPORT
       "\"$@\" --orientation left-to-right -o across.svg;" EXPORT "\"$@\" -o plain.svg;" EXPORT
       "\"$@\" --nils -o nils.svg");
  esp_test_assert_prints ("grep -o '>[a-z0-9+]*</text' collapsed.svg | tr -d '<>/' | sort | xargs",
                          "+2text roottext xtext ytext");
  esp_test_assert_prints (
      "xmllint --xpath '//*[text()=\"root\"]/@x < //*[text()=\"y\"]/@x and //*[text()=\"x\"]/@y = "
      "//*[text()=\"deep\"]/@y' across.svg",
      "true");
  g_assert_cmpfloat (measure ("grep -c dasharray nils.svg"), ==, 6);
  esp_test_assert_prints ("grep -c dasharray plain.svg || true", "0");
}

static void
test_untrained (void)
{
  g_free (esp_test_file ("data.txt", "f(a, b)\n"));
  assert_refused ("data.txt --view unfolded -o a.svg", 0, "untrained");
  esp_test_assert_prints ("xmllint --xpath 'count(//*[text()=\"a\"])' a.svg", "1");
  assert_refused ("data.txt --view decoding --model hrr --dim 256 -o a.pdf", 0, "untrained");
  assert_refused ("data.txt --view curve -o a.pdf", 1, "espalier train");
}

/* With every copy of the network drawn, the file would have over 9 MB. */
static void
test_sketch (void)
{
  g_autofree char *chain = esp_test_nest ("g(", "a", ")", 30000),
                  *table = g_strconcat (chain, "\tyes\na\tno\n", NULL);

  g_free (esp_test_file ("tall.tsv", table));
  assert_refused ("tall.tsv --view unfolded -o a.pdf", 0, "the type is only");
  g_assert_cmpfloat (measure ("wc -c < a.pdf"), <, 4e6);
}

static void
test_too_large (void)
{
  g_autofree char *tall = esp_test_nest ("f(", "a", ")", 6000);
  g_auto (EspTestOutput) refusal = esp_test_run (tall, "export - -o a.png");
  const char *advice = strstr (refusal.err, "Choose ");

  g_assert_cmpint (refusal.status, ==, 1);
  g_assert_nonnull (advice);
  g_free (esp_test_file ("tall.txt", tall));
  RUN ("test ! -e a.png;" EXPORT "tall.txt -o a.png --dpi %d;" EXPORT "tall.txt -o a.svg",
       (int) g_ascii_strtoll (advice + strlen ("Choose "), NULL, 10));
  esp_test_assert_prints ("grep -c '<text' a.svg", "6001");
  assert_refused ("tall.txt -o a.pdf", 0, "the type is only");
  assert_refused ("tall.txt -o a.tex", 1, "PDF");
  assert_refused ("tall.txt -o a.gif", 1, "the limit is 500");
  assert_refused ("tall.txt --tree a --width 500 --dpi 1000 -o a.png", 1, "256 million");
}

static void
test_usage (void)
{
  static const char *const mistakes[][2] = {
    { "", "-o must" },
    { "-o a.jpg", ".svg" },
    { "-o a.pdf --view forest", "unfolded" },
    { "-o a.pdf --index 0", "from 1" },
    { "-o a.pdf --index 2", "1 to 1" },
    { "-o a.pdf --index 1 --tree a", "leave out" },
    { "-o a.pdf --width 8,5", "8.5" },
    { "-o a.pdf --width 1e9", "5000" },
    { "-o a.png --dpi nan", "above 0" },
    { "-o a.pdf --preset poster", "slide" },
    { "-o a.gif --step 1", "one moment" },
    { "-o a.pdf --step 9", "from 0 to" },
    { "-o a.pdf --model none", "folding" },
  };

  g_free (esp_test_file ("data.txt", "f(a, b)\n"));
  for (gsize i = 0; i < G_N_ELEMENTS (mistakes); i++)
    {
      g_autofree char *arguments = g_strconcat ("data.txt ", mistakes[i][0], NULL);

      assert_refused (arguments, 2, mistakes[i][1]);
    }
  assert_refused ("data.txt -o nowhere/a.pdf", 1, "nowhere/a.pdf");
  assert_refused ("data.txt -o a.pdf --tree 'f(a'", 1, "--tree:1:2: ");
  esp_test_assert_prints ("ls", "data.txt");
}

static void
test_manual (void)
{
  RUN ("PATH=$(dirname \"$ESPALIER\"):$PATH; sed -n '/^```sh/,/^```/p' \"$G_TEST_SRCDIR/../docs/figures.md\" "
       "| grep -v '```' | sh -e");
  esp_test_assert_prints ("ls *.png | xargs", "decoding.png encoding.png folded.png unfolded.png");
  esp_test_assert_prints (
      "\"$ESPALIER\" encode coder.espalier tree.txt | \"$ESPALIER\" decode coder.espalier -",
      "a(b(c, d), e)");
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/export/literal-labels", test_literal_labels);
  g_test_add_func ("/export/formats-agree", test_formats_agree);
  g_test_add_func ("/export/chinese", test_chinese);
  g_test_add_func ("/export/german", test_german);
  g_test_add_func ("/export/sizes", test_sizes);
  g_test_add_func ("/export/colors", test_colors);
  g_test_add_func ("/export/animations", test_animations);
  g_test_add_func ("/export/view-options", test_view_options);
  g_test_add_func ("/export/untrained", test_untrained);
  g_test_add_func ("/export/too-large", test_too_large);
  g_test_add_func ("/export/sketch", test_sketch);
  g_test_add_func ("/export/usage", test_usage);
  g_test_add_func ("/export/manual", test_manual);
  return g_test_run ();
}
