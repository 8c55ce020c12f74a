model_sources += files(
  'bracketing.c',
  'builder.c',
  'dataset.c',
  'edit.c',
  'habits.c',
  'links.c',
  'names.c',
  'records.c',
  'reshape.c',
  'word-order.c',
)
