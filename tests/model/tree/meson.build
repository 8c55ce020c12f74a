foreach name : ['edit', 'tree']
  tests += [[name, files('test-' + name + '.c'), model_dep, ['tree']]]
endforeach
