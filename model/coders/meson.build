model_sources += files(
  'families.c',
  'folding.c',
  'hrr.c',
  'raam.c',
  'recurrent.c',
  'tensor.c',
  'tree-lstm.c',
)
