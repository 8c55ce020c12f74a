/* Tells the sanitizers what to overlook in GTK and the libraries below it. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GLib drops its first table of quarks on purpose, once it has outgrown it. So what the libraries allocate
 * as they are loaded does not count. */
__attribute__ ((section (".preinit_array"), used)) static void (*before_libraries) (void) = __lsan_disable;

__attribute__ ((constructor)) static void
after_libraries (void)
{
  __lsan_enable ();
}
#endif

#ifdef __SANITIZE_THREAD__
/* ThreadSanitizer sees GTK and the libraries below it call malloc and memcpy, but not GLib's locks. So here
 * it checks the reads and writes of our own code alone. The tests without a window check those calls too. */
const char *__tsan_default_options (void);
const char *
__tsan_default_options (void)
{
  return "ignore_interceptors_accesses=1";
}
#endif
