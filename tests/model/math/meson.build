tests += [['kernels', files('test-kernels.c'), model_dep, ['model']]]
