"""Prints the launch file of managed.mlir."""

LISTS = '{ buffer = "lists" }'


def launch(kernel: str, args: str) -> None:
    print(f'[[launch]]\nkernel = "{kernel}"\ngrid = [1]\nblock = [8]\nargs = [{args}]')


print('buffers.sums = { type = "i64", shape = [8] }\nbuffers.lists = { type = "u64", shape = [8] }')
launch("start", LISTS)
for number in range(1, 41):
    launch("insert", f"{LISTS}, {{ i64 = {number} }}, {{ i64 = 4096 }}, {{ i64 = {number % 2 * 8} }}")
    launch("might_keep", f"{LISTS}, {{ i64 = 4096 }}, {{ bool = false }}")
launch("sum", f'{{ buffer = "sums" }}, {LISTS}')
