// Where is a float narrowed to half precision?

#include <cuda_fp16.h>

// Yes.
extern "C" __global__ void narrow(__half *out, const float *in) { out[threadIdx.x] = __float2half(in[threadIdx.x]); }

// No: the other direction.
extern "C" __global__ void widen(float *out, const __half *in) { out[threadIdx.x] = __half2float(in[threadIdx.x]); }
