model_sources += files('module.c')
model_sources += gnome.compile_resources('numpy-parts', 'parts.gresource.xml', c_name: 'esp_numpy_parts')
