# The id functions, in each kind of kernel and outside one.
break @main
run flat
print $global_id(0)
#> = -1
info work-items
#> This thread is not in a kernel.
delete

break @flat_store if $global_id(0) == 2 && $global_id(1) == 6
continue
print linear
#> = 70
print item
#> = {id (2, 6), range (4, 32)}
print $global_id(2)
#> No dimension 2: this kernel has 2.
delete

break @grouped_store if $group_id(0) == 1 && $group_id(1) == 2 && $local_id(0) == 1 && $local_id(1) == 3
run grouped
print linear
#> = 115
print item
#> = {global (3, 19), local (1, 3), group (1, 2)}
delete

break @store if $global_id(0) == 70
run barrier
print mine
#> = 70
continue
#> exited normally
