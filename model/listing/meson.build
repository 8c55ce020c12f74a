model_sources += files('listing.c', 'query.c', 'spelling.c')
