tests += []
subdir('export')
