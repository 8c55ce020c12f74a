tests += [['system', files('test-system.c'), model_dep, ['model']]]
