config = configuration_data()
config.set_quoted('ESP_APP_ID', app_id)
config.set_quoted('ESP_VERSION', meson.project_version())
config.set_quoted('ESP_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('ESP_SCHEMA_DIR', get_option('prefix') / schema_dir)
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

app_deps = [widgets_dep, resources_dep]

app_sources = files(
  'application.c',
  'installation.c',
  'manual.c',
  'page.c',
  'recent.c',
  'session-run.c',
  'session-view.c',
  'session-weights.c',
  'session.c',
  'setup.c',
  'shortcuts.c',
  'view-state.c',
  'window-actions.c',
  'window-files.c',
  'window-present.c',
  'window.c',
)
subdir('commands')
subdir('compare')
subdir('data')
subdir('export')
subdir('gallery')
subdir('insight')
subdir('lab')
subdir('lessons')
subdir('workbench')

app_dep = declare_dependency(
  link_with: static_library('app', app_sources, resource_code, dependencies: app_deps, c_pch: gtk_pch),
  include_directories: include_directories('.'),
  dependencies: app_deps,
)

espalier = executable('espalier', 'main.c', dependencies: app_dep, link_depends: catalogues, install: true)
