#!/bin/sh
# A property test of the compiler. `make fuzz FUZZERS=compiler` tries more seeds.
# timeout: 400
"$TESTS/compiler/support/compare-programs" "$JAVA" 1 2 3 4
