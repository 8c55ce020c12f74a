/* The headers that are precompiled for all sources without GTK. */
#include <gio/gio.h>
