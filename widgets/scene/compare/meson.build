scene_sources += files('standings-plots.c', 'standings-tables.c', 'table-figure.c')
