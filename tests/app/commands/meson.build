tests += [['training', files('test-training.c'), model_dep, ['commands']]]
tests += [['lab-command', files('test-lab.c'), oracle_dep, ['commands']]]
tests += [['show', files('test-show.c'), model_dep, ['commands']]]
tests += [['export-command', files('test-export.c'), model_dep, ['commands']]]
