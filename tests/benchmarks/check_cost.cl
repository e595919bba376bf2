// TreeSum and TiledGemm of check_cost.cc, for Oclgrind.
kernel void tree_sum(global const int* in, global int* out) {
  local int part[256];
  const size_t l = get_local_id(0);
  part[l] = in[get_global_id(0)];
  for (size_t step = 128; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < step) part[l] += part[l + step];
  }
  if (l == 0) out[get_group_id(0)] = part[0];
}

kernel void tiled_gemm(global const int* in, global int* out) {
  const size_t side = 64;
  local int a[16][16];
  local int b[16][16];
  const size_t y = get_local_id(1);
  const size_t x = get_local_id(0);
  int sum = 0;
  for (size_t first = 0; first < side; first += 16) {
    a[y][x] = in[get_global_id(1) * side + first + x];
    b[y][x] = in[(side + first + y) * side + get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t k = 0; k < 16; ++k) sum += a[y][k] * b[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(1) * side + get_global_id(0)] = sum;
}
