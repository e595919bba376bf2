# A report stops the program on the offending line.
run faulty
#> error[divergent-barrier]
#> Stopped at a report of syclemu.
#> // @odd_barrier
print mine
#> = 5
info work-items
#>   0-4       waiting at @usual_barrier
#> * 5         running at @odd_barrier

set stop-on-report off
run faulty
#> error[divergent-barrier]
#> exited with code 01
