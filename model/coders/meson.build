model_sources += files(
  'families.c',
  'folding.c',
  'hrr.c',
  'pollack.c',
  'raam.c',
  'recurrent.c',
  'reservoir.c',
  'tensor.c',
  'tree-lstm.c',
)
