# Each folder adds to `tests`: [its name, its sources, the layer that it tests, its suites].
# The suite "threads" also runs under ThreadSanitizer; "commands" and "e2e" run the program;
# "accuracy" trains networks to the end; "slow" takes minutes under a sanitizer.
tests = []
subdir('support')
subdir('model/base')
subdir('model/tree')
subdir('model/datafile')
subdir('model/notation')
subdir('model/molecule')
subdir('model/net')
subdir('model/math')
subdir('model/coders')
subdir('model/train')
subdir('model/inspect')
subdir('model/compare')
subdir('model/project')
subdir('model/course')
subdir('model/tasks')
subdir('model/lab')
subdir('widgets/scene')

# These need the tools of Linux. tests/ports/wine.sh runs the commands' tests on the Windows program.
is_native_linux = host_machine.system() == 'linux' and not meson.is_cross_build()
if is_native_linux
  subdir('app')
  subdir('resources')
  subdir('bench')
  subdir('fuzz')
  subdir('e2e')
  executable('bench-window', 'bench/window.c', dependencies: driver_dep, build_by_default: false)
endif

test_env = environment({
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'GDK_BACKEND': 'x11',
  'GDK_DEBUG': 'gl-disable',
  'GSK_RENDERER': 'cairo',
  'GTK_A11Y': 'test',
  'GSETTINGS_BACKEND': 'memory',
  'GIO_USE_VFS': 'local',
  # A failed assertion or a fatal warning then prints its stack.
  'ASAN_OPTIONS': 'handle_abort=1:handle_sigtrap=1',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'TSAN_OPTIONS': 'halt_on_error=1',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'ESPALIER': espalier.full_path(),
})

foreach entry : tests
  program = executable('test-' + entry[0], entry[1], dependencies: [entry[2], support_dep])
  runs_program = 'commands' in entry[3] or 'e2e' in entry[3]
  # The longest start first.
  priority = (entry[0] == 'e2e-walk').to_int() + ('e2e' in entry[3]).to_int()
  priority += (runs_program or 'accuracy' in entry[3]).to_int()
  test(entry[0], program, env: test_env, suite: entry[3], protocol: 'tap', timeout: 300,
    priority: priority, depends: runs_program ? [espalier] : [])
endforeach
