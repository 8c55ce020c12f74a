app_sources += files(
  'command.c',
  'show.c',
)
