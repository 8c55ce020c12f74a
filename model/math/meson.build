model_sources += files(
  'kernels.c',
  'loss.c',
  'tiles.c',
  'weights.c',
)
