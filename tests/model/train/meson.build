tests += [['learning', files('test-learning.c'), model_dep, ['model', 'accuracy']]]
tests += [['optimizers', files('test-optimizers.c'), model_dep, ['model']]]
tests += [['trainer', files('test-trainer.c'), model_dep, ['model', 'threads']]]
