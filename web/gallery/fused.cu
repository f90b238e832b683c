// Was the multiply fused with the add?
//
// A fused multiply-add rounds once, not twice, so fusing changes the last bit of some results.

// Yes: nvcc fuses by default.
extern "C" __global__ void fused(float *y, float a, float b) { y[threadIdx.x] = a * y[threadIdx.x] + b; }

// No: __fmul_rn is never fused.
extern "C" __global__ void separate(float *y, float a, float b) { y[threadIdx.x] = __fmul_rn(a, y[threadIdx.x]) + b; }
