app_sources += files(
  'exercise.c',
  'judge.c',
  'lesson-bar.c',
  'marks.c',
  'player.c',
  'record.c',
  'rehearsal.c',
  'restrictions.c',
  'tryout.c',
)
