model_sources += files('module.c')
numpy_parts = gnome.compile_resources('numpy-parts', 'parts.gresource.xml', c_name: 'esp_numpy_parts')
