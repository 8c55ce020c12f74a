tests += [['molecules', files('test-molecules.c'), model_dep, ['model']]]
