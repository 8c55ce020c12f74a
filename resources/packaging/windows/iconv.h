/* Windows has no iconv. This header lets libxml2 use GLib's, to read XML in any encoding. */
#pragma once

#include <stddef.h>

typedef struct _GIConv *iconv_t;

iconv_t g_iconv_open (const char *to, const char *from);
size_t g_iconv (iconv_t converter, char **in, size_t *n_in, char **out, size_t *n_out);
int g_iconv_close (iconv_t converter);

#define iconv_open g_iconv_open
#define iconv g_iconv
#define iconv_close g_iconv_close
