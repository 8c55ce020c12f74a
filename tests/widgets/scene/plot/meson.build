tests += [['plots', files('test-plots.c'), scene_dep, ['scene']]]
