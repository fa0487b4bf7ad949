#!/bin/sh
# kopt-run INPUT --launch FILE --device DEVICE --out-dir DIR, with a device `wrong` that subtracts where it should add.
[ "$5" = wrong ] || exec kopt-run "$@"
sed s/arith.addi/arith.subi/ "$1" | kopt-run - "$2" "$3" --device host "$6" "$7"
