model_sources += files(
  'drawings.c',
  'formulas.c',
  'grammar.c',
  'molecules.c',
  'prover.c',
  'rewriting.c',
  'sentences.c',
  'sequences.c',
  'task.c',
  'terms.c',
)
