model_sources += files(
  'builder.c',
  'dataset.c',
  'names.c',
  'reshape.c',
)
