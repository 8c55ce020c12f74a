tests += [['project', files('test-project.c'), model_dep, ['formats']]]
tests += [['project-file', files('test-project-file.c'), model_dep, ['formats']]]
