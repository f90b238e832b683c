// Is this a plain 32-bit integer add?
//
// One addition has three spellings: IADD3 with a zero, IMAD.IADD, and from sm_120 IADD.

// Yes.
extern "C" __global__ void add(int *a, const int *b) { a[threadIdx.x] += b[threadIdx.x]; }

// No: a multiplication.
extern "C" __global__ void multiply(int *a, const int *b) { a[threadIdx.x] *= b[threadIdx.x]; }
