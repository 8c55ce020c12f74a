model_sources += files(
  'blas.c',
  'kernels.c',
  'loss.c',
  'ridge.c',
  'tiles.c',
  'weights.c',
)
