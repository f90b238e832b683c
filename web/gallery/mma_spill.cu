// Does the loop that holds the MMA spill?
//
// Each warp keeps a row of accumulator tiles in registers while it walks along k. Under a cap on
// registers, such as one set for occupancy, they no longer fit, and go through local memory on
// every trip.

constexpr int TILES = 6;

// One 16 x 8 x 16 product of halves, added to `c`. Each lane holds its share of each tile.
__device__ void multiply_add(float4 &c, uint4 a, uint2 b) {
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
        " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(c.x), "+f"(c.y), "+f"(c.z), "+f"(c.w)
        : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
}

// Only the first `columns` tiles lie inside the matrix. Tiles are stored in the order in which the lanes hold them.
__device__ void multiply_row(float4 *c, const uint4 *a, const uint2 *b, int depth, int columns) {
    float4 sums[TILES] = {};
    a += threadIdx.x, b += threadIdx.x, c += threadIdx.x;
#pragma unroll 1
    for (int k = 0; k < depth; ++k, a += 32, b += 32 * TILES) {
#pragma unroll
        for (int tile = 0; tile < TILES; ++tile) multiply_add(sums[tile], *a, b[32 * tile]);
    }
    // An array indexed at run time lives in local memory. So both twins use some, after the loop.
    float4 results[TILES];
#pragma unroll
    for (int tile = 0; tile < TILES; ++tile) results[tile] = sums[tile];
#pragma unroll 1
    for (int tile = 0; tile < columns; ++tile) c[32 * tile] = results[tile];
}

// Yes: 24 accumulators, the operands and the pointers need more than 32 registers.
extern "C" __global__ void __maxnreg__(32)
    gemm_capped(float4 *c, const uint4 *a, const uint2 *b, int depth, int columns) {
    multiply_row(c, a, b, depth, columns);
}

// No: with 64 the loop stays in registers.
extern "C" __global__ void __maxnreg__(64)
    gemm_roomy(float4 *c, const uint4 *a, const uint2 *b, int depth, int columns) {
    multiply_row(c, a, b, depth, columns);
}
