// Did __restrict__ remove the reloads?
//
// If `sum` may overlap `a` or `b`, the store to it may change them, so the compiler must load both
// again for the product. __restrict__ promises that the arrays are apart.

// Yes: each input is loaded once.
extern "C" __global__ void combine_restricted(float *__restrict__ sum, float *__restrict__ product,
                                              const float *__restrict__ a, const float *__restrict__ b) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    sum[i] = a[i] + b[i];
    product[i] = a[i] * b[i];
}

// No: each input is loaded again after the first store.
extern "C" __global__ void combine_aliased(float *sum, float *product, const float *a, const float *b) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    sum[i] = a[i] + b[i];
    product[i] = a[i] * b[i];
}
