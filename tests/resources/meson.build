tests += [['install', files('test-install.c'), model_dep, ['commands']]]
