break @values if $global_id(0) == 0
run values
print half
#> = -1.5
print brain
#> = 0.25
print vec
#> = vec<half, 3> = {1, 2, 3.5}
print marray
#> = {-1, 65}
print nd_range
#> = {global (4, 6), local (2, 3)}
print box
#> = accessor of range (2, 2) at offset (1, 1) = {5, 6, 9, 10}
print simd
#> = simd<int, 12> = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}
print reference
#> simd<int, 12> = {0, 1, 2,
print mask
#> = simd_mask<12> = {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1}
print strided
#> = simd_view<int, 3> = {1, 5, 9}
print matrix
#> = simd_view<int, 3 x 4> = {
#>   { 0,  1,  2,  3},
#>   { 4,  5,  6,  7},
#>   { 8,  9, 10, 11}
print corner
#> = simd_view<int, 2 x 2> = {
#>   { 5,  7},
#>   { 9, 11}
print bytes
#> = simd_view<unsigned char, 2> = {9, 10}
