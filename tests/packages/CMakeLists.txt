add_executable(everyday_calls EXCLUDE_FROM_ALL calls.c)
# count-instructions finds a function by its name, so none may be inlined.
target_compile_options(everyday_calls PRIVATE -O0)
target_link_libraries(everyday_calls PRIVATE clframe)
