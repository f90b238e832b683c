// Does each kernel load 128 bits at a time?
//   nvcc -cubin -arch=sm_90 vector_loads.cu && cuobjdump -sass vector_loads.cubin > vector_loads.sass

struct alignas(8) Particle {
    float x, y, z, mass;
};

// Yes: float4 is aligned to 16 bytes.
__global__ void axpy(float4* y, const float4* __restrict__ x, float a) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    const float4 u = x[i], v = y[i];
    y[i] = make_float4(a * u.x + v.x, a * u.y + v.y, a * u.z + v.z, a * u.w + v.w);
}

// No: the same 16 bytes, aligned to 8, take two 64-bit loads.
__global__ void moment(float* out, const Particle* particles) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    const Particle p = particles[i];
    out[i] = p.mass * (p.x * p.x + p.y * p.y + p.z * p.z);
}

// Yes for the values, and a 32-bit load for the index.
__global__ void gather(double2* out, const double2* values, const int* indices) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = values[indices[i]];
}
