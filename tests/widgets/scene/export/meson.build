tests += [['export', files('test-export.c'), scene_dep, ['export']]]
tests += [['pages', files('test-pages.c'), scene_dep, ['export']]]
