tests += [['backward', [reference, files('test-backward.c')], model_dep, ['model']]]
tests += [['explain', files('test-explain.c'), model_dep, ['model']]]
tests += [['probes', files('test-probes.c'), model_dep, ['model']]]
tests += [['listing', files('test-listing.c'), model_dep, ['model']]]
