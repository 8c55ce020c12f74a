subdir('commands')
