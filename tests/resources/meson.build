tests += [['install', files('test-install.c'), model_dep, ['commands']]]
tests += [['translations', files('test-translations.c'), model_dep, ['commands']]]
