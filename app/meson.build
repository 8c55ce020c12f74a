config = configuration_data()
config.set_quoted('ESP_APP_ID', app_id)
config.set_quoted('ESP_VERSION', meson.project_version())
config.set_quoted('ESP_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

app_sources = []
subdir('commands')

app_dep = declare_dependency(
  link_with: static_library('app', app_sources, dependencies: scene_dep),
  include_directories: include_directories('.'),
  dependencies: scene_dep,
)

espalier = executable('espalier', 'main.c', dependencies: app_dep, install: true)
