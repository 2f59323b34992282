# shellcheck shell=bash
# The modules that the examples use, which are committed. Source env.sh first.

# generate_example_modules [--check]
generate_example_modules() {
  local examples=$ROOT/examples generator=("$BUILD/bin/clframe-gen" kernels "$@")
  "${generator[@]}" "$examples/kernels/mandelbrot.cl" --python "$examples/python/mandelbrot_kernels.py"
  "${generator[@]}" "$examples/kernels/mandelbrot.cl" --rust "$examples/rust/modules/mandelbrot.rs"
  "${generator[@]}" "$examples/kernels/path_tracer.cl" --java "$examples/java" --package modules
}
