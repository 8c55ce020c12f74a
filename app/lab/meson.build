app_sources += files('inputs.c', 'page.c', 'request.c', 'results.c', 'runner.c', 'sidebar.c', 'stage.c')
