model_sources += files(
  'family.c',
  'folding.c',
  'hrr.c',
  'raam.c',
  'recurrent.c',
  'tensor.c',
  'tree-lstm.c',
)
