tests += [['training', files('test-training.c'), model_dep, ['commands']]]
