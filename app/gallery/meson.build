app_sources += files('examples.c', 'gallery.c', 'thumbnail.c')
