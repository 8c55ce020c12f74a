tests += [['comparison', files('test-comparison.c'), model_dep, ['model', 'threads']]]
tests += [['metrics', files('test-metrics.c'), model_dep, ['model', 'threads']]]
