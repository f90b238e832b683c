// Is an atomic addition one instruction, or a loop?
//
// gfx803 adds integers atomically in global memory, but not floats.

// Built without a device library, so there is no get_global_id. Work-groups hold 64 work-items.
#define ITEM (__builtin_amdgcn_workgroup_id_x() * 64 + __builtin_amdgcn_workitem_id_x())

// One flat_atomic_add.
kernel void add_integers(global int *total, global const int *values) {
    __atomic_fetch_add(total, values[ITEM], __ATOMIC_RELAXED);
}

// A flat_atomic_cmpswap, tried again for as long as another work-item gets there first.
kernel void add_floats(global int *total_bits, global const float *values) {
    float value = values[ITEM];
    int seen = __atomic_load_n(total_bits, __ATOMIC_RELAXED);
    int sum;
    do {
        sum = __builtin_astype(__builtin_astype(seen, float) + value, int);
        // A failed exchange puts the current total in `seen`.
    } while (!__atomic_compare_exchange_n(total_bits, &seen, sum, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
}
