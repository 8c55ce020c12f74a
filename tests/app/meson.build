subdir('session')
subdir('commands')
subdir('lessons')
