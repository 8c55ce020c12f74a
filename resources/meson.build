resource_code = gnome.compile_resources('resources', 'espalier.gresource.xml', c_name: 'esp',
  source_dir: ['.', '..'])

schema_dir = get_option('datadir') / 'glib-2.0' / 'schemas'
install_data(app_id + '.gschema.xml', install_dir: schema_dir)
gnome.post_install(glib_compile_schemas: true)

# The program finds the compiled schema here when it runs from the build folder.
schemas = gnome.compile_schemas(depend_files: app_id + '.gschema.xml', build_by_default: true)

resources_dep = declare_dependency(
  sources: [resource_code[1], schemas],
  include_directories: include_directories('.'),
)

subdir('packaging')
