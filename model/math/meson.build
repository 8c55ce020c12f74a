model_sources += files(
  'blas.c',
  'kernels.c',
  'loss.c',
  'narrow-rows.c',
  'products.c',
  'ridge.c',
  'tiles.c',
  'weights.c',
  'wide-tiles.c',
)

# Without ifunc, a script makes the copies of the vector kernels. See ESP_VECTORISED in kernels.h.
needs_kernel_cloner = host_machine.cpu_family() == 'x86_64' and host_machine.system() in ['windows', 'darwin']
kernel_cloner = generator(find_program('clone-kernels.py'), output: '@PLAINNAME@',
  arguments: ['@INPUT@', '@OUTPUT@'])
