subdir('core')
subdir('plot')
subdir('data')
subdir('lab')
subdir('export')

tests += [['views', files('test-views.c'), scene_dep, ['scene']]]
tests += [['legible', files('test-legible.c'), scene_dep, ['scene']]]
