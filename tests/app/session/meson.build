tests += [['session', files('test-session.c'), app_dep, ['threads']]]
tests += [['setup', files('test-setup.c'), app_dep, ['commands', 'slow']]]
