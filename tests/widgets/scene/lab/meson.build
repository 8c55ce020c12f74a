tests += [['lab-pictures', files('test-pictures.c'), [oracle_dep, scene_dep], ['widgets']]]
