# CLBlast, a BLAS for OpenCL: https://github.com/CNugteren/CLBlast
format: 1
name: CLBlast
headers: clblast_c.h
files: [libclblast.so.1, libclblast.so, libclblast.1.dylib, libclblast.dylib, clblast.dll]
install: Install CLBlast (libclblast-dev from apt, or clblast from conda-forge or Homebrew).

prefixes: CLBlast
join_first_letter: true  # iSamax is isamax
status: {type: CLBlastStatusCode, opencl_codes: true}
largest_size: 2147483647  # Its kernels take every size, offset and stride as an int.

functions:
  "*":
    parameters: {queue: in, event: event}

  # The first letter names the precision.
  CLBlastS*|CLBlastiS*: {holds: float}
  CLBlastD*|CLBlastiD*: {holds: double}
  CLBlastH*|CLBlastiH*: {holds: half}
  # CLBlast keeps even the real results of these as complex numbers.
  CLBlastC*|CLBlastiC*|CLBlastScnrm2|CLBlastScasum|CLBlastScsum: {holds: cfloat}
  CLBlastZ*|CLBlastiZ*|CLBlastDznrm2|CLBlastDzasum|CLBlastDzsum: {holds: cdouble}
  CLBlasti*:
    parameters:
      imax_buffer|imin_buffer: {holds: uint}

  CLBlast*axpyBatched|CLBlast*gemmBatched:
    parameters:
      alphas|betas|*_offsets: {count: batch_count}
  CLBlast*WithTempBuffer:
    parameters:
      temp_buffer: {holds: any, optional: true}
  CLBlast*TempBufferSize:
    parameters: {temp_buffer_size: out}
  CLBlastOverrideParameters:
    parameters:
      kernel_name: text
      parameters_names: {role: text, count: num_parameters}
      parameters_values: {count: num_parameters}

  # CLBlast checks the sizes of its vectors and matrices, but not those of these images.
  CLBlast*im2col|CLBlast*col2im:
    parameters:
      im_buffer:
        length: im_offset + channels * height * width
      col_buffer:
        length: >
          col_offset + channels * kernel_h * kernel_w
          * ((height + 2 * pad_h - dilation_h * (kernel_h - 1) - 1) / stride_h + 1)
          * ((width + 2 * pad_w - dilation_w * (kernel_w - 1) - 1) / stride_w + 1)
  CLBlast*convgemm:
    parameters:
      im_buffer:
        length: im_offset + batch_count * channels * height * width
      kernel_buffer:
        length: kernel_offset + num_kernels * channels * kernel_h * kernel_w
      result_buffer:
        length: >
          result_offset + batch_count * num_kernels
          * ((height + 2 * pad_h - dilation_h * (kernel_h - 1) - 1) / stride_h + 1)
          * ((width + 2 * pad_w - dilation_w * (kernel_w - 1) - 1) / stride_w + 1)
