# Stepping stays in one work-item and in the user's code.
break @fill if $global_id(0) == 70
run barrier
step
#> Twice (value=70)
finish
#> = 140
next
#> // @barrier
next
#> // @read
print mine
#> = 70
advance @store
#> // @store
print mirror
#> = 130
backtrace
#> @store
#> FiberMain
#!
delete

# The barrier and the subscript are calls into syclemu. Each step ends on a line of the kernel.
break @barrier if $global_id(0) == 70
run barrier
delete
step
#> // @
step
#> // @
print mine
#> = 70

break @main
run barrier
watch -location out[70]
continue
#> New value = 130
print $global_id(0)
#> = 70
