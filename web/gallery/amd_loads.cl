// Which loads are scalar, and how wide are they?
//
// When all 64 work-items of a wavefront read one address that the kernel never writes, one scalar
// load (s_load_*) serves them all. An address that differs between them needs a vector load
// (flat_load_* on gfx803, global_load_* on gfx90a).

// Built without a device library, so there is no get_global_id. Work-groups hold 64 work-items.
#define GROUP __builtin_amdgcn_workgroup_id_x()
#define ITEM (GROUP * 64 + __builtin_amdgcn_workitem_id_x())

// The index is the same across the work-group: a scalar load of 16 bytes.
kernel void uniform_load(global float4 *restrict out, constant float4 *restrict in) {
    out[ITEM] = in[GROUP] * 2.0f;
}

// Each work-item has its own index: a vector load of 4 bytes.
kernel void narrow_load(global float *restrict out, global const float *restrict in) {
    out[ITEM] = in[ITEM] * 2.0f;
}

// The same with float4: one vector load of 16 bytes.
kernel void wide_load(global float4 *restrict out, global const float4 *restrict in) {
    out[ITEM] = in[ITEM] * 2.0f;
}

// A vector load of 1 byte, which extends the sign as it loads.
kernel void byte_load(global int *restrict out, global const char *restrict in) {
    out[ITEM] = in[ITEM];
}
