datadir = get_option('datadir')
po_dir = meson.project_source_root() / 'po'

desktop_file = i18n.merge_file(input: app_id + '.desktop.in', output: app_id + '.desktop',
  type: 'desktop', po_dir: po_dir, install: true, install_dir: datadir / 'applications')
metainfo_file = i18n.merge_file(input: app_id + '.metainfo.xml.in', output: app_id + '.metainfo.xml',
  po_dir: po_dir, install: true, install_dir: datadir / 'metainfo')
i18n.merge_file(input: app_id + '.mime.xml.in', output: app_id + '.xml',
  po_dir: po_dir, install: true, install_dir: datadir / 'mime/packages')

install_data('../icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('../icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
install_man('espalier.1')

windows_resources = []
if is_windows
  windows_resources = import('windows').compile_resources('windows/espalier.rc',
    depend_files: files('windows/espalier.ico', 'windows/espalier.manifest'),
    include_directories: include_directories('windows'))
elif host_machine.system() != 'darwin'
  gnome.post_install(gtk_update_icon_cache: true, update_desktop_database: true, update_mime_database: true)
endif
