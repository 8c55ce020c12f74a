app_sources += files(
  'lesson-bar.c',
  'player.c',
)
