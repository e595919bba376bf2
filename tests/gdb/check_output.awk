# Holds gdb's output against a script's expectations. See gdb_test.sh.
# Usage: awk -f check_output.awk OUTPUT SCRIPT

function fail(problem) {
  print "`" command "`: " problem
  failed = 1
}

NR == FNR {
  if ($0 == "<command>") ++commands
  else printed[commands] = printed[commands] $0 "\n"
  if (/Python Exception|Traceback/) fail($0)
  next
}
/^#> / {
  expected = substr($0, 4)
  at = index(rest, expected)
  if (at == 0 || substr(rest, at + length(expected), 1) ~ /[0-9]/) fail("expected: " expected)
  else rest = substr(rest, at + length(expected))
}
/^#!/ && rest ~ /\n[^\n]/ { fail("printed more than expected") }
/^[^#]/ {
  command = $0
  rest = printed[++typed]
}
END { exit failed }
