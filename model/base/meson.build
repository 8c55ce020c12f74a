model_sources += files(
  'error.c',
  'file.c',
  'progress.c',
  'random.c',
  'signals.c',
  'sync.c',
  'text.c',
  'thread-pool.c',
)
