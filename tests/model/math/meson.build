tests += [['kernels', files('test-kernels.c'), model_dep, ['model']]]
tests += [['ridge', files('test-ridge.c'), model_dep, ['model']]]
