# Looking at the other items of a group.
break @read if $global_id(0) == 67
run barrier
info work-items
#> Work-group (8) of size (8)
#>   0-2       not started, or ended
#> * 3         running at @read
#>   4-7       waiting at @barrier
print tile
#> = local_accessor of range (8) = {128, 130, 132, 134, 136, 138, 140, 142}
print-group mine / 2
#> * 3         33
#>   4-5       34
#>   6-7       35

work-item 6
#> Work-item 6: local id (6), global id (70)
#> // @barrier
print mine
#> = 70
print $local_id(0)
#> = 6
print Twice(mine) + mine
#> = 210
info work-items
#>   3         running at @read
#> * 6         waiting at @barrier
print mine
#> = 70
backtrace
#> @barrier
#> FiberMain
#!
work-item 1
#> Work-item 1 has not started, or has ended.
work-item 8
#> No work-item 8: this group has 0 to 7.

# The running item goes on, whichever is selected.
next
#> // @store
print mine
#> = 67
work-item 5
continue
#> exited normally
