// Does a half-precision maximum stay in FP16 from load to store?
//
// fmaxf takes floats, and __half converts to and from float without a word. The result is the
// same, but it costs three conversions.

#include <cuda_fp16.h>

// Yes: the loaded halves go straight into HMNMX2, whose result is stored.
extern "C" __global__ void max_in_half(__half *out, const __half *a, const __half *b) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = __hmax(a[i], b[i]);
}

// No: both are widened, compared in FP32, and the result is narrowed again.
extern "C" __global__ void max_through_float(__half *out, const __half *a, const __half *b) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = fmaxf(a[i], b[i]);
}
