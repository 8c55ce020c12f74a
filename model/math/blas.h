/* Makes every build of OpenBLAS safe to call from several threads, and gives the same sums under each. */
#pragma once

/* Every call of a BLAS routine on matrices, or of LAPACK, must be made between these two. */
void esp_blas_enter (void);
void esp_blas_leave (void);
