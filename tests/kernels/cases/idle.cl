// It is alone, since NVIDIA's driver can't build it beside a kernel that has parameters.
kernel void nothing() {}
