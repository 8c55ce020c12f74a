reading = files('reading.c')
tests += [['limits', files('test-limits.c'), model_dep, ['formats']]]
tests += [['real-data', files('test-real-data.c'), model_dep, ['formats']]]
tests += [['vectors', files('test-vectors.c'), model_dep, ['formats']]]
tests += [['writers', files('test-writers.c'), model_dep, ['formats']]]
tests += [['tables', [reading, files('test-tables.c')], model_dep, ['formats']]]
tests += [['rows', files('test-rows.c'), model_dep, ['formats']]]
