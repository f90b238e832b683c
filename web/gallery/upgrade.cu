// Does a test for this atomic survive a toolkit upgrade?
//
// Nobody reads the old value. CUDA 12.6 fetches it all the same, with ATOMG; CUDA 13.0
// drops it and emits a reduction. A test that asks for the atomic alone breaks, though the code got better.
// any_of(AtomicMatcher(...), ReductionMatcher(...)) holds for both.

extern "C" __global__ void record_peak(unsigned long long *peaks, const unsigned long long *values) {
    atomicMax(&peaks[blockIdx.x], values[threadIdx.x]);
}
