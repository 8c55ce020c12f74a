project('espalier', 'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'optimization=3', 'debug=true'],
)

app_id = 'io.github.espalier.Espalier'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')
is_windows = host_machine.system() == 'windows'

add_project_arguments(
  '-DG_LOG_DOMAIN="Espalier"',
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  # These two let loops with square roots and comparisons vectorise. Neither changes a result.
  cc.get_supported_arguments('-fno-math-errno', '-fno-trapping-math'),
  cc.get_supported_arguments(
    '-Wno-unused-parameter', '-Wno-missing-field-initializers',
    '-Wformat=2', '-Wshadow', '-Wundef', '-Wvla', '-Wwrite-strings', '-Wpointer-arith',
    '-Wmissing-prototypes', '-Wstrict-prototypes', '-Wold-style-definition',
    '-Wfloat-conversion', '-Wduplicated-cond', '-Wlogical-op',
  ),
  language: 'c',
)

if is_windows
  # GCC cannot align the stack for AVX on Windows, so the assembler must not rely on that alignment.
  add_project_arguments(cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move'), language: 'c')
  # MinGW's isnan() would warn about every double.
  add_project_arguments('-Wno-float-conversion', language: 'c')
  # As much stack for each thread as on Linux, since Indigo recurses over large molecules.
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c')
endif

if get_option('fuzzers')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

# The way up from the installed program to its prefix. It finds its files that way, so the prefix can be moved.
bin_to_prefix = get_option('prefix')
if not import('fs').is_absolute(get_option('bindir'))
  bin_to_prefix = '.'
  foreach folder : get_option('bindir').split('/')
    bin_to_prefix = bin_to_prefix / '..'
  endforeach
endif

# These headers are precompiled, because they take longer to parse than most of our files.
# `./dev lint` builds without them.
gio_pch = meson.current_source_dir() / 'model/pch/all-gio.h'
gtk_pch = meson.current_source_dir() / 'widgets/pch/all-gtk.h'

subdir('model')
subdir('widgets')
subdir('po')
subdir('resources')
subdir('app')
if get_option('tests')
  subdir('tests')
endif
