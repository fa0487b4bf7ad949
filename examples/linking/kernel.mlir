// Another input defines `answer`.
func.func private @answer() -> i32

func.func @ask(%out: memref<i32>) attributes {gpu.kernel} {
  %answer = call @answer() : () -> i32
  memref.store %answer, %out[] : memref<i32>
  return
}
