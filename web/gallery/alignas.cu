// Did alignas widen every load and store to 128 bits?
//
// A thread may move 16 bytes in one access only if their address is a multiple of 16. Two doubles
// promise 8, so the compiler moves them one at a time until the type promises more.

struct alignas(16) AlignedComplex {
    double re, im;
};

struct Complex {
    double re, im;
};

template <typename T> __device__ void scale(T *out, const T *in, double factor) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    const T z = in[i];
    out[i] = T{z.re * factor, z.im * factor};
}

// Yes: one 128-bit load and one 128-bit store.
extern "C" __global__ void scale_aligned(AlignedComplex *out, const AlignedComplex *in, double factor) {
    scale(out, in, factor);
}

// No: two of each, 64 bits wide.
extern "C" __global__ void scale_unaligned(Complex *out, const Complex *in, double factor) {
    scale(out, in, factor);
}
