// Is this call virtual?
//
// A virtual call loads the table's address from the object, loads the function's from the table,
// and calls through the register. When the class is final the compiler knows the function.
// __noinline__ keeps that call a call, so that the twins differ only in how it is reached.

#include <new>

struct Shape {
    __device__ virtual float area() const = 0;
};

struct Square final : Shape {
    float side;
    __device__ Square(float side) : side(side) {}
    __device__ __noinline__ float area() const override { return side * side; }
};

struct Disc final : Shape {
    float radius;
    __device__ Disc(float radius) : radius(radius) {}
    __device__ __noinline__ float area() const override { return 3.14159265f * radius * radius; }
};

// Objects with virtual functions must be constructed on the device that calls them.
extern "C" __global__ void construct(Square *square, Disc *disc, float size) {
    new (square) Square(size);
    new (disc) Disc(size);
}

// Yes: any shape may be behind the pointer.
extern "C" __global__ void area_of_shapes(float *areas, const Shape *const *shapes) {
    areas[threadIdx.x] = shapes[threadIdx.x]->area();
}

// No: a direct call.
extern "C" __global__ void area_of_squares(float *areas, const Square *const *squares) {
    areas[threadIdx.x] = squares[threadIdx.x]->area();
}
