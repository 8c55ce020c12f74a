tests += [['notations', [reading, files('test-notations.c')], model_dep, ['formats']]]
