app_sources += files('code-picker.c', 'rewinder.c', 'weight-editor.c')
