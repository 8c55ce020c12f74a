foreach name : ['limits', 'project', 'project-file', 'real-data', 'vectors', 'writers']
  tests += [[name, files('test-' + name + '.c'), model_dep, ['formats']]]
endforeach
foreach name : ['notations', 'tables']
  tests += [[name, files('test-' + name + '.c', 'reading.c'), model_dep, ['formats']]]
endforeach
