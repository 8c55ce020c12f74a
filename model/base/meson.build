model_sources += files(
  'crew.c',
  'error.c',
  'progress.c',
  'random.c',
  'sync.c',
  'text.c',
)
