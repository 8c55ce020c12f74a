/* The precompiled header for the code that uses GTK. */
#include <adwaita.h>
