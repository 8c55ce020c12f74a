model_sources += files(
  'formulas.c',
  'grammar.c',
  'rewriting.c',
  'sentences.c',
  'sequences.c',
  'task.c',
  'terms.c',
)
