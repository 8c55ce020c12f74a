app_sources += files('code-editor.c', 'inspector.c', 'pictures.c', 'run-controls.c', 'sidebar.c', 'tree-bar.c', 'view-options.c', 'workbench.c')
