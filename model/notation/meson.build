model_sources += files(
  'brackets.c',
  'cursor.c',
  'json.c',
  'newick.c',
  'notation.c',
  'sequence.c',
  'smiles.c',
  'term-reader.c',
  'term-syntax.c',
  'term-writer.c',
)
