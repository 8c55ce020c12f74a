app_sources += files('contest.c', 'lineup-form.c', 'menus.c', 'page.c', 'scoreboard.c', 'sidebar.c')
