model_sources += files(
  'atom-label.c',
  'atom-trees.c',
  'molecule.c',
)
