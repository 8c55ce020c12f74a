tests += [['listing', files('test-listing.c'), model_dep, ['listing']]]
