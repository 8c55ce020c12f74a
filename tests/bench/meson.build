# For bench.py, which ./dev bench runs.
executable('measure', 'measure.c', dependencies: scene_dep)
executable('pictures', 'pictures.c', dependencies: scene_dep)
executable('products', 'products.c', dependencies: model_dep, build_by_default: false)
