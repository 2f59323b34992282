# clFFT, fast Fourier transforms for OpenCL: https://github.com/clMathLibraries/clFFT
format: 1
name: clFFT
headers: clFFT.h
files: [libclFFT.so.2, libclFFT.so, libclFFT.2.dylib, libclFFT.dylib, clFFT.dll]
install: Install clFFT (libclfft-dev from apt, or clfft from conda-forge or Homebrew).

prefixes: clfft
names:
  clfftPlanHandle: plan
  CLFFT_INPLACE: in_place
  CLFFT_OUTOFPLACE: out_of_place
  CLFFT_NOTRANSPOSE: not_transposed
status: {type: clfftStatus, opencl_codes: true}
setup: clfftSetup
teardown: clfftTeardown
handles:
  clfftPlanHandle: {destroy: clfftDestroyPlan}

leave_out:
  END*|CLFFT_ENDSTATUS: it only marks the end of its enumeration
  clfftSetPlanCallback: >
    the plan would keep the texts and the buffer that it is given, and its transforms would touch
    memory that no check can know of

functions:
  "*":
    parameters:
      plHandle|in_plHandle: {name: plan}
      clLengths:
        name: lengths
        role: in
        count: dim
        about: The length of each axis, the fastest first. That is a NumPy shape in reverse.
      clStrides: {name: strides, role: in, count: dim}
      commQueueFFT|commQueues: {name: queue, role: in, about: A queue of the plan's context.}
      numQueues*: {value: 1}  # clFFT refuses any other number.
  clfftGet*:
    parameters:
      major|minor|patch|precision|scale|batchSize|size|iDist|oDist|iLayout|oLayout: out
      clLengths|clStrides|placeness|transposed|buffersize: out
  clfftGetPlanDim:
    parameters: {dim: out}
  clfftGetPlanContext:
    parameters:
      context: {role: out, owner: library}
  clfftCreateDefaultPlan:
    parameters:
      plHandle: {role: out, owner: caller}
  clfftCopyPlan:
    parameters:
      out_plHandle: {name: copy, role: out, owner: caller}
  clfftBakePlan:
    check: clfft
    parameters:
      pfn_notify|user_data: {value: 0}  # clFFT refuses a callback.
  clfftEnqueueTransform:
    check: clfft
    parameters:
      waitEvents: {role: wait_list, count: numWaitEvents}
      outEvents: event
      inputBuffers:
        role: in
        about: One buffer, or two for a planar layout. A transform in place overwrites them.
      outputBuffers:
        role: in
        optional: true
        about: The same for the result. A transform in place has none.
      tmpBuffer:
        optional: true
        about: Scratch memory for a plan that has been baked. By default clFFT makes its own.
