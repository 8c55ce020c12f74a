# The program finds the compiled catalogues here when it runs from the build folder.
catalogues = i18n.gettext(meson.project_name(), preset: 'glib')[0]
