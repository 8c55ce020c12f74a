model_sources += files(
  'error.c',
  'file.c',
  'progress.c',
  'random.c',
  'signals.c',
  'sync.c',
  is_windows ? 'system-windows.c' : 'system-posix.c',
  'text.c',
  'thread-pool.c',
)
