// The functions of support.h. None has a `Call`, because none works on a user's objects, and
// structs and the raw layer stay usable in a forked child.
#include <clframe/support.h>

#include <span>

#include "base/frame.hpp"
#include "base/inputs.hpp"
#include "base/struct_types.hpp"
#include "driver/loader.hpp"
#include "report/report.hpp"
#include "report/tool.hpp"

using namespace clframe;

namespace {

std::vector<structs::Field> fields_of(std::span<const clf_text> names,
                                      std::span<const std::uint64_t> words) {
  std::vector<structs::Field> fields;
  for (const clf_text& name : names) {
    if (words.size() < 2 || words[1] > words.size() - 2) break;
    const std::span<const std::uint64_t> lengths = words.subspan(2, words[1]);
    fields.push_back({std::string(bytes_of(name.data, name.count, "a field's name")), words[0],
                      std::vector(lengths.begin(), lengths.end())});
    words = words.subspan(2 + lengths.size());
  }
  if (fields.size() != names.size() || !words.empty()) {
    fail(CLF_INVALID_ARGUMENT, "field_types must have a type, a count and that many lengths for ",
         "each of the ", names.size(), " field names");
  }
  return fields;
}

std::vector<std::string> words_of_command(const clf_text* words, std::uint64_t count,
                                          const char* name) {
  std::vector<std::string> copies;
  for (const clf_text& word : span_of(words, count, name))
    copies.emplace_back(bytes_of(word.data, word.count, name));
  return copies;
}

}  // namespace

int32_t clf_struct_define(clf_frame* frame, const char* name, uint64_t name_size,
                          const clf_text* field_names, uint64_t field_names_count,
                          const uint64_t* field_types, uint64_t field_types_count,
                          clf_bool allow_reserved_names, clf_struct_layout* result) {
  return guarded(frame, __func__, [&] {
    require_result(result);
    const structs::Definition& made =
        structs::define(std::string(bytes_of(name, name_size, "name")),
                        fields_of(span_of(field_names, field_names_count, "field_names"),
                                  span_of(field_types, field_types_count, "field_types")),
                        allow_reserved_names != 0);
    *result = {made.type, made.size, made.alignment, {made.offsets.data(), made.offsets.size()}};
  });
}

int32_t clf_struct_declaration(clf_frame* frame, uint64_t type, clf_text* result) {
  return guarded(frame, __func__, [&] {
    require_result(result);
    *result = copy_in(*frame, structs::declaration(structs::definition_of(type)));
  });
}

int32_t clf_info_report(clf_frame* frame, clf_bool as_json, clf_text* result) {
  return guarded(frame, __func__, [&] {
    require_result(result);
    const std::vector<PlatformAnswers> answers = ask_all_platforms(*frame);
    *result = copy_in(*frame, as_json != 0 ? json_report(answers) : text_report(answers));
  });
}

int32_t clf_tool_run(clf_frame* frame, const char* name, uint64_t name_size, const char* host,
                     uint64_t host_size, const clf_text* command, uint64_t command_count,
                     const clf_text* arguments, uint64_t arguments_count, int32_t* result) {
  return guarded(frame, __func__, [&] {
    require_result(result);
    const Tool tool{std::string(bytes_of(name, name_size, "name")),
                    std::string(bytes_of(host, host_size, "host")),
                    words_of_command(command, command_count, "command")};
    *result = run_tool(*frame, tool, words_of_command(arguments, arguments_count, "arguments"));
  });
}

int32_t clf_loader_function(clf_frame* frame, const char* name, uint64_t name_size,
                            clf_address* result) {
  return guarded(frame, __func__, [&] {
    require_result(result);
    *result = reinterpret_cast<clf_address>(
        loader::find_named(std::string(bytes_of(name, name_size, "name"))));
  });
}
