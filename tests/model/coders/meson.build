reference = files('reference.c', 'tape.c')
tests += [['gradients', [reference, files('test-gradients.c')], model_dep, ['model']]]
tests += [['reservoir', files('test-reservoir.c'), model_dep, ['model', 'accuracy']]]
