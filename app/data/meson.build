app_sources += files('import.c')
