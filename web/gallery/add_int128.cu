// Is a 128-bit add one carry chain?
//
// Each part adds the carry that the part below it left in a predicate.
// For sm_80 the compiler writes the last part as IMAD.X.

// Yes.
extern "C" __global__ void add_wide(__int128 *a, const __int128 *b) { a[threadIdx.x] += b[threadIdx.x]; }

// No: four independent sums.
extern "C" __global__ void add_lanes(int4 *a, const int4 *b) {
    const int4 u = a[threadIdx.x], v = b[threadIdx.x];
    a[threadIdx.x] = make_int4(u.x + v.x, u.y + v.y, u.z + v.z, u.w + v.w);
}
