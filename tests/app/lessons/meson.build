tests += [['lessons', files('test-lessons.c'), app_dep, ['accuracy']]]
tests += [['marking', files('test-marking.c'), app_dep, ['commands']]]
