// Is the atomic limited to its block?
//
// That scope is printed .CTA before sm_80 and .SM since. The matcher follows the architecture.

// Yes.
extern "C" __global__ void ticket_in_block(int *out, int *next) {
    out[threadIdx.x] = atomicAdd_block(&next[threadIdx.x / 4], 1);
}

// No: the whole device.
extern "C" __global__ void ticket_on_device(int *out, int *next) {
    out[threadIdx.x] = atomicAdd(&next[threadIdx.x / 4], 1);
}
