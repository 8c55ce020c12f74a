cases = files('cases.c')
tests += [
  ['backward', [cases, files('reference.c', 'tape.c', 'test-backward.c')], model_dep, ['model']],
  ['explain', [cases, files('test-explain.c')], model_dep, ['model']],
  ['gradients', [cases, files('reference.c', 'tape.c', 'test-gradients.c')], model_dep, ['model']],
  ['kernels', files('test-kernels.c'), model_dep, ['model']],
  ['learning', [cases, files('test-learning.c')], model_dep, ['model', 'accuracy']],
  ['optimizers', [cases, files('test-optimizers.c')], model_dep, ['model']],
  ['probes', [cases, files('test-probes.c')], model_dep, ['model']],
  ['standings', [cases, files('test-standings.c')], model_dep, ['model', 'threads']],
  ['trainer', [cases, files('test-trainer.c')], model_dep, ['model', 'threads']],
]
