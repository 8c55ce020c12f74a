subdir('scene')
