tests += [['lessons', files('test-lessons.c'), app_dep, ['accuracy']]]
