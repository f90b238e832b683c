// Do neighbours trade values without shared memory?

// Yes: a shuffle goes from register to register.
extern "C" __global__ void swap_by_shuffle(float *x) { x[threadIdx.x] = __shfl_xor_sync(~0u, x[threadIdx.x], 1); }

// No: a store, a barrier and a load.
extern "C" __global__ void swap_through_shared(float *x) {
    __shared__ float staged[256];
    staged[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    x[threadIdx.x] = staged[threadIdx.x ^ 1];
}
