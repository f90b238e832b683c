// Does an integer become a double by accident?
//
// 0.5 is a double, so the integer beside it is converted to one. Most GPUs are far slower at those.

// Yes.
extern "C" __global__ void centre_double(float *out, const int *in) { out[threadIdx.x] = in[threadIdx.x] + 0.5; }

// No: 0.5f keeps it in single precision.
extern "C" __global__ void centre_float(float *out, const int *in) { out[threadIdx.x] = in[threadIdx.x] + 0.5f; }
