tests += [['comparison', files('test-comparison.c'), model_dep, ['model', 'threads']]]
