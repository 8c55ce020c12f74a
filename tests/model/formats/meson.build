foreach name : ['project']
  tests += [[name, files('test-' + name + '.c'), model_dep, ['formats']]]
endforeach
