model_sources += files(
  'aromatic-bonds.c',
  'atom-label.c',
  'atom-trees.c',
  'molecule.c',
)
