// y = a * x + y, one element to a work-item.
kernel void saxpy(float a, global const float *x, global float *y) {
    size_t i = get_global_id(0);
    if (i < 5)
        y[i] += a * x[i];
}
