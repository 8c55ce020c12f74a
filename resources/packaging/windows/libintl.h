/* Declares what GTK and Espalier use of gettext. conda-forge's libintl comes without its header. */
#pragma once

#include <stddef.h>

char *gettext (const char *message) __attribute__ ((format_arg (1)));
char *dgettext (const char *domain, const char *message) __attribute__ ((format_arg (2)));
char *dcgettext (const char *domain, const char *message, int category) __attribute__ ((format_arg (2)));
char *ngettext (const char *one, const char *many, unsigned long count)
    __attribute__ ((format_arg (1), format_arg (2)));
char *dngettext (const char *domain, const char *one, const char *many, unsigned long count)
    __attribute__ ((format_arg (2), format_arg (3)));

char *textdomain (const char *domain);
char *bindtextdomain (const char *domain, const char *folder);
char *bind_textdomain_codeset (const char *domain, const char *encoding);
wchar_t *libintl_wbindtextdomain (const char *domain, const wchar_t *folder);

#define wbindtextdomain libintl_wbindtextdomain
