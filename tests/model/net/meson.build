tests += [['plan', files('test-plan.c'), model_dep, ['model']]]
