// Which registers are only copied?
//
// A wide store takes its values from neighbouring registers, so one may need a copy. The compiler
// writes it as MOV, or as a multiply-add by zero to spread work over two units.

// Yes: the value is copied so that a pair of registers holds it twice.
extern "C" __global__ void duplicate(int2 *out, const int *in) {
    const int value = in[threadIdx.x];
    out[threadIdx.x] = make_int2(value, value);
}
