// The flat functions that make and build programs.
#include <clframe/operations.h>
#include <clframe/programs.h>

#include <algorithm>
#include "call/call.hpp"
#include "program/assembly.hpp"
#include "program/build.hpp"
#include "program/cache.hpp"
#include "program/module.hpp"
#include "program/options.hpp"
#include "program/program.hpp"
#include "program/record.hpp"

using namespace clframe;

namespace {

std::string options_for(Call& call, Fn function, const char* options, uint64_t size) {
  return driver_options(call.objects.platform(), function,
                        call.scratch.text(options, size, "options"));
}

std::string text_in(Call& call, const clf_text& text, const char* name) {
  return call.scratch.text(static_cast<const char*>(text.data), text.count, name);
}

/// Pairs a list of names with the list of their texts.
std::vector<NamedText> named_texts(Call& call, clf_list names, const char* names_name,
                                   clf_list texts, const char* texts_name) {
  const auto count =
      count_of<cl_uint>({{names.count, names_name, false}, {texts.count, texts_name, false}});
  const auto all_names = span_of(static_cast<const clf_text*>(names.data), count, names_name);
  const auto all_texts = span_of(static_cast<const clf_text*>(texts.data), count, texts_name);
  std::vector<NamedText> pairs;
  for (cl_uint i = 0; i < count; ++i) {
    std::string name = text_in(call, all_names[i], text_of(names_name, "[", i, "]").c_str());
    std::string text = text_in(call, all_texts[i], text_of("the text of ", name).c_str());
    pairs.push_back({std::move(name), std::move(text)});
  }
  return pairs;
}

SourceParts parts_of(Call& call, clf_text options, clf_list define_names, clf_list define_values,
                     clf_list header_names, clf_list header_texts) {
  return {text_in(call, options, "options"),
          named_texts(call, define_names, "define_names", define_values, "define_values"),
          named_texts(call, header_names, "header_names", header_texts, "header_texts")};
}

std::span<const cl_device_id> device_handles(Call& call, const clf_device* ids, uint64_t count) {
  return {
      static_cast<const cl_device_id*>(call.objects.handles(ids, count, Kind::Device, "devices")),
      count};
}

std::vector<Object*> programs_of(Call& call, const clf_program* ids, uint64_t count,
                                 const char* name) {
  std::vector<Object*> programs;
  for (const Ref& each : call.objects.get_all(ids, count, Kind::Program, name))
    programs.push_back(each.get());
  return programs;
}

}  // namespace

int32_t clf_context_build(clf_frame* frame, clf_context context, const char* source,
                          uint64_t source_size, const char* options, uint64_t options_size,
                          clf_program* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    Object& owner = call.objects.get(context, Kind::Context, "the receiver");
    return call.results.give(build_source(owner, call.scratch.text(source, source_size, "source"),
                                          call.scratch.text(options, options_size, "options")));
  });
}

int32_t clf_context_build_text(clf_frame* frame, clf_context context, const char* source,
                               uint64_t source_size, const char* options, uint64_t options_size,
                               const clf_text* define_names, uint64_t define_names_count,
                               const clf_text* define_values, uint64_t define_values_count,
                               const clf_text* header_names, uint64_t header_names_count,
                               const clf_text* header_texts, uint64_t header_texts_count,
                               clf_program* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    Object& owner = call.objects.get(context, Kind::Context, "the receiver");
    const std::string text = call.scratch.text(source, source_size, "source");
    const SourceParts parts =
        parts_of(call, {options, options_size}, {define_names, define_names_count},
                 {define_values, define_values_count}, {header_names, header_names_count},
                 {header_texts, header_texts_count});
    if (is_module(text)) return call.results.give(build_module(owner, text, parts));
    const Assembly whole = assemble_text(text, parts);
    return call.results.give(build_source(owner, whole.source, whole.options));
  });
}

int32_t clf_context_build_file(clf_frame* frame, clf_context context, const char* path,
                               uint64_t path_size, const char* options, uint64_t options_size,
                               const clf_text* define_names, uint64_t define_names_count,
                               const clf_text* define_values, uint64_t define_values_count,
                               const clf_text* header_names, uint64_t header_names_count,
                               const clf_text* header_texts, uint64_t header_texts_count,
                               clf_program* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    Object& owner = call.objects.get(context, Kind::Context, "the receiver");
    const Assembly whole = assemble_file(
        call.scratch.text(path, path_size, "path"),
        parts_of(call, {options, options_size}, {define_names, define_names_count},
                 {define_values, define_values_count}, {header_names, header_names_count},
                 {header_texts, header_texts_count}));
    return call.results.give(build_source(owner, whole.source, whole.options));
  });
}

int32_t clf_context_create_program_with_source(clf_frame* frame, clf_context context,
                                               const char* source, uint64_t source_size,
                                               clf_program* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    Object& owner = call.objects.get(context, Kind::Context, "the receiver");
    return call.results.give(
        program_from_source(owner, call.scratch.text(source, source_size, "source")));
  });
}

int32_t clf_context_create_program_with_binary(clf_frame* frame, clf_context context,
                                               const clf_bytes* binaries, uint64_t binaries_count,
                                               const clf_device* devices, uint64_t devices_count,
                                               clf_program* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    Object& owner = call.objects.get(context, Kind::Context, "the receiver");
    const auto given = device_handles(call, devices, devices_count);
    std::vector<std::string_view> all;
    for (const clf_bytes& each : span_of(binaries, binaries_count, "binaries"))
      all.push_back(bytes_of(each.data, each.count, "a binary"));
    const auto chosen =
        given.empty() ? devices_of(*owner.context) : std::vector(given.begin(), given.end());
    return call.results.give(program_from_binaries(owner, all, chosen));
  });
}

int32_t clf_program_binaries(clf_frame* frame, clf_program program, clf_list* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    const std::vector<std::string> binaries =
        binaries_of(call.objects.get(program, Kind::Program, "the receiver"));
    const std::span<clf_bytes> copies = call.scratch.allocate<clf_bytes>(binaries.size());
    std::ranges::transform(binaries, copies.begin(),
                           [&](const std::string& each) { return call.scratch.text_result(each); });
    return call.scratch.list_result(copies);
  });
}

int32_t clf_program_build(clf_frame* frame, clf_program program, const char* options,
                          uint64_t options_size, const clf_device* devices, uint64_t devices_count,
                          clf_callback callback) {
  return operation(frame, __func__, [&](Call& call) {
    Object& receiver = call.objects.get(program, Kind::Program, "the receiver");
    build_program(receiver, {options_for(call, Fn::clBuildProgram, options, options_size),
                             device_handles(call, devices, devices_count), callback});
  });
}

int32_t clf_program_compile(clf_frame* frame, clf_program program, const char* options,
                            uint64_t options_size, const clf_program* headers,
                            uint64_t headers_count, const clf_text* header_names,
                            uint64_t header_names_count, const clf_device* devices,
                            uint64_t devices_count, clf_callback callback) {
  return operation(frame, __func__, [&](Call& call) {
    Object& receiver = call.objects.get(program, Kind::Program, "the receiver");
    const BuildJob job{options_for(call, Fn::clCompileProgram, options, options_size),
                       device_handles(call, devices, devices_count), callback};
    const auto count = count_of<cl_uint>(
        {{headers_count, "headers", false}, {header_names_count, "header_names", false}});
    const std::span<const clf_text> names = span_of(header_names, count, "header_names");
    std::vector<NamedText> texts;
    for (const Object* each : programs_of(call, headers, count, "headers"))
      texts.push_back({text_in(call, names[texts.size()], "a header's name"), source_of(*each)});
    compile_program(receiver, job, texts);
  });
}

int32_t clf_context_link_program(clf_frame* frame, clf_context context, const clf_program* programs,
                                 uint64_t programs_count, const char* options,
                                 uint64_t options_size, const clf_device* devices,
                                 uint64_t devices_count, clf_callback callback,
                                 clf_program* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    Object& owner = call.objects.get(context, Kind::Context, "the receiver");
    const BuildJob job{options_for(call, Fn::clLinkProgram, options, options_size),
                       device_handles(call, devices, devices_count), callback};
    require_some(programs_count, "programs");
    return call.results.give(
        link_programs(owner, job, programs_of(call, programs, programs_count, "programs")));
  });
}
