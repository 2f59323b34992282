set(lister ${CMAKE_CURRENT_BINARY_DIR}/list_header_facts.c)
add_custom_command(
  OUTPUT ${lister}
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/write_lister.py
          ${CLFRAME_OPENCL_INCLUDE}/CL ${lister}
  DEPENDS write_lister.py ${CLFRAME_OPENCL_INCLUDE}/CL/cl.h)
add_executable(list_header_facts ${lister})
target_include_directories(list_header_facts PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(list_header_facts PRIVATE -O0 -w)
target_link_libraries(list_header_facts PRIVATE opencl_headers)

add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/header-facts.tsv
                   COMMAND list_header_facts > ${PROJECT_BINARY_DIR}/header-facts.tsv
                   DEPENDS list_header_facts)
add_custom_target(header_facts ALL DEPENDS ${PROJECT_BINARY_DIR}/header-facts.tsv)
