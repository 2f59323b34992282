// <clframe/opencl.h>: the generated part of the flat ABI.
#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "emit/c/c.hpp"
#include "lower/flat.hpp"
#include "model/shim.hpp"

namespace clframe::gen::c {
namespace {

void constants(Writer& out, const Surface& surface) {
  std::set<std::string> defined;
  const auto define = [&](const std::string& c_name, std::uint64_t bits, Primitive primitive) {
    if (c_name.starts_with("CLF_") || !defined.insert(c_name).second) return;
    const bool is_wide = size_of(primitive) == sizeof bits;
    if (is_signed(primitive)) {
      out.line("#define CLF_{} ({}{})", c_name, static_cast<std::int64_t>(bits),
               is_wide ? "LL" : "");
    } else {
      out.line("#define CLF_{} {:#x}{}", c_name, bits, is_wide ? "ULL" : "U");
    }
  };
  for (const Enumeration& each : surface.enumerations) {
    out.gap();
    out.line("/* {} */", each.name);
    for (const Enumerator& member : each.members)
      define(member.c_name, member.bits, each.primitive);
  }
  for (const PropertyList& each : surface.property_lists) {
    out.gap();
    out.line("/* The keys of {} */", each.name);
    for (const PropertyKey& key : each.keys) {
      if (!defined.contains(key.c_name)) comment(out, key.summary);
      define(key.c_name, key.key, Primitive::U64);
    }
  }
}

}  // namespace

OutputFile public_header(const Api& api) {
  Writer out = new_file();
  out.line("#ifndef CLFRAME_OPENCL_H\n#define CLFRAME_OPENCL_H\n");
  for (const char* name : {"memory", "objects", "operations"})
    out.line("#include <clframe/{}.h>", name);
  out.line("\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
  for (const CTypedef& each :
       std::span(api.flat.typedefs).subspan(api.shim->first_generated_typedef)) {
    out.line("typedef {};", declare(each.target, each.name));
  }
  constants(out, api.surface);
  for (const CRecord& each :
       std::span(api.flat.records).subspan(api.shim->first_generated_record)) {
    out.gap();
    comment(out, each.comment);
    out.open("typedef struct {} {{", each.name);
    const Record& record = *std::ranges::find(api.surface.records, each.name, &Record::flat_struct);
    for (std::size_t i = 0; i < each.fields.size(); ++i) {
      comment(out, record.fields[i].summary);
      out.line("{};", declare(each.fields[i].type, c_identifier(each.fields[i].name)));
    }
    out.close(fmt::format("}} {};", each.name));
  }
  std::map<std::string, const Method*> methods;
  for (const Class& owner : api.surface.classes) {
    for (const Method& method : owner.methods) methods[method.flat_function] = &method;
  }
  for (const CFunction& each :
       std::span(api.flat.functions).subspan(api.shim->first_generated_function)) {
    const Method& method = *methods.at(each.name);
    out.gap();
    comment(out, each.comment + (method.c_name.empty() ? "" : " See " + method.c_name + "."),
            method.parameters);
    prototype(out, "CLF_API ", each, ";");
  }
  out.line("\n#ifdef __cplusplus\n}\n#endif\n\n#endif");
  return {"runtime/generated/include/clframe/opencl.h", out.text()};
}

}  // namespace clframe::gen::c
