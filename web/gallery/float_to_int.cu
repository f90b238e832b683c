// Is a float converted to a signed integer?
//
// F2I prints no type for a float source or a signed 32-bit result, so the plainest spelling is this one.

// Yes.
extern "C" __global__ void to_signed(int *out, const float *in) { out[threadIdx.x] = in[threadIdx.x]; }

// No: the result is unsigned.
extern "C" __global__ void to_unsigned(unsigned *out, const float *in) { out[threadIdx.x] = in[threadIdx.x]; }
