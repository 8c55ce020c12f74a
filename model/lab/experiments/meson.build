model_sources += files(
  'bottleneck.c',
  'capacity.c',
  'generalization.c',
)
