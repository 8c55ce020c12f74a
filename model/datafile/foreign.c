/* Two tables of foreign files: those known by their first bytes, and those known by their name or their text.
 */
#include "datafile/foreign.h"

#include <glib/gi18n.h>

#include "notation/notation.h"

/* clang-format off */
#define UNPACK N_("unpack it first, or pack it with gzip")
#define AS_TABLE N_("save its rows as CSV or JSON Lines")
#define AS_EDGES N_("save its edges as a table with the columns parent and child")
#define NO_TREES N_("it holds no trees")
#define BUILD_TREE N_("build a tree from its sequences and save that as Newick, or save one sequence per line and read them with --format characters")

static const struct
{
  const char *mark, *name, *advice;
} binaries[] = {
  { "\x93NUMPY", "NumPy (.npy)", AS_TABLE },
  { "\x89HDF", "HDF5", AS_TABLE },
  { "PAR1\x15", "Parquet", AS_TABLE },
  { "ARROW1", "Arrow", AS_TABLE },
  { "SQLite format 3", "SQLite", AS_TABLE },
  { "\x80\x02", "Python pickle", AS_TABLE },
  { "\x80\x03", "Python pickle", AS_TABLE },
  { "\x80\x04", "Python pickle", AS_TABLE },
  { "\x80\x05", "Python pickle", AS_TABLE },
  { "RDX3\n", "R data", AS_TABLE },
  { "MATLAB 5", "MATLAB", AS_TABLE },
  { "BZh9", "bzip2", UNPACK },
  { "\xFD" "7zXZ", "xz", UNPACK },
  { "\x28\xB5\x2F\xFD", "Zstandard", UNPACK },
  { "7z\xBC\xAF", "7-Zip", UNPACK },
  { "%PDF-", "PDF", NO_TREES },
  { "\x89PNG", "PNG", NO_TREES },
  { "\xFF\xD8\xFF", "JPEG", NO_TREES },
  { "{\\rtf1", "RTF", N_("save it as plain text") },
};

/* In a pattern: empty lines and comment lines. */
#define FILLER "^(?:[ \\t]*(?:(?:#|//|;).*)?\\n)*+"

static const struct
{
  const char *name, *extensions, *pattern, *advice;
} texts[] = {
  { "YAML", " yaml yml ",
    FILLER "(%YAML|---\\s*\\n(- |[-\\w ]+:\\s)|(- )?[\\w-]+:( [^(\\t\\n]*)?\\n(?:.*\\n){0,8}? +(- )?[\\w-]+:\\s"
    "|(?:[\\w-]+: [^(\\t\\n]+\\n)++[\\w-]+: *\\n *- |[\\w-]+: *\\n *- (?:.*\\n){1,8}?[\\w-]+:\\s|(?:[\\w-]+: [^(\\t\\n]+\\n){2,}+\\s*$)",
    N_("convert it to JSON with “name” and “children”, or read its indentation with --format outline") },
  { "Graphviz DOT", " dot gv ", FILLER "(?s:/\\*.*?\\*/)?\\s*(strict\\s+)?(di)?graph(\\s+(\\w+|\"[^\"]*\"))?\\s*\\{\\s*[^-\\d\\s]", AS_EDGES },
  { "Mermaid", " mmd ", "^\\s*(```mermaid|(graph|flowchart) +(TD|TB|LR|RL|BT)\\b)", AS_EDGES },
  { "PlantUML", " puml plantuml ", FILLER "@start(uml|wbs|mindmap)", AS_EDGES },
  { N_("the output of pstree"), "", "^\\S+(─┬─|-\\+-)\\S.*\\n[ │|]+(├─|└─|\\|-|`-)",
    N_("have pstree -a put each process on a line of its own") },
  { N_("RNA in dot-bracket notation"), " dbn ", "^(?:>.*\\n|[ACGUN]+\\n)*+(?=.*\\(\\.{3,}\\))[().]{8,}(?: +\\(.*\\))?\\n(?:[>ACGUN().]|$)",
    N_("write each structure as a term, or read it as a sequence with --format characters") },
  { "GML", " gml ", "(?m)^graph\\s*\\[\\s*$", AS_EDGES },
  { "GEDCOM", " ged ", "^0 HEAD", AS_EDGES },
  { "FASTA", " fasta fa fna faa fas ", FILLER "> ?\\w.*\\n([-A-Za-z*.]+|[A-Z ]+) *(\\n|$)", BUILD_TREE },
  { "FASTQ", " fastq fq ", "^@.*\\n[A-Za-z]+\\n\\+", BUILD_TREE },
  { "Clustal", " aln ", "^CLUSTAL ", BUILD_TREE },
  { "Stockholm", " sto ", "^# STOCKHOLM", BUILD_TREE },
  { "PHYLIP", "", "^\\s*\\d+ +\\d+ *\\n\\S+ +[-A-Za-z? ]{8,}\\n", BUILD_TREE },
  { N_("a distance matrix"), "", "^\\s*\\d+ *\\n\\S+[ \\t]+0\\.0+[ \\t]+\\d\\.\\d", N_("build a tree from it, and save that as Newick") },
  { "GFF", " gff gff3 gtf ", "^##gff-version", NO_TREES },
  { "GenBank", " gb gbk ", "^LOCUS   ", BUILD_TREE },
  { "PDB", " pdb ", "(?m)^(ATOM  |HETATM) *\\d+ .{50}", N_("save its molecules as SDF or SMILES") },
  { "MOL2", " mol2 ", "(?m)^@<TRIPOS>", N_("save its molecules as SDF or SMILES") },
  { "InChI", " inchi ", FILLER "InChI=1", N_("save its molecules as SDF or SMILES") },
  { "XYZ", " xyz ", "^\\s*\\d+ *\\n.*\\n *[A-Z][a-z]?([ \\t]+-?\\d+\\.\\d+){3}", N_("save its molecules as SDF or SMILES") },
  { "SELFIES", " selfies ", "^(\\[\\S*\\]\\n)*?\\[\\S*\\]\\[(=[A-Z]|[=#]?(Branch|Ring)\\d)", N_("save its molecules as SDF or SMILES") },
  { "RXN", " rxn ", "^\\$(RXN|RDFILE)", N_("save its molecules as SDF or SMILES") },
  { "Pajek", "", "(?i)^\\*(vertices \\d|network )", AS_EDGES },
  { "GEXF", " gexf ", "^(?s:\\s*<.{0,400})?<gexf[\\s>]", AS_EDGES },
  { "OBO", " obo ", "^format-version: ", AS_EDGES },
  { "SWC", " swc ", NULL, AS_EDGES },
  { "RDF", " ttl nt n3 ", FILLER "@prefix ", AS_EDGES },
  { N_("an adjacency list"), " adjlist ", NULL, AS_EDGES },
  { N_("a list of paths"), "", "^(\\.\\n)?((\\./\\w|/\\w[a-z]{2}).*\\n){2}", N_("list the folder with the program “tree” instead") },
  { N_("a list of paths"), "", FILLER "(?=(?s:.*?) > \\w+ > )(?:[A-Z][a-z][\\w &,-]*( > [A-Z][\\w &,-]*)*\\n){2}", AS_EDGES },
  { "Matrix Market", " mtx ", "^%%MatrixMarket", AS_EDGES },
  { "TNT", "", "^tread ", N_("save its trees as Newick, NEXUS or phyloXML") },
  { N_("a list of dependencies"), "", "^([a-z:_]+\\(\\S+-\\d+'*, \\S+-\\d+'*\\)\\n){2}|^[\\s\\[]*\\{[^{}]*\"head\": *\\d[^{}]*\"deprel\"",
    N_("have the parser write CoNLL-U") },
  { "DIMACS", "", "^(c.*\\n)*+p cnf +\\d", N_("write its clauses as formulas, such as p | ~q, or in TPTP") },
  { "VCF", " vcf ", "^##fileformat=VCF", NO_TREES },
  { "BibTeX", " bib ", "^\\s*@\\w+\\{[^\\s,]+,\\s*\\w+ *=", NO_TREES },
  { "ARFF", " arff ", "(?im)^@relation\\s", AS_TABLE },
  { "HTML", "", "(?i)^\\s*<!DOCTYPE html>", N_("if it is well-formed, read it with --format xml") },
  { "GraphML", " graphml ", "^(?s:\\s*<.{0,400})?<graphml[\\s>]", AS_EDGES },
  { "NeXML", " nexml ", "^(?s:\\s*<.{0,400})?<(nex:)?nexml[\\s>]", N_("save its trees as Newick, NEXUS or phyloXML") },
  { "Jupyter", " ipynb ", NULL, NO_TREES },
  { "Git LFS", "", "^version https://git-lfs", N_("it only points to the data, which “git lfs pull” fetches") },
  { N_("a configuration file"), " ini toml cfg conf properties env desktop ",
    FILLER "(?:[\\w.-]+ *=.*\\n\\s*+)*+\\[[\\w. \"-]+\\] *\\n(?:[ \\t]*(?:[#;].*)?\\n)*+\\s*[\\w.-]+ *[=:]", NO_TREES },
  { N_("a configuration file"), "", FILLER "(?:(?:export )?[A-Z_]*[ADEGLMRTU_][A-Z_]+=.*\\n+){2,}+$", NO_TREES },
  { N_("a configuration file"), "", FILLER "(?=(?s:.*?)[a-z]{3}==\\d+\\.\\d)(?:[A-Za-z][\\w.-]+([<>=~]=\\d[\\w.*,<>=]*)?\\n+){2,}+$", NO_TREES },
  { N_("a configuration file"), "",
    FILLER "(?=(?s:.*?)([a-z]{3} ?= ?(true|false|\"[^\"]*\")\\n|[a-z]\\.[a-z]{3,} ?=))(?:([a-z][\\w.-]+ ?=[^(&|\\n]*|#.*)\\n+){2,}+$", NO_TREES },
  { N_("a program’s source code"), " py c cpp h java js ts rs go sh r rb sql ", "^#!/|^#include [<\"]|^use strict;",
    N_("dump its syntax tree as JSON, with a “type” in each node") },
  { N_("a list of word vectors"), "", "^(\\d+ \\d+\\n)?(?:[^\\d\\s]\\S*(?: -?\\d\\.\\d+(?:e-?\\d+)?){10,}+ ?\\n){2}",
    N_("give it to a network as its starting vectors") },
};
/* clang-format on */

static gboolean
refuse (const char *name, const char *advice, GError **error)
{
  /* Translators: the first %s is the name of a format, such as YAML, or a phrase such as “a configuration
   * file”. */
  return esp_fail (error, ESP_ERROR_INPUT, _ ("this is %s, which Espalier does not read: %s"), _ (name),
                   _ (advice));
}

/* A mark such as ARROW1 could also be the first symbol of a text. */
static gboolean
is_text_with_word (const char *data, gsize size, const char *mark)
{
  for (; *mark != '\0'; mark++)
    if (!g_ascii_isprint (*mark))
      return FALSE;
  return g_utf8_validate_len (data, size, NULL);
}

gboolean
esp_foreign_check_bytes (GBytes *bytes, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  for (gsize i = 0; i < G_N_ELEMENTS (binaries); i++)
    if (size >= strlen (binaries[i].mark) && memcmp (data, binaries[i].mark, strlen (binaries[i].mark)) == 0
        && !is_text_with_word (data, size, binaries[i].mark))
      return refuse (binaries[i].name, binaries[i].advice, error);
  if (size > 262 && memcmp (data + 257, "ustar", 5) == 0 && data[99] == '\0')
    return refuse ("tar", N_ ("unpack it, and open the folder"), error);
  return TRUE;
}

gboolean
esp_foreign_check_text (const char *head, const char *extension, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    if (esp_is_listed (extension, texts[i].extensions)
        || (texts[i].pattern != NULL && esp_matches (texts[i].pattern, head)))
      return refuse (texts[i].name, texts[i].advice, error);
  return TRUE;
}
