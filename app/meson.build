config = configuration_data()
config.set_quoted('ESP_APP_ID', app_id)
config.set_quoted('ESP_VERSION', meson.project_version())
config.set_quoted('ESP_PREFIX', get_option('prefix'))
config.set_quoted('ESP_BIN_TO_PREFIX', bin_to_prefix)
config.set_quoted('ESP_LOCALE_DIR', get_option('localedir'))
config.set_quoted('ESP_SCHEMA_DIR', schema_dir)
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

app_deps = [widgets_dep, resources_dep]

app_sources = []
subdir('session')
subdir('commands')
subdir('import')
subdir('editor')
subdir('lessons')
subdir('handout')
subdir('authoring')
subdir('gallery')
subdir('workbench')
subdir('data')
subdir('results')
subdir('compare')
subdir('lab')
subdir('export')
subdir('shell')

app_dep = declare_dependency(
  link_with: static_library('app', app_sources, resource_code, dependencies: app_deps, c_pch: gtk_pch),
  include_directories: include_directories('.'),
  dependencies: app_deps,
)

espalier = executable('espalier', 'main.c', windows_resources, dependencies: app_dep, link_depends: catalogues,
  install: true)

# On Windows a program either has a console or not, so a second copy serves the Start menu and double clicks.
if is_windows
  executable('espalier-window', 'main.c', windows_resources, dependencies: app_dep, win_subsystem: 'windows',
    install: true)
endif
