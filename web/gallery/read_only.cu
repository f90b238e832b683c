// Does the load take the read-only path?
//
// The compiler marks a load .CONSTANT once it can prove that nothing in the kernel writes the data.

// Yes.
extern "C" __global__ void copy_restricted(float *__restrict__ out, const float *__restrict__ in) {
    out[threadIdx.x] = in[threadIdx.x];
}

// No: const alone proves nothing, since out may point at the same data.
extern "C" __global__ void copy_const(float *out, const float *in) { out[threadIdx.x] = in[threadIdx.x]; }
