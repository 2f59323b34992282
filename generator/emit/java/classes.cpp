#include <map>

#include "emit/java/layers.hpp"
#include "emit/java/methods.hpp"
#include "emit/java/names.hpp"

namespace clframe::gen::java {
namespace {

/// A class with hand-written members inherits them from a package-private base.
std::string base_of(const Class& type) {
  static const std::map<std::string, std::string> kCores{{"CommandQueue", "CommandQueueCore"},
                                                         {"Context", "ContextCore"},
                                                         {"DeviceArray", "DeviceArrayCore<A>"},
                                                         {"Event", "EventCore"},
                                                         {"HostMemory", "ViewCore"},
                                                         {"Kernel", "KernelCore"},
                                                         {"Mapping", "MappingCore"},
                                                         {"Program", "ProgramCore"}};
  if (!type.base.empty()) return type_name(type.base);
  const auto core = kCores.find(type.name);
  return type.built_in && core != kCores.end() ? core->second : "OpenCLObject";
}

void wrapper(Source& out, const Class& type, const std::vector<const Class*>& subclasses) {
  out.doc({"Takes over an id; null for 0."});
  out.open("static {} ofId(long id) {{", out.name());
  if (type.is_abstract) {
    out.open("return switch ((int) (id >>> Abi.CLF_ID_KIND_SHIFT)) {");
    out.line("case 0 -> null;");
    for (const Class* subclass : subclasses) {
      out.line("case {} -> new {}(id);", subclass->kind, type_name(subclass->name));
    }
    out.line("default -> throw new AssertionError(id);");
    out.close("};");
  } else {
    out.line("return id == 0 ? null : new {}(id);", out.name());
  }
  out.close("}");
}

}  // namespace

void emit_classes(const Surface& surface, OutputFiles& files) {
  const Forms forms(surface);
  std::map<std::string, std::vector<const Class*>> subclasses;
  for (const Class& type : surface.classes) subclasses[type.base].push_back(&type);

  for (const Class& type : surface.classes) {
    Source out("org.clframe", type_name(type.name));
    out.doc({html(type.summary), type.c_name.empty() ? "" : "In C, " + code(type.c_name) + ".",
             type.is_typed ? "@param <A> the Java type that holds the elements on the host" : ""});
    std::string permits;
    for (const Class* subclass : subclasses[type.name]) {
      permits += (permits.empty() ? " permits " : ", ") + type_name(subclass->name);
    }
    const std::string like =
        forms.interface_of(type.stands_for.empty() ? type.name : type.stands_for);
    out.open("public {} class {}{} extends {}{}{} {{",
             type.is_abstract ? "abstract sealed" : "final", out.name(), type.is_typed ? "<A>" : "",
             base_of(type), like.empty() ? "" : " implements " + like, permits);
    if (type.is_typed) {
      out.method(out.name() + "(long id, ElementType<A> type)", "super(id, type);");
    } else {
      out.method(out.name() + "(long id)", "super(id);");
      wrapper(out, type, subclasses[type.name]);
    }
    const Forms own = forms.inside(type);
    for (const Method& method : type.methods) emit_method(out, method, own);
    files.push_back(out.finish());
  }
}

}  // namespace clframe::gen::java
