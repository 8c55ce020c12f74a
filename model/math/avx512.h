/* What the files that are written for AVX-512 share. Include it only on x86-64. */
#pragma once

#include <glib.h>
#include <immintrin.h>

#define WIDE __attribute__ ((target ("avx512f,avx512vl")))
#define UNROLLED _Pragma ("GCC unroll 16")

#define LANES ((gsize) 16)
