// Is this atomic a compare-and-swap loop?
//
// The hardware adds floats atomically, but cannot multiply them. An operation that it lacks is
// emulated: read, compute, swap if the value is unchanged, and else try again.

__device__ void atomicMul(float *address, float factor) {
    unsigned *bits = reinterpret_cast<unsigned *>(address);
    unsigned seen = *bits, expected;
    do {
        expected = seen;
        seen = atomicCAS(bits, expected, __float_as_uint(__uint_as_float(expected) * factor));
    } while (seen != expected);
}

// Yes: threads that share a bin retry until they win.
extern "C" __global__ void scatter_multiply(float *bins, const int *bin_of, const float *values) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicMul(&bins[bin_of[i]], values[i]);
}

// No: one native reduction.
extern "C" __global__ void scatter_add(float *bins, const int *bin_of, const float *values) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&bins[bin_of[i]], values[i]);
}
