tests += [['course', files('test-course.c'), model_dep, []]]
