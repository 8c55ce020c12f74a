tests += [['charts', files('test-charts.c'), scene_dep, ['scene']]]
