model_sources += files(
  'builder.c',
  'dataset.c',
  'edit.c',
  'links.c',
  'names.c',
  'records.c',
  'reshape.c',
)
