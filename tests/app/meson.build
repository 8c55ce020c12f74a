subdir('commands')

tests += [
  ['lessons', files('test-lessons.c'), app_dep, ['accuracy']],
  ['session', files('test-session.c'), app_dep, ['threads']],
  ['setup', files('test-setup.c'), app_dep, ['commands']],
]
