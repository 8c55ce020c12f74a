tests += [['tasks', files('test-tasks.c'), model_dep, ['model']]]
